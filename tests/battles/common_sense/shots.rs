//! No shot crossed a wall or a building that blocks it.

use adelante_engine::{Event, Happening, TerrainKind, UnitView, Wall};
use adelante_geometry::Point;

use super::change::{Change, SAME_PLACE};
use super::geometry::{Capsule, Line, contains, depth_in, distance_to_outline, place};
use super::obstacles::{building_across, describe_wall, footing, is_tall, line_of, standing};
use super::units::{bases, has_marker, is_horse, is_vehicle};
use super::{Fault, Kind, enclosures};

/// From the wall's face to the edge of a base that mans it.
const MANNING_REACH: f64 = 1.0;
/// A shot at a wall ends no further than this from its middle.
const ON_THE_WALL: f64 = 0.5;
/// A loophole is no further than this from its house's outline.
const ON_THE_OUTLINE: f64 = 0.05;

pub fn check(change: &Change, rings: &[Vec<Point>], faults: &mut Vec<Fault>) {
    for (index, event) in change.events.iter().enumerate() {
        let Happening::Fired { unit, lines, .. } = &event.happening else { continue };
        // Men who set about a vehicle roll as if they fired at it.
        if event.rule.as_str() == "indirect-fire" || change.follows_melee(index) {
            continue;
        }
        for line in lines {
            let shot = Shot::along(change, Line::new(line.from, line.to));
            if let Some(screen) = screen_across(change, rings, event, &shot) {
                let firer = &change.after.unit(*unit).unwrap().name;
                let text = format!("{firer} fired from {} to {}, through {screen}", place(line.from), place(line.to));
                faults.push(Fault { kind: Kind::BlockedShot, text });
                break;
            }
        }
    }
}

struct Shot {
    line: Line,
    /// Where the firer and his target stand.
    ends: [Point; 2],
}

impl Shot {
    /// The line of a roundshot goes on through the ranks, but it is aimed only as far as the first man that it meets.
    /// Men on a hill may be seen, and aimed at, over comrades who are in dead ground below them.
    fn along(change: &Change, line: Line) -> Self {
        let whole = Self { line, ends: [line.from, line.to] };
        let Some(target) = change.target().and_then(|target| change.before.unit(target)) else { return whole };
        let mut men = bases(target);
        let ends_at_a_man = men.iter().any(|man| man.centre().distance(line.to) < SAME_PLACE);
        if change.rules() != "santa-anna" || target.inside.is_some() || ends_at_a_man {
            return whole;
        }
        men.retain(|man| man.spine.distance_to(line) <= man.radius + SAME_PLACE);
        men.sort_by(|a, b| a.centre().distance(line.from).total_cmp(&b.centre().distance(line.from)));
        let hills = || standing(&change.after.ground, &[TerrainKind::Hill]);
        let is_on_a_hill = |man: &&Capsule| hills().any(|hill| contains(hill.outline.corners(), man.centre()));
        let Some(first) = men.iter().find(is_on_a_hill).or(men.first()) else { return whole };
        let abreast = line.from + (first.centre() - line.from).project_onto(line.to - line.from);
        Self { line: Line::new(line.from, abreast), ends: [line.from, first.centre()] }
    }
}

fn screen_across(change: &Change, rings: &[Vec<Point>], event: &Event, shot: &Shot) -> Option<String> {
    let ground = &change.after.ground;
    let is_on_hill = |point: Point, margin: f64| {
        standing(ground, &[TerrainKind::Hill]).any(|hill| depth_in(hill.outline.corners(), point) > margin)
    };
    let is_from_above = shot.ends.iter().any(|end| is_on_hill(*end, -SAME_PLACE));
    let is_at_structure = matches!(event.rule.as_str(), "shelling-walls-and-houses" | "fortifications");
    // A wall that came down during this order may have done so before the shot or after it.
    let is_still_walled = ground.walls.iter().any(|wall| is_tall(wall) && shot.line.crosses(line_of(wall)));
    for wall in change.before.ground.walls.iter().filter(|_| is_still_walled) {
        if !is_tall(wall) || !shot.line.crosses(line_of(wall)) {
            continue;
        }
        if is_from_above && !is_on_hill(shot.line.meeting(line_of(wall)), SAME_PLACE) {
            continue;
        }
        let is_the_target = is_at_structure && line_of(wall).distance_to_point(shot.line.to) <= ON_THE_WALL;
        if !is_the_target && !shot.ends.iter().any(|end| mans(change, rings, *end, wall)) {
            return Some(describe_wall(wall));
        }
    }
    building_across(ground, shot.line).filter(|_| !is_from_above)
}

fn mans(change: &Change, rings: &[Vec<Point>], end: Point, wall: &Wall) -> bool {
    let Some(base) = base_that_could_man(change, end) else { return false };
    if base.gap_to(footing(wall)) > MANNING_REACH + SAME_PLACE {
        return false;
    }
    let mut around = rings.iter().filter(|ring| enclosures::is_part_of(ring, wall)).peekable();
    around.peek().is_none() || around.any(|ring| contains(ring, end))
}

/// The base at one end of a shot, unless it is of horse or a vehicle, or nobody is there.
fn base_that_could_man(change: &Change, end: Point) -> Option<Capsule> {
    for unit in change.before.scene.units.iter().chain(&change.after.scene.units) {
        for figure in &unit.figures {
            if figure.base.pose.at.distance(end) < SAME_PLACE {
                let is_mounted = is_horse(figure.model) || is_vehicle(figure.model);
                return if is_mounted { None } else { Some(Capsule::of_base(&figure.base)) };
            }
        }
    }
    if change.before.scene.units.iter().any(|unit| is_loophole_of(change, unit, end)) {
        return Some(Capsule::disc(end, 0.0));
    }
    // A target that is caught on the move stood there once, facing some way.
    let target = change.before.unit(change.target()?)?;
    if !has_marker(target, "moved") || change.rules() != "sword" || is_horse(target.model) || is_vehicle(target.model) {
        return None;
    }
    Some(Capsule::disc(end, bases(target).first()?.reach()))
}

/// Whether a point is on the outline of a unit's house, or under `brigade` of its town.
fn is_loophole_of(change: &Change, unit: &UnitView, point: Point) -> bool {
    let ground = &change.before.ground;
    if let Some(house) = unit.inside {
        return distance_to_outline(ground.features[house.0].outline.corners(), point) < ON_THE_OUTLINE;
    }
    let mut towns = standing(ground, &[TerrainKind::Village]);
    has_marker(unit, "in-town") && towns.any(|town| distance_to_outline(town.outline.corners(), point) < ON_THE_WALL)
}
