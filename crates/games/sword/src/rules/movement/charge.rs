//! Charges: name the target, roll an extra die, and go the whole distance.

use adelante_tabletop::deploy::{asking_formation, formation_in};
use adelante_tabletop::movement::approach::{approach, is_parted_by_wall};
use adelante_tabletop::movement::journey::{Facing, Journey, Stop};
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::special::waiting::Attacked;

use super::allowance::{MoveDice, MoveRoll};
use super::leaderless::obeys;
use super::storm::escalade;
use super::travel::{Gear, MoveEnded, Trip};
use crate::rules::muster::FORMATIONS;
use crate::rules::prelude::*;
use crate::rules::troop::units_round;

/// A charger that the ground or other troops hold back by more than this has not reached.
const CROWDED_OUT: Inches = 3.0;

#[derive(Event)]
pub struct Charge {
    pub journey: Journey,
    pub dice: MoveDice,
    /// The chance that it reaches, and where it then halts.
    pub chance: f64,
    pub stop: Stop,
    /// What it will be doing if it reaches, before any stragglers are counted.
    pub charging: Charging,
}

pub struct Charged<'a> {
    pub charge: &'a Charge,
    pub trip: &'a Trip,
    pub roll: MoveRoll,
    pub stragglers: Option<Stragglers>,
    /// There is none if it reached.
    pub short_by: Option<Inches>,
}

pub struct Stragglers {
    pub roll: Roll,
    pub count: usize,
}

pub struct CannotCharge {
    pub target: UnitId,
    pub reason: NoCharge,
}

#[derive(Clone, Copy)]
pub enum NoCharge {
    OwnSide,
    NobodyThere,
    CrewAboard,
    Armoured,
    HorseAtHouse,
    TooFar,
    NoWayThrough,
    WayTooLong(Inches),
    NoRoom,
}

pub fn plugin(world: &mut World) {
    world.add_observer(charge);
}

/// The longest charge that any roll could give a unit.
fn longest(table: &Table, charts: &Charts, troop: Troop) -> Inches {
    let start = troop.centre();
    let dice = FORMATIONS.map(|formation| MoveDice::for_charge(table, &charts.movement, troop, formation, start));
    dice.iter().map(|dice| (dice.count + dice.road) * usize::from(D6)).max().unwrap_or(0) as f64
}

fn allow(table: &Table, unit: &Body, target: Troop, longest: Inches) -> Result<(), NoCharge> {
    match target.arm {
        _ if target.side == unit.side => Err(NoCharge::OwnSide),
        _ if !target.is_present() => Err(NoCharge::NobodyThere),
        _ if target.towed_by.is_some() => Err(NoCharge::CrewAboard),
        Arm::Vehicle if target.is_armoured() => Err(NoCharge::Armoured),
        _ if target.house.is_some() && unit.arm == Arm::Horse => Err(NoCharge::HorseAtHouse),
        _ if !unit.is_near(&table.ground, longest, target.body) => Err(NoCharge::TooFar),
        _ => Ok(()),
    }
}

pub fn offer(table: &Table, charts: &Charts, profiles: &Profiles, troop: Troop) -> Option<Choice> {
    if !troop.is_body_of_men() {
        return None;
    }
    let longest = longest(table, charts, troop);
    let nearby = units_round(table, troop.body, longest);
    let targets = nearby.filter(|other| allow(table, troop.body, profiles.of(other), longest).is_ok());
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    if targets.is_empty() {
        return None;
    }
    let choice = Action::Charge.choice(troop.subject(), Gesture::Attack).asking("target", FieldKind::Unit(targets));
    Some(asking_formation(choice, troop.body, &FORMATIONS))
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
) -> Result<Charge, Objection> {
    let troop = profiles.of(table.actor_of(order)?);
    let target = table.target_of(order)?;
    let refuse = |reason| CannotCharge { target: target.id, reason };
    allow(&table, troop.body, profiles.of(target), longest(&table, &charts, troop)).map_err(refuse)?;

    let chart = &charts.movement;
    let formation = formation_in(order, troop.body);
    let dice_for = |route: &Route| MoveDice::for_charge(&table, chart, troop, formation, route.path.start());
    let turns = |route: &Route| dice_for(route).average().turns(chart, route);
    let by_ground = approach(&table, troop.body, target, turns).map(|route| (route, None));
    let by_wall = escalade(&table, troop.body, target, turns).map(|(route, top)| (route, Some(top)));
    let ways = by_ground.into_iter().chain(by_wall);
    let (route, over_wall) = min_by_score(ways, |(route, _)| turns(route)).ok_or(refuse(NoCharge::NoWayThrough))?;

    let dice = dice_for(&route);
    let length = route.path.length();
    let chance = dice.chance_of_covering(chart, &route);
    if chance <= 0.0 {
        return Err(refuse(NoCharge::WayTooLong(length)).into());
    }

    let facing = if formation == Formation::Column { Facing::Onward } else { Facing::Towards(target.centre()) };
    let journey = Journey::new(troop.body, route, formation, facing);
    let halt = halting_distance(&table, &journey);
    let stop = match journey.stop_within(&table, halt) {
        Ok(stop) => stop,
        // A unit already at the enemy's throat charges from where it stands.
        Err(_) if within(length, CROWDED_OUT) => Stop::standstill(None),
        Err(obstacle) => return Err(obstacle.into()),
    };
    let arrives_on = stop.placing.as_ref().map_or_else(|| troop.bases().collect(), |placing| placing.bases());
    let is_walled_off = over_wall.is_none() && is_parted_by_wall(&table.ground, &arrives_on, target);
    if !within(halt - stop.distance, CROWDED_OUT) || is_walled_off {
        return Err(refuse(NoCharge::NoRoom).into());
    }

    let charging = Charging { target: target.id, from: troop.centre(), stragglers: 0, over_wall };
    Ok(Charge { journey, dice, chance, stop, charging })
}

/// A charger that reaches halts just short until the melee phase.
fn halting_distance(table: &Table, journey: &Journey) -> Inches {
    (journey.route.path.length() - table.rules.keep_off).max(0.0)
}

fn charge(charge: On<Charge>, table: Table, charts: Res<Charts>, profiles: Profiles, mut commands: RuleCommands) {
    let journey = &charge.journey;
    let troop = profiles.of(table.unit(journey.unit));
    commands.trigger(GoUsed::by(troop.body));
    if !obeys(&mut commands, troop) {
        return;
    }

    let roll = charge.dice.roll(troop.id, &mut commands);
    let reach = roll.allowance.reach(&charts.movement, &journey.route);
    let needed = journey.route.path.length();
    let reaches = within(needed, reach);
    if reaches {
        commands.trigger(Attacked::by_a_charge(charge.charging.target));
    }
    let mut stragglers = None;
    if reaches && troop.arm == Arm::Foot {
        let roll = commands.roll(troop.id, Throw::new("Stragglers", 1, D6).staking(Purpose::Movement, Hope::Low));
        stragglers = Some(Stragglers { count: usize::from(roll.face()).min(troop.men.len() - 1), roll });
    }
    let left_behind = stragglers.as_ref().map_or(0, |stragglers| stragglers.count);

    let intended = journey.stop_within(&table, reach.min(halting_distance(&table, journey)));
    let trip = Trip::roll(&table, &charts, troop, journey, Gear::Forward, intended, &mut commands);
    let short_by = if reaches { None } else { Some(needed - reach) };
    commands.log(&Charged { charge: &charge, trip: &trip, roll, stragglers, short_by });
    trip.make(&table, &mut commands);

    commands.entity(troop.entity).insert(HasCharged(table.turn()));
    if reaches && (trip.went_as_intended() || within(needed, CROWDED_OUT)) {
        commands.entity(troop.entity).insert(Charging { stragglers: left_behind, ..charge.charging });
    }
    commands.trigger(MoveEnded(troop.id));
}
