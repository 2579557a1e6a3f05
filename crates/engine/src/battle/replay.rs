//! Looking back at any moment of a battle. No rule is run: the states come from its record.

use bevy_ecs::prelude::World;

use super::BattleWorld;
use super::viewer_worlds::SpareWorld;
use crate::history::fallen_in;
use crate::{Record, RuleSet, View, Viewer};

/// A record, with a table of its own to lay it out on.
pub struct Replay {
    record: Record,
    table: BattleWorld,
    /// What is shown to anyone but the umpire. It is given only what that viewer may know.
    viewer_table: SpareWorld,
    /// The step after which the table now stands.
    shown: usize,
}

impl Replay {
    /// Opens a record under its rule set.
    pub fn new(rules: &dyn RuleSet, record: Record) -> Result<Self, String> {
        let table = BattleWorld::at_end_of(rules, &record)?;
        Ok(Self { table, viewer_table: SpareWorld::default(), shown: record.steps.len().saturating_sub(1), record })
    }

    /// What is being replayed.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The umpire's world after one step, for a computer player to judge.
    pub fn world(&mut self, step: usize) -> Result<&World, String> {
        if step != self.shown {
            self.shown = usize::MAX;
            self.table.restore(&self.record, step + 1)?;
            self.shown = step;
        }
        Ok(&self.table.world)
    }

    /// The table after one step, or after the last if there is no such step.
    pub fn view(&mut self, step: usize, viewer: Viewer) -> Result<View, String> {
        let last = self.record.steps.len().saturating_sub(1);
        let step = step.min(last);
        let mut view = self.table_for(step, viewer)?.view(viewer);
        view.fallen = fallen_in(&self.record.steps[..=step]).collect();
        view.scene.units.iter_mut().for_each(|unit| unit.why_idle = None);
        view.outcome = self.record.outcome.clone().filter(|_| step == last);
        Ok(view)
    }

    pub(crate) fn table_for(&mut self, step: usize, viewer: Viewer) -> Result<&BattleWorld, String> {
        self.world(step.min(self.record.steps.len().saturating_sub(1)))?;
        if viewer == Viewer::Umpire {
            return Ok(&self.table);
        }
        Ok(self.viewer_table.caught_up(viewer, &self.table, &self.record))
    }
}
