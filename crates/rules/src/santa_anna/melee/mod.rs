//! Melee: both sides roll, and the loser takes the difference in sixes and runs.

pub mod charge;
pub mod reply;
mod sum;

pub use sum::{Edge, odds, pool};

use super::casualties::{Attack, Hit};
use super::morale::{self, Flight};
use super::movement::march::{Forced, capture};
use super::movement::rate::full_rate;
use super::prelude::*;
use super::sequence::Interrupt;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey};
use crate::tabletop::placing::Nearness;
use crate::tabletop::routing::Wayfinder;
use crate::tabletop::went::Went;

/// The share of a move that horse must have room for, to ride through its enemy.
const THROUGH: f64 = 0.75;

/// A charge that has reached its target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
pub struct Clash {
    pub charger: UnitId,
    pub defender: UnitId,
    /// Where the charge began, which decides front, flank or rear.
    pub from: Point,
    /// Whether the target then lay to the charger's own front.
    pub is_straight_ahead: bool,
    /// Whether the charger fights from the foot of a wall.
    pub is_by_ladder: bool,
}

/// The melee is fought, if the two are still in contact.
#[derive(Event)]
struct Joined(Clash);

/// The beaten unit has gone, so the winner takes its gun or may follow it.
#[derive(Event)]
struct Won {
    winner: UnitId,
    loser: UnitId,
}

/// Horse that tied with horse rides on through it.
#[derive(Event)]
struct RodeThrough(UnitId, Blow);

pub fn plugin(world: &mut World) {
    world.add_observer(fight);
    world.add_observer(follow_up);
    world.add_observer(ride_through);
    reply::plugin(world);
}

fn fight(joined: On<Joined>, umpire: Umpire, mut hand: Hand) {
    let (table, clash) = (umpire.table(), joined.0);
    let [charger, defender] = [clash.charger, clash.defender].map(|unit| table.troop(unit));
    if !charger.is_present()
        || charger.nerve() >= Nerve::Wavering
        || !charger.is_near(&table.ground, charge::CROWDED_OUT + 1.0, defender)
    {
        return hand.tell(Rule::Charges.says(format!("The charge of {} was stopped.", charger.name)).by(charger.side));
    }
    if morale::gives_up(defender) {
        morale::surrender(&table, &mut hand, defender);
        return hand.commands.trigger(Won { winner: charger.id, loser: defender.id });
    }
    let [(mine, my_roll), (theirs, their_roll)] = sum::pools(&table, clash, charger).map(|pool| pool.roll(&mut hand));
    let (winner, loser) = if mine > theirs { (charger, defender) } else { (defender, charger) };
    let text = match mine == theirs {
        true => format!("{} and {} tied, {mine} all.", charger.name, defender.name),
        false => format!("{} beat {}, {} to {}.", winner.name, loser.name, mine.max(theirs), mine.min(theirs)),
    };
    let named = |troop: &Troop, roll: Roll| Roll { label: format!("{}: {}", troop.name, roll.label), ..roll };
    let told = Rule::Melee.says(text).by(winner.side).showing(Happening::Clashed { units: [charger.id, defender.id] });
    hand.tell(told.rolling([named(charger, my_roll), named(defender, their_roll)]));
    for (troop, enemy) in [(charger, defender.id), (defender, charger.id)] {
        hand.change(troop.entity, move |turn: &mut ThisTurn| turn.fought.push(enemy));
    }
    let [on_charger, on_defender] = blows(charger, defender);
    if mine == theirs {
        tie(&table, &mut hand, charger, on_charger, on_defender);
        return tie(&table, &mut hand, defender, on_defender, on_charger);
    }
    let flight = Some(Flight { distance: table.charts.melee.flight, is_headlong: true });
    let Blow { attack, .. } = if mine > theirs { on_defender } else { on_charger };
    hand.commands.entity(winner.entity).insert(WonMelee);
    hand.commands.trigger(Hit { flight, ..Hit::new(loser, mine.abs_diff(theirs), attack) });
    hand.commands.trigger(Won { winner: winner.id, loser: loser.id });
}

/// The attack on one unit in a melee, and the way that it comes from.
#[derive(Clone, Copy)]
struct Blow {
    attack: Attack,
    towards_enemy: Heading,
}

/// The blow on the charger, and that on the defender. In contact the two middles are too close to give a direction,
/// so troops part along the line of the charge.
fn blows(charger: &Troop, defender: &Troop) -> [Blow; 2] {
    let facing = charger.pose.map_or(Heading::EAST, |pose| pose.facing);
    let axis = facing.or_reversed_towards(Segment::new(charger.centre(), defender.centre()).heading());
    [(charger, defender, axis), (defender, charger, axis.reversed())].map(|(troop, enemy, towards_enemy)| {
        let ahead = towards_enemy.vector();
        let from = troop.centre() + ahead * (enemy.centre() - troop.centre()).dot(ahead).max(1.0);
        Blow { attack: Attack { by: enemy.id, from, is_melee: true, is_in_contact: true }, towards_enemy }
    })
}

/// A tie costs each a hit. Horse rides through horse. Others part evenly, unless one holds its ground or is cornered.
fn tie(table: &Table, hand: &mut Hand, troop: &Troop, blow: Blow, on_enemy: Blow) {
    let enemy = table.troop(blow.attack.by);
    if troop.arm() == Arm::Horse && enemy.arm() == Arm::Horse {
        return hand.commands.trigger(RodeThrough(troop.id, blow));
    }
    let gap = table.charts.melee.tie_gap;
    let room = |troop: &Troop, enemy: &Troop, blow: Blow| match holds_on_a_tie(troop, enemy) {
        true => 0.0,
        false => morale::room_to_fall_back(table, troop, blow.attack.from, gap / 2.0),
    };
    let goes = room(troop, enemy, blow) > 0.0;
    let flight = goes.then(|| Flight { distance: gap - room(enemy, troop, on_enemy), is_headlong: false });
    hand.commands.trigger(Hit { flight, ..Hit::new(troop, 1, blow.attack) });
}

/// Gunners stay with their gun and a garrison in its house, and foot does not back away from horse.
fn holds_on_a_tie(troop: &Troop, enemy: &Troop) -> bool {
    let is_foot_facing_horse = troop.arm() == Arm::Foot && enemy.arm() == Arm::Horse;
    troop.arm() == Arm::Gun || troop.house.is_some() || is_foot_facing_horse
}

/// With no room beyond the enemy, it recoils instead.
fn ride_through(rode: On<RodeThrough>, umpire: Umpire, mut hand: Hand) {
    let (table, Blow { attack, towards_enemy }) = (umpire.table(), rode.1);
    let troop = table.troop(rode.0);
    let Some(pose) = troop.pose else { return };
    let distance = full_rate(&table.charts.movement, troop).each;
    let line = Segment::new(pose.at, pose.at + towards_enemy.vector() * distance);
    let journey = Journey {
        nearness: Nearness::Desperate,
        ..Journey::new(troop, Route::new(&table, Path::new(line.from, [line.to])), troop.formation, Facing::Onward)
    };
    let is_open = table.ground.bounds().contains(line.to)
        && Wayfinder::new(&table, troop, pose.at, Some(attack.by)).can_go_straight(line);
    let stop = journey.stop_within(&table, distance).ok().filter(|stop| is_open && stop.distance > distance * THROUGH);
    let went = stop.and_then(|stop| {
        let account = Rule::Melee.deed(troop, format!("rode {} on, through the enemy", inches(stop.distance)));
        Some(Went {
            unit: troop.id,
            path: journey.route.path.truncated(stop.distance),
            placing: stop.placing?,
            account,
        })
    });
    let flight = went.is_none().then_some(Flight { distance: table.charts.melee.tie_gap, is_headlong: false });
    if let Some(went) = went {
        hand.commands.trigger(Forced(went));
    }
    hand.commands.trigger(Hit { flight, ..Hit::new(troop, 1, attack) });
}

fn follow_up(won: On<Won>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (winner, loser) = (table.troop(won.winner), table.troop(won.loser));
    if loser.is_abandoned() {
        capture(&table, &mut hand, loser);
    } else if charge::can_charge(winner) && charge::check(&table, winner, loser).is_ok() {
        hand.commands.insert_resource(Interrupt::Pursuit { winner: winner.id, loser: loser.id });
    }
}
