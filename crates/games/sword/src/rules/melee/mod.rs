//! The melee phase: the charger tests to close, its target to stand, and then they fight.

pub mod bonuses;
pub mod duels;
mod factors;
pub mod outlook;
mod pairing;
pub mod prospects;

use adelante_tabletop::placing::{Relocated, Stance, stand};
pub use factors::Melees;

use super::capture::Seized;
use super::fire::armour::{ArmourAttack, Means};
use super::morale::{Routs, Test};
use super::movement::flight::Flees;
use super::movement::storm;
use super::prelude::*;
use super::sequence::MELEE;

/// A charger further than this from its target when the phase comes has lost it.
const LOST_TOUCH: Inches = 6.0;
/// Defenders further than this from the place that is stormed are no longer there to be fought.
const LEFT_THE_WALL: Inches = 4.0;

#[derive(Event)]
struct Assault(UnitId);

pub struct FoundNobody {
    pub charger: UnitId,
    pub target: UnitId,
}

pub struct TestedToClose {
    pub charger: UnitId,
    pub target: UnitId,
    pub roll: Roll,
}

pub struct TestedToStand {
    pub unit: UnitId,
    pub charger: UnitId,
    /// A unit that is running takes no test, and does not stand.
    pub roll: Option<Roll>,
}

/// A charger takes what its beaten target has left behind.
#[derive(Event)]
struct Carried {
    by: UnitId,
    from: UnitId,
    house: Option<FeatureId>,
    wall: Option<Pose>,
}

pub struct CrossedWall {
    pub unit: UnitId,
    pub path: Path,
}

pub struct HouseTaken {
    pub unit: UnitId,
    pub house: FeatureId,
}

pub fn plugin(world: &mut World) {
    world.add_observer(assault);
    world.add_observer(carry_position);
}

/// A unit charged by several fights each in turn, carrying its losses forward.
pub fn fight_all(chargers: Query<&Unit, With<Charging>>, mut commands: RuleCommands) {
    let mut chargers: Vec<UnitId> = chargers.iter().map(|unit| unit.id).collect();
    chargers.sort();
    if !chargers.is_empty() {
        commands.log(&MELEE);
    }
    for charger in chargers {
        commands.trigger(Assault(charger));
    }
}

/// An earlier melee of the phase may have taken the target into a house, or away from its wall or over one.
fn can_get_at(table: &Table, charger: &Body, charge: Charging, target: &Body) -> bool {
    if !target.is_present() || target.side == charger.side || target.house.is_some() && charger.arm == Arm::Horse {
        return false;
    }
    match charge.over_wall {
        Some(top) => charger.is_within(LOST_TOUCH, target) && within(target.gap_to_point(top.at), LEFT_THE_WALL),
        None => charger.touches(&table.ground, LOST_TOUCH, target),
    }
}

/// Whether stormers who are still at the foot of a wall have nobody to keep them from it.
fn is_undefended(table: &Table, charger: &Body, top: Pose) -> bool {
    let is_steady_at_wall = |unit: &Body| unit.is_steady() && within(unit.gap_to_point(top.at), LEFT_THE_WALL);
    is_steady_at_wall(charger) && !table.enemies_of(charger.side).any(is_steady_at_wall)
}

fn assault(assault: On<Assault>, table: Table, melees: Melees, chargers: Query<&Charging>, mut commands: RuleCommands) {
    let charger = melees.profiles.of(table.unit(assault.0));
    let Ok(&charge) = chargers.get(charger.entity) else { return };
    let target = melees.profiles.of(table.unit(charge.target));
    commands.entity(charger.entity).remove::<Charging>();
    if !can_get_at(&table, charger.body, charge, target.body) {
        commands.log(&FoundNobody { charger: charger.id, target: target.id });
        if charge.over_wall.is_some_and(|top| is_undefended(&table, charger.body, top)) {
            commands.trigger(Carried { by: charger.id, from: target.id, house: None, wall: charge.over_wall });
        }
        return;
    }

    let roll = Test::Close.take(&mut commands, charger);
    let closes = roll.succeeded();
    commands.log(&TestedToClose { charger: charger.id, target: target.id, roll });
    if !closes {
        commands.entity(charger.entity).insert(Pinned);
        return;
    }
    if let Some(shot) = melees.against_vehicle(&table, charger.body, target) {
        let line = Segment::new(charger.centre(), target.centre());
        let attack = ArmourAttack { firer: charger.id, target: target.id, shot, line, means: Means::ByHand };
        return commands.trigger(attack);
    }

    let roll = if target.is_running { None } else { Some(Test::Stand.take(&mut commands, target)) };
    let stands = roll.as_ref().is_some_and(Roll::succeeded);
    commands.log(&TestedToStand { unit: target.id, charger: charger.id, roll });

    let chart = &melees.charts.melee;
    let charger_wins = !stands
        || melees.sides(&table, charger, charger.formation, charge).fight(
            &table,
            chart,
            charge.stragglers,
            &mut commands,
        );
    let (winner, loser) = if charger_wins { (charger, target) } else { (target, charger) };
    let flight = Flees { unit: loser.id, from: Some(winner.centre()), distance: stands.then_some(chart.fall_back) };
    commands.trigger(Routs { unit: loser.id, at_once: Some(flight) });
    if charger_wins {
        commands.trigger(Carried { by: charger.id, from: target.id, house: target.house, wall: charge.over_wall });
    }
}

fn carry_position(carried: On<Carried>, table: Table, mut commands: RuleCommands) {
    let winner = table.unit(carried.by);
    if table.unit(carried.from).is_abandoned() {
        commands.trigger(Seized { prize: carried.from, by: winner.id });
    }

    if let Some(top) = carried.wall
        && let Some(placing) = storm::inside(&table, winner, top)
    {
        let path = Path::new(top.offset(-storm::FOOT_OF_WALL, 0.0), [placing.pose.at]);
        commands.log(&CrossedWall { unit: winner.id, path });
        commands.trigger(Relocated(placing));
    }

    let Some((house, pose)) = carried.house.zip(winner.pose) else { return };
    let indoors = Pose::new(table.ground.feature(house).outline.centre(), pose.facing);
    if let Ok(placing) = stand(&table, winner, &Stance::at(indoors, winner.formation)) {
        commands.log(&HouseTaken { unit: winner.id, house });
        commands.trigger(Relocated(placing));
    }
}
