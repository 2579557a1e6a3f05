//! Painting shapes and text straight onto pixels, which is far quicker than by way of SVG.

use std::f64::consts::FRAC_PI_2;

use adelante_art::{Cap, Drawing, Label, Paint, Rgba};
use adelante_geometry::{Bounds, Point};
use resvg::tiny_skia::{self, FillRule, LineCap, LineJoin, Path, PathBuilder, Pixmap, Stroke, Transform};

use crate::projection::{Anchor, Projection};
use crate::typeset::{Line, Typesetter};

/// Part of some drawings as smoothed pixels.
pub struct Raster {
    /// The part of the table that the pixels cover: a little more than was asked for, to make them whole.
    pub part: Bounds,
    /// How many there are across and down.
    pub size: [u32; 2],
    /// Red, green, blue and opacity, premultiplied, in rows from the north-west.
    pub bytes: Vec<u8>,
}

impl Raster {
    /// Paints layers over a ground, from the bottom up. There is none if it would have no area or too much.
    pub fn new(layers: &[&Drawing], ground: Rgba, part: Bounds, pixels_per_inch: f64) -> Option<Self> {
        let size = ((part.max - part.min) * pixels_per_inch).ceil();
        let part = Bounds { max: part.min + size / pixels_per_inch, ..part };
        let mut canvas = Canvas::new(size, 1.0)?;
        let Rgba([red, green, blue, opacity]) = ground;
        canvas.pixels.fill(tiny_skia::Color::from_rgba8(red, green, blue, opacity));
        let origin = Point::new(-part.min.x, part.max.y) * pixels_per_inch;
        layers.iter().for_each(|layer| canvas.drawing(layer, Projection { origin, pixels_per_inch }));
        Some(Self { part, size: [canvas.pixels.width(), canvas.pixels.height()], bytes: canvas.pixels.take() })
    }
}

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

    pub fn drawing(&mut self, drawing: &Drawing, Projection { origin, pixels_per_inch }: Projection) {
        let scale = pixels_per_inch as f32;
        let transform = self.page().pre_translate(origin.x as f32, origin.y as f32).pre_scale(scale, -scale);
        for shape in &drawing.shapes {
            let Some(path) = polylines(&shape.paths, shape.closed) else { continue };
            self.paint(&path, shape.paint, transform);
        }
    }

    fn paint(&mut self, path: &Path, paint: Paint, transform: Transform) {
        let (mut ink, Rgba([red, green, blue, opacity])) = (tiny_skia::Paint::default(), paint.colour());
        ink.set_color_rgba8(red, green, blue, opacity);
        let Paint::Stroke { width, cap, .. } = paint else {
            return self.pixels.fill_path(path, &ink, FillRule::Winding, transform, None);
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
        self.rimmed((0..16).map(corner).collect(), colour, rim);
    }

    fn rimmed(&mut self, ring: Vec<Point>, colour: Rgba, rim: Option<Rgba>) {
        let Some(path) = polylines(&[ring], true) else { return };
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
            let path = polylines(&[vec![projection.page(leader.from), projection.page(leader.to)]], false);
            path.iter().for_each(|path| self.paint(path, stroke(colour, Label::LINE), self.page()));
        }
        for label in labels {
            let centre = self.snapped(projection.page(label.centre));
            let line = typesetter.line(&label.text, label.style);
            if let Some(plate) = label.plate {
                self.rimmed(label.outline().into_iter().map(|corner| centre + corner).collect(), plate, label.rim);
            }
            label.halo.into_iter().for_each(|halo| self.text(&line, stroke(halo, 2.4), centre, Anchor::Middle));
            self.text(&line, Paint::Fill(label.colour), centre, Anchor::Middle);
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

fn polylines(paths: &[Vec<Point>], is_closed: bool) -> Option<Path> {
    let mut builder = PathBuilder::new();
    for (first, rest) in paths.iter().filter_map(|path| path.split_first()) {
        builder.move_to(first.x as f32, first.y as f32);
        rest.iter().for_each(|point| builder.line_to(point.x as f32, point.y as f32));
        if is_closed {
            builder.close();
        }
    }
    builder.finish()
}
