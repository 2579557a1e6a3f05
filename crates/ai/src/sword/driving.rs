//! Orders for vehicles: running for the exit, towing guns, and finding a shot.

use adelante_engine::{Choice, Order, Preview, TerrainKind, UnitId, Value};
use adelante_geometry::{Inches, Point};
use adelante_rules::sword::{Action, Marker};

use super::orders::best_of;
use super::{commands_the_army, troops};
use crate::appraisal::{Appraisal, Force};
use crate::idea::{Because, Idea};
use crate::preview::{likely_route, risk, whole_route};
use crate::view::filled;

/// A towed gun is dropped this far from the enemy: within its own range, and beyond a rifle's.
const GUN_LINE: Inches = 28.0;
/// How close a fighting vehicle likes to get: inside its best range, outside a Molotov's.
const STAND_OFF: Inches = 13.0;

/// `towed` lists the guns that cannot move without a vehicle.
pub fn choose(field: &Appraisal, force: &Force, towed: &[UnitId]) -> Option<Idea> {
    if let Some(order) = field.press(force, Action::BailOut) {
        return Some(order.plainly("is on fire, so its crew gets out"));
    }
    let idea = match force.unit.has(&Marker::Towing.key()) {
        true => site_the_gun(field, force),
        false if commands_the_army(field) => {
            fetch_a_gun(field, force, towed).or_else(|| leave(field, force)).or_else(|| fight(field, force))
        }
        false => fight(field, force),
    };
    idea.or_else(|| Some(field.press(force, Action::ClearWreck)?.plainly("shoves a wreck out of its way")))
}

fn is_unarmed(force: &Force) -> bool {
    force.range == 0.0 && !force.unit.has(&Marker::Disarmed.key())
}

/// An unarmed vehicle runs unless the enemy is across its way. An armed one gives chase once nothing else needs it.
fn leave(field: &Appraisal, force: &Force) -> Option<Idea> {
    if !is_unarmed(force) {
        let order = field.places().all(|(_, is_ours)| is_ours).then(|| field.press(force, Action::Leave))??;
        return Some(order.plainly("gives chase, as the ground is won"));
    }
    let (order, preview) = field.tried(field.offered(force, Action::Leave)?.order(Vec::new()))?;
    let is_cut_off = likely_route(&preview).is_some_and(|route| {
        field.enemy_weight_within(5.0, route.end()) > field.enemy_weight_within(12.0, force.at) * 2.0
    });
    (!is_cut_off).then(|| order.plainly("runs for its exit while the road is open"))
}

/// Goes back for a gun that has nothing left in range.
fn fetch_a_gun(field: &Appraisal, force: &Force, towed: &[UnitId]) -> Option<Idea> {
    let can_hitch = field.offered(force, Action::Limber).is_some();
    let is_stranded = |gun: &&Force| {
        troops::is_artillery(gun)
            && (towed.contains(&gun.unit.id) || can_hitch && gun.at.distance(force.at) < 6.0)
            && gun.range > 0.0
            && field.enemies.iter().all(|enemy| enemy.at.distance(gun.at) > gun.range + 1.0)
    };
    let has_time = field.view.turn + 6 < field.view.scenario.turns && !field.skill.is_beginner();
    let gun = field.friends.iter().filter(|_| has_time && !field.enemies.is_empty()).find(is_stranded)?;
    // A defender's gun need only wait.
    field.goal(gun)?;
    if can_hitch {
        return Some(
            field
                .press(force, Action::Limber)?
                .plainly(format!("hitches up {}, which has nothing in range", gun.unit.name)),
        );
    }
    let choice = field.offered(force, Action::Move).filter(|_| force.at.distance(gun.at) < 18.0)?;
    let (order, _) = by_a_sound_bridge(field, choice, gun.at.move_towards(force.at, 3.0))?;
    Some(order.because(format!("goes back for {}, which has nothing in range", gun.unit.name)))
}

fn site_the_gun(field: &Appraisal, force: &Force) -> Option<Idea> {
    let room = |at: Point| field.nearest_enemy(at).map_or(f64::INFINITY, |enemy| enemy.at.distance(at));
    let is_in_pass =
        |at: Point| field.view.ground.all(TerrainKind::Mountains).any(|pass| pass.outline.distance_to_point(at) < 3.5);
    let unlimber =
        || Some(field.press(force, Action::Unlimber)?.plainly("unlimbers, with the enemy in range of the gun"));
    if force.unit.has(&Marker::Immobile.key()) {
        return Some(field.press(force, Action::Unlimber)?.plainly("unlimbers, as it can go no further"));
    }
    let wanted = if field.skill.is_beginner() { GUN_LINE * 0.6 } else { GUN_LINE };
    if force.unit.pose().is_some() && room(force.at) < wanted + 3.0 && !is_in_pass(force.at) {
        return unlimber().or_else(|| fight(field, force));
    }
    let score = |at: Point| match is_in_pass(at) {
        true => -100.0,
        false => -(room(at).min(200.0) - wanted).abs() - at.distance(force.at) * 0.3,
    };
    let towing =
        drive(field, force, &score).map(|order| order.because("tows its gun to within range, short of the rifles"));
    towing.or_else(|| (room(force.at) < wanted + 6.0).then(unlimber)?).or_else(|| fight(field, force))
}

/// Drives to the spot with the best shot near its goal.
fn fight(field: &Appraisal, force: &Force) -> Option<Idea> {
    let goal = field.goal(force).filter(|_| !is_unarmed(force) || !commands_the_army(field))?;
    let score = |at: Point| {
        let danger = |enemy: &Force| match troops::has_molotov(enemy) && !field.skill.is_beginner() {
            true => (STAND_OFF + 3.0 - enemy.at.distance(at)).max(0.0) * 4.0,
            false => (STAND_OFF - enemy.at.distance(at)).max(0.0),
        };
        let crowding = field.enemies.iter().filter(|enemy| enemy.is_steady).map(danger).fold(0.0, f64::max);
        field.opportunity(force, at) * 8.0 - at.distance(goal) * 0.6 - crowding
    };
    Some(drive(field, force, &score)?.because(format!("drives up, {}", field.purpose(force))))
}

/// The move to the best spot that beats staying. It keeps to roads if it can, for fear of a breakdown.
fn drive(field: &Appraisal, force: &Force, score: &dyn Fn(Point) -> f64) -> Option<Order> {
    let choice = field.offered(force, Action::Move)?;
    let goal = field.goal(force).unwrap_or(field.enemy_source());
    let roads = field.view.ground.all(TerrainKind::Road).filter_map(|road| road.line()).flat_map(|it| it.stations(3.0));
    let across = [force.at.move_towards(goal, 8.0), force.at.move_towards(goal, 16.0), goal];
    let spots = roads.map(|pose| (pose.at, score(pose.at))).chain(across.map(|at| (at, score(at) - 5.0)));
    let here = if force.unit.pose().is_some() { score(force.at) + 2.0 } else { f64::NEG_INFINITY };
    // Asking the way to a spot that is plainly taken is slow, as the umpire looks everywhere for room.
    let is_free = |at: Point| {
        let mut others = field.friends.iter().chain(&field.enemies).filter(|it| it.unit.id != force.unit.id);
        !field.is_in(TerrainKind::House, at) && others.all(|it| it.at.distance(at) > 3.0)
    };
    let mut spots: Vec<(Point, f64)> = spots.filter(|(at, score)| *score > here && is_free(*at)).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    best_of(
        &spots,
        2,
        |(_, score)| *score,
        |&(at, score)| {
            let (order, preview) = by_a_sound_bridge(field, choice, at)?;
            let is_moving = likely_route(&preview).is_some_and(|route| route.length() > 1.0);
            let score = score - risk(&preview) * 30.0;
            (is_moving && score > here).then_some((order, score))
        },
    )
}

/// The umpire takes the quickest way, even over a bridge that may fall. A sound one is worth the detour.
fn by_a_sound_bridge(field: &Appraisal, choice: &Choice, to: Point) -> Option<(Order, Preview)> {
    let by = |waypoints| field.tried(filled(choice, [Value::Path { waypoints, facing: None }]));
    let is_sound = |(_, preview): &(Order, Preview)| {
        let mut weak = field.view.ground.all(TerrainKind::WeakBridge);
        whole_route(preview).is_none_or(|route| {
            !weak.any(|bridge| route.legs().any(|leg| leg.distance_to_point(bridge.outline.centre()) < 1.5))
        })
    };
    let direct = by(vec![to])?;
    if is_sound(&direct) || field.skill.is_beginner() {
        return Some(direct);
    }
    let from = whole_route(&direct.1)?.start();
    let mut bridges: Vec<Point> = field.view.ground.all(TerrainKind::Bridge).map(|it| it.outline.centre()).collect();
    bridges.sort_by(|a, b| (a.distance(from) + a.distance(to)).total_cmp(&(b.distance(from) + b.distance(to))));
    let mut detours = bridges.iter().filter_map(|bridge| by(vec![*bridge, to]));
    // If the sound bridge is only blocked for now, it waits.
    detours.find(is_sound).or(bridges.is_empty().then_some(direct))
}
