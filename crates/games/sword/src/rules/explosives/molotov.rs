//! Molotovs: thrown at a vehicle, which burns, or at a road, which is closed.

use adelante_engine::{Audience, Mark, Sightlines, Tone};
use adelante_tabletop::components::Blaze;
use adelante_tabletop::sight::line_of_sight::sees;
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::terrain::going::surface_at;

use super::spawn_token;
use crate::rules::casualties::{Destroyed, Harm};
use crate::rules::prelude::*;
use crate::rules::troop::{reveal, units_round, units_round_point};

/// How far a thrower may be from the middle of his unit, or from the loophole that he looks through.
const THROWER_LEEWAY: Inches = 2.0;

#[derive(Event)]
pub struct MolotovThrow {
    pub unit: UnitId,
    man: Entity,
    pub line: Segment,
    pub range: Inches,
    /// Without one, it is thrown on a road.
    pub vehicle: Option<UnitId>,
}

pub struct MolotovThrown<'a> {
    pub throw: &'a MolotovThrow,
    pub roll: Roll,
    /// The last turn of the fire. There is none if a vehicle goes up at once.
    pub burns_until: Option<u32>,
}

pub struct BlazeBurntOut;

pub enum CannotThrow {
    NoMolotov,
    TooFar { range: Inches, reach: Inches },
    Unseen,
    NotAnEnemyVehicle,
    NotARoad,
    RoadOccupied(UnitId),
}

pub fn plugin(world: &mut World) {
    world.add_observer(throw);
}

/// The throw of a carrier who is in range of a target and can see it. From a house, he throws through its walls.
fn measure(
    table: &Table,
    charts: &Charts,
    carriers: &Carriers,
    unit: &Body,
    target: Base,
) -> Result<MolotovThrow, CannotThrow> {
    let house = unit.house.map(|house| &table.ground.feature(house).outline);
    let range_from = |base: &Base| house.map_or(base.gap_to(&target), |house| house.gap_to(&target));
    let throwers = unit.men.iter().filter(|man| carriers.includes(man)).filter_map(|man| Some((man, man.base?)));
    let (man, base) = min_by_score(throwers, |(_, base)| range_from(base)).ok_or(CannotThrow::NoMolotov)?;

    let range = range_from(&base);
    let reach = charts.explosives.molotov_range;
    if !within(range, reach) {
        return Err(CannotThrow::TooFar { range, reach });
    }
    let line = Segment::new(base.at(), target.at());
    let is_seen = if house.is_some() {
        sees(table, unit, &Target::spots(target.at(), [target.at()]), reach + target.size.reach() + THROWER_LEEWAY)
    } else {
        Sightlines::new(&table.ground, Bounds::around(line)).blocker(line.from, line.to).is_none()
    };
    if !is_seen {
        return Err(CannotThrow::Unseen);
    }
    Ok(MolotovThrow { unit: unit.id, man: man.entity, line, range, vehicle: None })
}

/// The base of a manned vehicle that is a side's enemy.
fn enemy_hull(side: SideId, unit: &Body) -> Option<Base> {
    if unit.side != side && unit.arm == Arm::Vehicle && unit.is_present() { unit.piece?.base } else { None }
}

pub fn offer(table: &Table, charts: &Charts, carriers: &Carriers, unit: &Body) -> Vec<Choice> {
    let mut choices = Vec::new();
    if !carriers.are_among(unit) {
        return choices;
    }
    let reach = charts.explosives.molotov_range;

    let can_hit = |hull| measure(table, charts, carriers, unit, hull).is_ok();
    let vehicles = units_round(table, unit, reach).filter(|other| enemy_hull(unit.side, other).is_some_and(can_hit));
    let vehicles: Vec<UnitId> = vehicles.map(|vehicle| vehicle.id).collect();
    if !vehicles.is_empty() {
        choices.push(Action::ThrowAtVehicle.button(unit.subject()).asking("vehicle", FieldKind::Unit(vehicles)));
    }

    let mut roads = table.ground.all(TerrainKind::Road);
    if roads.any(|road| within(road.outline.distance_to_point(unit.centre()), reach + THROWER_LEEWAY)) {
        let mut choice = Action::ThrowAtRoad.button(unit.subject()).asking("spot", FieldKind::Point);
        for base in unit.men.iter().filter(|man| carriers.includes(man)).filter_map(|man| man.base) {
            let radius = reach + base.size.radius();
            choice.marks.push(Mark::Circle { centre: base.at(), radius, tone: Tone::Guide });
        }
        choices.push(choice);
    }
    choices
}

pub fn check_throw_at_vehicle(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    carriers: Carriers,
) -> Result<MolotovThrow, Objection> {
    let unit = table.actor_of(order)?;
    let target = table.target_of(order)?;
    let hull = enemy_hull(unit.side, target).ok_or(CannotThrow::NotAnEnemyVehicle)?;
    Ok(MolotovThrow { vehicle: Some(target.id), ..measure(&table, &charts, &carriers, unit, hull)? })
}

pub fn check_throw_at_road(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
    carriers: Carriers,
) -> Result<MolotovThrow, Objection> {
    let at = order.point()?;
    if !surface_at(&table.ground, at).is_road() || !table.ground.bounds().contains(at) {
        return Err(CannotThrow::NotARoad.into());
    }
    let throw = measure(&table, &charts, &carriers, table.actor_of(order)?, Base::spot(at))?;
    let radius = charts.explosives.fire_radius;
    if let Some(other) = units_round_point(&table, at, radius).find(|other| other.gap_to_point(at) < radius) {
        return Err(CannotThrow::RoadOccupied(other.id).into());
    }
    Ok(throw)
}

/// It does not use the unit's go, so the rest may still fire.
fn throw(
    throw: On<MolotovThrow>,
    table: Table,
    charts: Res<Charts>,
    burning: Query<&Burning>,
    mut commands: RuleCommands,
) {
    let chart = &charts.explosives;
    let roll = commands.roll(throw.unit, Throw::new("Molotov", 1, D6));
    commands.entity(throw.man).remove::<Molotov>();
    reveal(&table, &mut commands, table.unit(throw.unit));

    let delay = chart.molotov_delay[usize::from(roll.face()) - 1];
    let burns_until = match throw.vehicle.map(|vehicle| table.unit(vehicle)) {
        None => {
            let blaze = Blaze { radius: chart.fire_radius, last_turn: table.turn() + roll.total() };
            spawn_token(&mut commands, Audience::Everyone, throw.line.to, blaze);
            Some(blaze.last_turn)
        }
        Some(vehicle) if delay == 0 => {
            commands.trigger(Destroyed { unit: vehicle.id, harm: Harm::MOLOTOV });
            None
        }
        Some(vehicle) => {
            let due = table.turn() + u32::from(delay);
            let due = burning.get(vehicle.entity).map_or(due, |earlier| earlier.0.min(due));
            commands.entity(vehicle.entity).insert(Burning(due));
            Some(due)
        }
    };
    commands.log(&MolotovThrown { throw: &throw, roll, burns_until });
}

pub fn burn_out(table: Table, blazes: Query<(Entity, &Blaze)>, burning: Query<&Burning>, mut commands: RuleCommands) {
    for (entity, blaze) in &blazes {
        if blaze.last_turn <= table.turn() {
            commands.entity(entity).despawn();
            commands.log(&BlazeBurntOut);
        }
    }
    for vehicle in table.units() {
        if burning.get(vehicle.entity).is_ok_and(|due| due.0 <= table.turn()) {
            commands.trigger(Destroyed { unit: vehicle.id, harm: Harm::MOLOTOV });
        }
    }
}
