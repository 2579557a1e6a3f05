//! Reading an event for who went where.

use adelante_engine::{Event, Happening, Mark, Tone, UnitId};
use adelante_geometry::Path;

use crate::Mention;

/// One unit's move.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    /// Whose.
    pub unit: UnitId,
    /// The way that it went.
    pub path: &'a Path,
    /// Whether the umpire measured it, as he does a retreat.
    pub is_forced: bool,
}

impl<'a> Journey<'a> {
    /// The one that an event tells of. A forced move is that of the first unit that the event mentions.
    pub fn of(event: &'a Event, mentions: &[Mention]) -> Option<Self> {
        match &event.happening {
            Happening::Moved { unit, path } => Some(Self { unit: *unit, path, is_forced: false }),
            Happening::Measured(marks) => marks.iter().find_map(|mark| {
                let Mark::Route(path, Tone::Beyond) = mark else { return None };
                Some(Self { unit: mentions.first()?.unit, path, is_forced: true })
            }),
            _ => None,
        }
    }
}
