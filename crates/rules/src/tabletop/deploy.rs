//! Standing a scenario's units on the table, and letting a player move them about in his zone.

use adelante_engine::components::Unit;
use adelante_engine::scenario::{Part, Problems, UnitSpec};
use adelante_engine::{Dress, Hat, Key, Problem, Scenario, UnitId, words};
use adelante_geometry::Bounds;

use super::frontage::asking_frontage;
use super::manning::walls_near;
use super::placing::{Obstacle, Placing, Relocated, Stance, obstacle_at, placings_near, stand, stand_conceding};
use super::prelude::*;
use super::referee::Survey;
use super::slots::open_ground_slots;
use super::spreading::spread_in_zone;

/// A unit whose spot is this near to a base is on top of it.
const ON_TOP: Inches = 0.35;
/// How many units may find no room before the umpire gives up: with a place of their own, and without.
const MAX_MISPLACED: usize = 50;
const MAX_LEFT_OVER: usize = 3;

/// A unit with no dress of its own wears its side's colour.
fn new_unit(scenario: &Scenario, (id, side, spec): (UnitId, SideId, &UnitSpec)) -> Unit {
    let plain = Dress { coat: scenario.side(side).colour, hat: Hat::default(), hat_colour: Dress::usual_hat_colour() };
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

/// Spawns each unit of a scenario that its rule set has vetted.
pub fn spawn_all(
    scenario: &Scenario,
    mut spawn: impl FnMut(Unit, &UnitSpec) -> Result<(), Problem>,
) -> Result<(), Vec<Problem>> {
    let mut found = Problems::of(scenario);
    for unit @ (id, side, spec) in scenario.units() {
        found.about(part_of(scenario, id, side)).take(spawn(new_unit(scenario, unit), spec));
    }
    found.verdict()
}

/// Has each unit placed, on a fresh survey of the table, and goes on past those that find no room.
pub fn stand_all<T>(
    scenario: &Scenario,
    mut survey: Survey<T>,
    world: &mut World,
    place: impl Fn(&T, UnitId, &UnitSpec, &mut Commands) -> Result<(), Problem>,
) -> Result<(), Vec<Problem>> {
    // Those given a place take it before the umpire finds room for the rest.
    // A reinforcement's is checked first of all, since whoever starts there may have left by the time it comes.
    let mut units: Vec<_> = scenario.units().collect();
    units.sort_by_key(|(.., spec)| (spec.arrives.is_none(), spec.at.is_none()));
    let (mut found, mut left_over) = (Problems::of(scenario), [0; 2]);
    for (id, side, spec) in units {
        if found.count() < MAX_MISPLACED && left_over[side.index()] < MAX_LEFT_OVER {
            let placed = place(&survey(world), id, spec, &mut world.commands());
            world.flush();
            let placed = found.about(part_of(scenario, id, side)).take(placed.map_err(|it| it.under("at")));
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
pub fn starting_place(table: &Board<impl Mustered>, troop: &Body, spec: &UnitSpec) -> Result<Placing, Problem> {
    starting_place_where(table, troop, spec, |_| Ok(()))
}

/// The same, for a rule set with objections of its own.
pub fn starting_place_where(
    table: &Board<impl Mustered>,
    troop: &Body,
    spec: &UnitSpec,
    check: impl Fn(&Placing) -> Result<(), Refusal>,
) -> Result<Placing, Problem> {
    let camp = table.field.side(troop.side);
    let facing = spec.facing.map_or(camp.home.reversed(), |facing| facing.heading());
    let stand_at = |at: Point| {
        let placing = stand(table, troop, &Stance::at(Pose::new(at, facing), troop.formation))?;
        if camp.zone.is_some() && !spec.fixed {
            check_in_zone(table, troop.side, &placing)?;
        }
        check(&placing).map(|()| placing)
    };
    let Some(at) = spec.at else {
        let no_room = || Problem::new("there is no room left for it in its side's zone");
        let advice = "make the zone larger, or draw the unit up in column";
        return spread_in_zone(table, troop, |at| stand_at(at).ok()).ok_or_else(|| no_room().suggest(advice));
    };
    // A unit whose own spot is free is fitted in round it, though its usual shape has no room there.
    let stance = Stance::at(Pose::new(at, facing), troop.formation);
    let is_in_zone = |base: &Base| spec.fixed || camp.zone.as_ref().is_none_or(|zone| zone.contains(base.at()));
    let fitted_in = |refusal: Refusal| {
        let is_cramped = stand_conceding(table, troop, &stance, 0).is_err();
        if !is_cramped || is_spot_taken(table, troop, &stance) || !is_in_zone(&Base::spot(at)) {
            return Err(refusal);
        }
        placings_near(table, troop, &stance, &is_in_zone).find(|placing| check(placing).is_ok()).ok_or(refusal)
    };
    stand_at(at).or_else(fitted_in).map_err(|refusal| {
        let under = table.troops.iter().find(|other| other.house.is_none() && other.gap_to_point(at) < ON_TOP);
        let why = under.map_or(refusal.0, |other| format!("It would stand on top of \"{}\".", other.name));
        let problem = Problem::new(format!("it cannot start at {}. {why}", words::point(at)));
        let ring =
            |out: i32| (0..8).map(move |turn| Heading::from_degrees(f64::from(turn * 45)).vector() * f64::from(out));
        let mut nearby = [2, 4, 6, 9, 12].into_iter().flat_map(ring).map(|step| (at + step).round() + 0.0);
        let is_free = |placing: Placing| placing.house.is_none() && !covers_a_start(table, troop, &placing);
        match nearby.find(|spot| stand_at(*spot).is_ok_and(is_free)) {
            Some(spot) => problem.suggest(format!("there is room at {}", words::point(spot))),
            None if camp.zone.is_some() && !spec.fixed => {
                problem.suggest("`fixed: true` lets a unit start outside the zone")
            }
            None => problem,
        }
    })
}

/// A unit that is there only because it was itself fitted in does not count: that is no mistake of the scenario's.
fn is_spot_taken(table: &Board<impl Mustered>, troop: &Body, stance: &Stance) -> bool {
    let (other, room) = match obstacle_at(table, troop, stance) {
        None => return false,
        Some(Obstacle::Troops(other)) => (table.troop(other), 0.0),
        Some(Obstacle::Enemy(other)) => (table.troop(other), table.drill.keep_off),
        Some(_) => return true,
    };
    let Some(start) = table.field.starts.get(&other.id).filter(|_| other.house.is_none()) else { return false };
    // Men who line a wall have no fixed places along it.
    if walls_near(table, Bounds::of([stance.front.at, start.at])).next().is_some() {
        return within(start.at.distance(stance.front.at), ON_TOP);
    }
    let is_on_spot = |base: Base| base.gap_to_point(stance.front.at) < room + ON_TOP;
    open_ground_slots(table.drill, other, other.formation, *start).into_iter().any(|slot| is_on_spot(slot.base))
}

/// Whether a placing takes the spot of some other unit, which may have yet to be placed.
fn covers_a_start(table: &Board<impl Mustered>, troop: &Body, placing: &Placing) -> bool {
    const ROOM_TO_START: Inches = 2.0;
    let mut others = table.field.starts.iter().filter(|(unit, _)| **unit != troop.id);
    others.any(|(_, start)| placing.bases().iter().any(|base| base.gap_to_point(start.at) < ROOM_TO_START))
}

fn check_in_zone(table: &Board<impl Mustered>, side: SideId, placing: &Placing) -> Result<(), Refusal> {
    let is_inside = |zone: &adelante_geometry::Outline| placing.bases().iter().all(|base| zone.contains(base.at()));
    match table.field.side(side).zone.as_ref().is_some_and(is_inside) {
        true => Ok(()),
        false => Err("The whole unit must be inside its side's set-up zone.".into()),
    }
}

/// The choice to drag a unit to another place in its zone.
pub fn offer_place(
    table: &Board<impl Mustered>,
    troop: &Body,
    action: Key,
    formations: &[Formation],
) -> Option<Choice> {
    let help =
        "Put it anywhere in your zone. Foot will man a wall that you drop it at, or a house if these rules allow.";
    let choice = Choice::new(action, troop.subject(), Gesture::Drag, "Place", help);
    let choice = asking_formation(choice.asking("Place", FieldKind::Placement(troop.pose?.facing)), troop, formations);
    let choice = asking_frontage(choice, table, troop, formations);
    Some(choice.showing(Mark::Area(table.field.side(troop.side).zone.clone()?, Tone::Guide)))
}

pub fn check_place(table: &Board<impl Mustered>, troop: &Body, order: &Order) -> Ruling {
    let stance = Stance { frontage: order.frontage(), ..Stance::at(order.placement()?, formation_in(order, troop)) };
    let placing = stand(table, troop, &stance)?;
    check_in_zone(table, troop.side, &placing)?;
    let mut preview = Preview::new(match placing.house {
        Some(house) => format!("Place {} in {}", troop.name, table.ground.feature(house).title()),
        None => format!("Place {}", troop.name),
    });
    preview.marks.push(placing.ghost());
    Ok(Checked::new(preview).then(Relocated(placing)))
}

/// The option that an order gives for a formation, or else the one that the unit is in.
pub fn formation_in(order: &Order, troop: &Body) -> Formation {
    order.option().and_then(Formation::from_key).unwrap_or(troop.formation)
}

/// Adds the choice of formation, for troops that have one. It starts from the present one, or else the last listed.
pub fn asking_formation(choice: Choice, troop: &Body, allowed: &[Formation]) -> Choice {
    let usual = allowed.iter().find(|formation| **formation == troop.formation).or(allowed.last());
    let Some(usual) = usual.filter(|_| troop.is_body_of_men()) else { return choice };
    let options = allowed.iter().map(|formation| (formation.key(), words::capitalised(formation.name()))).collect();
    choice.asking("Formation", FieldKind::Option { options, usual: usual.key() })
}
