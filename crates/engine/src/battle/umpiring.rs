//! The umpire's acts: what is on offer, and what one would do. They are given as any other order is.

use std::sync::PoisonError;

use super::Battle;
use crate::scenario::with_house_rule;
use crate::{Amendments, Decision, Dice, Order, Preview, Refusal, Viewer};

impl Battle {
    /// All that the umpire may do by hand to what a viewer can see.
    pub fn umpires_decision(&self, viewer: Viewer) -> Option<Decision> {
        let side = self.check_is_at_a_decision().ok()?;
        let table = self.world_of(viewer);
        Some(Decision {
            side,
            prompt: "Umpire: drag any unit, click one to change it, or use the panel.".into(),
            // As in a set-up, things are put where they are wanted and not marched there.
            is_set_up: true,
            is_private: false,
            choices: table.runner.acts(&table.world, &table.scenario),
        })
    }

    /// What one of those would do, or why it would be refused. It is tried on a copy of what the viewer knows.
    pub fn preview_act(&self, viewer: Viewer, order: &Order) -> Result<Preview, Refusal> {
        self.check_is_at_a_decision()?;
        let mut trial_table = self.trial_table.lock().unwrap_or_else(PoisonError::into_inner);
        let table = trial_table.caught_up(viewer, &self.umpire_world, &self.record);
        // A unit that joins the battle may roll for something at once.
        table.world.insert_resource(Dice::seeded(0));
        table.act(order)
    }

    /// What the umpire has changed that belongs to no unit and no terrain.
    pub fn amendments(&self) -> Option<&Amendments> {
        self.umpire_world.world.get_resource()
    }

    /// Whether the umpire has laid every secret open.
    pub fn shows_secrets(&self) -> bool {
        self.amendments().is_some_and(|amendments| amendments.shows_secrets)
    }

    /// The charts that it is being fought under now.
    pub fn charts(&self) -> serde_json::Value {
        let mut charts = serde_json::Value::clone(&self.record.charts);
        for rule in self.amendments().iter().flat_map(|amendments| &amendments.house_rules) {
            charts = with_house_rule(&charts, &rule.path, &rule.value).unwrap_or(charts);
        }
        charts
    }
}
