//! Towns, each of which holds one regiment and one battery.

use adelante_engine::Ground;
use adelante_geometry::centroid;
use adelante_tabletop::movement::journey::{Journey, Stop};
use adelante_tabletop::placing::{Obstacle, Placing, Stance, stand};
use adelante_tabletop::terrain::movement_class::is_barred;

use super::prelude::*;

/// How far apart the points are at which a town's edge is shot from, shot at and charged.
const EDGE_STEP: Inches = 1.0;
/// How finely a unit looks back along its route for a place outside a full town.
const BACK_OFF_STEP: Inches = 0.25;
/// How far towards the middle of a town a regiment looks for room, as shares of the way from its edge.
const DEPTHS_TRIED: [f64; 3] = [0.3, 0.6, 0.9];

/// Why a unit cannot stand where it would.
pub enum NoRoom {
    InAHouse,
    HeldByEnemy { town: FeatureId, enemy: UnitId },
    TownIsFull { town: FeatureId, holder: UnitId },
    NowhereToStop,
}

/// Those in a town, the regiment first.
pub fn garrison<'a>(table: &'a Table, town: FeatureId) -> Vec<&'a Body> {
    let nearby = table.near(table.ground.feature(town).outline.bounds());
    let mut garrison: Vec<&Body> = nearby.filter(|unit| unit.town == Some(town)).collect();
    garrison.sort_by_key(|unit| is_battery(unit));
    garrison
}

pub fn is_battery(unit: &Body) -> bool {
    unit.arm == Arm::Gun
}

/// Points all round a town's edge.
pub fn edge(ground: &Ground, town: FeatureId) -> Vec<Point> {
    let along = |side: Segment| {
        let steps = (side.length() / EDGE_STEP).ceil().max(1.0);
        (0..steps as u32).map(move |step| side.at(f64::from(step) / steps))
    };
    ground.feature(town).outline.edges().flat_map(along).collect()
}

/// The town that a unit would be in if its bases stood here.
pub fn town_under(ground: &Ground, bases: &[Base]) -> Option<FeatureId> {
    let middle = centroid(bases.iter().map(Base::at))?;
    Some(ground.find(TerrainKind::Village, middle)?.id)
}

/// Whether the stacking limit lets a unit's bases stand here.
pub fn check_room(table: &Table, unit: &Body, bases: &[Base]) -> Result<(), NoRoom> {
    if bases.iter().any(|base| table.ground.find(TerrainKind::House, base.at()).is_some()) {
        return Err(NoRoom::InAHouse);
    }
    let Some(town) = town_under(&table.ground, bases) else { return Ok(()) };
    for other in garrison(table, town).into_iter().filter(|other| other.id != unit.id) {
        if other.side != unit.side {
            return Err(NoRoom::HeldByEnemy { town, enemy: other.id });
        }
        if is_battery(other) == is_battery(unit) {
            return Err(NoRoom::TownIsFull { town, holder: other.id });
        }
    }
    Ok(())
}

/// Where a journey stops within `reach`, and the places that the unit takes there. It stops short of a full town.
pub fn halt(table: &Table, journey: &Journey, mut reach: Inches) -> Result<(Stop, Placing), Objection> {
    let mut full_town = None;
    loop {
        let stop = journey.stop_within(table, reach)?;
        let placing = stop.placing.clone().ok_or(NoRoom::NowhereToStop)?;
        match check_room(table, table.unit(journey.unit), &placing.bases()) {
            Ok(()) => return Ok((Stop { stopped_by: full_town.or(stop.stopped_by), ..stop }, placing)),
            Err(refusal) if stop.distance <= BACK_OFF_STEP => return Err(refusal.into()),
            Err(_) => reach = stop.distance - BACK_OFF_STEP,
        }
        let holder =
            town_under(&table.ground, &placing.bases()).and_then(|town| garrison(table, town).first().copied());
        full_town = full_town.or(holder.map(|holder| Obstacle::Garrison(holder.id)));
    }
}

/// Where a regiment that has carried a town stands: at the first room for it on the way in from some part of the edge.
pub fn way_in(table: &Table, unit: &Body, town: FeatureId) -> Option<Placing> {
    let pose = unit.pose?;
    let middle = table.ground.feature(town).outline.centre();
    let mut spots: Vec<Point> = (edge(&table.ground, town).into_iter())
        .flat_map(|gate| DEPTHS_TRIED.map(|part| gate.lerp(middle, part)))
        .collect();
    spots.retain(|at| !is_barred(&table.ground, Segment::new(pose.at, *at)));
    spots.sort_by(|a, b| a.distance(pose.at).total_cmp(&b.distance(pose.at)));
    let is_in = |placing: &Placing| {
        let bases = placing.bases();
        town_under(&table.ground, &bases) == Some(town) && check_room(table, unit, &bases).is_ok()
    };
    spots.into_iter().find_map(|at| {
        let stance = Stance::desperate(Pose::new(at, pose.facing), unit.formation);
        stand(table, unit, &stance).ok().filter(is_in)
    })
}
