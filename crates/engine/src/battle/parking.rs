//! Holding many battles in little memory: they take turns on a few worlds, and leave their histories on the disk.

use std::sync::{Arc, Mutex, OnceLock};

use super::viewer_worlds::ViewerWorlds;
use super::{Battle, BattleWorld, DiceWait};
use crate::history::Keyframes;
use crate::state::{self, Facts};
use crate::{Dice, Fallen, Record, RuleSet, Scenario, SideId, Snapshot, Step, Viewer};

/// A battle with no world. It has forgotten what could be redone.
pub struct ParkedBattle {
    record: Record,
    state: Snapshot,
    /// The same state as its history has it.
    recorded: Facts,
    waiting_on: Option<SideId>,
    fallen: Vec<Fallen>,
    dice_wait: Option<DiceWait>,
    forgotten_steps: usize,
}

/// A world that any battle with the same scenario and charts can be fought on.
pub struct VacantWorld {
    table: BattleWorld,
    charts: Arc<serde_json::Value>,
    /// What it still holds of the last one.
    left_with: Option<Snapshot>,
}

impl Battle {
    /// Parts it from its world.
    pub fn park(self) -> (ParkedBattle, VacantWorld) {
        let Self { umpire_world: mut table, record, waiting_on, fallen, dice_wait, forgotten_steps, .. } = self;
        let state = Snapshot::of(&table.world, Viewer::Umpire);
        let recorded = state::swap_recorded(&mut table.world, Facts::default());
        table.keyframes = Keyframes::default();
        // Otherwise the world keeps a list of every component that was ever removed.
        table.world.clear_trackers();
        let vacant = VacantWorld { table, charts: record.charts.clone(), left_with: Some(state.clone()) };
        (ParkedBattle { record, state, recorded, waiting_on, fallen, dice_wait, forgotten_steps }, vacant)
    }

    /// Whether it has forgotten steps. It then takes a side's orders, and can do nothing that looks back.
    pub fn lacks_history(&self) -> bool {
        self.forgotten_steps > 0
    }

    /// Takes the steps that it has forgotten from an earlier record of itself.
    pub fn recall_history(&mut self, earlier: Record) -> Result<(), String> {
        if earlier.steps.len() < self.forgotten_steps {
            return Err("part of its history is missing".into());
        }
        self.record.steps.splice(..self.forgotten_steps, earlier.steps.into_iter().take(self.forgotten_steps));
        self.forgotten_steps = 0;
        Ok(())
    }

    pub(super) fn assert_has_history(&self) {
        assert!(!self.lacks_history(), "its history must be recalled first");
    }
}

impl ParkedBattle {
    /// Blanks every step before the last that changed the dice, which the next order's is compared with.
    pub fn forget_history(&mut self) {
        let steps = &mut self.record.steps;
        let needed = steps.iter().rposition(Step::changes_dice).unwrap_or_default();
        for step in steps.iter_mut().take(needed).skip(self.forgotten_steps) {
            *step = Step { turn: step.turn, ..Step::default() };
        }
        self.forgotten_steps = self.forgotten_steps.max(needed);
    }

    /// The scenario being fought.
    pub fn scenario(&self) -> &Scenario {
        &self.record.scenario
    }

    /// Whether it can be fought on a world.
    pub fn fits(&self, world: &VacantWorld) -> bool {
        self.was_last_on(world) || world.table.scenario == self.record.scenario && world.charts == self.record.charts
    }

    /// Such a world has nothing to change, and keeps all that it has worked out.
    pub fn was_last_on(&self, world: &VacantWorld) -> bool {
        world.left_with.as_ref().is_some_and(|state| state.is_clone_of(&self.state))
    }

    /// A world that it fits, under the rules that it has been fought by.
    pub fn new_world(&self, rules: &dyn RuleSet) -> Result<VacantWorld, String> {
        let table = BattleWorld::empty(rules, &self.record.scenario, &self.record.charts, Some(Dice::seeded(0)))?;
        Ok(VacantWorld { table, charts: self.record.charts.clone(), left_with: None })
    }

    /// It must fit the world. It goes on just as it would have on its own.
    pub fn resume_on(self, world: VacantWorld) -> Battle {
        debug_assert!(self.fits(&world));
        let is_in_place = self.was_last_on(&world);
        let Self { mut record, state, recorded, waiting_on, fallen, dice_wait, forgotten_steps } = self;
        let VacantWorld { mut table, charts, .. } = world;
        if !is_in_place {
            table.runner.clear_caches();
            // Another battle may have given the same numbers to other things.
            state::despawn_all(&mut table.world);
            state.restore(&mut table.world);
            table.runner.follow_amendments(&mut table.world).expect("the battle has been fought under them");
        }
        state::swap_recorded(&mut table.world, recorded);
        // They are equal, and one copy will do.
        record.scenario = table.scenario.clone();
        record.charts = charts;
        Battle {
            umpire_world: table,
            viewer_worlds: ViewerWorlds::default(),
            waiting_on,
            decision: OnceLock::new(),
            record,
            fallen,
            undone: Vec::new(),
            dice_wait,
            cut_off: None,
            trial_table: Mutex::default(),
            forgotten_steps,
        }
    }
}
