//! Closed shapes: the footprint of a house, a hill, a road or a zone.

use geo::{Area, BooleanOps, ConvexHull, Validation};
use serde::{Deserialize, Serialize};

use crate::{Base, Heading, Inches, Path, Point, Pose, Segment, min_by_score};

/// An upright box round something, for ruling it out quickly.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The south-west corner.
    pub min: Point,
    /// The north-east corner.
    pub max: Point,
}

impl Bounds {
    /// The box round some points. Round none, it meets nothing.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let empty = Self { min: Point::INFINITY, max: Point::NEG_INFINITY };
        points.into_iter().fold(empty, |all, point| Self { min: all.min.min(point), max: all.max.max(point) })
    }

    /// The box round a line.
    pub fn around(line: Segment) -> Self {
        Self { min: line.from.min(line.to), max: line.from.max(line.to) }
    }

    /// Larger by `margin` on every side.
    #[inline]
    pub fn grown(self, margin: Inches) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The box round both.
    pub fn joined(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Whether the point is in the box or on its edge.
    #[inline]
    pub fn contains(self, point: Point) -> bool {
        self.meets(Self { min: point, max: point })
    }

    /// Whether any of the line is in the box or on its edge.
    #[inline]
    pub fn is_crossed_by(self, line: Segment) -> bool {
        let across = (line.to - line.from).perp();
        let half = (self.max - self.min) / 2.0;
        self.meets(Self::around(line)) && across.dot(self.min + half - line.from).abs() <= across.abs().dot(half) + 1e-9
    }

    /// Whether the boxes touch or overlap.
    #[inline]
    pub fn meets(self, other: Self) -> bool {
        // With `&` there is no branch to guess wrongly, and this is asked millions of times.
        (self.min.x <= other.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.x <= self.max.x)
            & (other.min.y <= self.max.y)
    }
}

/// A simple polygon.
///
/// The point and line tests are the referee's inner loop, so they are plain arithmetic behind a
/// bounding box. Hulls, clipping and validity come from `geo`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Vec<Point>", into = "Vec<Point>")]
pub struct Outline {
    corners: Vec<Point>,
    bounds: Bounds,
    /// The box round each run of edges, so that a test of a long road looks at little of it.
    runs: Vec<Bounds>,
}

/// How many edges make a run.
const RUN: usize = 8;

impl From<Vec<Point>> for Outline {
    fn from(corners: Vec<Point>) -> Self {
        let run =
            |first: usize| Bounds::of((first..=(first + RUN).min(corners.len())).map(|at| corners[at % corners.len()]));
        let runs = (0..corners.len()).step_by(RUN).map(run).collect();
        Self { bounds: Bounds::of(corners.iter().copied()), runs, corners }
    }
}

impl From<Outline> for Vec<Point> {
    fn from(outline: Outline) -> Self {
        outline.corners
    }
}

impl FromIterator<Point> for Outline {
    fn from_iter<T: IntoIterator<Item = Point>>(corners: T) -> Self {
        Self::from(Vec::from_iter(corners))
    }
}

impl Outline {
    /// A rectangle, `length` along the pose's facing. Its corners run anticlockwise.
    pub fn rectangle(centre: Pose, length: Inches, width: Inches) -> Self {
        let corner = |(ahead, left): (f64, f64)| centre.offset(ahead * length / 2.0, left * width / 2.0);
        [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].into_iter().map(corner).collect()
    }

    /// An oval with its first radius along the pose's facing.
    pub fn oval(centre: Pose, radii: Point) -> Self {
        ring(20).map(|step| centre.offset(step.x * radii.x, step.y * radii.y)).collect()
    }

    /// A band along a line, with round ends so that bands which meet leave no gap.
    pub fn band(line: &Path, width: Inches) -> Self {
        let half_round = |line: &Path| {
            let end = line.pose_at(line.length());
            let cap = [-45.0, 0.0, 45.0].map(|turn| end.at + end.facing.turned(turn).vector() * width / 2.0);
            line.shifted_left(-width / 2.0).points().iter().copied().chain(cap).collect::<Vec<_>>()
        };
        half_round(line).into_iter().chain(half_round(&line.reversed())).collect()
    }

    /// The convex shape round some points and everything within `margin` of them.
    /// Its rounded corners have `sides` sides to the full circle.
    pub fn hull(points: impl IntoIterator<Item = Point>, margin: Inches, sides: u32) -> Self {
        let steps: Vec<Point> = ring(sides).map(|step| step * margin).collect();
        let cloud = points.into_iter().flat_map(|point| steps.iter().map(move |step| point + *step));
        Self::from_geo(&cloud.map(|p| geo::Point::new(p.x, p.y)).collect::<geo::MultiPoint>().convex_hull())
    }

    /// The largest piece that two outlines share.
    pub fn shared_with(&self, other: &Self) -> Option<Self> {
        let pieces = self.to_geo().intersection(&other.to_geo());
        min_by_score(pieces.iter(), |piece| -piece.unsigned_area()).map(Self::from_geo)
    }

    /// Whether it encloses some ground and never crosses itself.
    pub fn is_simple(&self) -> bool {
        let polygon = self.to_geo();
        polygon.is_valid() && polygon.unsigned_area() > 0.0
    }

    pub(crate) fn to_geo(&self) -> geo::Polygon {
        geo::Polygon::new(self.corners.iter().map(|p| (p.x, p.y)).collect(), Vec::new())
    }

    fn from_geo(polygon: &geo::Polygon) -> Self {
        Self::from_ring(polygon.exterior())
    }

    pub(crate) fn from_ring(ring: &geo::LineString) -> Self {
        ring.coords().skip(1).map(|c| Point::new(c.x, c.y)).collect()
    }

    /// The square inches inside it.
    pub fn area(&self) -> f64 {
        self.to_geo().unsigned_area()
    }

    /// Whether two outlines cross, or one lies within the other.
    pub fn overlaps(&self, other: &Self) -> bool {
        let holds_other = || other.corners.first().is_some_and(|corner| self.contains(*corner));
        self.bounds.meets(other.bounds) && (self.edges().any(|edge| other.meets(edge)) || holds_other())
    }

    /// Its corners, in order.
    pub fn corners(&self) -> &[Point] {
        &self.corners
    }

    /// The box round it.
    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The middle of the box round it.
    pub fn centre(&self) -> Point {
        self.bounds.min.midpoint(self.bounds.max)
    }

    /// Its sides, in order.
    pub fn edges(&self) -> impl Iterator<Item = Segment> + '_ {
        let closing = self.corners.last().zip(self.corners.first()).map(|(a, b)| Segment::new(*a, *b));
        self.corners.windows(2).map(|pair| Segment::new(pair[0], pair[1])).chain(closing)
    }

    /// The sides in the runs whose boxes are wanted, in order.
    fn edges_in(&self, is_wanted: impl Fn(Bounds) -> bool) -> impl Iterator<Item = Segment> {
        let corners = &self.corners;
        let runs = self.runs.iter().enumerate().filter(move |(_, bounds)| is_wanted(**bounds));
        let starts = runs.flat_map(|(run, _)| run * RUN..((run + 1) * RUN).min(corners.len()));
        starts.map(|start| Segment::new(corners[start], *corners.get(start + 1).unwrap_or(&corners[0])))
    }

    /// Whether the point is inside.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.bounds.contains(point) && self.edges_east_of(point) % 2 == 1
    }

    /// How many sides a line due east from a point would cross.
    fn edges_east_of(&self, point: Point) -> usize {
        let eastwards = Bounds { min: point, max: Point::new(f64::INFINITY, point.y) };
        let mut count = 0;
        for (run, bounds) in self.runs.iter().enumerate() {
            if !bounds.meets(eastwards) {
                continue;
            }
            let end = ((run + 1) * RUN).min(self.corners.len());
            let mut to = *self.corners.get(end).unwrap_or(&self.corners[0]);
            for &from in self.corners[run * RUN..end].iter().rev() {
                let is_level = (from.y > point.y) != (to.y > point.y);
                count +=
                    usize::from(is_level && point.x < from.x + (to.x - from.x) * (point.y - from.y) / (to.y - from.y));
                to = from;
            }
        }
        count
    }

    /// The fractions of `line` at which it crosses the outline, in no order.
    pub fn crossings(&self, line: Segment) -> impl Iterator<Item = f64> + '_ {
        self.edges_in(move |run| run.grown(1e-6).is_crossed_by(line)).filter_map(move |edge| line.crossing(edge))
    }

    /// Whether any of the line is inside or on the outline.
    pub fn meets(&self, line: Segment) -> bool {
        self.bounds.grown(1e-6).is_crossed_by(line)
            && (self.crossings(line).next().is_some() || self.contains(line.from))
    }

    /// The point on its edge closest to `point`.
    pub fn nearest_on_edge(&self, point: Point) -> Point {
        min_by_score(self.edges().map(|edge| edge.nearest(point)), |near| near.distance_squared(point)).unwrap_or(point)
    }

    /// The distance to a point; zero inside.
    pub fn distance_to_point(&self, point: Point) -> Inches {
        if self.contains(point) { 0.0 } else { self.nearest_on_edge(point).distance(point) }
    }

    /// The distance to a line; zero if they meet.
    pub fn distance_to(&self, line: Segment) -> Inches {
        if self.contains(line.from) {
            return 0.0;
        }
        self.edges().map(|edge| edge.distance_to(line)).fold(f64::INFINITY, f64::min)
    }

    /// The distance to the nearest edge of a base; zero if they touch or overlap.
    pub fn gap_to(&self, base: &Base) -> Inches {
        (self.distance_to(base.spine()) - base.size.radius()).max(0.0)
    }

    /// Whether a point is inside, or closer than `margin`.
    pub fn is_near_point(&self, margin: Inches, point: Point) -> bool {
        self.bounds.grown(margin).contains(point) && self.distance_to_point(point) < margin
    }

    /// Whether a line comes closer than `margin`.
    pub fn is_nearer_than(&self, margin: Inches, line: Segment) -> bool {
        let is_near = |bounds: Bounds| bounds.grown(margin).is_crossed_by(line);
        let is_close = |edge: Segment| is_near(Bounds::around(edge)) && edge.distance_to(line) < margin;
        is_near(self.bounds) && (self.edges_in(is_near).any(is_close) || margin > 0.0 && self.contains(line.from))
    }
}

/// Unit steps evenly round a circle.
fn ring(sides: u32) -> impl Iterator<Item = Point> {
    (0..sides).map(move |side| Heading::from_degrees(360.0 * f64::from(side) / f64::from(sides)).vector())
}
