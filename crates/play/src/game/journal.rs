//! The part of a battle's history that one viewer may read.

use std::collections::BTreeMap;
use std::ops::Range;

use adelante_engine::{Event, Happening, Step, View, Viewer};
use adelante_story::last_turn_in_brief;

pub struct Journal {
    viewer: Viewer,
    events: Vec<Event>,
    /// Where each step's events begin.
    starts: Vec<usize>,
    /// The computer's reasons, each by the place of the first entry that came of it.
    reasons: BTreeMap<usize, String>,
    /// What each turn came to, by the place of the next turn's heading.
    briefs: BTreeMap<usize, String>,
}

impl Journal {
    pub fn new(viewer: Viewer) -> Self {
        Self { viewer, events: Vec::new(), starts: Vec::new(), reasons: BTreeMap::new(), briefs: BTreeMap::new() }
    }

    /// Catches up with a history that has grown or been cut short, but not both.
    pub fn follow(&mut self, steps: &[Step], view: &View) {
        let viewer = view.viewer;
        if viewer != self.viewer {
            *self = Self::new(viewer);
        }
        self.events.truncate(self.start_of(steps.len()));
        self.starts.truncate(steps.len());
        self.reasons.split_off(&self.events.len());
        self.briefs.split_off(&self.events.len());
        for step in &steps[self.starts.len()..] {
            let start = self.events.len();
            self.starts.push(start);
            self.events.extend(step.events.iter().filter(|event| viewer.knows(event.audience)).cloned());
            let first_told = (start..self.events.len()).find(|place| !self.events[*place].text.is_empty());
            let reason = step.reason.as_ref().filter(|reason| viewer.knows(reason.audience));
            self.reasons.extend(first_told.zip(reason.map(|reason| reason.text.clone())));
            for place in (start..self.events.len()).filter(|it| self.events[*it].happening == Happening::TurnBegan) {
                self.briefs.extend(last_turn_in_brief(&self.events[..place], view).map(|brief| (place, brief)));
            }
        }
    }

    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn reason_at(&self, place: usize) -> Option<&str> {
        self.reasons.get(&place).map(String::as_str)
    }

    pub fn brief_at(&self, place: usize) -> Option<&str> {
        self.briefs.get(&place).map(String::as_str)
    }

    pub fn of_steps(&self, steps: Range<usize>) -> &[Event] {
        &self.events[self.start_of(steps.start)..self.start_of(steps.end)]
    }

    /// What came of each order from one step on. Those that left no trace are left out.
    pub fn by_order(&self, first: usize) -> impl DoubleEndedIterator<Item = &[Event]> {
        (first..self.starts.len()).map(|step| self.of_steps(step..step + 1)).filter(|events| !events.is_empty())
    }

    /// All that came of the same order as one entry.
    pub fn told_with(&self, place: usize) -> &[Event] {
        let next = self.starts.partition_point(|start| *start <= place);
        self.of_steps(next.saturating_sub(1)..next)
    }

    /// The step that an entry came of.
    pub fn step_of(&self, place: usize) -> Option<usize> {
        self.starts.partition_point(|start| *start <= place).checked_sub(1).filter(|_| place < self.events.len())
    }

    fn start_of(&self, step: usize) -> usize {
        self.starts.get(step).copied().unwrap_or(self.events.len())
    }
}
