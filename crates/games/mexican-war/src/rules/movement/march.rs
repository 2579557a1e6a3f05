//! One unit's move, with any change of formation.

use adelante_engine::Reach;
use adelante_tabletop::deploy::{asking_formation, formation_in};
use adelante_tabletop::movement::journey::{Journey, Stop, plan};
use adelante_tabletop::movement::reach::MoveAllowance;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::movement::{ON_THE_SPOT, UnitMoved};
use adelante_tabletop::ranks::frontage::asking_frontage;

use super::pace::{Pace, Paces};
use super::{CannotMove, MoveSpent, SHARE_SLACK};
use crate::rules::prelude::*;
use crate::rules::villages::check_square;

/// Where a unit is told to go, and how it is to be drawn up.
pub struct Destination<'a> {
    pub waypoints: &'a [Point],
    pub facing: Option<Heading>,
    pub formation: Formation,
    pub frontage: Option<u32>,
}

#[derive(Event, Clone)]
pub struct March {
    pub moved: UnitMoved,
    /// The way that was asked for, which may be longer than a move.
    pub whole_path: Path,
    /// The part of it that is gone over.
    pub route: Route,
    pub stop: Stop,
    pub pace: Pace,
    /// The share of a move that it starts with.
    pub share: f64,
    pub share_left: f64,
    pub new_formation: Option<Formation>,
    pub enters: Option<FeatureId>,
}

pub fn plugin(world: &mut World) {
    world.add_observer(march);
}

pub fn offer(table: &Table, unit: &Body, profile: &Profile) -> Choice {
    let choice = Action::Move.choice(unit.subject(), Gesture::Drag).asking("to", FieldKind::Path);
    let choice = asking_formation(choice, unit, profile.formations());
    asking_frontage(choice, table, unit, profile.formations())
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    paces: Paces,
    orders: Query<&Orders>,
) -> Result<March, Objection> {
    let unit = table.actor_of(order)?;
    let (waypoints, facing) = order.path()?;
    let orders = *orders.get(unit.entity).map_err(|_| CannotMove::NoOrders)?;
    let to = Destination { waypoints, facing, formation: formation_in(order, unit), frontage: order.frontage() };
    measure(&table, &charts, &paces, unit, orders, to)
}

/// A unit changes formation first, and moves at its new rate.
pub fn measure(
    table: &Table,
    charts: &Charts,
    paces: &Paces,
    unit: &Body,
    orders: Orders,
    to: Destination,
) -> Result<March, Objection> {
    let share = share_after_forming(charts, unit, orders, to.formation);
    if share < -SHARE_SLACK {
        return Err(CannotMove::TooLateToForm.into());
    }
    let pace = paces.in_formation(unit, to.formation);
    let journey = plan(table, unit, to.waypoints, to.facing, to.formation, |route| pace.share_for(route))?;
    let journey = Journey { frontage: to.frontage, ..journey };
    let stop = journey.stop_within(table, pace.reach(&journey.route, share))?;
    let placing = stop.placing.clone().ok_or(CannotMove::NowhereToStop)?;
    // A mountain pass keeps a unit in column, and it does not pay for a change that it cannot make.
    if to.formation != unit.formation && placing.formation != to.formation {
        let unchanged = Destination { formation: unit.formation, frontage: None, ..to };
        return measure(table, charts, paces, unit, orders, unchanged);
    }
    check_square(&table.ground, placing.formation, &placing.bases())?;

    let route = Route::new(table, journey.route.path.truncated(stop.distance));
    Ok(March {
        share: orders.left,
        share_left: share - pace.share_for(&route),
        new_formation: (to.formation != unit.formation).then_some(to.formation),
        enters: placing.house.filter(|house| Some(*house) != unit.house),
        moved: UnitMoved { unit: unit.id, path: route.path.clone(), placing },
        whole_path: journey.route.path,
        route,
        stop,
        pace,
    })
}

/// The share of a move that is left to march with.
pub fn share_after_forming(charts: &Charts, unit: &Body, orders: Orders, formation: Formation) -> f64 {
    if formation == unit.formation { orders.left } else { orders.left - charts.movement.formation_change }
}

fn march(march: On<March>, table: Table, mut commands: RuleCommands) {
    commands.log(&*march);
    let orders_left = Some(Orders { left: march.share_left, has_marched: true });
    commands.trigger(MoveSpent { unit: table.unit(march.moved.unit).entity, orders_left });
    commands.trigger(march.moved.clone());
}

/// Where what is left of its move takes a unit, after any change of formation.
pub fn reach(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    paces: Paces,
    orders: Query<&Orders>,
) -> Vec<Reach> {
    let Ok(unit) = table.actor_of(order) else { return Vec::new() };
    let Ok(&orders) = orders.get(unit.entity) else { return Vec::new() };
    let formation = formation_in(order, unit);
    let pace = paces.in_formation(unit, formation);
    let share = share_after_forming(&charts, unit, orders, formation);
    let allowance = MoveAllowance {
        terms: MoveAllowance::one_move(),
        longest: pace.full * share,
        enters_houses: formation != Formation::Square,
        turns: &|route: &Route| pace.share_for(route),
        goes: &|route: &Route, _| pace.reach(route, share),
        may_only_retire: false,
    };
    if allowance.longest < ON_THE_SPOT { Vec::new() } else { allowance.chart(&table, unit) }
}
