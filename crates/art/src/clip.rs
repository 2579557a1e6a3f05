//! Cutting a drawing off at the table's edge, so that no renderer needs a mask.

use adelante_geometry::{Bounds, Point};

use crate::shapes::looped;
use crate::{Drawing, Paint, Shape};

impl Drawing {
    /// The part inside a box. A stroke is cut along its middle, so half its width may still overhang.
    pub fn clipped(self, bounds: Bounds) -> Self {
        let mut inside = Self::default();
        for Shape { paths, closed, paint } in self.shapes {
            if paths.iter().flatten().all(|point| bounds.contains(*point)) {
                inside.push(paths, closed, paint);
            } else if let Paint::Soft(_) = paint {
                // A cloud cannot be cut, so it is kept while its middle is inside.
                inside.push(paths.into_iter().filter(|ring| bounds.contains(ring[0].midpoint(ring[2]))), true, paint);
            } else if let Paint::Fill(_) = paint {
                inside.push(paths.into_iter().map(|ring| limits(bounds).into_iter().fold(ring, cut_ring)), true, paint);
            } else {
                let lines = if closed { paths.iter().map(|ring| looped(ring)).collect() } else { paths };
                inside.push(limits(bounds).into_iter().fold(lines, cut_lines), false, paint);
            }
        }
        inside
    }
}

/// One side of a box: the step inwards, and a point on it.
#[derive(Clone, Copy)]
struct Limit(Point, Point);

fn limits(Bounds { min, max }: Bounds) -> [Limit; 4] {
    [Limit(Point::X, min), Limit(Point::Y, min), Limit(Point::NEG_X, max), Limit(Point::NEG_Y, max)]
}

impl Limit {
    fn depth(self, point: Point) -> f64 {
        (point - self.1).dot(self.0)
    }

    fn keeps(self, point: Point) -> bool {
        self.depth(point) >= 0.0
    }

    fn crossing(self, from: Point, to: Point) -> Option<Point> {
        let share = self.depth(from) / (self.depth(from) - self.depth(to));
        (self.keeps(from) != self.keeps(to)).then(|| from.lerp(to, share))
    }
}

/// One pass of Sutherland–Hodgman.
fn cut_ring(ring: Vec<Point>, limit: Limit) -> Vec<Point> {
    let sides = ring.iter().zip(ring.iter().cycle().skip(1));
    sides.flat_map(|(from, to)| [limit.keeps(*from).then_some(*from), limit.crossing(*from, *to)]).flatten().collect()
}

fn cut_lines(lines: Vec<Vec<Point>>, limit: Limit) -> Vec<Vec<Point>> {
    let mut pieces = Vec::new();
    for line in lines {
        let mut piece = Vec::from_iter(line.first().copied().filter(|point| limit.keeps(*point)));
        for leg in line.windows(2) {
            piece.extend(limit.crossing(leg[0], leg[1]));
            if limit.keeps(leg[1]) {
                piece.push(leg[1]);
            } else if !piece.is_empty() {
                pieces.push(std::mem::take(&mut piece));
            }
        }
        pieces.push(piece);
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Rgba;
    use crate::shapes::{at, points, rect, signed_area};

    const BOX: Bounds = Bounds { min: Point::ZERO, max: at(4.0, 4.0) };

    #[test]
    fn a_fill_keeps_the_area_inside() {
        let mut drawing = Drawing::default();
        drawing.fill(rect(at(2.0, 1.0), at(9.0, 9.0)), Rgba::INK);
        drawing.fill(rect(at(5.0, 5.0), at(9.0, 9.0)), Rgba::INK);
        let areas: Vec<f64> = drawing.clipped(BOX).shapes.iter().map(|shape| signed_area(&shape.paths[0])).collect();
        assert_eq!(areas, [6.0]);
    }

    #[test]
    fn a_line_that_leaves_and_returns_is_two_lines() {
        let mut drawing = Drawing::default();
        drawing.lines([points(&[(2.0, 1.0), (6.0, 1.0), (6.0, 3.0), (2.0, 3.0)])], Rgba::INK, 0.1);
        let expected = [points(&[(2.0, 1.0), (4.0, 1.0)]), points(&[(4.0, 3.0), (2.0, 3.0)])];
        assert_eq!(drawing.clipped(BOX).shapes[0].paths, expected);
    }
}
