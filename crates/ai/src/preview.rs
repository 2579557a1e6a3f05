//! Reading the umpire's previews.

use adelante_engine::{Mark, Preview, Tone};
use adelante_geometry::Path;

/// The chance that an order does what it is meant to; 0 if no dice decide.
pub fn chance(preview: &Preview) -> f64 {
    preview.odds.as_ref().map_or(0.0, |odds| odds.chance)
}

/// The hits that it makes on average.
pub fn hits(preview: &Preview) -> f64 {
    preview.distribution.as_ref().map_or(0.0, |hits| hits.mean())
}

/// The worst of the things that could go wrong with it.
pub fn risk(preview: &Preview) -> f64 {
    preview.risks.iter().map(|risk| risk.chance).fold(0.0, f64::max)
}

pub fn route(preview: &Preview, wanted: Tone) -> Option<&Path> {
    preview.marks.iter().find_map(|mark| match mark {
        Mark::Route(path, tone) if *tone == wanted => Some(path),
        _ => None,
    })
}

/// The part of a move that the dice allow, or that average dice would.
pub fn likely_route(preview: &Preview) -> Option<&Path> {
    route(preview, Tone::Plan)
}

/// The whole way to a move's destination, however many turns it takes.
pub fn whole_route(preview: &Preview) -> Option<&Path> {
    route(preview, Tone::Beyond).or_else(|| likely_route(preview))
}
