//! A battle as one viewer knows it: a list of events, cut into turns.
//!
//! Exports count in these events and never in the record's steps, whose very number may be a secret.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ops::Range;

use adelante_engine::{Event, Happening, Key, Presence, Replay, Seed, UnitId, UnitView, View, Viewer};

use crate::{Error, Journey};

/// The title of turn 0.
pub const SET_UP: &str = "Set-up";

/// One event, in its place in the battle.
pub struct Entry {
    pub event: Event,
    /// Its actor and its target, the lower id first, if they are enemies.
    pub enemies: Option<(UnitId, UnitId)>,
    /// How many events of the battle are of its kind, this one included. What is rare is news.
    pub likes: usize,
    step: usize,
}

impl Entry {
    /// The unit that fires in it.
    pub fn firer(&self) -> Option<UnitId> {
        if let Happening::Fired { unit, .. } = self.event.happening { Some(unit) } else { None }
    }

    pub fn journey(&self) -> Option<Journey<'_>> {
        Journey::of(&self.event)
    }

    /// The unit that it moved, thinned or filled up.
    fn changed_unit(&self) -> Option<UnitId> {
        match self.event.happening {
            Happening::Lost { unit, .. } | Happening::Rejoined { unit, .. } => Some(unit),
            _ => self.journey().map(|journey| journey.unit),
        }
    }
}

pub struct Turn {
    /// As its rule set calls it: "Turn 3".
    pub title: String,
    pub entries: Range<usize>,
}

pub struct Chronicle<'a> {
    pub entries: Vec<Entry>,
    /// The set-up, then each turn that has begun.
    pub turns: Vec<Turn>,

    /// The table as it stands.
    pub last: View,
    /// Only once the battle is over, since it foretells every card and die.
    pub seed: Option<Seed>,
    replay: RefCell<&'a mut Replay>,
}

impl<'a> Chronicle<'a> {
    pub fn new(replay: &'a mut Replay, viewer: Viewer) -> Result<Self, Error> {
        let last = replay.view(usize::MAX, viewer).map_err(Error::History)?;
        let record = replay.record();
        let mut entries: Vec<Entry> = Vec::new();
        let mut turns = vec![Turn { title: SET_UP.into(), entries: 0..0 }];
        for (step, events) in record.steps().iter().map(|step| &step.events).enumerate() {
            for event in events.iter().filter(|event| viewer.knows(event.audience)) {
                if event.happening == Happening::TurnBegan {
                    turns.push(Turn { title: event.text.clone(), entries: entries.len()..entries.len() });
                }
                entries.push(Entry { enemies: enemies_in(event, &last), event: event.clone(), likes: 0, step });
                turns.last_mut().into_iter().for_each(|turn| turn.entries.end = entries.len());
            }
        }
        let mut counts: HashMap<Key, usize> = HashMap::new();
        for entry in &entries {
            *counts.entry(entry.event.kind.clone()).or_default() += 1;
        }
        for entry in &mut entries {
            entry.likes = counts[&entry.event.kind];
        }
        let seed = record.outcome().map(|_| record.seed());
        Ok(Self { entries, turns, last, seed, replay: RefCell::new(replay) })
    }

    /// The table once `count` events had happened, with no dice lying about.
    pub fn table(&self, count: usize) -> Result<View, Error> {
        let mut view = match self.entries.get(count) {
            None => self.last.clone(),
            Some(next) => self.table_before(count, next.step)?,
        };
        view.turn = self.turns.iter().skip(1).filter(|turn| turn.entries.start < count).count() as u32;
        view.scene.trays.clear();
        Ok(view)
    }

    /// A record keeps the table only between steps, so within one its later events are taken back.
    fn table_before(&self, count: usize, step: usize) -> Result<View, Error> {
        let after = |step| self.replay.borrow_mut().view(step, self.last.viewer).map_err(Error::History);
        let (past, future) = self.entries.split_at(count);
        let done = &past[past.partition_point(|entry| entry.step < step)..];
        let early = &future[..future.partition_point(|entry| entry.step == step)];
        let before = step.checked_sub(1);
        if let (Some(before), []) = (before, done) {
            return after(before);
        }
        let has_changes = early.iter().any(|entry| entry.changed_unit().is_some());
        let before = before.filter(|_| has_changes).map(after).transpose()?;
        let mut view = View { outcome: None, ..after(step)? };
        for unit in &mut view.scene.units {
            let id = unit.id;
            let is_its = |entry: &&Entry| entry.changed_unit() == Some(id);
            match before.as_ref().and_then(|before| before.unit(id)) {
                Some(was) if early.iter().any(|it| is_its(&it)) && !done.iter().any(|it| is_its(&it)) => {
                    *unit = was.clone();
                }
                _ => early.iter().rev().filter(is_its).for_each(|entry| take_back(entry, unit)),
            }
        }
        for entry in early.iter().filter(|entry| entry.event.side.is_some()) {
            if let Happening::Lost { at, .. } = &entry.event.happening {
                view.fallen.truncate(view.fallen.len().saturating_sub(at.len()));
            }
        }
        Ok(view)
    }
}

fn take_back(entry: &Entry, unit: &mut UnitView) {
    match (&entry.event.happening, entry.journey()) {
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

fn enemies_in(event: &Event, last: &View) -> Option<(UnitId, UnitId)> {
    let (actor, target) = event.actor.zip(event.target)?;
    let are_enemies = last.original_side(actor) != last.original_side(target);
    are_enemies.then_some((actor.min(target), actor.max(target)))
}
