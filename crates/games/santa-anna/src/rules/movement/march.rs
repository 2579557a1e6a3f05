//! Moves, a point each.

use adelante_engine::Reach;
use adelante_tabletop::deploy::{asking_formation, formation_in};
use adelante_tabletop::movement::journey::{Journey, Stop, advances, plan};
use adelante_tabletop::movement::reach::MoveAllowance;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::movement::{ON_THE_SPOT, UnitMoved};
use adelante_tabletop::ranks::frontage::asking_frontage;

use super::massing::formations_open_to;
use super::rate::{Pace, Paces};
use crate::rules::prelude::*;

/// How many of a move's first points have a reach of their own, besides its last.
const POINTS_SHOWN: usize = 2;

#[derive(Event)]
pub struct Move {
    pub moved: UnitMoved,
    /// The way that was asked for, which may be longer than its points allow.
    pub whole_path: Path,
    pub stop: Stop,
    pub pace: Pace,
    pub cost: usize,
    pub new_formation: Option<Formation>,
    pub is_on_the_spot: bool,
}

pub enum CannotMove {
    LastPointToForm,
    AtCap,
    NowhereToStop,
    TowardsTheEnemy,
}

/// What bounds one of the areas that a move can reach.
pub enum ReachLimit {
    Points(usize),
    Cap,
}

pub fn plugin(world: &mut World) {
    world.add_observer(make_move);
    world.add_observer(after_any_move);
}

pub fn offer(table: &Table, leaders: &Leaders, unit: &Body, nerve: Nerve) -> Choice {
    let choice = Action::Move.choice(unit.subject(), Gesture::Drag).asking("to", FieldKind::Path);
    if nerve >= Nerve::Broken || is_only_leaders(unit) {
        return choice;
    }
    let mut formations = formations_open_to(leaders, unit);
    if unit.formation == Formation::Mob {
        formations.push(Formation::Mob);
    }
    asking_frontage(asking_formation(choice, unit, &formations), table, unit, &formations)
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    paces: Paces,
    nerves: Nerves,
    points: PerUnit<Points>,
) -> Result<Move, Objection> {
    let unit = table.actor_of(order)?;
    let mover = Mover { unit, pace: paces.of(unit), in_hand: points.of(unit).count, nerve: nerves.of(unit) };
    let planned = measure(&table, &mover, order, formation_in(order, unit), order.frontage())?;
    // A mountain pass keeps a unit in column, and it does not pay for a change that it cannot make.
    if planned.new_formation.is_some_and(|asked| asked != planned.moved.placing.formation) {
        return measure(&table, &mover, order, unit.formation, None);
    }
    Ok(planned)
}

struct Mover<'a> {
    unit: &'a Body,
    pace: Pace,
    /// Its points.
    in_hand: usize,
    nerve: Nerve,
}

fn measure(
    table: &Table,
    mover: &Mover,
    order: &Order,
    formation: Formation,
    frontage: Option<u32>,
) -> Result<Move, Objection> {
    let Mover { unit, pace, in_hand, nerve } = *mover;
    let (waypoints, facing) = order.path()?;
    let journey = plan(table, unit, waypoints, facing, formation, |route| pace.moves(route))?;
    let journey = Journey { frontage, ..journey };

    let to_form = usize::from(formation != unit.formation);
    let to_move = in_hand - to_form;
    let reach = if to_move == 0 { 0.0 } else { pace.reach(&journey.route, to_move) };
    if reach < ON_THE_SPOT && journey.route.path.length() >= ON_THE_SPOT {
        return Err(if to_move == 0 { CannotMove::LastPointToForm } else { CannotMove::AtCap }.into());
    }
    let stop = journey.stop_within(table, reach)?;
    let placing = stop.placing.clone().ok_or(CannotMove::NowhereToStop)?;
    let gone = Route::new(table, journey.route.path.truncated(stop.distance));
    if nerve >= Nerve::Wavering && advances(table, unit.side, &gone.path) {
        return Err(CannotMove::TowardsTheEnemy.into());
    }

    let is_on_the_spot = stop.distance < ON_THE_SPOT && placing.house == unit.house;
    Ok(Move {
        cost: if is_on_the_spot { 1 } else { (pace.cost(&gone) + to_form).min(in_hand) },
        moved: UnitMoved { unit: unit.id, path: gone.path, placing },
        whole_path: journey.route.path,
        new_formation: (formation != unit.formation).then_some(formation),
        stop,
        pace,
        is_on_the_spot,
    })
}

fn make_move(order: On<Move>, table: Table, mut commands: RuleCommands) {
    commands.log(&*order);
    march(&table, &order.moved, order.cost, &mut commands);
}

/// A move that a unit chooses costs it points, and counts against its cap. A forced one does neither.
pub fn march(table: &Table, moved: &UnitMoved, points: usize, commands: &mut RuleCommands) {
    let distance = moved.path.length();
    commands.trigger(Spent { unit: moved.unit, points });
    commands.change(table.unit(moved.unit).entity, move |turn: &mut ThisTurn| turn.marched += distance);
    commands.trigger(moved.clone());
}

/// Any move spoils an aim, and gets men to their feet.
fn after_any_move(moved: On<UnitMoved>, table: Table, mut commands: RuleCommands) {
    let unit = table.unit(moved.unit).entity;
    let distance = moved.path.length();
    commands.entity(unit).remove::<(Aimed, Prone)>();
    commands.change(unit, move |turn: &mut ThisTurn| turn.travelled += distance);
}

/// Where its first few points take it, and where all that it can use do.
pub fn reach(
    InRef(order): InRef<Order>,
    table: Table,
    paces: Paces,
    nerves: Nerves,
    points: PerUnit<Points>,
) -> Vec<Reach> {
    let Ok(unit) = table.actor_of(order) else { return Vec::new() };
    let pace = paces.of(unit);
    let to_form = usize::from(formation_in(order, unit) != unit.formation);
    let to_move = points.of(unit).count.saturating_sub(to_form);
    let longest = pace.furthest(to_move);
    if longest < ON_THE_SPOT {
        return Vec::new();
    }

    let uncapped = |points: usize| pace.each * points as f64;
    let is_shown = |points: &usize| *points == to_move || *points <= POINTS_SHOWN && uncapped(*points) < pace.cap_left;
    let shown: Vec<usize> = (1..=to_move).filter(is_shown).collect();
    let limit =
        |points| if uncapped(points) > pace.cap_left { ReachLimit::Cap } else { ReachLimit::Points(points + to_form) };
    let allowance = MoveAllowance {
        terms: shown.iter().map(|points| (limit(*points).to_string(), 1.0)).collect(),
        longest,
        enters_houses: true,
        turns: &|route: &Route| pace.moves(route),
        goes: &|route: &Route, terms| pace.reach(route, shown[terms]),
        may_only_retire: nerves.of(unit) >= Nerve::Wavering,
    };
    allowance.chart(&table, unit)
}
