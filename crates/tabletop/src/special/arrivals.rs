//! Troops who come on after the battle has begun: on a turn or a die, at a place or by a road or an edge.

use adelante_engine::scenario::Gateway;
use adelante_engine::{Audience, Choice, FieldKind, Gesture, Mark, Order, Purpose, Roll, Stream, Throw, Tone, UnitId};
use adelante_geometry::{Inches, Outline, Pose, min_by_score};
use bevy_ecs::prelude::*;

use super::SpecialAction;
use crate::actions::ActionKey;
use crate::commands::RuleCommands;
use crate::components::{Approach, Due, JustArrived};
use crate::deploy::coming_on::{come_on, stand_about};
use crate::deploy::off_table::{HiddenUnits, draw_lot};
use crate::placing::{Placing, Relocated, Stance};
use crate::sequence::Activity;
use crate::table::{Body, Table, UnitTerms};
use crate::wording::Objection;

/// How deep the strip is drawn that a unit may come on by.
const STRIP_DEPTH: Inches = 2.0;

/// A unit's dice have been rolled, and it comes on if there is room.
#[derive(Event)]
struct FellDue {
    unit: UnitId,
    due: Due,
}

/// A unit comes up by its side's road. A game that has a marching column observes this.
#[derive(Event)]
pub struct JoinsColumn(pub UnitId);

/// The dice for a unit, or for a command that arrives together.
pub struct ArrivalDiced<'a> {
    pub units: &'a [&'a Body],
    pub rolls: Vec<Roll>,
    pub is_coming: bool,
}

pub struct Arrived<'a> {
    pub unit: UnitId,
    pub by: Option<&'a Gateway>,
}

pub struct FoundNoRoom(pub UnitId);

/// A player chooses where a unit that has just arrived comes on.
#[derive(Event)]
pub struct ComesOn {
    pub unit: UnitId,
    pub placing: Placing,
    pub by: String,
}

pub struct NoRoomToComeOn;

pub(super) fn plugin(world: &mut World) {
    world.add_observer(arrive);
    world.add_observer(|order: On<ComesOn>, mut commands: Commands| commands.trigger(Relocated(order.placing.clone())));
}

pub(super) fn bring_on(table: Table, waiting: Query<&Due>, mut commands: RuleCommands) {
    let mut parties: Vec<(Due, Vec<&Body>)> = Vec::new();
    for unit in table.units_and_baggage() {
        let Ok(&due) = waiting.get(unit.entity) else { continue };
        // A battle is not at a standstill while troops are known to be on their way.
        if due.audience == Audience::Everyone || due.turn >= table.turn() {
            commands.trigger(Activity);
        }
        if due.turn > table.turn() {
            continue;
        }
        match parties
            .iter_mut()
            .find(|(first, units)| first.approach == due.approach && go_together(&table, units[0], unit))
        {
            Some((_, units)) => units.push(unit),
            None => parties.push((due, vec![unit])),
        }
    }

    for (first, units) in parties {
        let approach = match (first.approach, table.scenario.terms(units[0].id)) {
            (Approach::Expected, Some(terms)) => roll_for(&units, terms, &mut commands),
            (approach, _) => Some(approach),
        };
        let Some(approach) = approach else { continue };
        for (unit, due) in units.iter().filter_map(|unit| Some((unit.id, *waiting.get(unit.entity).ok()?))) {
            commands.trigger(FellDue { unit, due: Due { approach, ..due } });
        }
    }
}

fn go_together(table: &Table, one: &Body, other: &Body) -> bool {
    let Some((one, other)) = table.scenario.terms(one.id).zip(table.scenario.terms(other.id)) else { return false };
    one.serves_with(other) && one.arrival == other.arrival && one.spots == other.spots
}

/// `None` if they do not come this turn.
fn roll_for(units: &[&Body], terms: &UnitTerms, commands: &mut RuleCommands) -> Option<Approach> {
    let Some(arrival) = &terms.arrival else { return Some(Approach::InColumn) };
    let mut rolls = Vec::new();
    if let Some(needed) = arrival.needs {
        rolls.push(commands.roll(
            units[0].id,
            Throw::new("Arrival", 1, 6).at_least(needed, "comes").hoped_for(Purpose::Command).from(Stream::Secret),
        ));
    }
    let is_coming = rolls.iter().all(Roll::succeeded);
    let mut lot = None;
    let among = if arrival.is_by_lot { arrival.gateways.len() } else { terms.spots.len() };
    if is_coming && among > 0 {
        let (drawn, roll) = draw_lot(terms.side, "Where", among, commands);
        lot = Some(drawn as u8);
        rolls.extend(roll);
    }
    if !rolls.is_empty() {
        commands.log_secret(terms.side, &ArrivalDiced { units, rolls, is_coming });
    }
    is_coming.then_some(Approach::AtHand { lot })
}

/// The roads and edges that a unit may use: all of its own, or the one that the dice gave it.
fn gateways_of(terms: &UnitTerms, lot: Option<u8>) -> &[Gateway] {
    let all = terms.arrival.as_ref().map_or(&[][..], |arrival| &arrival.gateways);
    lot.and_then(|lot| all.get(usize::from(lot))).map_or(all, std::slice::from_ref)
}

fn arrive(fell_due: On<FellDue>, table: Table, hidden: HiddenUnits, mut commands: RuleCommands) {
    let FellDue { unit, due } = *fell_due;
    let unit = table.unit(unit);
    let (Approach::AtHand { lot }, Some(terms)) = (due.approach, table.scenario.terms(unit.id)) else {
        return join_column(unit, &mut commands);
    };
    let gateways = gateways_of(terms, lot);
    let diced_spot = lot.and_then(|lot| terms.spots.get(usize::from(lot))).map(|at| Pose::new(*at, terms.facing));
    let spot = due.at.or(diced_spot);
    if spot.is_none() && gateways.is_empty() {
        return join_column(unit, &mut commands);
    }

    let comrades = if unit.is_concealed { hidden.of_side(&table, unit.side) } else { Vec::new() };
    let found = table.supposing(comrades, || match spot {
        Some(front) => stand_about(&table, unit, &Stance::at(front, unit.formation)).map(|placing| (placing, None)),
        None => gateways.iter().find_map(|way| Some((come_on(&table, unit, way, way.line.middle())?, Some(way)))),
    });
    let Some((placing, by)) = found else {
        commands.entity(unit.entity).insert(due);
        return commands.log_for(due.audience, &FoundNoRoom(unit.id));
    };
    commands.entity(unit.entity).remove::<Due>();
    if unit.is_concealed {
        commands.entity(unit.entity).insert(placing.hiding(unit.side, 0));
        return commands.log_secret(unit.side, &Arrived { unit: unit.id, by });
    }
    commands.trigger(Relocated(placing));
    let has_choice = gateways.len() > 1 || gateways.iter().any(|way| way.road.is_none());
    if spot.is_none() && has_choice {
        commands.entity(unit.entity).insert(JustArrived { lot });
    } else {
        commands.log(&Arrived { unit: unit.id, by });
    }
}

fn join_column(unit: &Body, commands: &mut RuleCommands) {
    commands.entity(unit.entity).remove::<Due>();
    commands.trigger(JoinsColumn(unit.id));
}

/// Those whose players had a choice have now made it.
pub(super) fn announce(table: Table, arrived: Query<&JustArrived>, mut commands: RuleCommands) {
    for unit in table.units_and_baggage().filter(|_| !arrived.is_empty()) {
        let Some((arrived, terms)) = arrived.get(unit.entity).ok().zip(table.scenario.terms(unit.id)) else { continue };
        let by = min_by_score(gateways_of(terms, arrived.lot), |way| way.line.distance_to_point(unit.centre()));
        commands.log(&Arrived { unit: unit.id, by });
        commands.entity(unit.entity).remove::<JustArrived>();
    }
}

pub(super) fn offer(table: &Table, unit: &Body, arrived: JustArrived) -> Option<Choice> {
    let place = FieldKind::Placement(unit.pose?.facing);
    let mut choice = SpecialAction::ComeOn.choice(unit.subject(), Gesture::Drag).asking("place", place);
    for way in gateways_of(table.scenario.terms(unit.id)?, arrived.lot) {
        let middle = Pose::new(way.line.middle(), way.inwards).shifted(STRIP_DEPTH / 2.0, 0.0);
        choice.marks.push(Mark::Area(Outline::rectangle(middle, STRIP_DEPTH, way.line.length()), Tone::Guide));
    }
    Some(choice)
}

/// Wherever it is dropped, it comes on at the nearest place that it may.
pub(crate) fn check(
    InRef(order): InRef<Order>,
    table: Table,
    arrived: Query<&JustArrived>,
) -> Result<ComesOn, Objection> {
    let unit = table.actor_of(order)?;
    let wanted = order.placement()?.at;
    let lot = arrived.get(unit.entity).ok().and_then(|arrived| arrived.lot);
    let gateways = table.scenario.terms(unit.id).map_or(&[][..], |terms| gateways_of(terms, lot));
    let way = min_by_score(gateways, |way| way.line.distance_to_point(wanted)).ok_or(NoRoomToComeOn)?;
    let placing = come_on(&table, unit, way, wanted).ok_or(NoRoomToComeOn)?;
    Ok(ComesOn { unit: unit.id, placing, by: way.name.clone() })
}
