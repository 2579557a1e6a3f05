//! Contour lines of a height field, by marching squares. They give any outline natural terraces.

use std::collections::BTreeMap;

use adelante_geometry::{Bounds, Inches, Point, Segment};

use crate::shapes::{at, signed_area};

/// A grid point, as column and row.
type Node = (usize, usize);

/// Heights sampled on a grid. Its border counts as bottomless, so every contour closes.
pub struct Heights {
    origin: Point,
    step: Inches,
    columns: usize,
    rows: usize,
    heights: Vec<f64>,
}

impl Heights {
    /// Samples at least `bounds`, every `step` inches, or more coarsely if they are vast.
    pub fn sample(bounds: Bounds, step: Inches, height: impl Fn(Point) -> f64) -> Self {
        const MAX_SAMPLES: f64 = 20_000.0;
        let size = (bounds.max - bounds.min).max(Point::ZERO);
        let step = step.max((size.element_product() / MAX_SAMPLES).sqrt());
        let [columns, rows] = (size / step).ceil().to_array().map(|cells| cells as usize + 3);
        let mut field = Self { origin: bounds.min - step, step, columns, rows, heights: Vec::new() };
        field.heights =
            (0..columns * rows).map(|index| height(field.place((index % columns, index / columns)))).collect();
        field
    }

    /// Worn down, so that sharp ridges become round ones.
    pub fn weathered(mut self, passes: u32) -> Self {
        for _ in 0..passes {
            let before = self.heights.clone();
            for row in 1..self.rows - 1 {
                for index in row * self.columns + 1..(row + 1) * self.columns - 1 {
                    let around = [index - 1, index + 1, index - self.columns, index + self.columns, index];
                    self.heights[index] = around.iter().map(|index| before[*index]).sum::<f64>() / 5.0;
                }
            }
        }
        self
    }

    pub fn highest(&self) -> f64 {
        self.heights.iter().copied().fold(0.0, f64::max)
    }

    /// Rings round the ground above `level`: anticlockwise round heights, clockwise round hollows.
    pub fn above(&self, level: f64) -> Vec<Vec<Point>> {
        // A contour crosses grid edges, each named by its high node and then its low one.
        let mut next: BTreeMap<(Node, Node), (Node, Node)> = BTreeMap::new();
        for (x, y) in (0..self.rows - 1).flat_map(|y| (0..self.columns - 1).map(move |x| (x, y))) {
            let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
            let is_high = corners.map(|node| self.height(node) > level);
            for side in (0..4).filter(|side| is_high[*side] && !is_high[(side + 1) % 4]) {
                let high = (side + 2..).find(|corner| is_high[corner % 4]).unwrap_or(side);
                next.insert((corners[side], corners[(side + 1) % 4]), (corners[high % 4], corners[(high + 3) % 4]));
            }
        }
        let mut rings = Vec::new();
        while let Some((_, mut edge)) = next.pop_first() {
            let mut ring = vec![self.crossing(edge, level)];
            while let Some(following) = next.remove(&edge) {
                edge = following;
                ring.push(self.crossing(edge, level));
            }
            if signed_area(&ring).abs() > 2.0 * self.step * self.step {
                rings.push(thinned(&ring, self.step * 0.03));
            }
        }
        rings
    }

    fn place(&self, (column, row): Node) -> Point {
        self.origin + at(column as f64, row as f64) * self.step
    }

    fn height(&self, (column, row): Node) -> f64 {
        let is_border = column == 0 || row == 0 || column == self.columns - 1 || row == self.rows - 1;
        if is_border { f64::NEG_INFINITY } else { self.heights[row * self.columns + column] }
    }

    fn crossing(&self, (high, low): (Node, Node), level: f64) -> Point {
        self.place(high).lerp(self.place(low), (self.height(high) - level) / (self.height(high) - self.height(low)))
    }
}

/// A ring without the points that hardly bend it.
fn thinned(ring: &[Point], slack: Inches) -> Vec<Point> {
    let mut kept = vec![ring[0]];
    for pair in ring[1..].windows(2) {
        if Segment::new(kept[kept.len() - 1], pair[1]).distance_to_point(pair[0]) > slack {
            kept.push(pair[0]);
        }
    }
    kept.extend(ring.last());
    kept
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    #[test]
    fn a_crater_has_a_rim_and_a_hole() {
        let bounds = Bounds { min: at(-6.0, -6.0), max: at(6.0, 6.0) };
        let rings = Heights::sample(bounds, 0.25, |point| -(point.length() - 3.0).abs()).above(-1.0);
        let radii: Vec<f64> = rings.iter().map(|ring| signed_area(ring) / PI).collect();
        assert!(matches!(radii[..], [rim, hole] if (rim - 16.0).abs() < 0.2 && (hole + 4.0).abs() < 0.2), "{radii:?}");
    }
}
