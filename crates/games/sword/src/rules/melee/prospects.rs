//! What a charge can expect if it reaches: the test to close, the test to stand, and the fight.

use super::Melees;
use super::bonuses::Matchup;
use super::outlook::chance_of_winning;
use crate::rules::fire::armour::ArmourShot;
use crate::rules::morale::Test;
use crate::rules::movement::charge::Charge;
use crate::rules::prelude::*;

pub struct Prospects {
    /// The chance that the charger closes.
    pub closes: f64,
    pub fight: Fight,
    /// The chance that it wins, all told.
    pub wins: f64,
}

pub enum Fight {
    AgainstVehicle(ArmourShot),
    /// `stands` is the chance that the target stays to fight them.
    Duels {
        stands: f64,
        matchup: Box<Matchup>,
    },
}

impl Melees<'_, '_> {
    pub fn prospects(&self, table: &Table, charge: &Charge) -> Prospects {
        let charger = self.profiles.of(table.unit(charge.journey.unit));
        let target = self.profiles.of(table.unit(charge.charging.target));
        let closes = Test::Close.chance(charger);
        if let Some(shot) = self.against_vehicle(table, charger.body, target) {
            let wins = closes * shot.chance(&self.charts.armour);
            return Prospects { closes, fight: Fight::AgainstVehicle(shot), wins };
        }

        let stands = if target.is_running { 0.0 } else { Test::Stand.chance(target) };
        // The ground may not let it form as it was ordered to.
        let formation = charge.stop.placing.as_ref().map_or(charger.formation, |placing| placing.formation);
        let sides = self.sides(table, charger, formation, charge.charging);
        let sheds_stragglers = charger.arm == Arm::Foot;
        let wins_duels =
            chance_of_winning(&sides.matchup, sides.charger.party(), sides.defender.party(), sheds_stragglers);
        let wins = closes * (1.0 - stands + stands * wins_duels);
        Prospects { closes, fight: Fight::Duels { stands, matchup: Box::new(sides.matchup) }, wins }
    }
}
