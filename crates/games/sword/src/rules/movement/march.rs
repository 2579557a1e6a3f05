//! An ordinary move: roll the dice, and go as far along the path as they allow.

use adelante_tabletop::deploy::{asking_formation, formation_in};
use adelante_tabletop::movement::journey::{Journey, Stop, advances, plan};
use adelante_tabletop::movement::pathfinder::starting_point;
use adelante_tabletop::movement::route::{Route, SlowedBy};
use adelante_tabletop::ranks::frontage::asking_frontage;

use super::Move;
use super::allowance::{Allowance, MoveDice, MoveRoll, Rolled};
use super::leaderless::obeys;
use super::travel::{Gear, MoveEnded, Trip};
use crate::keys::Haul;
use crate::rules::muster::formations;
use crate::rules::prelude::*;

pub struct March {
    pub journey: Journey,
    /// Where it stops, if the dice let it get so far.
    pub stop: Stop,
    pub dice: MoveDice,
    /// What the dice gave, if they were rolled first.
    pub allowance: Option<Allowance>,
}

pub struct Marched<'a> {
    pub unit: &'a Body,
    pub trip: &'a Trip,
    pub roll: Option<MoveRoll>,
    pub slowed_by: Option<SlowedBy>,
}

pub struct PinnedCannotAdvance;

/// A unit sees its dice before it chooses its path.
#[derive(Event)]
pub struct RollFirst {
    pub unit: UnitId,
    pub dice: MoveDice,
    pub formation: Formation,
}

pub struct RolledFirst {
    pub unit: UnitId,
    pub roll: MoveRoll,
}

impl March {
    /// How far it goes on the dice that it has rolled, or else on an average roll.
    pub fn likely_distance(&self, charts: &Charts) -> Inches {
        match self.allowance {
            Some(_) => self.stop.distance,
            None => self.dice.average().reach(&charts.movement, &self.journey.route).min(self.stop.distance),
        }
    }

    /// The chance of getting so far along its route.
    pub fn chance_of_going(&self, table: &Table, charts: &Charts, distance: Inches) -> f64 {
        let route = Route::new(table, self.journey.route.path.truncated(distance));
        self.dice.chance_of_covering(&charts.movement, &route)
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(roll_first);
    world.add_observer(march);
}

pub fn offer(table: &Table, charts: &Charts, troop: Troop, rolled: Option<&Rolled>) -> Vec<Choice> {
    let drag = Action::Move.choice(troop.subject(), Gesture::Drag).asking("to", FieldKind::Path);
    if troop.arm == Arm::Vehicle {
        return vec![drag];
    }
    if let Some(rolled) = rolled {
        return vec![asking_frontage(drag, table, troop.body, &[rolled.formation])];
    }
    let formations = formations(charts, troop);
    let drag = asking_frontage(asking_pace(drag, troop.body, formations), table, troop.body, formations);
    vec![drag, asking_pace(Action::RollFirst.button(troop.subject()), troop.body, formations)]
}

/// Adds what must be declared before the dice are rolled: a formation, or whether a gun means to fire.
fn asking_pace(choice: Choice, unit: &Body, formations: &[Formation]) -> Choice {
    if unit.arm != Arm::Gun {
        return asking_formation(choice, unit, formations);
    }
    let options = [Haul::MoveAndFire, Haul::MoveOnly].map(|haul| (haul.key(), String::new())).into();
    choice.asking("pace", FieldKind::Option { options, usual: Haul::MoveAndFire.key() })
}

pub fn measure(
    table: &Table,
    charts: &Charts,
    troop: Troop,
    rolled: Option<&Rolled>,
    is_pinned: bool,
    order: &Order,
) -> Result<March, Objection> {
    let chart = &charts.movement;
    let (waypoints, facing) = order.path()?;
    let formation = rolled.map_or(formation_in(order, troop.body), |rolled| rolled.formation);
    let start = starting_point(table, troop.body, waypoints[0]);
    let dice = MoveDice::for_move(table, chart, troop, formation, order, start);
    let allowance = rolled.map(|rolled| rolled.allowance);
    let likely = allowance.unwrap_or_else(|| dice.average());

    let journey = plan(table, troop.body, waypoints, facing, formation, |route| likely.turns(chart, route))?;
    let journey = Journey { frontage: order.frontage(), ..journey };
    // A pinned unit may retire or turn, and never come nearer to the nearest enemy.
    if is_pinned && advances(table, troop.side, &journey.route.path) {
        return Err(PinnedCannotAdvance.into());
    }
    let furthest = allowance.map_or(f64::INFINITY, |allowance| allowance.reach(chart, &journey.route));
    let stop = journey.stop_within(table, furthest)?;
    Ok(March { journey, stop, dice, allowance })
}

pub fn check_roll_first(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
) -> Result<RollFirst, Objection> {
    let troop = profiles.of(table.actor_of(order)?);
    let formation = formation_in(order, troop.body);
    let start = starting_point(&table, troop.body, troop.centre());
    let dice = MoveDice::for_move(&table, &charts.movement, troop, formation, order, start);
    Ok(RollFirst { unit: troop.id, dice, formation })
}

/// There is no roll if the unit will not move.
fn roll(table: &Table, commands: &mut RuleCommands, troop: Troop, dice: MoveDice) -> Option<MoveRoll> {
    if !obeys(commands, troop) {
        return None;
    }
    if dice.costs_fire {
        commands.entity(troop.entity).insert(Hauled(table.turn()));
    }
    Some(dice.roll(troop.id, commands))
}

fn roll_first(order: On<RollFirst>, table: Table, profiles: Profiles, mut commands: RuleCommands) {
    let troop = profiles.of(table.unit(order.unit));
    let Some(roll) = roll(&table, &mut commands, troop, order.dice) else {
        return commands.trigger(GoUsed::by(troop.body));
    };
    commands.entity(troop.entity).insert(Rolled { allowance: roll.allowance, formation: order.formation });
    commands.log(&RolledFirst { unit: troop.id, roll });
}

fn march(order: On<Move>, table: Table, charts: Res<Charts>, profiles: Profiles, mut commands: RuleCommands) {
    let Move::March(march) = &*order else { return };
    let journey = &march.journey;
    let troop = profiles.of(table.unit(journey.unit));
    commands.trigger(GoUsed::by(troop.body));
    let roll = if march.allowance.is_none() { roll(&table, &mut commands, troop, march.dice) } else { None };
    let Some(allowance) = march.allowance.or(roll.as_ref().map(|roll| roll.allowance)) else { return };

    let reach = allowance.reach(&charts.movement, &journey.route);
    // Fitting a unit to the ground is slow, and the check has done it already unless the roll has fallen short.
    let is_as_checked = roll.is_none() || within(journey.route.path.length(), reach);
    let intended = if is_as_checked { Ok(march.stop.clone()) } else { journey.stop_within(&table, reach) };
    let trip = Trip::roll(&table, &charts, troop, journey, Gear::Forward, intended, &mut commands);
    commands.log(&Marched { unit: troop.body, trip: &trip, roll, slowed_by: journey.route.slowed_by(reach) });
    trip.make(&table, &mut commands);
    commands.trigger(MoveEnded(troop.id));
}
