//! Directions, and places that face one.

use serde::{Deserialize, Serialize};

use crate::{Inches, Point};

/// Slack on an angle, in degrees, so that a limit stays inclusive when the table is turned.
const ANGLE_SLACK: f64 = 0.01;

/// A direction on the table. It is a unit vector, so it is finite by construction.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Point")]
pub struct Heading(Point);

impl TryFrom<Point> for Heading {
    type Error = &'static str;

    fn try_from(vector: Point) -> Result<Self, Self::Error> {
        if vector.is_normalized() { Ok(Self(vector)) } else { Err("it has a facing that is no direction") }
    }
}

impl Heading {
    /// Towards increasing x.
    pub const EAST: Self = Self(Point::X);
    /// Towards increasing y.
    pub const NORTH: Self = Self(Point::Y);
    /// Towards decreasing x.
    pub const WEST: Self = Self(Point::NEG_X);
    /// Towards decreasing y.
    pub const SOUTH: Self = Self(Point::NEG_Y);

    /// The heading this many degrees anticlockwise from east; east if `degrees` is not a number.
    pub fn from_degrees(degrees: f64) -> Self {
        let (sin, cos) = libm::sincos(degrees.to_radians());
        Self::along(Point::new(cos, sin)).unwrap_or(Self::EAST)
    }

    /// The direction of a step, unless the step has no length.
    pub fn along(step: Point) -> Option<Self> {
        let length = step.length();
        (length.is_finite() && length > 1e-9).then(|| Self(step / length))
    }

    /// The direction from one point to another, unless they coincide.
    pub fn between(from: Point, to: Point) -> Option<Self> {
        Self::along(to - from)
    }

    /// Degrees anticlockwise from east, from -180 to 180.
    pub fn degrees(self) -> f64 {
        libm::atan2(self.0.y, self.0.x).to_degrees()
    }

    /// One inch in this direction.
    pub fn vector(self) -> Point {
        self.0
    }

    /// A quarter turn anticlockwise.
    pub fn left(self) -> Self {
        Self(self.0.perp())
    }

    /// A quarter turn clockwise.
    pub fn right(self) -> Self {
        Self(-self.0.perp())
    }

    /// The opposite direction.
    pub fn reversed(self) -> Self {
        Self(-self.0)
    }

    /// Turned anticlockwise.
    pub fn turned(self, degrees: f64) -> Self {
        Self(self.0.rotate(Self::from_degrees(degrees).0))
    }

    /// This heading or its reverse, whichever lies closer to `other`.
    pub fn or_reversed_towards(self, other: Self) -> Self {
        if self.0.dot(other.0) < 0.0 { self.reversed() } else { self }
    }

    /// The angle between two headings, from 0 to 180 degrees.
    pub fn degrees_from(self, other: Self) -> f64 {
        libm::atan2(self.0.perp_dot(other.0).abs(), self.0.dot(other.0)).to_degrees()
    }

    /// Whether `other` is at most this many degrees to either side.
    pub fn is_within(self, degrees: f64, other: Self) -> bool {
        self.degrees_from(other) <= degrees + ANGLE_SLACK
    }
}

/// The side of something that an attack comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aspect {
    /// Within 45° of straight ahead.
    Front,
    /// Neither front nor rear.
    Flank,
    /// Less than 45° from straight behind.
    Rear,
}

/// A place and the way it faces.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// Where.
    pub at: Point,
    /// Facing which way.
    pub facing: Heading,
}

impl Pose {
    /// A pose at a point.
    pub fn new(at: Point, facing: Heading) -> Self {
        Self { at, facing }
    }

    /// The point so far ahead and so far to the left.
    pub fn offset(self, ahead: Inches, left: Inches) -> Point {
        self.at + self.facing.vector() * ahead + self.facing.left().vector() * left
    }

    /// The same facing, so far ahead and so far to the left.
    pub fn shifted(self, ahead: Inches, left: Inches) -> Self {
        Self::new(self.offset(ahead, left), self.facing)
    }

    /// Whether any of a disc lies within `half_angle` degrees of straight ahead.
    pub fn has_in_arc(self, half_angle: f64, centre: Point, radius: Inches) -> bool {
        let step = centre - self.at;
        let seen_at = Point::new(self.facing.0.dot(step), self.facing.0.perp_dot(step).abs());
        if let Some(answer) = is_plainly_in_arc(half_angle, seen_at, radius) {
            return answer;
        }
        let distance = self.at.distance(centre);
        match Heading::between(self.at, centre) {
            Some(bearing) if distance > radius => {
                self.facing.is_within(half_angle + libm::asin(radius / distance).to_degrees(), bearing)
            }
            _ => true,
        }
    }

    /// Which side `attacker` is on. A corner counts as the side nearer the front.
    pub fn aspect_from(self, attacker: Point) -> Aspect {
        match Heading::between(self.at, attacker) {
            Some(bearing) if !self.facing.is_within(135.0, bearing) => Aspect::Rear,
            Some(bearing) if !self.facing.is_within(45.0, bearing) => Aspect::Flank,
            _ => Aspect::Front,
        }
    }
}

/// Settles most discs without trigonometry, which is slow. The disc lies `x` ahead and `y` to one side.
/// For an acute angle a in radians, a ≤ tan a, and tan a ≤ a / (1 − a²/2) while that is positive.
fn is_plainly_in_arc(half_angle: f64, disc: Point, radius: Inches) -> Option<bool> {
    if disc.x > 0.0 && disc.y <= disc.x * half_angle.to_radians() {
        return Some(true);
    }
    let widest = (half_angle + 2.0 * ANGLE_SLACK).to_radians();
    let beyond_edge = Point::new(1.0 - widest * widest / 2.0, widest).normalize();
    let is_behind = disc.x < -radius;
    let is_wide = disc.x >= 0.0 && beyond_edge.perp_dot(disc) > radius;
    (widest >= 0.0 && beyond_edge.x > 0.0 && (is_behind || is_wide)).then_some(false)
}
