//! What the screens may know of earlier moments, without being given the record.

use std::ops::Range;

use adelante_engine::{Event, Library, Record, Replay, View, Viewer};

use super::Game;

impl Game {
    /// For each of some steps, the events that a viewer may know of.
    pub fn events_by_step(&self, steps: Range<usize>, viewer: Viewer) -> Vec<Vec<Event>> {
        let known = |events: &[Event]| events.iter().filter(|event| viewer.knows(event.audience)).cloned().collect();
        self.battle.history()[steps].iter().map(|step| known(&step.events)).collect()
    }

    /// The table after a step, through the eyes that it is seen through now.
    pub fn view_after(&self, library: &Library, step: usize) -> Result<View, String> {
        self.open_replay(library)?.view(step, self.view.viewer)
    }

    /// The same, before and after a step that is not the first.
    pub fn views_either_side_of(&self, library: &Library, step: usize) -> Result<[View; 2], String> {
        let mut replay = self.open_replay(library)?;
        Ok([replay.view(step - 1, self.view.viewer)?, replay.view(step, self.view.viewer)?])
    }

    /// The battle to write up. It has every secret, so it is to be seen only through its [`Record::spectator`].
    pub fn for_export(&self) -> Record {
        self.record().clone()
    }

    /// The battle, for finding how the chance of winning moved. That rests on every secret, so it must be over.
    pub fn for_fortunes(&self) -> Option<Record> {
        self.seed().map(|_| self.record().clone())
    }

    pub(super) fn open_replay(&self, library: &Library) -> Result<Replay, String> {
        library.replay(self.record().clone()).map_err(|error| error.to_string())
    }
}
