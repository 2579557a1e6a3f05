//! Painting shapes and text straight onto pixels, which is far quicker than by way of SVG.

use std::collections::HashMap;
use std::f64::consts::FRAC_PI_2;

use adelante_art::{Cap, Drawing, Label, Landscape, Paint, Placed, Rgba, Sprite, Style};
use adelante_geometry::{Bounds, Point};
use resvg::tiny_skia::{
    self, Color, FillRule, GradientStop, LineCap, LineJoin, Path, PathBuilder, Pixmap, PixmapPaint, RadialGradient,
    SpreadMode, Stroke, Transform,
};

use crate::projection::{Anchor, Projection};
use crate::typeset::{Line, Typesetter};

/// Each sprite that has been painted at one scale and in one style: its pixels, and where its origin is among them.
pub type Stamps = HashMap<Sprite, Option<(Pixmap, Point)>>;

/// Pixels, addressed as a page that may be larger or smaller than they are.
#[derive(Clone)]
pub struct Canvas {
    pub pixels: Pixmap,
    /// Pixels to one unit of the page.
    pub zoom: f64,
}

impl Canvas {
    /// A clear canvas, or none if it would have no area or too much.
    pub fn new(size: Point, zoom: f64) -> Option<Self> {
        let size = (size * zoom).round();
        Some(Self { pixels: Pixmap::new(size.x as u32, size.y as u32)?, zoom })
    }

    fn page(&self) -> Transform {
        Transform::from_scale(self.zoom as f32, self.zoom as f32)
    }

    /// The part of the table that it shows.
    fn shown(&self, Projection { origin, pixels_per_inch }: Projection) -> Bounds {
        let size = Point::new(self.pixels.width().into(), self.pixels.height().into()) / self.zoom;
        Bounds::of([Point::ZERO, size].map(|corner| (corner - origin) * Point::new(1.0, -1.0) / pixels_per_inch))
    }

    /// The ground, without its frame.
    pub fn landscape(&mut self, landscape: &Landscape, projection: Projection) {
        let shown = self.shown(projection);
        let width = self.pixels.width() as usize;
        let corner = Point::new(shown.min.x, shown.max.y);
        landscape.paint(self.pixels.data_mut(), width, corner, projection.pixels_per_inch * self.zoom);
        self.drawing(&landscape.markings, projection);
    }

    pub fn drawing(&mut self, drawing: &Drawing, projection: Projection) {
        let Projection { origin, pixels_per_inch } = projection;
        let scale = pixels_per_inch as f32;
        let transform = self.page().pre_translate(origin.x as f32, origin.y as f32).pre_scale(scale, -scale);
        let shown = self.shown(projection);
        for shape in &drawing.shapes {
            let reach = if let Paint::Stroke { width, .. } = shape.paint { width } else { 0.0 };
            let seen = shape.paths.iter().filter(|path| Bounds::of(path.iter().copied()).grown(reach).meets(shown));
            if let Paint::Soft(colour) = shape.paint {
                seen.for_each(|ring| self.cloud(Bounds::of(ring.iter().copied()), colour, transform));
            } else if let Some(path) = polylines(seen, shape.closed) {
                self.paint(&path, shape.paint, transform);
            }
        }
    }

    fn cloud(&mut self, Bounds { min, max }: Bounds, Rgba([red, green, blue, opacity]): Rgba, transform: Transform) {
        let stop = |(out, share): (f64, f64)| {
            GradientStop::new(out as f32, Color::from_rgba8(red, green, blue, (f64::from(opacity) * share) as u8))
        };
        let middle = tiny_skia::Point::zero();
        let stops = Paint::FALLOFF.map(stop).to_vec();
        let shader = RadialGradient::new(middle, middle, 1.0, stops, SpreadMode::Pad, Transform::identity());
        let Some((shader, disc)) = shader.zip(PathBuilder::from_circle(0.0, 0.0, 1.0)) else { return };
        let centre = min.midpoint(max).as_vec2();
        let radii = ((max - min) / 2.0).as_vec2();
        let transform = transform.pre_translate(centre.x, centre.y).pre_scale(radii.x, radii.y);
        let ink = tiny_skia::Paint { shader, anti_alias: false, ..tiny_skia::Paint::default() };
        self.pixels.fill_path(&disc, &ink, FillRule::Winding, transform, None);
    }

    /// Each on the nearest whole pixel, so that it is sharp and need be painted only once.
    pub fn sprites(&mut self, sprites: &[Placed], style: Style, projection: Projection, stamps: &mut Stamps) {
        let pixels_per_inch = projection.pixels_per_inch * self.zoom;
        let shown = self.shown(projection);
        for placed in sprites.iter().filter(|placed| placed.bounds().meets(shown)) {
            let paint = || stamp(&placed.sprite.drawing(style, pixels_per_inch), pixels_per_inch);
            let Some((stamp, origin)) = stamps.entry(placed.sprite.clone()).or_insert_with(paint) else { continue };
            let corner = ((projection.page(placed.at) * self.zoom).round() - *origin).as_ivec2();
            let ink = PixmapPaint { opacity: placed.opacity as f32, ..PixmapPaint::default() };
            self.pixels.draw_pixmap(corner.x, corner.y, Pixmap::as_ref(stamp), &ink, Transform::identity(), None);
        }
    }

    fn paint(&mut self, path: &Path, paint: Paint, transform: Transform) {
        let (mut ink, Rgba([red, green, blue, opacity])) = (tiny_skia::Paint::default(), paint.colour());
        ink.set_color_rgba8(red, green, blue, opacity);
        let Paint::Stroke { width, cap, .. } = paint else {
            // A face that is seen edge on has nothing to fill, and tiny-skia would warn of it.
            if path.bounds().width().min(path.bounds().height()) * transform.sx.abs() > 0.01 {
                self.pixels.fill_path(path, &ink, FillRule::Winding, transform, None);
            }
            return;
        };
        let line_cap = if cap == Cap::Round { LineCap::Round } else { LineCap::Butt };
        let stroke = Stroke { width: width as f32, line_cap, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixels.stroke_path(path, &ink, &stroke, transform, None);
    }

    /// A box about a centre, with round corners.
    pub fn plate(&mut self, centre: Point, size: Point, colour: Rgba, rim: Option<Rgba>) {
        let radius = Label::CORNER.min(size.min_element() / 2.0);
        let corner = |step: u32| {
            let quarter = Point::from_angle(FRAC_PI_2 * (f64::from(step / 4) + 0.5)).signum();
            let angle = FRAC_PI_2 * (f64::from(step / 4) + f64::from(step % 4) / 3.0);
            centre + quarter * (size / 2.0 - radius) + Point::from_angle(angle) * radius
        };
        let ring = (0..16).map(corner).collect();
        let Some(path) = polylines([&ring], true) else { return };
        self.paint(&path, Paint::Fill(colour), self.page());
        rim.into_iter().for_each(|rim| self.paint(&path, stroke(rim, Label::LINE), self.page()));
    }

    pub fn text(&mut self, line: &Line, paint: Paint, at: Point, anchor: Anchor) {
        let start = self.snapped(at - Point::X * line.width * anchor.share());
        let transform = self.page().pre_translate(start.x as f32, start.y as f32);
        line.outline.iter().for_each(|outline| self.paint(outline, paint, transform));
    }

    pub fn labels(&mut self, typesetter: &Typesetter, labels: &[Label], projection: Projection) {
        for (leader, colour) in labels.iter().filter_map(Label::leader_line) {
            let path = polylines([&vec![projection.page(leader.from), projection.page(leader.to)]], false);
            path.iter().for_each(|path| self.paint(path, stroke(colour, Label::LINE), self.page()));
        }
        for label in labels {
            let own = Projection { origin: self.snapped(projection.page(label.centre)), pixels_per_inch: 1.0 };
            self.drawing(&label.plate, own);
            for words in &label.words {
                let line = typesetter.line(&words.text, words.style);
                let centre = own.page(words.offset);
                words.halo.into_iter().for_each(|halo| self.text(&line, stroke(halo, 2.4), centre, Anchor::Middle));
                self.text(&line, Paint::Fill(words.colour), centre, Anchor::Middle);
            }
        }
    }

    /// On a whole pixel, so that moving text does not shimmer.
    fn snapped(&self, at: Point) -> Point {
        (at * self.zoom).round() / self.zoom
    }
}

fn stroke(colour: Rgba, width: f64) -> Paint {
    Paint::Stroke { colour, width, cap: Cap::Butt }
}

fn stamp(drawing: &Drawing, pixels_per_inch: f64) -> Option<(Pixmap, Point)> {
    let Bounds { min, max } = drawing.bounds().grown(0.5 / pixels_per_inch);
    let origin = (Point::new(-min.x, max.y) * pixels_per_inch).ceil();
    let mut canvas = Canvas::new(((max - min) * pixels_per_inch).ceil() + 1.0, 1.0)?;
    canvas.drawing(drawing, Projection { origin, pixels_per_inch });
    Some((canvas.pixels, origin))
}

fn polylines<'a>(paths: impl IntoIterator<Item = &'a Vec<Point>>, is_closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (first, rest) in paths.into_iter().filter_map(|path| path.split_first()) {
        builder.move_to(first.x as f32, first.y as f32);
        rest.iter().for_each(|point| builder.line_to(point.x as f32, point.y as f32));
        if is_closed {
            builder.close();
        }
    }
    builder.finish()
}
