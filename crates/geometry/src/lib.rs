//! Measuring on a wargames table: inches, headings, bases, outlines, formations and routes.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rules and no ECS.
//! The origin is the table's south-west corner; x runs east and y north.

#![warn(clippy::disallowed_methods)]

mod base;
mod enclosure;
mod fan;
pub mod formation;
mod gap;
mod heading;
mod index;
mod outline;
mod path;
mod region;
mod route;
mod segment;

pub use base::{Base, BaseSize};
pub use enclosure::enclosed_by;
pub use fan::Fan;
pub use gap::{Barrier, widest_way_out};
pub use heading::{Aspect, Heading, Pose};
pub use index::{Bounded, Indexed};
pub use outline::{Bounds, Outline};
pub use path::Path;
pub use region::Region;
pub use route::Network;
pub use segment::Segment;

/// A place on the table, or the step between two places, in inches.
pub type Point = bevy_math::DVec2;

/// A length on the table.
pub type Inches = f64;

/// The one slack allowed in any measurement.
pub const TOLERANCE: Inches = 1e-3;

/// Whether a measurement is inside a limit. Limits are inclusive.
pub fn within(measured: Inches, limit: Inches) -> bool {
    measured <= limit + TOLERANCE
}

/// Rounds a position for storing, so that it survives a text file unchanged.
pub fn rounded(point: Point) -> Point {
    (point * 1e4).round() / 1e4
}

/// The mean of some points, or `None` if there are none.
pub fn centroid(points: impl IntoIterator<Item = Point>) -> Option<Point> {
    let (sum, count) = points.into_iter().fold((Point::ZERO, 0.0), |(sum, n), p| (sum + p, n + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The item with the lowest score; the first of them on a tie.
pub fn min_by_score<T>(items: impl IntoIterator<Item = T>, mut score: impl FnMut(&T) -> f64) -> Option<T> {
    let scored = items.into_iter().map(|item| (score(&item), item));
    scored.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
