//! Reading a melee's factors off the table.

use adelante_geometry::Aspect;

use super::bonuses::{Bonuses, Factor, Matchup};
use crate::sword::charts::Game;
use crate::sword::fire::covers;
use crate::sword::prelude::*;
use crate::tabletop::cover::{Cover, majority};
use crate::tabletop::quarry::Quarry;

const FORT: Factor = Factor::Stronghold("defending a fort");

/// Both units' bonuses, for a charge made in `formation`.
pub fn matchup(table: &Table, charger: &Troop, formation: Formation, charge: Charging) -> Matchup {
    let defender = table.troop(charge.target);
    let shelter = shelter(table, defender, charge);
    let is_over_wall = charge.over_wall.is_some() || shelter == Some(Shelter::LowWall);
    let attack =
        [formation.is_close_order().then_some(Factor::ChargingInMass), is_over_wall.then_some(Factor::AtopWall)];
    let cover = if let Some(Shelter::Worth(factor)) = shelter { Some(factor) } else { None };
    Matchup {
        charger: bonuses(table, charger, attack),
        defender: bonuses(table, defender, [ranks(table, defender, charge.from), cover]),
    }
}

fn bonuses(table: &Table, troop: &Troop, position: [Option<Factor>; 2]) -> Bonuses {
    let chart = &table.charts.melee;
    let mount = if troop.profile.kind.1.has_lances { Factor::Lancers } else { Factor::Horse };
    let own = [(troop.arm() == Arm::Horse).then_some(mount), troop.is.atop_wall.then_some(Factor::AtopWall)];
    let factors: Vec<Factor> = position.into_iter().chain(own).flatten().collect();
    Bonuses::new(chart, if troop.is_body_of_men() { &troop.class().melee } else { &chart.gunners }, &factors)
}

/// Close order counts only against a charge from the front. A square has no other, and takes in gunners beside it.
fn ranks(table: &Table, defender: &Troop, from: Point) -> Option<Factor> {
    let is_crew = defender.formation == Formation::Crew;
    let is_beside =
        |other: &Troop| other.is_in_square() && other.touches(&table.ground, table.charts.movement.keep_off, defender);
    if defender.is_in_square() || is_crew && table.army(defender.side).any(is_beside) {
        return Some(Factor::Square);
    }
    let is_formed = (defender.formation.is_close_order() || is_crew) && !defender.is_prone;
    (is_formed && defender.pose?.aspect_from(from) == Aspect::Front).then_some(Factor::CloseOrder)
}

#[derive(Clone, Copy, PartialEq)]
enum Shelter {
    /// A bonus for the defender.
    Worth(Factor),
    /// A wall that the charger must fight from the top of.
    LowWall,
}

/// The best that at least half of the defenders have.
fn shelter(table: &Table, defender: &Troop, charge: Charging) -> Option<Shelter> {
    if charge.over_wall.is_some() {
        return Some(Shelter::Worth(FORT));
    }
    let of = |cover: Cover| match (cover, defender.game()) {
        (Cover::House, _) => Some(Shelter::Worth(Factor::Stronghold(cover.name()))),
        (Cover::Wall(kind), _) if kind.is_fort() => Some(Shelter::Worth(FORT)),
        (Cover::Wall(kind), Game::Mexico) if !kind.is_tall() => Some(Shelter::LowWall),
        (_, Game::Mexico) => None,
        (_, Game::AguaNada) => {
            cover.wall().map(|kind| Shelter::Worth(Factor::Wall(cover.name(), table.charts.fire.wall(kind).melee)))
        }
    };
    let worth = |shelter: &Option<Shelter>| match shelter {
        Some(Shelter::Worth(Factor::Wall(_, amount))) => *amount,
        Some(Shelter::Worth(_)) => i8::MAX,
        Some(Shelter::LowWall) => 1,
        None => 0,
    };
    let covers = covers(table, &Quarry::standing(table, defender)?, charge.from);
    majority(covers.into_iter().map(of).collect(), worth).flatten()
}
