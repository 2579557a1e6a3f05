//! Setting out the units that no game's own rules place: arrivals, hidden troops and baggage.

use std::collections::BTreeMap;

use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Audience, Problem, Roll, SideId, Stream, Throw, UnitId, words};
use adelante_geometry::{Path, Point, Pose, min_by_score};
use bevy_ecs::prelude::*;

use super::coming_on::{is_allowed, stand_about};
use super::muster::starting_place_where;
use crate::commands::RuleCommands;
use crate::components::{Concealed, Due, Hiding, MovementClass};
use crate::placing::{Obstacle, Placing, Relocated, Stance, stand};
use crate::table::{Body, Table, UnitTerms};
use crate::terrain::going::going_at;
use crate::wording::Names;

/// The dice have chosen one of the places where a unit might be.
pub struct PlaceDiced {
    pub unit: UnitId,
    pub at: Point,
    pub roll: Roll,
}

/// Each side's hidden units where they hide, as far as this world knows of them.
#[derive(bevy_ecs::system::SystemParam)]
pub struct HiddenUnits<'w, 's> {
    hiding: Query<'w, 's, (&'static adelante_engine::components::Unit, &'static Hiding)>,
}

impl HiddenUnits<'_, '_> {
    /// In order of id.
    pub fn all(&self, table: &Table) -> Vec<Body> {
        let mut units: Vec<Body> = self.hiding.iter().map(|(unit, it)| table.unit(unit.id).in_hiding(it)).collect();
        units.sort_by_key(|unit| unit.id);
        units
    }

    pub fn of_side(&self, table: &Table, side: SideId) -> Vec<Body> {
        self.all(table).into_iter().filter(|unit| unit.side == side).collect()
    }

    pub fn hiding(&self, unit: &Body) -> Option<&Hiding> {
        self.hiding.get(unit.entity).ok().map(|(_, hiding)| hiding)
    }
}

/// A lot among so many things, rolled in secret. There is no roll among one.
pub fn draw_lot(side: SideId, label: &str, count: usize, commands: &mut RuleCommands) -> (usize, Option<Roll>) {
    if count < 2 {
        return (0, None);
    }
    let throw = Throw::new(label, 1, count as u8).needing(format!("one of {count}")).from(Stream::Secret);
    let roll = commands.roll(side, throw);
    (usize::from(roll.face()) - 1, Some(roll))
}

/// Where the dice have put each command so far.
type CommandSpots = BTreeMap<(SideId, usize), Point>;

pub(super) fn place(
    (In(id), InRef(spec)): (In<UnitId>, InRef<UnitSpec>),
    table: Table,
    names: Names,
    hidden: HiddenUnits,
    mut command_spots: Local<CommandSpots>,
    mut commands: RuleCommands,
) -> Result<(), Problem> {
    let unit = table.unit(id);
    let Some(terms) = table.scenario.terms(id) else { return Ok(()) };
    let at_own_place = |spec: &UnitSpec| {
        let check = |placing: &Placing| match is_allowed(&table, unit, placing) {
            true => Ok(()),
            false => Err(Obstacle::NoRoom.into()),
        };
        starting_place_where(&table, &names, unit, spec, check)
    };
    check_spots(&table, unit, terms)?;
    if terms.is_hidden {
        commands.entity(unit.entity).insert(Concealed);
    }

    if let Some(arrival) = &terms.arrival {
        let placing = spec.at.map(|_| at_own_place(&UnitSpec { fixed: true, ..spec.clone() })).transpose()?;
        let audience = if terms.is_hidden { Audience::Only(unit.side) } else { Audience::Everyone };
        let due = Due { turn: arrival.turn, at: placing.map(|placing| placing.pose), audience, ..Due::default() };
        commands.entity(unit.entity).insert(due);
        return Ok(());
    }

    let placing = table.supposing(hidden.of_side(&table, unit.side), || match terms.spots.is_empty() {
        true if let Some(placing) = along_its_road(&table, unit, spec, terms) => Ok(placing),
        true => at_own_place(spec),
        false => at_a_diced_spot(&table, unit, terms, &mut command_spots, &mut commands),
    })?;
    let (_, has_road) = going_at(&table.ground, placing.pose.at);
    if unit.movement_class == MovementClass::RoadBound && !has_road {
        return Err(
            Problem::new("it is bound to the roads, and does not start on one").suggest("put its `at` on a road")
        );
    }
    if terms.is_hidden {
        commands.entity(unit.entity).insert(placing.hiding(unit.side, 0));
    } else {
        commands.trigger(Relocated(placing));
    }
    Ok(())
}

/// Baggage that starts on a road, and is not told which way to face, lies along it.
fn along_its_road(table: &Table, unit: &Body, spec: &UnitSpec, terms: &UnitTerms) -> Option<Placing> {
    let at = spec.at.filter(|_| unit.is_baggage && spec.facing.is_none())?;
    let road = table.ground.find(adelante_engine::TerrainKind::Road, at)?.line()?;
    let ways = [road.clone(), road.reversed()];
    let way = min_by_score(ways, |way| way.nearest(at).facing.degrees_from(terms.facing).abs())?;
    let trail: Path = way.truncated(way.distance_along(at));
    let stance = Stance { trail: Some(trail), ..Stance::at(way.nearest(at), unit.formation) };
    stand(table, unit, &stance).ok().filter(|placing| placing.house.is_none())
}

fn stance_at(unit: &Body, terms: &UnitTerms, at: Point) -> Stance {
    Stance::at(Pose::new(at, terms.facing), unit.formation)
}

/// Whichever way the dice fall, there must be room.
fn check_spots(table: &Table, unit: &Body, terms: &UnitTerms) -> Result<(), Problem> {
    match terms.spots.iter().position(|at| stand_about(table, unit, &stance_at(unit, terms, *at)).is_none()) {
        Some(item) => {
            let text = format!("it could not stand at or near {}", words::point(terms.spots[item]));
            Err(Problem::with("at_one_of", text).item(item).suggest("move that place onto open ground"))
        }
        None => Ok(()),
    }
}

/// A command's units go to one place. Any other unit goes to one that nobody has taken, while there are any.
fn at_a_diced_spot(
    table: &Table,
    unit: &Body,
    terms: &UnitTerms,
    command_spots: &mut CommandSpots,
    commands: &mut RuleCommands,
) -> Result<Placing, Problem> {
    let command = terms.command.filter(|_| terms.shares_spots).map(|command| (unit.side, command));
    let at = match command.and_then(|command| command_spots.get(&command)) {
        Some(at) => *at,
        None => {
            let mut free = terms.spots.clone();
            free.retain(|at| stand(table, unit, &stance_at(unit, terms, *at)).is_ok());
            let spots = if free.is_empty() { &terms.spots } else { &free };
            let (lot, roll) = draw_lot(unit.side, "Hiding place", spots.len(), commands);
            if let Some(roll) = roll {
                commands.log_secret(unit.side, &PlaceDiced { unit: unit.id, at: spots[lot], roll });
            }
            spots[lot]
        }
    };
    command_spots.extend(command.map(|command| (command, at)));
    // Every seed must give a battle, so a unit that has been crowded out tries the other places.
    let mut placings = [at].into_iter().chain(terms.spots.iter().copied());
    let placing = placings.find_map(|at| stand_about(table, unit, &stance_at(unit, terms, at)));
    placing.ok_or_else(|| Problem::with("at_one_of", "there is no room left for it at any of its places"))
}
