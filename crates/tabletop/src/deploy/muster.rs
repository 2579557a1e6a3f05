//! Standing a scenario's units on the table.

use adelante_engine::Keyed;
use adelante_engine::components::Unit;
use adelante_engine::scenario::{Part, Problems, UnitSpec};
use adelante_engine::{Dress, Problem, Scenario, SideId, UnitId, words};
use adelante_geometry::{Base, Bounds, Heading, Inches, Point, Pose, within};
use bevy_ecs::prelude::*;

use super::spreading::spread_in_zone;
use super::{baggage, check_in_zone, off_table};
use crate::components::{Arm, Formation};
use crate::manning::walls_near;
use crate::placing::{Obstacle, Placing, Stance, obstacle_at, placings_near, stand, stand_conceding};
use crate::ranks::slots::open_ground_slots;
use crate::table::{Body, ScenarioFacts, Table};
use crate::wording::{Names, Objection};

/// A unit whose spot is this near to a base is on top of it.
const ON_TOP: Inches = 0.35;
/// How many units may find no room before the umpire gives up: with a place of their own, and without.
const MAX_MISPLACED: usize = 50;
const MAX_LEFT_OVER: usize = 3;

/// A unit with no dress of its own wears its side's colour.
fn new_unit(scenario: &Scenario, (id, side, spec): (UnitId, SideId, &UnitSpec)) -> Unit {
    let plain = Dress::plain(scenario.side(side).colour);
    Unit { id, side, name: spec.name.clone(), dress: spec.dress.unwrap_or(plain) }
}

pub fn starting_formation(spec: &UnitSpec, arm: Arm, allowed: &[Formation]) -> Result<Formation, Problem> {
    match (&spec.formation, arm) {
        (None, Arm::Foot | Arm::Horse) => Ok(Formation::Line),
        (None, _) => Ok(Formation::Crew),
        (Some(name), Arm::Foot | Arm::Horse) => {
            let found = allowed.iter().copied().find(|formation| formation.name().eq_ignore_ascii_case(name));
            let names = allowed.iter().map(|formation| formation.name());
            found.ok_or_else(|| Problem::unknown("formation", name, names).under("formation"))
        }
        (Some(_), _) => Err(Problem::with("formation", "only foot and horse have formations")),
    }
}

/// Spawns each unit of a scenario that its rule set has checked. `spawn` is given all but the baggage.
pub fn spawn_all(
    scenario: &Scenario,
    world: &mut World,
    mut spawn: impl FnMut(&mut World, Unit, &UnitSpec) -> Result<(), Problem>,
) -> Result<(), Vec<Problem>> {
    let mut found = Problems::of(scenario);
    for unit @ (id, side, spec) in scenario.units() {
        if spec.is_baggage() {
            baggage::spawn(world, new_unit(scenario, unit), spec);
        } else {
            found.about(part_of(scenario, id, side)).take(spawn(world, new_unit(scenario, unit), spec));
        }
    }
    found.verdict()
}

/// Sets out every unit, and goes on past those that find no room. `place` stands the troops that start in the open.
pub fn stand_all<M>(
    scenario: &Scenario,
    world: &mut World,
    place: impl IntoSystem<(In<UnitId>, InRef<'static, UnitSpec>), Result<(), Problem>, M>,
) -> Result<(), Vec<Problem>> {
    let mut place = IntoSystem::into_system(place);
    place.initialize(world);
    let mut place_off_table = IntoSystem::into_system(off_table::place);
    place_off_table.initialize(world);
    // Those given a place take it before the umpire finds room for the rest.
    // A reinforcement's is checked first of all, since whoever starts there may have left by the time it comes.
    // Hidden troops come last, so that nobody else's place depends on theirs.
    let facts = world.resource::<ScenarioFacts>();
    let arrives = |id| facts.terms(id).is_some_and(|terms| terms.arrival.is_some());
    let is_hidden = |id| facts.terms(id).is_some_and(|terms| terms.is_hidden);
    let mut units: Vec<_> = scenario.units().collect();
    units.sort_by_key(|&(id, _, spec)| (!arrives(id), is_hidden(id), spec.at.is_none()));
    let are_ordinary: Vec<bool> =
        units.iter().map(|&(id, _, spec)| !arrives(id) && !is_hidden(id) && !spec.is_baggage()).collect();

    let mut found = Problems::of(scenario);
    let mut left_over = [0; 2];
    for ((id, side, spec), is_ordinary) in units.into_iter().zip(are_ordinary) {
        if found.count() < MAX_MISPLACED && left_over[side.index()] < MAX_LEFT_OVER {
            let placed =
                if is_ordinary { place.run((id, spec), world) } else { place_off_table.run((id, spec), world) };
            let placed = placed.expect("the plugins insert all that it reads");
            let placed =
                placed.map_err(|problem| if problem.place.key.is_some() { problem } else { problem.under("at") });
            world.flush();
            let placed = found.about(part_of(scenario, id, side)).take(placed);
            left_over[side.index()] += usize::from(placed.is_none() && spec.at.is_none());
        }
    }
    found.verdict()
}

fn part_of(scenario: &Scenario, id: UnitId, side: SideId) -> Part {
    let earlier = if side == SideId::First { 0 } else { scenario.side(SideId::First).units.len() };
    Part::Unit { side: side.index(), unit: id.0 as usize - earlier }
}

/// Where the scenario puts a unit, or else its share of its side's zone.
pub fn starting_place(table: &Table, names: &Names, unit: &Body, spec: &UnitSpec) -> Result<Placing, Problem> {
    starting_place_where(table, names, unit, spec, |_| Ok(()))
}

/// The same, for a rule set with objections of its own.
pub fn starting_place_where(
    table: &Table,
    names: &Names,
    unit: &Body,
    spec: &UnitSpec,
    check: impl Fn(&Placing) -> Result<(), Objection>,
) -> Result<Placing, Problem> {
    let own_side = table.scenario.side(unit.side);
    let facing = spec.facing.map_or(own_side.home.reversed(), |facing| facing.heading());
    let stand_at = |at: Point| {
        let placing = stand(table, unit, &Stance::at(Pose::new(at, facing), unit.formation))?;
        if own_side.zone.is_some() && !spec.fixed {
            check_in_zone(table, unit.side, &placing)?;
        }
        check(&placing).map(|()| placing)
    };
    let Some(at) = spec.at else {
        let no_room = || Problem::new("there is no room left for it in its side's zone");
        let advice = "make the zone larger, or draw the unit up in column";
        return spread_in_zone(table, unit, |at| stand_at(at).ok()).ok_or_else(|| no_room().suggest(advice));
    };
    // A unit whose own spot is free is fitted in round it, though its usual shape has no room there.
    let stance = Stance::at(Pose::new(at, facing), unit.formation);
    let is_in_zone = |base: &Base| spec.fixed || own_side.zone.as_ref().is_none_or(|zone| zone.contains(base.at()));
    let fitted_in = |refusal: Objection| {
        let is_cramped = stand_conceding(table, unit, &stance, 0).is_err();
        if !is_cramped || is_spot_taken(table, unit, &stance) || !is_in_zone(&Base::spot(at)) {
            return Err(refusal);
        }
        placings_near(table, unit, &stance, &is_in_zone).find(|placing| check(placing).is_ok()).ok_or(refusal)
    };
    stand_at(at).or_else(fitted_in).map_err(|refusal| {
        let under = table.units_and_baggage().find(|other| other.house.is_none() && other.gap_to_point(at) < ON_TOP);
        let why = match under {
            Some(other) => format!("It would stand on top of \"{}\".", names.unit(other.id)),
            None => refusal.words(names),
        };
        let problem = Problem::new(format!("it cannot start at {}. {why}", words::point(at)));
        let ring =
            |out: i32| (0..8).map(move |turn| Heading::from_degrees(f64::from(turn * 45)).vector() * f64::from(out));
        let mut nearby = [2, 4, 6, 9, 12].into_iter().flat_map(ring).map(|step| (at + step).round() + 0.0);
        let is_free = |placing: Placing| placing.house.is_none() && !covers_a_start(table, unit, &placing);
        match nearby.find(|spot| stand_at(*spot).is_ok_and(is_free)) {
            Some(spot) => problem.suggest(format!("there is room at {}", words::point(spot))),
            None if own_side.zone.is_some() && !spec.fixed => {
                problem.suggest("`fixed: true` lets a unit start outside the zone")
            }
            None => problem,
        }
    })
}

/// A unit that is there only because it was itself fitted in does not count: that is no mistake of the scenario's.
fn is_spot_taken(table: &Table, unit: &Body, stance: &Stance) -> bool {
    let (other, room) = match obstacle_at(table, unit, stance) {
        None => return false,
        Some(Obstacle::Troops(other)) => (table.unit(other), 0.0),
        Some(Obstacle::Enemy(other)) => (table.unit(other), table.rules.keep_off),
        Some(_) => return true,
    };
    let Some(start) = table.scenario.starts.get(&other.id).filter(|_| other.house.is_none()) else { return false };
    // Men who line a wall have no fixed places along it.
    if walls_near(table, Bounds::of([stance.front.at, start.at])).next().is_some() {
        return within(start.at.distance(stance.front.at), ON_TOP);
    }
    let is_on_spot = |base: Base| base.gap_to_point(stance.front.at) < room + ON_TOP;
    open_ground_slots(&table.rules, other, other.formation, *start).into_iter().any(|slot| is_on_spot(slot.base))
}

/// Whether a placing takes the spot of some other unit, which may have yet to be placed.
fn covers_a_start(table: &Table, unit: &Body, placing: &Placing) -> bool {
    const ROOM_TO_START: Inches = 2.0;
    let mut others = table.scenario.starts.iter().filter(|(other, _)| **other != unit.id);
    others.any(|(_, start)| placing.bases().iter().any(|base| base.gap_to_point(start.at) < ROOM_TO_START))
}
