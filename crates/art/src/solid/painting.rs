//! Painting a solid as a miniature is painted: a dark line, a shade, a base coat and a highlight.

use adelante_geometry::{Bounds, Heading, Inches, Outline, Point, min_by_score};

use super::{Foreshortening, Form, Part, Projection, Solid, Vec3};
use crate::pen::pixel;
use crate::shapes::{at, shifted, towards};
use crate::{Drawing, Rgba, Style};

/// How far the dark line reaches beyond a part: in inches, and at least in pixels.
const LINE: Inches = 0.013;
const MIN_LINE: f64 = 0.36;
/// In pixels: the narrowest part that is shaded, that is highlighted, and that is painted at all.
const MIN_SHADED: f64 = 3.5;
const MIN_HIGHLIGHTED: f64 = 7.0;
const MIN_PAINTED: f64 = 0.4;
/// The way to the lit side of a round part.
const LIT_SIDE: Point = at(-0.75, 0.66);

struct Painter<'a> {
    projection: &'a Projection,
    pixel: Inches,
    line: Inches,
    drawing: Drawing,
}

impl Solid {
    /// It leaves out whatever would be too small to see at this scale.
    pub fn drawing(&self, projection: &Projection, pixels_per_inch: f64) -> Drawing {
        let pixel = pixel(pixels_per_inch);
        let line = (MIN_LINE * pixel).clamp(LINE, LINE * 2.5);
        let mut painter = Painter { projection, pixel, line, drawing: Drawing::default() };
        painter.solid(self);
        painter.drawing
    }

    /// One shape, so that it is no darker where parts overlap. A plan has none.
    pub fn shadow(&self, projection: &Projection) -> Drawing {
        let mut rings = Vec::new();
        if projection.style == Style::Modelled {
            self.cast_shadows(projection, &mut rings);
        }
        let mut drawing = Drawing::default();
        drawing.fill_all(rings, Rgba::SHADOW);
        drawing
    }

    fn cast_shadows(&self, projection: &Projection, rings: &mut Vec<Vec<Point>>) {
        let cast = |point: &Vec3| projection.shadow(*point);
        for part in &self.parts {
            match &part.form {
                Form::Rod(points, width) => {
                    let legs = points.windows(2).map(|leg| hull(leg.iter().map(|end| (cast(end), width / 2.0)), 4));
                    rings.extend(legs);
                }
                Form::Lump(balls) => rings.push(hull(balls.iter().map(|(centre, radius)| (cast(centre), *radius)), 7)),
                Form::Face(corners) => rings.push(corners.iter().map(cast).collect()),
                Form::Group(solid) => solid.cast_shadows(projection, rings),
                Form::Patches(_) | Form::Lines(..) | Form::Cutout(..) => {}
            }
        }
    }

    /// A box that holds it and its shadow, as it stands and in either style.
    pub fn bounds(&self) -> Bounds {
        // For its dark line, and for a cutout such as a church's cross.
        const MARGIN: Inches = 0.55;
        let upright = Projection::new(Style::Modelled, Heading::EAST, Foreshortening::NONE);
        let mut corners = Vec::new();
        for part in &self.parts {
            part.visit(&mut |point, reach| {
                let seen = Bounds::of([point.truncate(), upright.point(point), upright.shadow(point)]).grown(reach);
                corners.extend([seen.min, seen.max]);
            });
        }
        Bounds::of(corners).grown(MARGIN)
    }

    /// The convex line round all that it covers.
    pub fn silhouette(&self, projection: &Projection) -> Outline {
        let mut discs = Vec::new();
        for part in &self.parts {
            part.visit(&mut |point, reach| discs.push((projection.point(point), reach)));
        }
        hull(discs.into_iter(), 6).into()
    }
}

/// The convex ring round some discs, each taken to have so many sides.
fn hull(discs: impl Iterator<Item = (Point, Inches)>, sides: u32) -> Vec<Point> {
    let mut points = Vec::new();
    for (centre, radius) in discs {
        let count = if radius > 0.0 { sides } else { 1 };
        points.extend((0..count).map(|step| centre + towards(360.0 * f64::from(step) / f64::from(count)) * radius));
    }
    Outline::hull(points, 0.0, 1).corners().to_vec()
}

impl Part {
    fn nearness(&self, eye: Vec3) -> f64 {
        let middle = self.sort_point.unwrap_or_else(|| {
            let mut min = Vec3::INFINITY;
            let mut max = Vec3::NEG_INFINITY;
            self.visit(&mut |point, _| {
                min = min.min(point);
                max = max.max(point);
            });
            min.midpoint(max)
        });
        middle.dot(eye)
    }
}

impl Painter<'_> {
    fn solid(&mut self, solid: &Solid) {
        let eye = self.projection.eye();
        let is_seen = |part: &&Part| part.normal.is_none_or(|normal| normal.dot(eye) > 1e-3);
        let runs = solid.parts.chunk_by(|_, next| next.is_attached).filter(|run| is_seen(&&run[0]));
        let mut runs: Vec<(f64, &[Part])> = runs.map(|run| (run[0].nearness(eye), run)).collect();
        runs.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, run) in runs {
            for part in run.iter().filter(is_seen) {
                self.part(part, part.normal.or(run[0].normal));
            }
        }
    }

    fn part(&mut self, part: &Part, normal: Option<Vec3>) {
        let projection = self.projection;
        let flat = |points: &Vec<Vec3>| Vec::from_iter(points.iter().map(|point| projection.point(*point)));
        let lit = normal.map_or(part.colour, |normal| lit(part.colour, projection.light_on(normal)));
        match &part.form {
            Form::Rod(points, width) => self.rod(flat(points), *width, part.colour),
            Form::Lump(balls) => self.lump(balls, part.colour),
            Form::Face(corners) => {
                self.drawing.fill(flat(corners), lit);
                self.drawing.edge(flat(corners), part.colour.darker(0.62), self.line * 1.5);
            }
            Form::Patches(rings) => self.drawing.fill_all(rings.iter().map(flat), lit),
            Form::Lines(_, width) if *width < MIN_PAINTED * self.pixel => {}
            Form::Lines(paths, width) => self.drawing.rods(paths.iter().map(flat), lit, *width),
            Form::Cutout(anchor, drawing) => self.drawing.add(drawing.clone().moved(projection.point(*anchor))),
            Form::Group(solid) => self.solid(solid),
        }
    }

    fn rod(&mut self, path: Vec<Point>, width: Inches, colour: Rgba) {
        // A thin rod would be lost in a full line.
        let line = self.line.min(width * 0.3);
        self.drawing.rods([path.clone()], colour.darker(0.78), width + 2.0 * line);
        if width < MIN_SHADED * self.pixel {
            return self.drawing.rods([path], colour, width);
        }
        self.drawing.rods([path.clone()], colour.darker(0.26), width);
        self.drawing.rods([shifted(&path, LIT_SIDE * width * 0.15)], colour, width * 0.68);
        if width >= MIN_HIGHLIGHTED * self.pixel {
            self.drawing.rods([shifted(&path, LIT_SIDE * width * 0.24)], highlight(colour), width * 0.24);
        }
    }

    fn lump(&mut self, balls: &[(Vec3, Inches)], colour: Rgba) {
        let largest = balls.iter().map(|(_, radius)| *radius).fold(0.0, f64::max);
        let sides = (5.0 * (largest / self.pixel).sqrt()).clamp(7.0, 28.0) as u32;
        let ring = hull(balls.iter().map(|(centre, radius)| (self.projection.point(*centre), *radius)), sides);
        let Some(lit_corner) = min_by_score(ring.iter().copied(), |corner| -corner.dot(LIT_SIDE)) else { return };
        let outline = Outline::from(ring.clone());
        let pixels = outline.area().sqrt() / self.pixel;
        if pixels < MIN_PAINTED {
            return;
        }
        self.drawing.edge(ring.clone(), colour.darker(0.78), 2.0 * self.line);
        if pixels < MIN_SHADED {
            return self.drawing.fill(ring, colour);
        }
        let shrunk = |pole: Point, share: f64| Vec::from_iter(ring.iter().map(|corner| pole.lerp(*corner, share)));
        self.drawing.fill(ring.clone(), colour.darker(0.26));
        self.drawing.fill(shrunk(lit_corner, 0.82), colour);
        if pixels >= MIN_HIGHLIGHTED {
            self.drawing.fill(shrunk(lit_corner.lerp(outline.centre(), 0.25), 0.45), highlight(colour));
        }
    }
}

fn highlight(colour: Rgba) -> Rgba {
    colour.brighter(1.2).lighter(0.07)
}

fn lit(colour: Rgba, light: f64) -> Rgba {
    /// The light at which a face has its own colour.
    const EVEN: f64 = 0.55;
    if light > EVEN { colour.brighter(1.0 + (light - EVEN) * 0.3) } else { colour.darker((EVEN - light) * 0.36) }
}
