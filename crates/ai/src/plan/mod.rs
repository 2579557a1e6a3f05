//! The general's plan: a mission for every unit, kept until events change it.
//!
//! It is made from the objectives, the ground and the armies, and never from a scenario's name or coordinates.

mod attack;
mod commands;
mod defence;
mod heading;

use std::collections::BTreeMap;

use adelante_engine::{Mission, SideId, UnitId};
use serde::{Deserialize, Serialize};

use crate::appraisal::Appraisal;
use crate::luck::Luck;

pub type Missions = BTreeMap<UnitId, Mission>;

/// The choices that make one plan differ from another.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Temper {
    /// From -1 to 1. The bold attack sooner and at longer odds, and defend further forward.
    pub boldness: f64,
    /// Whether to put everything on one objective at a time, or share the army among them.
    pub is_massed: bool,
    /// The side to send a command round, if any.
    pub hook: Option<Hand>,
    pub keeps_reserve: bool,
    /// How many more strides than the usual one a unit may run ahead of its attack.
    #[serde(default)]
    pub dash: f64,
    /// Breaks near-ties between objectives.
    pub whim: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Hand {
    Left,
    Right,
}

/// How a veteran's temper leans, towards what wins in one game.
#[derive(Clone, Copy)]
pub struct Bent {
    /// Added to the boldness that it drew.
    pub boldness: f64,
    pub dash: f64,
    /// `None` leaves it to the draw.
    pub is_massed: Option<bool>,
}

impl Temper {
    /// A plan that is usually sound, and not always the same.
    pub fn likely(luck: &mut Luck) -> Self {
        Self {
            boldness: (luck.fraction() - 0.5) * 0.8,
            is_massed: luck.fraction() < 0.6,
            hook: [None, Some(Hand::Left), Some(Hand::Right)][luck.below(3)],
            keeps_reserve: luck.fraction() < 0.3,
            dash: 0.0,
            whim: luck.below(256) as u8,
        }
    }

    /// In every game it pays to go round a flank, and to have every unit in the fight.
    pub fn of_a_veteran(self, bent: Bent) -> Self {
        let hook = self.hook.or(Some(if self.whim.is_multiple_of(2) { Hand::Left } else { Hand::Right }));
        let (boldness, is_massed) = (self.boldness / 2.0 + bent.boldness, bent.is_massed.unwrap_or(self.is_massed));
        Self { boldness, is_massed, hook, keeps_reserve: false, dash: bent.dash, ..self }
    }
}

#[derive(Serialize, Deserialize)]
pub struct Plan {
    pub temper: Temper,
    missions: Missions,
    made_for: Option<Situation>,
}

/// What a plan depends on. While this stays the same, so does the plan.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Situation {
    holders: Vec<Option<SideId>>,
    /// The units that each side has in the battle.
    units: [usize; 2],
    /// The places that the enemy is close to.
    threatened: Vec<bool>,
    is_reserve_due: bool,
    /// Only while there is nothing to aim at but the enemy, who moves; or while the army is still being placed.
    moment: Option<(u32, bool)>,
}

impl Plan {
    pub fn new(temper: Temper) -> Self {
        Self { temper, missions: Missions::new(), made_for: None }
    }

    /// Each unit's mission, made anew if the situation has changed.
    pub fn review(&mut self, field: &Appraisal) -> &Missions {
        let is_chasing = field.is_attacking() && field.places().all(|(_, is_ours)| is_ours);
        let is_set_up = field.seat.decision.is_set_up;
        let situation = Situation {
            holders: field.view.scene.objectives.iter().map(|goal| goal.holder).collect(),
            units: [field.friends.len() + field.coming.len(), field.enemies.len()],
            threatened: field
                .places()
                .map(|(place, is_ours)| is_ours && defence::is_threatened(field, place))
                .collect(),
            is_reserve_due: attack::is_reserve_due(field),
            moment: (is_chasing || is_set_up).then_some((field.view.turn, is_set_up)),
        };
        if self.made_for.as_ref() != Some(&situation) {
            let commands = commands::of(field);
            self.missions = if field.is_attacking() {
                attack::plan(field, &commands, &self.missions)
            } else {
                defence::plan(field, &commands)
            };
            self.made_for = Some(situation);
        }
        &self.missions
    }
}
