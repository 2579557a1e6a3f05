//! Towns, each of which holds one regiment and one battery.

use adelante_engine::{FeatureId, Ground};
use adelante_geometry::centroid;

use super::prelude::*;
use crate::tabletop::gait::is_barred;
use crate::tabletop::journey::{Journey, Stop};
use crate::tabletop::placing::{Obstacle, Placing, Stance, stand};

/// How far apart the points are at which a town's edge is shot from, shot at and charged.
const EDGE_STEP: Inches = 1.0;
/// How finely a unit looks back along its route for a place outside a full town.
const BACK_OFF_STEP: Inches = 0.25;

pub fn town_at(ground: &Ground, point: Point) -> Option<FeatureId> {
    ground.find(TerrainKind::Village, point).map(|town| town.id)
}

/// Those in a town, the regiment first.
pub fn garrison(table: &Table, town: FeatureId) -> impl Iterator<Item = &Troop> {
    let of_kind =
        move |is_battery| table.troops.iter().filter(move |it| it.town == Some(town) && it.is_battery() == is_battery);
    of_kind(false).chain(of_kind(true))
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
    town_at(ground, centroid(bases.iter().map(Base::at))?)
}

/// Whether the stacking limit lets a unit's bases stand here.
pub fn check_room(table: &Table, troop: &Troop, bases: &[Base]) -> Result<(), Refusal> {
    if bases.iter().any(|base| table.ground.find(TerrainKind::House, base.at()).is_some()) {
        return Err("A regiment holds a whole town, and does not enter single houses.".into());
    }
    let Some(town) = town_under(&table.ground, bases) else { return Ok(()) };
    let name = table.ground.feature(town).title();
    for other in garrison(table, town).filter(|other| other.id != troop.id) {
        if other.side != troop.side {
            return Err(format!("{} holds {name}, which must be charged.", other.name).into());
        }
        if other.is_battery() == troop.is_battery() {
            return Err(format!("A town holds one regiment and one battery, and {} is in {name}.", other.name).into());
        }
    }
    Ok(())
}

/// Where a journey stops within `reach`, and the places that the unit takes there. It stops short of a full town.
pub fn halt(table: &Table, journey: &Journey, mut reach: Inches) -> Result<(Stop, Placing), Refusal> {
    let mut full_town = None;
    loop {
        let stop = journey.stop_within(table, reach)?;
        let placing = stop.placing.clone().ok_or("There is nowhere to stop.")?;
        match check_room(table, table.troop(journey.unit), &placing.bases()) {
            Ok(()) => return Ok((Stop { stopped_by: full_town.or(stop.stopped_by), ..stop }, placing)),
            Err(refusal) if stop.distance <= BACK_OFF_STEP => return Err(refusal),
            Err(_) => reach = stop.distance - BACK_OFF_STEP,
        }
        let holder = town_under(&table.ground, &placing.bases()).and_then(|town| garrison(table, town).next());
        full_town = full_town.or(holder.map(|holder| Obstacle::Garrison(holder.id)));
    }
}

/// Where a regiment that has carried a town stands: at the first room for it on the way in from some part of the edge.
pub fn way_in(table: &Table, troop: &Troop, town: FeatureId) -> Option<Placing> {
    let (pose, middle) = (troop.pose?, table.ground.feature(town).outline.centre());
    let mut spots: Vec<Point> = (edge(&table.ground, town).into_iter())
        .flat_map(|gate| [0.3, 0.6, 0.9].map(|part| gate.lerp(middle, part)))
        .collect();
    spots.retain(|at| !is_barred(&table.ground, Segment::new(pose.at, *at)));
    spots.sort_by(|a, b| a.distance(pose.at).total_cmp(&b.distance(pose.at)));
    let is_in = |placing: &Placing| {
        let bases = placing.bases();
        town_under(&table.ground, &bases) == Some(town) && check_room(table, troop, &bases).is_ok()
    };
    spots.into_iter().find_map(|at| {
        let stance = Stance::desperate(Pose::new(at, pose.facing), troop.formation);
        stand(table, troop, &stance).ok().filter(is_in)
    })
}
