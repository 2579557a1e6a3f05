//! Who went where in an event, and who fired.

use adelante_engine::{Event, Happening, UnitId};
use adelante_geometry::Path;

/// One unit's move.
#[derive(Clone, Copy)]
pub struct Journey<'a> {
    /// Whose.
    pub unit: UnitId,
    /// The way that it went.
    pub path: &'a Path,
    /// Whether it had no choice, as in a retreat.
    pub is_forced: bool,
}

impl<'a> Journey<'a> {
    /// The one that an event tells of, if it is a move.
    pub fn of(event: &'a Event) -> Option<Self> {
        match &event.happening {
            Happening::Moved { unit, path, is_forced } => Some(Self { unit: *unit, path, is_forced: *is_forced }),
            _ => None,
        }
    }
}

/// The unit that fires in an event.
pub fn firer_in(event: &Event) -> Option<UnitId> {
    if let Happening::Fired { unit, .. } = event.happening { Some(unit) } else { None }
}
