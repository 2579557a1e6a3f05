//! The melee phase: the charger tests to close, its target to stand, and then they fight.

pub mod bonuses;
mod duels;
mod factors;
pub mod outlook;

use adelante_engine::UnitId;
use duels::{Fighter, Sides};

use super::capture::Seized;
use super::casualties::Losses;
use super::charts::Weight;
use super::fire::armour::{ArmourAttack, ArmourShot};
use super::morale::{Routs, Test};
use super::movement::{Flees, storm};
use super::prelude::*;
use crate::tabletop::placing::{Relocated, Stance, stand};
use crate::tabletop::quarry::Quarry;
use crate::tabletop::sequence::phase_began;

/// A charger further than this from its target when the phase comes has lost it.
const LOST_TOUCH: Inches = 6.0;
/// Defenders further than this from the place that is stormed are no longer there to be fought.
const LEFT_THE_WALL: Inches = 4.0;

#[derive(Event)]
struct Assault(UnitId);

/// A charger takes what its beaten target has left behind.
#[derive(Event)]
struct Carried {
    by: UnitId,
    from: UnitId,
    house: Option<adelante_engine::FeatureId>,
    wall: Option<Pose>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(assault);
    world.add_observer(carry_position);
}

/// A unit charged by several fights each in turn, carrying its losses forward.
pub fn fight_all(umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let chargers: Vec<&Troop> = table.troops.iter().filter(|troop| troop.charging.is_some()).collect();
    if !chargers.is_empty() {
        hand.tell(phase_began("Melee"));
    }
    for charger in chargers {
        hand.commands.trigger(Assault(charger.id));
    }
}

fn against_vehicle(table: &Table, charger: &Troop, target: &Troop) -> Option<ArmourShot> {
    let quarry = Quarry::standing(table, target).filter(|_| target.arm() == Arm::Vehicle)?;
    Some(ArmourShot { firer_moved: true, ..ArmourShot::between(table, charger, Weight::Light, target, &quarry) })
}

/// Adds to a charge's preview what will follow if it reaches.
pub fn add_to_preview(table: &Table, charger: &Troop, formation: Formation, charge: Charging, preview: &mut Preview) {
    let target = table.troop(charge.target);
    preview.line("Then it closes", percent(Test::Close.chance(charger)), Rule::CloseAndStand.key());
    if let Some(shot) = against_vehicle(table, charger, target) {
        preview.outlook = Some(Test::Close.chance(charger) * shot.chance(&table.charts.armour));
        return shot.explain(&table.charts.armour, preview);
    }
    let stands = if target.routed.is_some() { 0.0 } else { Test::Stand.chance(target) };
    preview.line("The target stands", percent(stands), Rule::CloseAndStand.key());
    let sides = Sides::new(table, charger, formation, charge);
    sides.matchup.explain(preview);
    preview.line(
        format!("{} against {}, winning each duel", charger.men.len(), target.men.len()),
        percent(sides.matchup.duel_chance([false; 2])),
        Rule::Duels.key(),
    );
    let (mine, theirs) = (sides.charger.party(), sides.defender.party());
    let wins = outlook::chance_of_winning(&sides.matchup, mine, theirs, charger.arm() == Arm::Foot);
    let outlook = Test::Close.chance(charger) * (1.0 - stands + stands * wins);
    preview.line("Wins, once it has reached", percent(outlook), Rule::Duels.key());
    preview.outlook = Some(outlook);
}

/// An earlier melee of the phase may have taken the target into a house, or away from its wall or over one.
fn can_get_at(table: &Table, charger: &Troop, charge: Charging, target: &Troop) -> bool {
    if !target.is_present() || target.side == charger.side || target.house.is_some() && charger.arm() == Arm::Horse {
        return false;
    }
    match charge.over_wall {
        Some(top) => charger.is_within(LOST_TOUCH, target) && within(target.gap_to_point(top.at), LEFT_THE_WALL),
        None => charger.touches(&table.ground, LOST_TOUCH, target),
    }
}

/// Whether stormers who are still at the foot of a wall have nobody to keep them from it.
fn is_undefended(table: &Table, charger: &Troop, top: Pose) -> bool {
    let is_at_wall = |troop: &Troop| within(troop.gap_to_point(top.at), LEFT_THE_WALL);
    let is_defender = |enemy: &Troop| enemy.is_steady() && is_at_wall(enemy);
    charger.is_steady() && is_at_wall(charger) && !table.enemies_of(charger.side).any(is_defender)
}

fn assault(assault: On<Assault>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let charger = table.troop(assault.0);
    let Some(charge) = charger.charging else { return };
    let target = table.troop(charge.target);
    hand.commands.entity(charger.entity).remove::<Charging>();
    if !can_get_at(&table, charger, charge, target) {
        hand.tell(Rule::Charges.deed(charger, "found nobody left to fight"));
        if charge.over_wall.is_some_and(|top| is_undefended(&table, charger, top)) {
            hand.commands.trigger(Carried { by: charger.id, from: target.id, house: None, wall: charge.over_wall });
        }
        return;
    }

    let (closes, roll) = Test::Close.take(&mut hand, charger);
    let deed = if closes { format!("closed with {}", target.name) } else { "would not close: pinned".into() };
    hand.tell(Rule::CloseAndStand.deed(charger, deed).rolling([roll]));
    if !closes {
        hand.commands.entity(charger.entity).insert(Pinned);
        return;
    }
    if let Some(shot) = against_vehicle(&table, charger, target) {
        let (deed, line) = (format!("set about {}", target.name), Segment::new(charger.centre(), target.centre()));
        return hand.commands.trigger(ArmourAttack { firer: charger.id, target: target.id, shot, deed, line });
    }

    let (stands, roll) = target.routed.is_none().then(|| Test::Stand.take(&mut hand, target)).unzip();
    let stands = stands == Some(true);
    let deed = if stands { "stood" } else { "would not stand" };
    hand.tell(Rule::CloseAndStand.deed(target, deed).rolling(roll));
    let (loser, winner) = if stands { fight(&table, &mut hand, charger, charge, target) } else { (target, charger) };
    let distance = stands.then_some(table.charts.melee.fall_back);
    hand.commands.trigger(Routs {
        unit: loser.id,
        at_once: Some(Flees { unit: loser.id, from: Some(winner.centre()), distance }),
    });
    if winner.id == charger.id {
        hand.commands.trigger(Carried { by: charger.id, from: target.id, house: target.house, wall: charge.over_wall });
    }
}

/// Duels to a finish, and returns the loser and the winner.
fn fight<'a>(
    table: &'a Table,
    hand: &mut Hand,
    charger: &'a Troop,
    charge: Charging,
    target: &'a Troop,
) -> (&'a Troop, &'a Troop) {
    let mut sides = Sides::new(table, charger, charger.formation, charge);
    sides.charger.leave_behind(charge.stragglers);
    for round in 1.. {
        if sides.charger.standing.is_empty() || sides.defender.standing.is_empty() {
            break;
        }
        let (text, rolls) = sides.fight_round(&table.charts.melee, hand);
        let clash = Happening::Clashed { units: [charger.id, target.id] };
        hand.tell(Rule::Duels.says(format!("Round {round}: {text}")).rolling(rolls).showing(clash));
    }
    let (loser, winner) = if sides.defender.standing.is_empty() && !sides.charger.standing.is_empty() {
        (target, charger)
    } else {
        (charger, target)
    };
    hand.tell(Rule::Duels.deed(winner, format!("beat {}", loser.name)));
    for Fighter { troop, fallen, .. } in [&sides.charger, &sides.defender] {
        hand.commands.trigger(Losses::of(troop, fallen, Rule::Duels));
    }
    (loser, winner)
}

fn carry_position(carried: On<Carried>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (winner, loser) = (table.troop(carried.by), table.troop(carried.from));
    if loser.is_abandoned() {
        hand.commands.trigger(Seized { prize: loser.id, by: winner.side });
    }
    if let Some(top) = carried.wall
        && let Some(placing) = storm::inside(&table, winner, top)
    {
        let path = Path::new(top.offset(-storm::FOOT_OF_WALL, 0.0), [placing.pose.at]);
        let told = Rule::Storming.deed(winner, "poured over the wall");
        hand.tell(told.showing(Happening::Moved { unit: winner.id, path, is_forced: false }));
        hand.commands.trigger(Relocated(placing));
    }
    let Some((house, pose)) = carried.house.map(|house| table.ground.feature(house)).zip(winner.pose) else { return };
    if let Ok(placing) =
        stand(&table, winner, &Stance::at(Pose::new(house.outline.centre(), pose.facing), winner.formation))
    {
        hand.tell(Rule::Houses.deed(winner, format!("took {}", house.title())));
        hand.commands.trigger(Relocated(placing));
    }
}
