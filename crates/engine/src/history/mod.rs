//! The history of a battle, as facts: enough to show or restore any moment of it without its rules.

mod keyframes;

use std::collections::BTreeSet;
use std::sync::Arc;

use bevy_ecs::prelude::World;
pub(crate) use keyframes::Keyframes;
use serde::{Deserialize, Serialize};

use crate::dice::DiceEntries;
use crate::scenario::limits::MAX_TURNS;
use crate::state::{Change, Facts, features_added, validate_change};
use crate::{
    Amendments, Audience, Dice, DiceMode, Event, Fallen, Gist, Happening, IdBounds, Order, Outcome, PendingDecision,
    Scenario, Seed, SideId, Terrain, Viewer,
};

/// Why a computer player gave an order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reason {
    /// In a few words.
    pub text: String,
    /// Who may know it while the battle lasts.
    pub audience: Audience,
}

/// One order and all that came of it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Who gave which order; `None` for what happened before the first.
    pub order: Option<(SideId, Order)>,
    /// Why, if the computer gave it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<Reason>,
    /// What came of it, secrets included.
    pub events: Vec<Event>,
    /// The turn that the battle was then in.
    pub turn: u32,
    /// Any real dice that were thrown for it.
    #[serde(default, skip_serializing_if = "DiceEntries::is_empty")]
    pub(crate) dice: DiceEntries,
    pub(crate) changes: Vec<Change>,
    /// Only in an excerpt, whose changes leave out the dice: whether the viewer's order used the open ones.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) has_used_dice: bool,
}

impl Step {
    /// Whether that side gave its order.
    pub fn is_by(&self, side: SideId) -> bool {
        self.order.as_ref().is_some_and(|(giver, _)| *giver == side)
    }

    pub(crate) fn changes_dice(&self) -> bool {
        self.changes.iter().any(|change| change.name == Dice::SAVED_AS)
    }
}

/// A step that has yet to be taken.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NextStep {
    pub order: Option<(SideId, Order)>,
    pub reason: Option<Reason>,
    /// The real dice that have been thrown for it so far.
    pub dice: DiceEntries,
}

/// A battle so far. It has at least one step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub(crate) scenario: Arc<Scenario>,
    /// The charts that it is fought under, house rules included.
    pub(crate) charts: Arc<serde_json::Value>,
    pub(crate) seed: u64,
    /// If it is not the same as `seed`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) secret_seed: Option<u64>,
    pub(crate) outcome: Option<Outcome>,
    pub(crate) steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "are_all_the_programs")]
    pub(crate) dice_modes: [DiceMode; 2],
    /// The order that is waiting for real dice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) awaiting_dice: Option<NextStep>,
    /// Present if it is only what one viewer may know. No save has this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) excerpt: Option<Excerpt>,
}

/// What stands for the rules in a record that lacks the dice and some secrets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Excerpt {
    pub pending: Option<PendingDecision>,
}

/// How a history has changed. It may have been cut short before it grew.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryUpdate {
    /// How many of its steps stay.
    pub kept: usize,
    /// Those that follow.
    pub steps: Vec<Step>,
    /// Who must decide something now.
    pub pending: Option<PendingDecision>,
}

pub(crate) fn are_all_the_programs(dice_modes: &[DiceMode; 2]) -> bool {
    *dice_modes == [DiceMode::Program; 2]
}

impl Record {
    /// The scenario.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.scenario
    }

    /// The seed that its dice began from. It gives away every secret, so only a finished battle may show it.
    pub fn seed(&self) -> Seed {
        Seed { open: self.seed, secret: self.secret_seed.unwrap_or(self.seed) }
    }

    /// Every order and what came of it, secrets included.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The turn that it has reached.
    pub fn turn(&self) -> u32 {
        self.steps.last().map_or(0, |step| step.turn)
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.outcome.as_ref()
    }

    /// Whether it is only what one viewer may know of a battle that is fought elsewhere.
    pub fn is_excerpt(&self) -> bool {
        self.excerpt.is_some()
    }

    /// What has been added to an earlier excerpt of the same battle, if that is all that has changed.
    pub fn added_since(&self, earlier: &Self) -> Option<HistoryUpdate> {
        let steps = self.steps.strip_prefix(earlier.steps.as_slice())?.to_vec();
        let pending = self.excerpt?.pending;
        (self.scenario == earlier.scenario).then_some(HistoryUpdate { kept: earlier.steps.len(), steps, pending })
    }

    /// Brings it up to date. It is checked when it is next opened.
    pub fn apply(&mut self, HistoryUpdate { kept, steps, pending }: HistoryUpdate) -> Result<(), String> {
        if !(1..=self.steps.len()).contains(&kept) {
            return Err("part of its history is missing".into());
        }
        self.steps.truncate(kept);
        self.steps.extend(steps);
        if let Some(excerpt) = &mut self.excerpt {
            excerpt.pending = pending;
        }
        if pending.is_none() {
            self.outcome = Facts::after(self.steps.iter().flat_map(|step| &step.changes)).resource(Outcome::SAVED_AS);
        }
        Ok(())
    }

    /// The most that may be shown to someone who is not playing: everything, once it is over.
    pub fn spectator(&self) -> Viewer {
        if self.outcome.is_some() { Viewer::Umpire } else { Viewer::Public }
    }

    /// Every event that a viewer may know of, oldest first.
    pub fn events(&self, viewer: Viewer) -> impl DoubleEndedIterator<Item = &Event> {
        self.steps.iter().flat_map(|step| &step.events).filter(move |event| viewer.knows(event.audience))
    }

    /// Who throws each side's dice.
    pub fn dice_modes(&self) -> [DiceMode; 2] {
        self.dice_modes
    }

    /// Whether a person has thrown any of its dice, so that its seed does not account for them.
    pub fn has_real_dice(&self) -> bool {
        self.steps.iter().any(|step| step.dice.has_any_thrown())
    }

    /// How often the umpire has acted by hand.
    pub fn umpires_acts(&self) -> usize {
        self.events(Viewer::Public).filter(|event| event.gist == Gist::Umpired).count()
    }

    /// The last turn, which the umpire may have changed.
    pub fn last_turn(&self) -> u32 {
        let mut changes = self.steps.iter().rev().flat_map(|step| &step.changes);
        changes.find_map(last_turn_set_by).unwrap_or(self.scenario.turns)
    }

    /// A new battle that is this one as far as a step. It has fresh dice, since the old ones have been seen.
    pub fn branch(&self, step: usize, seed: impl Into<Seed>) -> Self {
        let mut steps: Vec<Step> = self.steps.iter().take(step.saturating_add(1)).cloned().collect();
        let outcome = self.outcome.clone().filter(|_| steps.len() == self.steps.len());
        if let Some(last) = steps.last_mut() {
            last.changes.push(Change::of_resource(Dice::SAVED_AS, &Dice::seeded(seed)));
        }
        Self {
            scenario: self.scenario.clone(),
            charts: self.charts.clone(),
            outcome,
            steps,
            awaiting_dice: None,
            ..*self
        }
    }

    /// Looks over every event and change, once, when it is opened in a world. Some first steps may have been seen.
    pub(crate) fn validate(&self, world: &World, already_seen: usize) -> Result<(), String> {
        let scenarios_features = world.resource::<Terrain>().features.len();
        let mut features = scenarios_features;
        let mut last_turn = self.scenario.turns;
        let mut units = BTreeSet::new();
        let mut turn = 0;
        for (place, step) in self.steps.iter().enumerate() {
            last_turn = step.changes.iter().find_map(last_turn_set_by).unwrap_or(last_turn);
            features =
                step.changes.iter().find_map(features_added).map_or(features, |added| scenarios_features + added);
            if !(turn..=last_turn.min(MAX_TURNS)).contains(&step.turn) {
                return Err("its turns are out of order".into());
            }
            turn = step.turn;
            for change in step.changes.iter().filter(|change| change.name == "unit") {
                units.extend(change.facts().iter().map(|(number, _)| *number));
            }
            if place < already_seen {
                continue;
            }
            let bounds = IdBounds { units: units.len(), features };
            bounds.check(&step.events).map_err(|problem| format!("an event: {problem}"))?;
            step.changes.iter().try_for_each(|change| validate_change(world, change, bounds))?;
        }
        Ok(())
    }
}

fn last_turn_set_by(change: &Change) -> Option<u32> {
    let (_, fact) = change.facts().first().filter(|_| change.name == Amendments::SAVED_AS)?;
    fact.read::<Amendments>().ok()?.last_turn
}

/// The figures that fell in some steps.
pub(crate) fn fallen_in(steps: &[Step]) -> impl Iterator<Item = Fallen> + '_ {
    let losses = steps.iter().flat_map(|step| &step.events).filter_map(|event| match &event.happening {
        Happening::Lost { unit, at, .. } => Some((event.side?, *unit, at)),
        _ => None,
    });
    losses.flat_map(|(side, unit, places)| places.iter().map(move |&at| Fallen { side, unit, at }))
}
