//! Finding the incidents in a stretch of a battle.

mod fighting;
mod marching;
mod tidings;

use std::ops::Range;

use adelante_engine::{Event, SideId, UnitId, View};

use crate::chronicle::Chronicle;
use crate::incident::Incident;

/// Anything lighter is routine.
const MIN_WEIGHT: f64 = 1.4;

/// Some events in a row, and the table on either side of them.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub events: &'a [Event],
    pub before: &'a View,
    pub after: &'a View,
}

impl<'a> Stretch<'a> {
    /// Some turns of a battle, of which the first is after the set-up.
    pub fn of_turns(chronicle: &'a Chronicle, turns: Range<usize>) -> Self {
        let last = turns.end - 1;
        let start = chronicle.turns[turns.start - 1].events.end;
        let events = &chronicle.events[start..chronicle.turns[last].events.end];
        Self { events, before: &chronicle.ends[turns.start - 1], after: &chronicle.ends[last] }
    }

    /// All that is worth telling, in the order that it was settled.
    pub fn incidents(&self) -> Vec<Incident> {
        let mut incidents = fighting::incidents(self);
        incidents.extend(tidings::incidents(self));
        incidents.extend(SideId::BOTH.into_iter().filter_map(|side| marching::advance(self, side)));
        incidents.retain(|incident| incident.weight() >= MIN_WEIGHT);
        incidents.sort_by_key(|incident| incident.at);
        incidents
    }

    /// The same, but only so many of the weightiest.
    pub fn weightiest(&self, most: usize) -> Vec<Incident> {
        let mut incidents = self.incidents();
        incidents.sort_by(|one, other| other.weight().total_cmp(&one.weight()));
        incidents.truncate(most);
        incidents.sort_by_key(|incident| incident.at);
        incidents
    }

    fn side_of(&self, unit: UnitId) -> Option<SideId> {
        self.before.unit(unit).or(self.after.unit(unit)).map(|unit| unit.side)
    }
}
