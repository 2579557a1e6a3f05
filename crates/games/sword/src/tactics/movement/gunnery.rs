//! Siting and laying guns. One that has a target stays, and at most pivots.

use crate::rules::movement::allowance::AVERAGE_FACE;
use adelante_geometry::Bounds;

use crate::keys::Haul;
use crate::tactics::prelude::*;
use crate::tactics::ranking::{highest, sorted};
use crate::tactics::{forts, shelling};

/// It counts on a gun going this much less than an average roll, in whole inches.
const SHORT_OF_AVERAGE: Inches = 0.5;
/// The degrees to either side of its goal at which it looks for a better site.
const FAN: [f64; 6] = [0.0, 45.0, -45.0, 90.0, -90.0, 180.0];
/// How far onto the table it tries to come.
const COMING_UP: [Inches; 3] = [12.0, 8.0, 4.0];
/// No site is nearer than this to the table's edge.
const EDGE_ROOM: Inches = 2.0;
/// A gun hits about this much more in the nearest band of its range.
const CANISTER: f64 = 1.3;
/// Gunners this near the enemy can be charged.
const TOO_NEAR: Inches = 14.0;
/// A friend this near the line of fire masks it.
const MASKED_WITHIN: Inches = 0.5;
/// Of targets that are otherwise alike it takes the nearer: so many inches are as good as a hit.
const INCHES_TO_A_HIT: Inches = 100.0;

// What a site gains for each hit from it, and loses for each hit on it, each inch too near and each inch still to go.
const FIRE_WEIGHT: f64 = 4.0;
const THREAT_WEIGHT: f64 = 0.25;
const CROWDING_WEIGHT: f64 = 0.4;
const HASTE: f64 = 0.15;
/// How much better than staying put a site must be.
const INERTIA: f64 = 0.5;

/// A gun does not trouble to turn for less than this many degrees.
const ON_TARGET: f64 = 18.0;
/// An enemy whose middle is this far out of range may have men who are in it.
const RANGE_LEEWAY: Inches = 2.0;
// What a target is worth against any other, if it is unseen, behind something to shell, or already under the gun.
const UNSEEN: f64 = 0.4;
const SHELLABLE: f64 = 1.2;
const ALREADY_LAID_ON: f64 = 1.25;
/// What any target is worth besides its weight, and what it gains for each inch that it is within that distance.
const ANY_TARGET: f64 = 10.0;
const MENACE: f64 = 2.0;
const MENACING_WITHIN: Inches = TOO_NEAR * 1.5;

/// Where a gun might be moved to.
struct Site {
    at: Point,
    haul: Haul,
}

/// An enemy that a gun could fire at.
struct Target {
    at: Point,
    hits: f64,
}

pub fn choose(field: &Appraisal, rules: &Rules, gun: &Force) -> Option<Idea> {
    haul(field, rules, gun).or_else(|| lay(field, rules, gun))
}

/// Points the gun at the enemy whom it can hurt most.
fn lay(field: &Appraisal, rules: &Rules, gun: &Force) -> Option<Idea> {
    let choice = field.offered(gun, Action::Pivot)?;
    let pose = gun.unit.pose?;
    let promise =
        |enemy: &&Force| worth_as_target(field, rules, gun, pose, enemy) - enemy.at.distance(pose.at) / INCHES_TO_A_HIT;
    let target = best(&field.enemies, promise)?.item;
    if pose.facing.is_within(ON_TARGET, Heading::between(pose.at, target.at)?) {
        return None;
    }
    let order = field.legal(filled(choice, [towards(target.at, None)]))?;
    Some(order.plainly(format!("is laid on {}", field.name(target))))
}

fn worth_as_target(field: &Appraisal, rules: &Rules, gun: &Force, pose: Pose, enemy: &Force) -> f64 {
    let distance = enemy.at.distance(pose.at);
    if !enemy.is_steady || distance >= gun.range + RANGE_LEEWAY {
        return 0.0;
    }
    let sight = if field.has_sight(pose.at, enemy.at) {
        1.0
    } else if distance > TOO_NEAR && rules.troop(gun.unit).weapon().is_some_and(|weapon| weapon.indirect) {
        UNSEEN
    } else {
        return 0.0;
    };
    let is_shellable = enemy.unit.house.is_some() || shelling::most_crowded_wall(field, enemy).is_some();
    let cover = if is_shellable { SHELLABLE } else { field.exposure(enemy.at, pose.at) };
    let ease = if pose.has_in_arc(ON_TARGET, enemy.at, 0.0) { ALREADY_LAID_ON } else { 1.0 };
    sight * cover * ease * (enemy.weight + ANY_TARGET + (MENACING_WITHIN - distance).max(0.0) * MENACE)
}

fn hauled(choice: &Choice, to: Point, facing: Option<Heading>, haul: Haul) -> Order {
    filled(choice, [towards(to, facing), Value::Option(haul.key())])
}

/// Brings a gun onto the table, as far as it will go.
fn come_up(field: &Appraisal, gun: &Force, choice: &Choice) -> Option<Idea> {
    let goal = field.goal(gun).unwrap_or(field.ground.size / 2.0);
    let spots = COMING_UP.map(|distance| gun.at.move_towards(goal, distance));
    let order = spots.into_iter().find_map(|at| field.legal(hauled(choice, at, None, Haul::MoveOnly)))?;
    Some(order.because(format!("comes up, {}", field.purpose(gun))))
}

/// Moves a gun by hand, if it has no shot or the enemy is upon it.
fn haul(field: &Appraisal, rules: &Rules, gun: &Force) -> Option<Idea> {
    let choice = field.offered(gun, Action::Move)?;
    let Some(pose) = gun.unit.pose else { return come_up(field, gun, choice) };
    let is_safe = field.room(gun) > TOO_NEAR;
    if matches!(gun.mission, Some(Mission::Hold(_) | Mission::Reserve(_) | Mission::Escort(_))) {
        if let Some(goal) = field.goal(gun) {
            let order = field.legal(hauled(choice, goal, None, Haul::MoveAndFire))?;
            return Some(order.because(format!("moves, {}", field.purpose(gun))));
        }
        if is_safe || forts::is_manning(field, gun.unit) {
            return None;
        }
    }

    let has_shot = best_target(field, rules, gun, pose.at).is_some();
    // A beginner keeps dragging his guns forward.
    let is_restless = field.is_beginner() && field.is_attacking();
    if has_shot && is_safe && !is_restless {
        return None;
    }
    // It gives up its fire for a longer move only if it has nothing to fire at.
    let dice = &rules.charts.movement.guns;
    let stride = |dice: u8| (f64::from(dice) * AVERAGE_FACE - SHORT_OF_AVERAGE).floor();
    let strides = [(Haul::MoveAndFire, stride(dice.move_and_fire)), (Haul::MoveOnly, stride(dice.move_only))];
    let strides = if has_shot { &strides[..1] } else { &strides };
    for Scored { item: site, .. } in better_sites(field, rules, gun, pose.at, strides) {
        let facing = best_target(field, rules, gun, site.at).and_then(|target| Heading::between(site.at, target.at));
        let Some(order) = field.legal(hauled(choice, site.at, facing, site.haul)) else { continue };
        return Some(if is_safe {
            order.because(format!("looks for a better field of fire, {}", field.purpose(gun)))
        } else {
            order.plainly("shifts its ground, as the enemy is too near")
        });
    }
    None
}

/// The sites in reach that have a better shot or more room, best first.
fn better_sites(
    field: &Appraisal,
    rules: &Rules,
    gun: &Force,
    from: Point,
    strides: &[(Haul, Inches)],
) -> Vec<Scored<Site>> {
    let goal = field.goal(gun);
    let Some(ahead) = Heading::between(from, goal.unwrap_or_else(|| field.enemy_source())) else { return Vec::new() };
    let here = worth_as_site(field, rules, gun, goal, from) + INERTIA;
    let mut sites = Vec::new();
    for &(haul, stride) in strides {
        for turn in FAN {
            let at = from + ahead.turned(turn).vector() * stride;
            if field.ground.bounds().grown(-EDGE_ROOM).contains(at) && !forts::is_walled_off(field, from, at) {
                sites.push(Scored { item: Site { at, haul }, score: worth_as_site(field, rules, gun, goal, at) });
            }
        }
    }
    sites.retain(|site| site.score > here);
    sorted(sites)
}

fn worth_as_site(field: &Appraisal, rules: &Rules, gun: &Force, goal: Option<Point>, at: Point) -> f64 {
    let room = field.nearest_enemy(at).map_or(TOO_NEAR, |enemy| enemy.at.distance(at));
    let danger = field.threat(at) * THREAT_WEIGHT + (TOO_NEAR - room).max(0.0) * CROWDING_WEIGHT;
    match best_target(field, rules, gun, at) {
        Some(target) => target.hits * FIRE_WEIGHT - danger,
        None => -danger - goal.map_or(0.0, |goal| goal.distance(at)) * HASTE,
    }
}

/// From a spot.
fn best_target(field: &Appraisal, rules: &Rules, gun: &Force, from: Point) -> Option<Target> {
    let weapon = rules.troop(gun.unit).weapon()?;
    let nearest_band = weapon.bands.iter().map(|band| band.range).fold(f64::INFINITY, f64::min);
    let canister_range = gun.range * nearest_band / weapon.range();
    let mut targets = Vec::new();
    for enemy in field.enemies.iter().filter(|enemy| enemy.is_steady) {
        let distance = enemy.at.distance(from);
        if distance < gun.range && field.has_sight(from, enemy.at) && !is_masked(field, gun, from, enemy.at) {
            let load = if distance < canister_range { CANISTER } else { 1.0 };
            let hits = gun.firepower * field.exposure(enemy.at, from) * load;
            targets.push(Scored { item: Target { at: enemy.at, hits }, score: hits - distance / INCHES_TO_A_HIT });
        }
    }
    Some(highest(targets)?.item)
}

/// Whether friends are in the way. A shot to or from a hill passes over those on the flat.
fn is_masked(field: &Appraisal, gun: &Force, from: Point, to: Point) -> bool {
    let line = Segment::new(from, to);
    let is_on_hill = |point| field.is_in(TerrainKind::Hill, point);
    let nearby = field.table.near(Bounds::around(line).grown(MASKED_WITHIN));
    nearby.filter_map(|unit| field.friend(unit.id)).any(|friend| {
        friend.unit.id != gun.unit.id
            && friend.unit.bounds.grown(MASKED_WITHIN).is_crossed_by(line)
            && friend.unit.bases().any(|base| line.distance_to_point(base.at()) < MASKED_WITHIN)
            && (is_on_hill(friend.at) || !is_on_hill(from) && !is_on_hill(to))
    })
}
