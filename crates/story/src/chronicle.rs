//! A battle as one viewer knows it: a list of events, cut into turns.
//!
//! Exports count in these events and never in the record's steps, whose very number may be a secret.

use std::cell::RefCell;
use std::ops::Range;

use adelante_engine::{Event, Happening, Presence, Replay, Seed, UnitId, UnitView, View, Viewer};
use bevy_ecs::prelude::World;

use crate::journey::Journey;
use crate::provenance::provenance;

/// The title of turn 0.
pub const SET_UP: &str = "Set-up";

/// The record holds a state that cannot be laid out.
#[derive(Debug)]
pub struct DamagedHistory(pub String);

pub struct Turn {
    /// As its rule set calls it: "Turn 3".
    pub title: String,
    pub events: Range<usize>,
}

pub struct Chronicle<'a> {
    pub events: Vec<Event>,
    /// The set-up, then each turn that has begun.
    pub turns: Vec<Turn>,
    /// The table after each of those, or as it stands.
    pub ends: Vec<View>,
    /// The table as it stands.
    pub last: View,
    /// Only once the battle is over, since it foretells every card and die.
    pub seed: Option<Seed>,
    /// Whether the umpire's hand or real dice had any part in it.
    pub provenance: String,
    /// The step that each event came of.
    steps: Vec<usize>,
    replay: RefCell<&'a mut Replay>,
}

impl<'a> Chronicle<'a> {
    pub fn new(replay: &'a mut Replay, viewer: Viewer) -> Result<Self, DamagedHistory> {
        let last = replay.view(usize::MAX, viewer).map_err(DamagedHistory)?;
        let record = replay.record();
        let mut events: Vec<Event> = Vec::new();
        let mut steps = Vec::new();
        let mut turns = vec![Turn { title: SET_UP.into(), events: 0..0 }];
        for (number, step) in record.steps().iter().enumerate() {
            for event in step.events.iter().filter(|event| viewer.knows(event.audience)) {
                if event.happening == Happening::TurnBegan {
                    turns.push(Turn { title: event.text.clone(), events: events.len()..events.len() });
                }
                events.push(event.clone());
                steps.push(number);
                turns.last_mut().into_iter().for_each(|turn| turn.events.end = events.len());
            }
        }
        let seed = record.outcome().map(|_| record.seed());
        let provenance = provenance(record);
        let mut chronicle =
            Self { events, turns, ends: Vec::new(), last, seed, provenance, steps, replay: RefCell::new(replay) };
        let ends: Result<_, _> = chronicle.turns.iter().map(|turn| chronicle.table(turn.events.end)).collect();
        chronicle.ends = ends?;
        Ok(chronicle)
    }

    /// The step that an event came of, or the last step if there is no such event.
    pub(crate) fn step_of(&self, event: usize) -> usize {
        self.steps.get(event).copied().unwrap_or_else(|| self.replay.borrow().record().steps().len() - 1)
    }

    /// Asks something of the umpire's world after a step.
    pub(crate) fn ask_world<T>(&self, step: usize, ask: impl FnOnce(&World) -> Option<T>) -> Option<T> {
        ask(self.replay.borrow_mut().world(step).ok()?)
    }

    /// The table once `count` events had happened, with no dice lying about.
    pub fn table(&self, count: usize) -> Result<View, DamagedHistory> {
        let mut view = match self.steps.get(count) {
            None => self.last.clone(),
            Some(step) => self.table_before(count, *step)?,
        };
        view.turn = self.turns.iter().skip(1).filter(|turn| turn.events.start < count).count() as u32;
        view.scene.trays.clear();
        Ok(view)
    }

    /// A record keeps the table only between steps, so within one its later events are taken back.
    fn table_before(&self, count: usize, step: usize) -> Result<View, DamagedHistory> {
        let after = |step| self.replay.borrow_mut().view(step, self.last.viewer).map_err(DamagedHistory);
        let done = &self.events[self.steps.partition_point(|other| *other < step)..count];
        let early = &self.events[count..self.steps.partition_point(|other| *other <= step)];
        let before = step.checked_sub(1);
        if let (Some(before), []) = (before, done) {
            return after(before);
        }
        let has_changes = early.iter().any(|event| changed_unit(event).is_some());
        let before = before.filter(|_| has_changes).map(after).transpose()?;
        let mut view = View { outcome: None, ..after(step)? };
        for unit in &mut view.scene.units {
            let id = unit.id;
            let is_its = |event: &Event| changed_unit(event) == Some(id);
            match before.as_ref().and_then(|before| before.unit(id)) {
                Some(was) if early.iter().any(is_its) && !done.iter().any(is_its) => *unit = was.clone(),
                _ => early.iter().rev().filter(|event| is_its(event)).for_each(|event| take_back(event, unit)),
            }
        }
        for event in early.iter().filter(|event| event.side.is_some()) {
            if let Happening::Lost { at, .. } = &event.happening {
                view.fallen.truncate(view.fallen.len().saturating_sub(at.len()));
            }
        }
        Ok(view)
    }
}

/// The unit that an event moved, thinned or filled up.
fn changed_unit(event: &Event) -> Option<UnitId> {
    match event.happening {
        Happening::Lost { unit, .. } | Happening::Rejoined { unit, .. } | Happening::Moved { unit, .. } => Some(unit),
        _ => None,
    }
}

fn take_back(event: &Event, unit: &mut UnitView) {
    match (&event.happening, Journey::of(event)) {
        (Happening::Lost { figures, .. }, _) => unit.strength = unit.strength.saturating_add(*figures),
        (Happening::Rejoined { figures, .. }, _) => unit.strength = unit.strength.saturating_sub(*figures),
        (_, Some(Journey { path, .. })) => {
            let back = path.start() - path.end();
            unit.figures.iter_mut().for_each(|figure| figure.base.pose.at += back);
            if let Presence::OnTable(pose) = &mut unit.presence {
                pose.at += back;
            }
        }
        _ => {}
    }
}
