//! Finding the incidents in a stretch of a battle.

mod fighting;
mod marching;
mod tidings;

use std::ops::Range;

use adelante_engine::{Event, Happening, SideId, UnitId, View};

use crate::chronicle::Chronicle;
use crate::incident::{Deed, Incident};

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
        let mut incidents = weightiest_of(self.incidents(), most);
        incidents.sort_by_key(|incident| incident.at);
        incidents
    }

    /// So many of the weightiest, and every objective taken or goal scored, without which the result makes no sense.
    pub fn account(&self, most: usize) -> Vec<Incident> {
        let (mut told, others): (Vec<_>, Vec<_>) =
            self.incidents().into_iter().partition(|incident| self.changes_an_objective(incident));
        // Each takes a short sentence, and so half the room of a fight.
        let room = most.saturating_sub(told.len() / 2).max(1);
        told.extend(weightiest_of(others, room));
        told.sort_by_key(|incident| incident.at);
        told
    }

    pub fn changes_an_objective(&self, incident: &Incident) -> bool {
        let is_a_prize = |unit: UnitId| self.after.scene.objectives.iter().any(|it| it.prize == Some(unit));
        match incident.deed {
            Deed::PlaceTaken { .. } => true,
            Deed::Captured { prize, .. } => is_a_prize(prize),
            Deed::Quoted(_) => {
                let event = &self.events[incident.at];
                event.happening == Happening::Scored || event.target.is_some_and(is_a_prize)
            }
            _ => false,
        }
    }

    fn side_of(&self, unit: UnitId) -> Option<SideId> {
        self.before.unit(unit).or(self.after.unit(unit)).map(|unit| unit.side)
    }
}

fn weightiest_of(mut incidents: Vec<Incident>, most: usize) -> Vec<Incident> {
    incidents.sort_by(|one, other| other.weight().total_cmp(&one.weight()));
    incidents.truncate(most);
    incidents
}
