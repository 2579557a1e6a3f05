//! The checks' own geometry. It shares only plain data with the program, so that one mistake cannot hide in both.

use adelante_geometry::{Base, Point};

/// Lengths below this are rounding errors.
const HAIR: f64 = 1e-6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Line {
    pub from: Point,
    pub to: Point,
}

impl Line {
    pub fn new(from: Point, to: Point) -> Self {
        Self { from, to }
    }

    pub fn length(self) -> f64 {
        self.from.distance(self.to)
    }

    /// Positive to the left of the line, and negative to its right.
    fn offset_of(self, point: Point) -> f64 {
        (self.to - self.from).normalize_or_zero().perp_dot(point - self.from)
    }

    /// Whether it passes from one side of `other` to the other. An end of `other` counts, or a corner would leak.
    pub fn crosses(self, other: Line) -> bool {
        let start = other.offset_of(self.from);
        let end = other.offset_of(self.to);
        if start * end >= 0.0 || start.abs() < HAIR || end.abs() < HAIR {
            return false;
        }
        other.distance_to_point(self.meeting(other)) < HAIR
    }

    /// Where it meets a line that it crosses.
    pub fn meeting(self, other: Line) -> Point {
        let start = other.offset_of(self.from);
        self.from.lerp(self.to, start / (start - other.offset_of(self.to)))
    }

    pub fn distance_to_point(self, point: Point) -> f64 {
        let step = self.to - self.from;
        if step.length() < HAIR {
            return self.from.distance(point);
        }
        let share = ((point - self.from).dot(step) / step.length_squared()).clamp(0.0, 1.0);
        point.distance(self.from + step * share)
    }

    pub fn distance_to(self, other: Line) -> f64 {
        if self.crosses(other) {
            return 0.0;
        }
        let from_my_ends = other.distance_to_point(self.from).min(other.distance_to_point(self.to));
        let from_its_ends = self.distance_to_point(other.from).min(self.distance_to_point(other.to));
        from_my_ends.min(from_its_ends)
    }

    /// Points along it, no further apart than `step`, with both ends.
    pub fn points(self, step: f64) -> impl Iterator<Item = Point> {
        let steps = (self.length() / step).ceil().max(1.0);
        (0..=steps as u32).map(move |index| self.from.lerp(self.to, f64::from(index) / steps))
    }
}

/// All the ground within some distance of a line: a base with round ends, a wall or a disc.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub spine: Line,
    pub radius: f64,
}

impl Capsule {
    pub fn disc(centre: Point, radius: f64) -> Self {
        Self { spine: Line::new(centre, centre), radius }
    }

    pub fn of_base(base: &Base) -> Self {
        let ahead = base.pose.facing.vector();
        let spare_depth = base.size.depth - base.size.width;
        let along = if spare_depth >= 0.0 { ahead } else { ahead.perp() };
        let half_spine = along * spare_depth.abs() / 2.0;
        let spine = Line::new(base.pose.at - half_spine, base.pose.at + half_spine);
        Self { spine, radius: base.size.width.min(base.size.depth) / 2.0 }
    }

    pub fn centre(self) -> Point {
        self.spine.from.midpoint(self.spine.to)
    }

    /// From its centre to its furthest edge.
    pub fn reach(self) -> f64 {
        self.spine.length() / 2.0 + self.radius
    }

    /// From edge to edge, and negative if they overlap.
    pub fn gap_to(self, other: Capsule) -> f64 {
        self.spine.distance_to(other.spine) - self.radius - other.radius
    }
}

/// The least gap between any of one group and any of another, which is infinite if either is empty.
pub fn gap_between(group: &[Capsule], others: &[Capsule]) -> f64 {
    let mut least = f64::INFINITY;
    for one in group {
        for other in others {
            least = least.min(one.gap_to(*other));
        }
    }
    least
}

pub fn centres(capsules: &[Capsule]) -> Vec<Point> {
    capsules.iter().map(|capsule| capsule.centre()).collect()
}

pub fn mean(points: &[Point]) -> Point {
    points.iter().sum::<Point>() / points.len() as f64
}

pub fn legs(path: &[Point]) -> impl Iterator<Item = Line> + '_ {
    path.windows(2).map(|pair| Line::new(pair[0], pair[1]))
}

pub fn edges(polygon: &[Point]) -> impl Iterator<Item = Line> + '_ {
    (0..polygon.len()).map(|index| Line::new(polygon[index], polygon[(index + 1) % polygon.len()]))
}

pub fn contains(polygon: &[Point], point: Point) -> bool {
    let mut is_inside = false;
    for edge in edges(polygon) {
        if (edge.from.y > point.y) != (edge.to.y > point.y) {
            let share = (point.y - edge.from.y) / (edge.to.y - edge.from.y);
            if edge.from.lerp(edge.to, share).x > point.x {
                is_inside = !is_inside;
            }
        }
    }
    is_inside
}

pub fn distance_to_outline(polygon: &[Point], point: Point) -> f64 {
    edges(polygon).map(|edge| edge.distance_to_point(point)).fold(f64::INFINITY, f64::min)
}

/// How far inside a polygon a point is, and negative if it is outside.
pub fn depth_in(polygon: &[Point], point: Point) -> f64 {
    let distance = distance_to_outline(polygon, point);
    if contains(polygon, point) { distance } else { -distance }
}

pub fn touches(polygon: &[Point], line: Line) -> bool {
    contains(polygon, line.from) || edges(polygon).any(|edge| line.distance_to(edge) < HAIR)
}

/// The corners of the convex hull. Points in a row give two corners, and a lone point gives one.
pub fn hull(points: &[Point]) -> Vec<Point> {
    let mut sorted = points.to_vec();
    sorted.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    if sorted.len() < 3 {
        return sorted;
    }
    let mut corners = half_hull(&sorted);
    sorted.reverse();
    corners.extend(half_hull(&sorted));
    corners
}

/// One side of the hull, less its last corner, with which the other side begins.
fn half_hull(sorted: &[Point]) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for &point in sorted {
        while let [.., earlier, last] = corners[..] {
            if (last - earlier).perp_dot(point - earlier) > 0.0 {
                break;
            }
            corners.pop();
        }
        corners.push(point);
    }
    corners.pop();
    corners
}

pub fn polygons_meet(one: &[Point], other: &[Point]) -> bool {
    edges(one).any(|edge| touches(other, edge)) || other.iter().any(|corner| contains(one, *corner))
}

/// Every item that no chain of links joins to any of the `roots`.
pub fn cut_off<T: Copy>(roots: &[T], items: &[T], are_linked: impl Fn(T, T) -> bool) -> Vec<T> {
    let mut to_visit = roots.to_vec();
    let mut left = items.to_vec();
    while let Some(joined) = to_visit.pop() {
        to_visit.extend(left.extract_if(.., |item| are_linked(joined, *item)));
    }
    left
}

/// A point as a fault's message gives it.
pub fn place(point: Point) -> String {
    format!("({:.2}, {:.2})", point.x, point.y)
}
