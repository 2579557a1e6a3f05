//! Orders of intent: what a player means his units to go on doing. They become ordinary orders, and change no rule.

mod firing;
mod marching;

use std::collections::BTreeMap;

use adelante_engine::words::counted;
use adelante_engine::{Order, Role, Subject, UnitId};
pub use firing::{can_work_on_a_shot, next_step_to_fire};
pub use marching::{LongMarch, column, is_beyond_reach, places_for_column};
use serde::{Deserialize, Serialize};

use crate::question::Question;

/// One side's.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Intents {
    pub marches: BTreeMap<UnitId, LongMarch>,
    /// The enemy that each of some units is to keep firing at.
    pub targets: BTreeMap<UnitId, UnitId>,
    pub fires_at_will: bool,
}

impl Intents {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The units that are marching on, and can move now.
    pub fn marchers<'a>(&'a self, question: Question<'a>) -> impl Iterator<Item = UnitId> + 'a {
        let going = self.marches.iter().filter(|(_, march)| march.halted_by.is_none()).map(|(unit, _)| *unit);
        going.filter(move |unit| question.march_choice(Subject::Unit(*unit)).is_some())
    }

    /// The units that are to fire, and can do something about that now.
    pub fn firers<'a>(&'a self, question: Question<'a>) -> impl Iterator<Item = UnitId> + 'a {
        let ready = question.ready_units().filter(|unit| !unit.is_hidden).map(|unit| unit.id);
        ready.filter(move |unit| {
            (self.fires_at_will || self.targets.contains_key(unit)) && can_work_on_a_shot(question, *unit)
        })
    }

    /// The rules' own order for every unit's shot, if they have one now and fire at will stands.
    pub fn general_fire(&self, question: Question) -> Option<Order> {
        let choice = question.decision.choices.iter().find(|choice| choice.role == Role::FireAll)?;
        self.fires_at_will.then(|| choice.order(Vec::new()))
    }

    /// What carrying on would do now, if anything: "3 units march on and 2 fire at will".
    pub fn work_in_words(&self, question: Question) -> Option<String> {
        if self.general_fire(question).is_some() {
            return Some("Every unit to fire at will".into());
        }
        let marchers: Vec<UnitId> = self.marchers(question).collect();
        let firers = self.firers(question).filter(|unit| !marchers.contains(unit)).count();
        match (marchers.len(), firers) {
            (0, 0) => None,
            (marchers, 0) => Some(format!("{} to march on", counted(marchers, "unit"))),
            (0, firers) => Some(format!("{} to fire", counted(firers, "unit"))),
            (marchers, firers) => Some(format!("{} to march on, and {firers} to fire", counted(marchers, "unit"))),
        }
    }
}
