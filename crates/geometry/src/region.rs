//! Ground of any shape, traced round the spots that pass some test.

use std::collections::BTreeMap;

use crate::{Bounds, Inches, Outline, Point};

/// How often the step between a spot that passes and one that fails is halved, to find the edge.
const HALVINGS: u32 = 4;

/// A grid point, as column and row.
type Node = (usize, usize);

/// A part of the table, perhaps in several pieces and with holes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Region {
    /// Anticlockwise round its pieces, and clockwise round its holes.
    pub rings: Vec<Outline>,
}

impl Region {
    /// Traces `count` regions within `bounds`, each of which takes in the one before.
    /// `first` gives the first of them that a spot is in. Anything narrower than `step` may be missed.
    pub fn nested(bounds: Bounds, step: Inches, count: usize, first: impl Fn(Point) -> Option<usize>) -> Vec<Self> {
        let size = (bounds.max - bounds.min).max(Point::ZERO);
        // The outermost points lie just outside, so that every ring closes, and closes square.
        let [columns, rows] = (size / step).ceil().to_array().map(|cells| cells.max(1.0) as usize + 3);
        let cell = size / Point::new((columns - 3) as f64, (rows - 3) as f64);
        let place = |(column, row): Node| {
            (bounds.min + cell * Point::new(column as f64 - 1.0, row as f64 - 1.0)).min(bounds.max).max(bounds.min)
        };
        let grade_at = |node: Node| {
            let is_border = node.0 == 0 || node.1 == 0 || node.0 == columns - 1 || node.1 == rows - 1;
            if is_border { count } else { first(place(node)).unwrap_or(count) }
        };
        let grades: Vec<usize> =
            (0..columns * rows).map(|index| grade_at((index % columns, index / columns))).collect();
        // Regions share the edge of anything that stops them all, and it is measured only once.
        let mut probed: BTreeMap<[u64; 2], usize> = BTreeMap::new();
        let trace = |region: usize| {
            let edge_between = |(inner, outer): (Node, Node)| {
                let mut inner = place(inner);
                let mut outer = place(outer);
                for _ in 0..if inner == outer { 0 } else { HALVINGS } {
                    let middle = inner.midpoint(outer);
                    let grade = probed.entry(middle.to_array().map(f64::to_bits));
                    let is_inside = *grade.or_insert_with(|| first(middle).unwrap_or(count)) <= region;
                    *(if is_inside { &mut inner } else { &mut outer }) = middle;
                }
                inner.midpoint(outer)
            };
            let rings = rings((columns, rows), |(column, row)| grades[row * columns + column] <= region, edge_between);
            Self { rings }
        };
        (0..count).map(trace).collect()
    }

    /// Whether the point is inside.
    pub fn contains(&self, point: Point) -> bool {
        self.rings.iter().filter(|ring| ring.contains(point)).count() % 2 == 1
    }

    /// The corners of all its rings.
    pub fn corners(&self) -> impl Iterator<Item = Point> + '_ {
        self.rings.iter().flat_map(|ring| ring.corners().iter().copied())
    }
}

/// Marching squares. A ring crosses grid edges, each named by its inner node and then its outer one.
fn rings(
    (columns, rows): Node,
    is_inside: impl Fn(Node) -> bool,
    mut edge_between: impl FnMut((Node, Node)) -> Point,
) -> Vec<Outline> {
    let mut next: BTreeMap<(Node, Node), (Node, Node)> = BTreeMap::new();
    for (x, y) in (0..rows - 1).flat_map(|y| (0..columns - 1).map(move |x| (x, y))) {
        let corners = [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)];
        let is_in = corners.map(&is_inside);
        for side in (0..4).filter(|side| is_in[*side] && !is_in[(side + 1) % 4]) {
            let inner = (side + 2..).find(|corner| is_in[corner % 4]).unwrap_or(side);
            next.insert((corners[side], corners[(side + 1) % 4]), (corners[inner % 4], corners[(inner + 3) % 4]));
        }
    }
    let mut rings = Vec::new();
    while let Some((_, mut edge)) = next.pop_first() {
        let mut ring = vec![edge_between(edge)];
        while let Some(following) = next.remove(&edge) {
            edge = following;
            ring.push(edge_between(edge));
        }
        ring.dedup();
        rings.push(Outline::from(ring));
    }
    rings
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rings_follow_the_test_round_a_hole_and_stop_at_the_bounds() {
        let bounds = Bounds { min: Point::new(-8.0, -8.0), max: Point::new(8.0, 4.0) };
        let first = |at: Point| [4.0, 6.0].into_iter().position(|radius| (2.0..radius).contains(&at.length()));
        let regions = Region::nested(bounds, 1.0, 2, first);
        for (region, radius) in regions.iter().zip([4.0, 6.0]) {
            let is_on_edge = |at: Point| [2.0, radius].iter().any(|it| (at.length() - it).abs() < 0.04) || at.y == 4.0;
            assert!(region.corners().all(is_on_edge));
            assert!(region.contains(Point::X * 3.0) && !region.contains(Point::ZERO));
            assert_eq!(region.contains(Point::X * 5.0), radius > 5.0);
        }
        assert!(!regions[1].contains(Point::Y * 5.0));
    }
}
