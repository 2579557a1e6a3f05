//! Melee: both sides roll, and the loser takes the difference in sixes and runs.

pub mod charge;
mod sum;

pub use sum::{Edge, odds, pool};

use super::casualties::{Attack, Hit};
use super::charts::Shelter;
use super::fire::shelter;
use super::morale::{self, Flight};
use super::movement::march::{Went, capture};
use super::movement::rate::full_rate;
use super::prelude::*;
use super::sequence::Interrupt;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey};
use crate::tabletop::routing::Wayfinder;

/// A charge that has reached its target.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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
struct RodeThrough {
    unit: UnitId,
    enemy: UnitId,
    heading: Heading,
    hit: Attack,
}

pub fn plugin(world: &mut World) {
    world.add_observer(fight);
    world.add_observer(follow_up);
    world.add_observer(ride_through);
    charge::plugin(world);
}

fn fight(joined: On<Joined>, umpire: Umpire, mut hand: Hand) {
    let (table, clash) = (umpire.table(), joined.0);
    let pair = [clash.charger, clash.defender].map(|unit| table.troop(unit));
    let [charger, defender] = pair;
    if !charger.is_present()
        || charger.nerve() >= Nerve::Wavering
        || !charger.is_within(charge::CROWDED_OUT + 1.0, defender)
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
    // In contact the two middles are too close to give a direction, so troops part along the line of the charge.
    let axis = charger
        .pose
        .map_or(Heading::EAST, |pose| pose.facing)
        .or_reversed_towards(Segment::new(charger.centre(), defender.centre()).heading());
    let towards = |troop: &Troop| if troop.id == charger.id { axis } else { axis.reversed() };
    let attack_on = |troop: &Troop, by: &Troop| Attack {
        by: by.id,
        from: troop.centre()
            + towards(troop).vector() * (by.centre() - troop.centre()).dot(towards(troop).vector()).max(1.0),
        is_melee: true,
        is_in_contact: true,
    };
    for (troop, enemy) in [(charger, defender), (defender, charger)] {
        let enemy = enemy.id;
        hand.change(troop.entity, move |turn: &mut ThisTurn| turn.fought.push(enemy));
    }
    if mine != theirs {
        let flight = Some(Flight { distance: table.charts.melee.flight, is_headlong: true });
        hand.commands.entity(winner.entity).insert(WonMelee);
        hand.commands.trigger(Hit {
            unit: loser.id,
            count: mine.abs_diff(theirs),
            chosen: Vec::new(),
            attack: attack_on(loser, winner),
            flight,
        });
        return hand.commands.trigger(Won { winner: winner.id, loser: loser.id });
    }

    // A tie costs each a hit. Foot parts evenly, unless one holds its ground: against horse, in cover or at a gun.
    let holds = |troop: &Troop, enemy: &Troop| {
        troop.arm() != Arm::Horse
            && (enemy.arm() == Arm::Horse
                || troop.id == defender.id
                    && (troop.arm() == Arm::Gun || shelter(&table, troop, enemy.centre()) > Shelter::Open))
    };
    for (troop, enemy) in [(charger, defender), (defender, charger)] {
        let (attack, gap) = (attack_on(troop, enemy), table.charts.melee.tie_gap);
        if pair.iter().all(|troop| troop.arm() == Arm::Horse) {
            let heading = towards(troop);
            hand.commands.trigger(RodeThrough { unit: troop.id, enemy: enemy.id, heading, hit: attack });
            continue;
        }
        let distance = if holds(enemy, troop) { gap } else { gap / 2.0 };
        let flight = (!holds(troop, enemy)).then_some(Flight { distance, is_headlong: false });
        hand.commands.trigger(Hit { unit: troop.id, count: 1, chosen: Vec::new(), attack, flight });
    }
}

/// With no room beyond the enemy, it recoils instead.
fn ride_through(rode: On<RodeThrough>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(rode.unit);
    let Some(pose) = troop.pose else { return };
    let distance = full_rate(&table.charts.movement, troop).each;
    let line = Segment::new(pose.at, pose.at + rode.heading.vector() * distance);
    let journey = Journey {
        is_flight: true,
        ..Journey::new(troop, Route::new(&table, Path::new(line.from, [line.to])), troop.formation, Facing::Onward)
    };
    let is_open = table.ground.bounds().contains(line.to)
        && Wayfinder::new(&table, troop, pose.at, Some(rode.enemy)).can_go_straight(line);
    let stop = journey.stop_within(&table, distance).ok().filter(|stop| is_open && stop.distance > distance * 0.75);
    let went = stop.and_then(|stop| {
        let account = Rule::Melee.says(format!("{} rode {} on, through the enemy.", troop.name, inches(stop.distance)));
        Some(Went {
            unit: troop.id,
            path: journey.route.path.truncated(stop.distance),
            placing: stop.placing?,
            is_forced: true,
            account,
        })
    });
    let flight = went.is_none().then_some(Flight { distance: table.charts.melee.tie_gap, is_headlong: false });
    went.into_iter().for_each(|went| hand.commands.trigger(went));
    hand.commands.trigger(Hit { unit: troop.id, count: 1, chosen: Vec::new(), attack: rode.hit, flight });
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
