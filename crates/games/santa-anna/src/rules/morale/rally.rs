//! Buying markers off with points, and the rally order, which doubles them and brings back stragglers.

use adelante_engine::Model;
use adelante_engine::components::{Figure, MemberOf};
use adelante_geometry::BaseSize;
use adelante_tabletop::components::Origin;

use crate::rules::movement::drill::Reformed;
use crate::rules::muster::man;
use crate::rules::prelude::*;

/// A rally order is given or cancelled.
#[derive(Event)]
pub struct OrderRally {
    pub unit: UnitId,
    pub is_cancelled: bool,
}

/// A marker that can be bought off.
#[derive(Clone, Copy)]
pub struct Removable {
    pub marker: Nerve,
    pub price: usize,
}

/// A unit pays for its worst marker.
#[derive(Event)]
pub struct Steady {
    pub unit: UnitId,
    pub worst: Removable,
}

pub struct NoMarker;

#[derive(Event)]
struct ShedMarker {
    unit: UnitId,
    marker: Nerve,
}

pub struct MarkerShed {
    pub unit: UnitId,
    pub marker: Nerve,
    pub is_disordered_for_good: bool,
}

/// A unit under a rally order has rolled its points.
#[derive(Event)]
pub struct Rallied(pub UnitId);

pub struct StragglersRecalled {
    pub unit: UnitId,
    pub roll: Roll,
    /// For each who came back and began the battle in another unit, that unit.
    pub origins: Vec<UnitId>,
}

/// Answers which markers can be bought off.
#[derive(SystemParam)]
pub struct Rallying<'w, 's> {
    charts: Res<'w, Charts>,
    nerves: Nerves<'w, 's>,
    disordered_for_good: Marked<'w, 's, DisorderedForGood>,
}

impl Rallying<'_, '_> {
    /// Worst first.
    pub fn markers(&self, unit: &Body) -> Vec<Removable> {
        let nerve = self.nerves.of(unit);
        let red = |marker| Removable { marker, price: self.charts.command.red_marker_costs.into() };
        let yellow = |marker| Removable { marker, price: self.charts.command.yellow_marker_costs.into() };
        those_that_hold([
            (nerve == Nerve::Routed, red(Nerve::Routed)),
            (nerve >= Nerve::Broken, red(Nerve::Broken)),
            (nerve == Nerve::Wavering, yellow(Nerve::Wavering)),
            (nerve >= Nerve::Disordered && !self.disordered_for_good.includes(unit), yellow(Nerve::Disordered)),
        ])
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(order_rally);
    world.add_observer(steady);
    world.add_observer(shed_marker);
    world.add_observer(rally);
}

pub fn offer_order(rallying: &Rallying, unit: &Body, tally: &Tally) -> Option<Choice> {
    if rallying.markers(unit).is_empty() && tally.missing.is_empty() {
        return None;
    }
    Some(Action::RallyOrder.button(unit.subject()))
}

pub fn check_order(
    InRef(order): InRef<Order>,
    table: Table,
    under_rally_order: Marked<RallyOrder>,
) -> Result<OrderRally, Objection> {
    let unit = table.actor_of(order)?;
    Ok(OrderRally { unit: unit.id, is_cancelled: under_rally_order.includes(unit) })
}

fn order_rally(order: On<OrderRally>, table: Table, mut commands: RuleCommands) {
    commands.log(&*order);
    let mut unit = commands.entity(table.unit(order.unit).entity);
    if order.is_cancelled {
        unit.remove::<RallyOrder>();
    } else {
        unit.insert(RallyOrder);
    }
}

/// Markers go one at a time, and points cannot be saved up towards one.
pub fn offer_steady(rallying: &Rallying, unit: &Body, points: &Points) -> Option<Choice> {
    let price = rallying.markers(unit).first()?.price;
    (price <= points.count).then(|| Action::Steady.button(unit.subject()))
}

pub fn check_steady(InRef(order): InRef<Order>, table: Table, rallying: Rallying) -> Result<Steady, Objection> {
    let unit = table.actor_of(order)?;
    let worst = *rallying.markers(unit).first().ok_or(NoMarker)?;
    Ok(Steady { unit: unit.id, worst })
}

fn steady(order: On<Steady>, mut commands: Commands) {
    commands.trigger(Spent { unit: order.unit, points: order.worst.price });
    commands.trigger(ShedMarker { unit: order.unit, marker: order.worst.marker });
}

fn shed_marker(
    shed: On<ShedMarker>,
    table: Table,
    disordered_for_good: Marked<DisorderedForGood>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(shed.unit);
    let marker = shed.marker;
    commands.log(&MarkerShed { unit: unit.id, marker, is_disordered_for_good: disordered_for_good.includes(unit) });
    let mut markers = commands.entity(unit.entity);
    match marker {
        Nerve::Routed => markers.remove::<Routed>(),
        Nerve::Broken => markers.remove::<Broken>(),
        Nerve::Wavering => markers.remove::<Wavering>(),
        Nerve::Disordered | Nerve::Steady => markers.remove::<Disordered>(),
    };
    // A state that has been bought off causes a new run if it comes back.
    let remaining = if marker == Nerve::Routed { Nerve::Broken } else { Nerve::Disordered };
    commands.change(unit.entity, move |turn: &mut ThisTurn| turn.withdrew_for = turn.withdrew_for.min(remaining));
    if unit.formation == Formation::Mob && marker != Nerve::Routed {
        commands.trigger(Reformed { unit: unit.id, formation: Some(Formation::Line) });
    }
}

fn rally(
    rallied: On<Rallied>,
    table: Table,
    rallying: Rallying,
    points: PerUnit<Points>,
    tallies: PerUnit<Tally>,
    profiles: Profiles,
    mut commands: RuleCommands,
) {
    let unit = table.unit(rallied.0);
    let mut doubled = points.of(unit).count * 2;
    for Removable { marker, price } in rallying.markers(unit) {
        if price > doubled {
            break;
        }
        doubled -= price;
        commands.trigger(ShedMarker { unit: unit.id, marker });
    }
    commands.change(unit.entity, move |points: &mut Points| points.count = doubled / 2);
    let tally = tallies.of(unit);
    if !tally.missing.is_empty() {
        let miniature = man(&rallying.charts, unit.arm, profiles.of(unit));
        recall_stragglers(unit, miniature, tally, &mut commands);
    }
}

/// Each missing man has one roll.
fn recall_stragglers(unit: &Body, (model, size): (Model, BaseSize), tally: &Tally, commands: &mut RuleCommands) {
    let roll = commands.roll(
        unit.id,
        Throw::new("Missing men", tally.missing.len(), D6).at_least(D6, "returns").hoped_for(Purpose::Morale),
    );
    let returning = roll.faces.iter().enumerate().filter(|(_, (_, returns))| *returns);
    let mut origins = Vec::new();
    for (number, (place, _)) in unit.fresh_numbers().zip(returning) {
        let mut straggler = commands.spawn((Figure { number, model, size }, MemberOf(unit.entity)));
        if let Some(company) = tally.missing[place] {
            straggler.insert(company);
        }
        if let Some(&origin) = tally.missing_origins.get(place)
            && origin != unit.id
        {
            straggler.insert(Origin(origin));
            origins.push(origin);
        }
    }
    let returned = roll.successes();
    commands.change(unit.entity, move |tally: &mut Tally| {
        tally.given_up += tally.missing.len() - returned;
        tally.missing.clear();
        tally.missing_origins.clear();
    });
    commands.log(&StragglersRecalled { unit: unit.id, roll, origins });
    if returned > 0 {
        commands.trigger(Reformed { unit: unit.id, formation: None });
    }
}
