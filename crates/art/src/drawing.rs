//! Filled and stroked paths: all that a renderer has to draw, besides text.

use adelante_geometry::{Bounds, Inches, Point, Pose};

use crate::Rgba;

/// Shapes in painting order: each covers those before it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drawing {
    /// The shapes, bottom first.
    pub shapes: Vec<Shape>,
}

/// Some paths that are painted alike. Curves and dashes are already cut into straight pieces.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The paths, each of at least two points, in inches.
    pub paths: Vec<Vec<Point>>,
    /// Whether each path runs on from its last point to its first. Always so for a fill.
    pub closed: bool,
    /// How they are painted.
    pub paint: Paint,
}

/// How a shape is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// Inside, by the non-zero rule.
    Fill(Rgba),
    /// As a cloud in the oval that each path's box holds, fading outwards by [`Paint::FALLOFF`].
    Soft(Rgba),
    /// Along the paths, with round joins.
    Stroke {
        /// Its colour.
        colour: Rgba,
        /// From side to side.
        width: Inches,
        /// How open paths end.
        cap: Cap,
    },
}

/// How a stroke ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cap {
    /// Square, at the path's last point.
    Butt,
    /// In a half circle about that point.
    Round,
}

impl Paint {
    /// Shares of the way from a cloud's middle to its edge, each with the share of its opacity that is left there.
    pub const FALLOFF: [(f64, f64); 4] = [(0.0, 1.0), (0.42, 0.88), (0.76, 0.26), (1.0, 0.0)];

    /// The colour of the fill or the stroke.
    pub fn colour(self) -> Rgba {
        let (Self::Fill(colour) | Self::Soft(colour) | Self::Stroke { colour, .. }) = self;
        colour
    }
}

impl Drawing {
    /// Whether there is nothing to draw.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// Paints another drawing over this one.
    pub fn add(&mut self, other: Self) {
        self.shapes.extend(other.shapes);
    }

    /// Moved from local coordinates, facing +x, to a pose on the table.
    pub fn placed(self, pose: Pose) -> Self {
        self.warped(1.0, |point| pose.offset(point.x, point.y))
    }

    /// Moved by a step.
    pub fn moved(self, step: Point) -> Self {
        self.warped(1.0, |point| point + step)
    }

    /// With this share of its opacity.
    pub fn faded(self, share: f64) -> Self {
        self.recoloured(|colour| colour.faded(share))
    }

    /// The box round all its paint.
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.shapes.iter().flat_map(|shape| {
            let reach = if let Paint::Stroke { width, .. } = shape.paint { width / 2.0 } else { 0.0 };
            shape.paths.iter().flatten().flat_map(move |point| [*point - reach, *point + reach])
        }))
    }

    /// Larger or smaller about the origin, strokes and all.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        self.warped(factor, |point| point * factor)
    }

    pub(crate) fn warped(mut self, stroke_factor: f64, warp: impl Fn(Point) -> Point) -> Self {
        for shape in &mut self.shapes {
            shape.paths.iter_mut().flatten().for_each(|point| *point = warp(*point));
            if let Paint::Stroke { width, .. } = &mut shape.paint {
                *width *= stroke_factor;
            }
        }
        self
    }

    pub(crate) fn recoloured(mut self, change: impl Fn(Rgba) -> Rgba) -> Self {
        for shape in &mut self.shapes {
            let (Paint::Fill(colour) | Paint::Soft(colour) | Paint::Stroke { colour, .. }) = &mut shape.paint;
            *colour = change(*colour);
        }
        self
    }

    /// Adds a shape, less any path that a tessellator would choke on.
    pub(crate) fn push(&mut self, paths: impl IntoIterator<Item = Vec<Point>>, closed: bool, paint: Paint) {
        let fewest = if closed { 3 } else { 2 };
        let is_sound = |path: &Vec<Point>| path.len() >= fewest && path.iter().all(|point| point.is_finite());
        let paths: Vec<_> = paths.into_iter().filter(is_sound).collect();
        if !paths.is_empty() {
            self.shapes.push(Shape { paths, closed, paint });
        }
    }

    pub(crate) fn fill(&mut self, ring: Vec<Point>, colour: Rgba) {
        self.push([ring], true, Paint::Fill(colour));
    }

    /// Fills rings as one shape, so that a thin colour is no darker where they overlap.
    pub(crate) fn fill_all(&mut self, rings: impl IntoIterator<Item = Vec<Point>>, colour: Rgba) {
        self.push(rings.into_iter().map(crate::shapes::anticlockwise), true, Paint::Fill(colour));
    }

    /// Fills rings of which the clockwise ones are holes.
    pub(crate) fn fill_with_holes(&mut self, rings: impl IntoIterator<Item = Vec<Point>>, colour: Rgba) {
        self.push(rings, true, Paint::Fill(colour));
    }

    /// A cloud, which fades to nothing at its radii.
    pub(crate) fn soft(&mut self, centre: Point, radii: Point, colour: Rgba) {
        self.push([crate::shapes::rect(centre - radii, centre + radii)], true, Paint::Soft(colour));
    }

    /// Strokes a closed ring.
    pub(crate) fn edge(&mut self, ring: Vec<Point>, colour: Rgba, width: Inches) {
        self.edge_all([ring], colour, width);
    }

    pub(crate) fn edge_all(&mut self, rings: impl IntoIterator<Item = Vec<Point>>, colour: Rgba, width: Inches) {
        self.push(rings, true, Paint::Stroke { colour, width, cap: Cap::Butt });
    }

    /// Fills a ring and draws round it in a darker shade, as a painter lines in a figure.
    pub(crate) fn solid(&mut self, ring: Vec<Point>, colour: Rgba, line: Inches) {
        self.fill(ring.clone(), colour);
        self.edge(ring, colour.darker(0.6), line);
    }

    /// Strokes open paths with square ends.
    pub(crate) fn lines(&mut self, paths: impl IntoIterator<Item = Vec<Point>>, colour: Rgba, width: Inches) {
        self.push(paths, false, Paint::Stroke { colour, width, cap: Cap::Butt });
    }

    /// Strokes open paths with round ends.
    pub(crate) fn rods(&mut self, paths: impl IntoIterator<Item = Vec<Point>>, colour: Rgba, width: Inches) {
        self.push(paths, false, Paint::Stroke { colour, width, cap: Cap::Round });
    }
}

impl FromIterator<Drawing> for Drawing {
    fn from_iter<T: IntoIterator<Item = Drawing>>(layers: T) -> Self {
        Self { shapes: layers.into_iter().flat_map(|layer| layer.shapes).collect() }
    }
}
