//! Places on a test's table, and the turned and mirrored tables that every rule set is tried on.

use adelante_engine::Value;
use adelante_geometry::{Heading, Point, Pose};

/// A place, in whole or fractional inches.
pub trait Spot: Copy {
    fn point(self) -> Point;
}

impl<X: Into<f64> + Copy, Y: Into<f64> + Copy> Spot for (X, Y) {
    fn point(self) -> Point {
        Point::new(self.0.into(), self.1.into())
    }
}

impl Spot for Point {
    fn point(self) -> Point {
        self
    }
}

/// So far from the middle of the table, on a bearing in degrees anticlockwise from east.
pub fn polar(distance: f64, bearing: f64) -> Point {
    Heading::from_degrees(bearing).vector() * distance
}

/// How a test's own places lie on the table.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    pub origin: Point,
    pub degrees: f64,
    pub flip: f64,
}

impl Frame {
    /// Neither turned nor mirrored. A plan measures its origin from the middle of the table.
    pub const PLAIN: Self = Self { origin: Point::ZERO, degrees: 0.0, flip: 1.0 };

    /// Turned and mirrored tables, on which every ruling must be the same.
    pub fn all() -> impl Iterator<Item = Self> {
        let ways = [(0.0, 1.0), (37.0, 1.0), (90.0, 1.0), (200.0, 1.0), (0.0, -1.0), (305.0, -1.0)];
        ways.into_iter().map(|(degrees, flip)| Self { degrees, flip, ..Self::PLAIN })
    }

    pub fn on_table(self, at: impl Spot) -> Point {
        self.origin + polar(1.0, self.degrees).rotate(at.point() * Point::new(1.0, self.flip))
    }

    pub fn in_plan(self, at: Point) -> Point {
        polar(1.0, -self.degrees).rotate(at - self.origin) * Point::new(1.0, self.flip)
    }

    /// The table's edge that lies nearest to the plan's west or east, so that a side's home turns with the table.
    pub fn edge(self, in_plan: &str) -> &'static str {
        let degrees = self.turned(if in_plan == "West" { 180.0 } else { 0.0 });
        ["East", "North", "West", "South"][(degrees / 90.0).round().rem_euclid(4.0) as usize]
    }

    pub fn turned(self, degrees: f64) -> f64 {
        self.degrees + degrees * self.flip
    }

    /// A value of an order, with its places moved onto the table.
    pub fn placed(self, value: &Value) -> Value {
        match value.clone() {
            Value::Point(at) => Value::Point(self.on_table(at)),
            Value::Path { waypoints, facing } => {
                Value::Path { waypoints: waypoints.into_iter().map(|at| self.on_table(at)).collect(), facing }
            }
            Value::Placement(pose) => Value::Placement(Pose::new(self.on_table(pose.at), pose.facing)),
            other => other,
        }
    }

    /// A scenario's shape for a rectangle, by two opposite corners.
    pub fn rectangle(self, from: impl Spot, to: impl Spot) -> String {
        let from = from.point();
        let to = to.point();
        format!("Outline([{}])", [from, from.with_x(to.x), to, to.with_x(from.x)].map(|at| self.ron(at)).join(","))
    }

    pub fn ron(self, at: impl Spot) -> String {
        let at = self.on_table(at);
        format!("({:.6}, {:.6})", at.x, at.y)
    }
}
