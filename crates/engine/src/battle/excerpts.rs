//! Telling someone far away what he may know of a battle, and following one that is fought elsewhere.
//!
//! An excerpt has no seed, no dice and no order but its viewer's own. A step that he would not notice is left out, so
//! not even the count of steps tells of a secret.

use super::Battle;
use crate::history::Excerpt;
use crate::state::ChangeFilter;
use crate::{Audience, HistoryUpdate, PendingDecision, Record, Step, Viewer};

/// Keeps one viewer's excerpt in step with a battle, without keeping a copy of it.
pub struct Excerpter {
    viewer: Viewer,
    filter: ChangeFilter,
    /// The place in the whole history of each step of the excerpt.
    told: Vec<usize>,
    /// How many steps of the whole history it has been through.
    seen: usize,
    pending: Option<PendingDecision>,
}

impl Excerpter {
    /// For a viewer who has been told all that he may know so far.
    pub fn new(battle: &Battle, viewer: Viewer) -> Self {
        Self::after(battle, viewer, battle.history().len())
    }

    fn after(battle: &Battle, viewer: Viewer, steps: usize) -> Self {
        let mut excerpter = Self::before_first_step(battle, viewer);
        for _ in 0..steps {
            excerpter.next_step(battle);
        }
        excerpter
    }

    fn before_first_step(battle: &Battle, viewer: Viewer) -> Self {
        battle.assert_has_history();
        let pending = battle.pending_decision();
        Self { viewer, filter: ChangeFilter::new(viewer), told: Vec::new(), seen: 0, pending }
    }

    /// Whose it is.
    pub fn viewer(&self) -> Viewer {
        self.viewer
    }

    /// Where each step of the excerpt is in the whole history.
    pub fn places(&self) -> &[usize] {
        &self.told
    }

    /// What to tell the viewer, if anything, of a battle that has kept so many of its steps since the last call.
    pub fn update(&mut self, battle: &Battle, steps_kept: usize) -> Option<HistoryUpdate> {
        let told_before = self.told.len();
        let pending_before = self.pending;
        if steps_kept < self.seen {
            *self = Self::after(battle, self.viewer, steps_kept);
        }
        let kept = self.told.len();
        let steps = self.remaining_steps(battle);
        self.pending = battle.pending_decision();
        let is_news = kept < told_before || !steps.is_empty() || self.pending != pending_before;
        is_news.then_some(HistoryUpdate { kept, steps, pending: self.pending })
    }

    fn remaining_steps(&mut self, battle: &Battle) -> Vec<Step> {
        (self.seen..battle.history().len()).filter_map(|_| self.next_step(battle)).collect()
    }

    fn next_step(&mut self, battle: &Battle) -> Option<Step> {
        let viewer = self.viewer;
        let place = self.seen;
        let step = &battle.history()[place];
        self.seen += 1;
        // Even an open order may say more than what came of it, as a bid does.
        let order = step.order.clone().filter(|(side, _)| viewer.knows(Audience::Only(*side)));
        let known = Step {
            has_used_dice: order.is_some() && battle.has_used_open_dice(place),
            order,
            reason: step.reason.clone().filter(|reason| viewer.knows(reason.audience)),
            events: step.events.iter().filter(|event| viewer.knows(event.audience)).cloned().collect(),
            turn: step.turn,
            dice: Default::default(),
            changes: self.filter.known_changes(&battle.umpire_world.world, &step.changes),
        };
        if known.order.is_none() && known.events.is_empty() && known.changes.is_empty() {
            return None;
        }
        self.told.push(place);
        Some(known)
    }
}

impl Battle {
    /// All that a viewer may know of it. A battle that is resumed from this gives views and previews, and takes no order.
    pub fn excerpt(&self, viewer: Viewer) -> Record {
        Record {
            scenario: viewer.reading_of(&self.record.scenario),
            charts: self.record.charts.clone(),
            seed: 0,
            secret_seed: None,
            outcome: self.record.outcome.clone(),
            steps: Excerpter::before_first_step(self, viewer).remaining_steps(self),
            dice_modes: Default::default(),
            awaiting_dice: None,
            excerpt: Some(Excerpt { pending: self.pending_decision() }),
        }
    }

    /// Follows the battle that this is an excerpt of. After an error it is in no known state.
    pub fn follow(&mut self, update: HistoryUpdate) -> Result<(), String> {
        let kept = update.kept;
        self.record.apply(update)?;
        self.record.validate(&self.umpire_world.world, kept)?;
        self.umpire_world.keyframes.truncate(kept);
        self.umpire_world.restore(&self.record, self.record.steps.len())?;
        self.catch_up_with_history();
        Ok(())
    }
}
