//! Reading a melee's factors off the table.

use adelante_geometry::Aspect;
use adelante_tabletop::sight::cover::{Cover, majority};
use adelante_tabletop::sight::target::Target;

use super::bonuses::{Bonuses, Factor, Matchup};
use super::duels::{Fighter, Sides};
use crate::charts::{Game, Weight};
use crate::rules::fire::armour::ArmourShot;
use crate::rules::fire::cover::covers;
use crate::rules::prelude::*;
use crate::rules::troop::{is_in_square, units_round};

const FORT: Factor = Factor::Stronghold("defending a fort");

/// Answers on what terms a charge would be fought.
#[derive(SystemParam)]
pub struct Melees<'w, 's> {
    pub charts: Res<'w, Charts>,
    pub profiles: Profiles<'w, 's>,
    carriers: Carriers<'w, 's>,
    atop_wall: Marked<'w, 's, AtopWall>,
    moves: Query<'w, 's, &'static Moved>,
}

#[derive(Clone, Copy, PartialEq)]
enum Shelter {
    /// A bonus for the defender.
    Worth(Factor),
    /// A wall that the charger must fight from the top of.
    LowWall,
}

impl Melees<'_, '_> {
    /// Both units and their bonuses, for a charge made in `formation`.
    pub fn sides<'a>(&self, table: &'a Table, charger: Troop<'a>, formation: Formation, charge: Charging) -> Sides<'a> {
        let target = table.unit(charge.target);
        let defender = self.profiles.of(target);
        let shelter = self.shelter(table, defender, charge);

        let mut attack = Vec::new();
        if formation.is_close_order() {
            attack.push(Factor::ChargingInMass);
        }
        if charge.over_wall.is_some() || shelter == Some(Shelter::LowWall) {
            attack.push(Factor::AtopWall);
        }
        let mut defence = Vec::from_iter(ranks(table, target, charge.from));
        if let Some(Shelter::Worth(factor)) = shelter {
            defence.push(factor);
        }

        Sides {
            charger: Fighter::new(&self.carriers, charger.body),
            defender: Fighter::new(&self.carriers, target),
            matchup: Matchup { charger: self.bonuses(charger, attack), defender: self.bonuses(defender, defence) },
        }
    }

    /// Men who charge a vehicle fight no duels, and make one roll on the armour table.
    pub fn against_vehicle(&self, table: &Table, charger: &Body, target: Troop) -> Option<ArmourShot> {
        if target.arm != Arm::Vehicle {
            return None;
        }
        let place = Target::standing(table, target.body)?;
        let shot = ArmourShot::between(table, &self.charts, &self.moves, charger, Weight::Light, target, &place);
        Some(ArmourShot { firer_moved: true, ..shot })
    }

    fn bonuses(&self, troop: Troop, mut factors: Vec<Factor>) -> Bonuses {
        if troop.arm == Arm::Horse {
            factors.push(if troop.profile.kind().has_lances { Factor::Lancers } else { Factor::Horse });
        }
        if self.atop_wall.contains(troop.entity) {
            factors.push(Factor::AtopWall);
        }
        let chart = &self.charts.melee;
        Bonuses::new(chart, if troop.is_body_of_men() { &troop.class().melee } else { &chart.gunners }, &factors)
    }

    /// The best that at least half of the defenders have.
    fn shelter(&self, table: &Table, defender: Troop, charge: Charging) -> Option<Shelter> {
        if charge.over_wall.is_some() {
            return Some(Shelter::Worth(FORT));
        }
        let shelter_of = |cover: Cover| match (cover, defender.game()) {
            (Cover::House, _) => Some(Shelter::Worth(Factor::Stronghold(cover.name()))),
            (Cover::Wall(kind), _) if kind.is_fort() => Some(Shelter::Worth(FORT)),
            (Cover::Wall(kind), Game::Mexico) if !kind.is_tall() => Some(Shelter::LowWall),
            (_, Game::Mexico) => None,
            (_, Game::AguaNada) => {
                Some(Shelter::Worth(Factor::Wall(cover.name(), self.charts.fire.wall(cover.wall()?).melee)))
            }
        };
        let worth = |shelter: &Option<Shelter>| match shelter {
            Some(Shelter::Worth(Factor::Wall(_, amount))) => *amount,
            Some(Shelter::Worth(_)) => i8::MAX,
            Some(Shelter::LowWall) => 1,
            None => 0,
        };
        let covers = covers(table, &self.charts, defender, &Target::standing(table, defender.body)?, charge.from);
        majority(covers.into_iter().map(shelter_of).collect(), worth).flatten()
    }
}

/// Close order counts only against a charge from the front. A square has no other, and takes in gunners beside it.
fn ranks(table: &Table, defender: &Body, from: Point) -> Option<Factor> {
    let is_crew = defender.formation == Formation::Crew;
    let beside = table.rules.keep_off;
    let takes_it_in = |other: &Body| {
        other.side == defender.side && is_in_square(other) && other.touches(&table.ground, beside, defender)
    };
    if is_in_square(defender) || is_crew && units_round(table, defender, beside).any(takes_it_in) {
        return Some(Factor::Square);
    }
    let is_formed = (defender.formation.is_close_order() || is_crew) && !defender.is_prone;
    (is_formed && defender.pose?.aspect_from(from) == Aspect::Front).then_some(Factor::CloseOrder)
}
