//! Who can fire at whom, and who has cover. A garrison fires from its town's edge, and is fired at there.

use adelante_engine::{Threat, Wall};
use adelante_geometry::{Bounds, Outline};

use crate::brigade::charge::opponents;
use crate::brigade::prelude::*;
use crate::brigade::towns::{edge, town_under};
use crate::tabletop::aim::{Aim, Arms, LineOfFire, firing_ranks};
use crate::tabletop::cover::{Cover, covers, majority};
use crate::tabletop::manning::walls_manned_from;
use crate::tabletop::quarry::Quarry;

/// How many points of a town's edge its garrison tries to fire from, nearest the target first.
const LOOPHOLES: usize = 8;
/// Enough to put a point clearly on one side of a wall.
const OFF_WALL: Inches = 0.3;

pub fn range(charts: &Charts, firer: &Troop, phase: Phase) -> Inches {
    let full = if firer.is_battery() { charts.fire.gun_range } else { charts.fire.small_arms_range };
    match charts.fire.exhaustion_range {
        Some(limit) if phase == Phase::Exhaustion => full.min(limit),
        _ => full,
    }
}

fn arms(table: &Table, firer: &Troop, phase: Phase, bases: impl Iterator<Item = Base>) -> Arms<()> {
    let reach = range(&table.charts, firer, phase);
    Arms {
        shooters: bases.map(|base| (Some(base), reach, ())).collect(),
        half_arc: firer.town.is_none().then_some(table.charts.fire.arc),
        to_a_face: 0,
    }
}

/// The gun, or the stands in front.
fn front(firer: &Troop) -> impl Iterator<Item = Base> {
    let stands = firing_ranks(firer).filter(|_| firer.piece.is_none());
    firer.piece.iter().chain(stands).filter_map(|figure| figure.base)
}

/// The ground that a unit covers, to draw.
pub fn field_of_fire(table: &Table, firer: &Troop, phase: Phase) -> Vec<Mark> {
    let reach = range(&table.charts, firer, phase);
    match firer.town.map(|town| table.ground.feature(town).outline.corners()) {
        Some(corners) => vec![Mark::Area(Outline::hull(corners.iter().copied(), reach, 72), Tone::Guide)],
        None => arms(table, firer, phase, front(firer)).field_of_fire(&table.ground, firer, reach),
    }
}

fn extent(table: &Table, troop: &Troop) -> Bounds {
    troop.town.map_or(troop.bounds, |town| table.ground.feature(town).outline.bounds())
}

/// The points of a garrison's town that are nearest to another unit, nearest first.
fn nearest_edge(table: &Table, troop: &Troop, other: &Troop) -> Option<Vec<Base>> {
    let (town, ground) = (troop.town?, &table.ground);
    let gap =
        |at: Point| other.town.map_or(other.gap_to_point(at), |it| ground.feature(it).outline.distance_to_point(at));
    let opposite = other.bases().map(|base| ground.feature(town).outline.nearest_on_edge(base.at()));
    // A point on a wall belongs to the town's side of it.
    let off_wall = |at: Point| {
        let is_on_wall = ground.walls.iter().any(|wall| wall.line.distance_to_point(at) < Wall::THICKNESS / 2.0);
        if is_on_wall { at.move_towards(ground.feature(town).outline.centre(), OFF_WALL) } else { at }
    };
    let mut points: Vec<(Inches, Point)> =
        opposite.chain(edge(ground, town)).map(off_wall).map(|at| (gap(at), at)).collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    Some(points.into_iter().map(|(_, at)| Base::spot(at)).collect())
}

fn why_not(table: &Table, firer: &Troop, target: &Troop, phase: Phase) -> Option<&'static str> {
    let is_engaged = |troop: &Troop| opponents(table, troop).next().is_some();
    match () {
        _ if target.side == firer.side => Some("That is your own side."),
        _ if !target.is_present() || !firer.is_present() => Some("It has left the field."),
        _ if phase == Phase::Defensive && opponents(table, firer).any(|other| other.id == target.id) => None,
        _ if is_engaged(firer) => Some("Units in contact fire only at each other, and only in defensive fire."),
        _ if firer.charging.is_some() => Some("It has charged, and does not fire."),
        _ if is_engaged(target) => Some("Nobody fires into a melee."),
        _ => None,
    }
}

/// Lays one unit on another, and asks something of its aim.
fn aimed<T>(
    table: &Table,
    (firer, target): (&Troop, &Troop),
    phase: Phase,
    ask: impl Fn(Aim<Troop, ()>) -> T,
) -> Result<T, Refusal> {
    if let Some(reason) = why_not(table, firer, target, phase) {
        return Err(reason.into());
    }
    let mut quarry = Quarry::standing(table, target).ok_or("It is not on the table.")?;
    if let Some(points) = nearest_edge(table, target, firer) {
        quarry.manned = walls_manned_from(table, target, &points);
        quarry.marks = points;
    }
    let arms = match nearest_edge(table, firer, target) {
        Some(points) => arms(table, firer, phase, points.into_iter().take(LOOPHOLES)),
        None => arms(table, firer, phase, front(firer)),
    };
    let eyes = Body { bounds: extent(table, firer), ..firer.body.clone() };
    let places: Vec<Base> = arms.shooters.iter().filter_map(|(base, ..)| *base).collect();
    let aim = Aim::new(table, &eyes, &quarry, arms);
    Ok(ask(if firer.town.is_some() { aim.manning(walls_manned_from(table, firer, &places)) } else { aim }))
}

/// Each line of fire from one unit to another, or why there is none.
pub fn lines(table: &Table, firer: &Troop, target: &Troop, phase: Phase) -> Result<Vec<LineOfFire<()>>, Refusal> {
    let mut lines = aimed(table, (firer, target), phase, |aim| aim.lines())??;
    lines.truncate(front(firer).count());
    Ok(lines)
}

/// The enemy units that one could fire at, given a die.
pub fn targets<'a>(table: &'a Table, firer: &'a Troop, phase: Phase) -> impl Iterator<Item = &'a Troop> {
    let reach = extent(table, firer).grown(range(&table.charts, firer, phase) + 0.1);
    table.enemies_of(firer.side).filter(move |target| {
        reach.meets(extent(table, target)) && aimed(table, (firer, target), phase, |aim| aim.is_possible()) == Ok(true)
    })
}

/// Who could fire on a unit in defence, given a die.
pub fn threats(table: &Table, unit: UnitId, bases: &[Base]) -> Option<Vec<Threat>> {
    let target = table.troops.get(unit)?;
    let (body, town) = (target.standing_on(&table.ground, bases)?, town_under(&table.ground, bases));
    let (target, phase) = (Troop { body, town, ..target.clone() }, Phase::Defensive);
    let is_near = |firer: &&Troop| {
        extent(table, firer).grown(range(&table.charts, firer, phase) + 0.1).meets(extent(table, &target))
    };
    let threat = |firer| aimed(table, (firer, &target), phase, |aim| aim.threat()).ok()?;
    Some(table.enemies_of(target.side).filter(is_near).filter_map(threat).collect())
}

/// What shelters a target from a shot, if anything does: "in a wood".
pub fn cover(table: &Table, target: &Troop, from: Point) -> Option<String> {
    if let Some(town) = target.town {
        return Some(format!("in {}", table.ground.feature(town).title()));
    }
    let each = covers(table, &Quarry::standing(table, target)?, from, 0.0);
    // These rules know nothing of enfilade.
    let each = each.into_iter().map(|cover| if cover == Cover::Enfiladed { Cover::Riverbed } else { cover });
    majority(each.collect(), |cover| cover.shelters()).filter(|cover| cover.shelters()).map(|cover| cover.name().into())
}
