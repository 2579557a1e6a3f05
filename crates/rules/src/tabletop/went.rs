//! A move that has been measured, and that no die can cut short.

use adelante_engine::UnitId;

use super::marks::ON_THE_SPOT;
use super::objectives::Stirred;
use super::placing::{Placing, Relocated};
use super::prelude::*;

/// A unit goes somewhere, willingly or not. The rule set that triggers it observes it too.
#[derive(Event)]
pub struct Went {
    pub unit: UnitId,
    pub path: Path,
    pub placing: Placing,
    pub account: adelante_engine::Event,
}

impl Went {
    /// Tells of the move, and puts the figures in their new places.
    pub fn carry_out(&self, hand: &mut Hand) {
        let mut account = self.account.clone();
        // An account that comes with its own drawing has the path in that.
        if account.happening == Happening::Other {
            account.happening = Happening::Moved { unit: self.unit, path: self.path.clone(), is_forced: false };
        }
        hand.tell(account);
        hand.commands.trigger(Relocated(self.placing.clone()));
        if self.path.length() >= ON_THE_SPOT {
            hand.commands.trigger(Stirred);
        }
    }
}

/// A move into a house, to follow a unit's name.
pub fn entering(house: &adelante_engine::Feature, distance: Inches) -> String {
    const AT_THE_DOOR: Inches = 0.5;
    if distance < AT_THE_DOOR {
        return format!("went into {}", house.title());
    }
    format!("moved {} into {}", inches(distance), house.title())
}
