//! Action dice and defensive dice.

use std::fmt;
use std::ops::RangeInclusive;

use adelante_tabletop::text::battle::phase_heading;

use super::PHASES;
use super::prelude::*;
use crate::rules::dice::{ActionDice, ActionFaces, CannotAct, DiceRolled, DieUse, FirePhaseBegan};

pub fn faces(faces: &RangeInclusive<u8>) -> String {
    span(*faces.start(), *faces.end())
}

/// Adds the die that an order takes to its preview.
pub fn explain(dice: &ActionDice, unit: &Body, die_use: DieUse, preview: &mut Preview) {
    if dice.are_needed_by(unit.arm) {
        let label = format!("Takes a die of {}", faces(&dice.faces(die_use)));
        preview.line(label, format!("1 of {}", dice.left(unit, die_use)), Rule::ActionDice);
    }
}

impl fmt::Display for ActionFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "moves on {}, fires on {}", faces(&self.moves), faces(&self.fires))
    }
}

impl Loggable for FirePhaseBegan {
    fn entry(&self, names: &Names) -> Event {
        let phase = PHASES[self.phase as usize].to_lowercase();
        phase_heading(self.phase as usize, format!("{}: {phase}", names.side(self.side))).by(self.side)
    }
}

impl Loggable for DiceRolled<'_> {
    fn entry(&self, names: &Names) -> Event {
        let brigade = brigade_name(names, self.sheet.id);
        let shots = counted(self.shots, "shot");
        let event = if self.phase == Phase::Action {
            let moves = counted(self.roll.faces.len() - self.shots, "move");
            Event::new("action-dice", Rule::ActionDice, format!("{brigade} rolled {moves} and {shots}."))
        } else {
            Event::new("defensive-dice", Rule::DefensiveFire, format!("{brigade} rolled {shots}."))
        };
        event.by(self.sheet.side).rolling([self.roll.clone()])
    }
}

impl Worded for CannotAct {
    fn words(&self, names: &Names) -> String {
        match self {
            Self::TakesNoOrders => "It takes no orders now.".into(),
            Self::HasMoved => "It has moved already.".into(),
            Self::HasFiredFirst => "It has fired, and moves come before fire.".into(),
            Self::HasFired => "It has fired in this phase.".into(),
            Self::TooManyMovedAndFired { allowed } => {
                format!("Only {} of a brigade may move and then fire.", counted(usize::from(*allowed), "unit"))
            }
            Self::NoDie { brigade, faces: needed } => {
                format!("{} has no die of {} left.", brigade_name(names, *brigade), faces(needed))
            }
        }
    }
}
