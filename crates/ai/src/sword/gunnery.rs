//! Siting and laying guns. One that has a target stays, and at most pivots.

use adelante_engine::{Choice, Mission, Model, Order, TerrainKind, Value};
use adelante_geometry::{Heading, Inches, Point, Pose, Segment, min_by_score};
use adelante_rules::sword::{Action, Haul};

use super::{firing, forts};
use crate::appraisal::{Appraisal, Force};
use crate::idea::{Because, Idea};
use crate::view::{filled, towards};

/// About how far a gun goes if it means to fire, and if it does not.
const STRIDES: [(Haul, Inches); 2] = [(Haul::MoveAndFire, 6.0), (Haul::MoveOnly, 10.0)];
/// Canister reaches half as far as shell, and hits about this much more.
const CANISTER: f64 = 1.3;
/// Gunners this near the enemy can be charged.
const TOO_NEAR: Inches = 14.0;
/// A gun does not trouble to turn for less than this many degrees.
const ON_TARGET: f64 = 18.0;

/// The best target from a spot, and the hits that it would take. Friends in the way mask it.
fn best_shot(field: &Appraisal, gun: &Force, at: Point) -> Option<(Point, f64)> {
    let is_masked = |target: Point| {
        let line = Segment::new(at, target);
        let on_flat = |point| !field.is_in(TerrainKind::Hill, point);
        let is_in_the_way = |friend: &Force| {
            friend.unit.id != gun.unit.id
                && (on_flat(at) && on_flat(target) || !on_flat(friend.at))
                && friend.unit.figures.iter().any(|figure| line.distance_to_point(figure.base.at()) < 0.5)
        };
        field.friends.iter().any(is_in_the_way)
    };
    let in_reach = field.enemies.iter().filter(|enemy| {
        enemy.is_steady && enemy.at.distance(at) < gun.range && field.has_sight(at, enemy.at) && !is_masked(enemy.at)
    });
    let shots = in_reach.map(|enemy| {
        let load = if enemy.at.distance(at) < gun.range / 2.0 { CANISTER } else { 1.0 };
        (enemy.at, gun.firepower * field.exposure(enemy.at, at) * load)
    });
    min_by_score(shots, |(target, hits)| target.distance(at) / 100.0 - hits)
}

pub fn choose(field: &Appraisal, gun: &Force) -> Option<Idea> {
    haul(field, gun).or_else(|| lay(field, gun))
}

/// Points the gun at the enemy whom it can hurt most. A howitzer need not see him.
fn lay(field: &Appraisal, gun: &Force) -> Option<Idea> {
    let (choice, pose) = (field.offered(gun, Action::Pivot)?, gun.unit.pose()?);
    let promise = |enemy: &Force| {
        let distance = enemy.at.distance(pose.at);
        let lobbed = if gun.unit.model == Model::Howitzer && distance > TOO_NEAR { 0.4 } else { 0.0 };
        let sight = if field.has_sight(pose.at, enemy.at) { 1.0 } else { lobbed };
        let is_shellable = enemy.unit.inside.is_some() || firing::most_crowded_wall(field, enemy).is_some();
        let cover = if is_shellable { 1.2 } else { field.exposure(enemy.at, pose.at) };
        let in_play = f64::from(enemy.is_steady && distance < gun.range + 2.0);
        let ease = if pose.has_in_arc(ON_TARGET, enemy.at, 0.0) { 1.25 } else { 1.0 };
        in_play * sight * cover * ease * (enemy.weight + 10.0 + (TOO_NEAR * 1.5 - distance).max(0.0) * 2.0)
            - distance * 0.01
    };
    let target = min_by_score(&field.enemies, |enemy| -promise(enemy))?;
    let is_laid = pose.facing.is_within(ON_TARGET, Heading::between(pose.at, target.at)?);
    let order = (!is_laid).then(|| field.legal(filled(choice, [towards(target.at, None)])))??;
    Some(order.plainly(format!("is laid on {}", target.unit.name)))
}

fn hauled(choice: &Choice, to: Point, facing: Option<Heading>, haul: Haul) -> Order {
    filled(choice, [towards(to, facing), Value::Option(haul.key())])
}

/// Brings a gun onto the table, as far as it will go.
fn come_up(field: &Appraisal, gun: &Force, choice: &Choice) -> Option<Idea> {
    let goal = field.goal(gun).unwrap_or(field.view.ground.size / 2.0);
    let spots = [12.0, 8.0, 4.0].map(|distance| gun.at.move_towards(goal, distance));
    let order = spots.into_iter().find_map(|at| field.legal(hauled(choice, at, None, Haul::MoveOnly)))?;
    Some(order.because(format!("comes up, {}", field.purpose(gun))))
}

/// Moves a gun by hand, if it has no shot or the enemy is upon it.
fn haul(field: &Appraisal, gun: &Force) -> Option<Idea> {
    let (choice, unit, goal) = (field.offered(gun, Action::Move)?, gun.unit, field.goal(gun));
    let Some(pose) = unit.pose() else { return come_up(field, gun, choice) };
    let has_shot = best_shot(field, gun, pose.at).is_some();
    let is_safe = field.urgency(unit) > TOO_NEAR;
    let has_post = matches!(field.mission(gun), Some(Mission::Hold(_) | Mission::Reserve(_) | Mission::Escort(_)));
    if let Some(goal) = goal.filter(|_| has_post) {
        return Some(
            field
                .legal(hauled(choice, goal, None, Haul::MoveAndFire))?
                .because(format!("moves, {}", field.purpose(gun))),
        );
    }
    // A beginner keeps dragging his guns forward.
    let is_restless = field.skill.is_beginner() && field.is_attacking();
    if has_post && (forts::is_manning(field, unit) || is_safe) || has_shot && is_safe && !is_restless {
        return None;
    }
    let order = better_site(field, gun, choice, pose, has_shot)?;
    Some(match is_safe {
        true => order.because(format!("looks for a better field of fire, {}", field.purpose(gun))),
        false => order.plainly("shifts its ground, as the enemy is too near"),
    })
}

/// The move to a spot with a better shot or more room, if one is in reach.
fn better_site(field: &Appraisal, gun: &Force, choice: &Choice, pose: Pose, has_shot: bool) -> Option<Order> {
    let goal = field.goal(gun);
    let worth = |at: Point| {
        let hits = best_shot(field, gun, at).map(|(_, hits)| hits);
        let room = field.nearest_enemy(at).map_or(TOO_NEAR, |enemy| enemy.at.distance(at));
        let way_to_go = goal.filter(|_| hits.is_none()).map_or(0.0, |goal| goal.distance(at));
        hits.unwrap_or(0.0) * 4.0 - field.threat(at) * 0.25 - (TOO_NEAR - room).max(0.0) * 0.4 - way_to_go * 0.15
    };
    let ahead = Heading::between(pose.at, goal.unwrap_or(field.enemy_source()))?;
    let strides = STRIDES.into_iter().filter(|(haul, _)| *haul == Haul::MoveAndFire || !has_shot);
    let spots = strides.flat_map(|(haul, stride)| {
        [0.0, 45.0, -45.0, 90.0, -90.0, 180.0].map(|turn| (haul, pose.at + ahead.turned(turn).vector() * stride))
    });
    let spots = spots.filter(|(_, at)| field.view.ground.bounds().grown(-2.0).contains(*at));
    let spots = spots.filter(|(_, at)| !forts::is_walled_off(field, pose.at, *at));
    let here = worth(pose.at) + 0.5;
    let better = spots.map(|(haul, at)| (haul, at, worth(at))).filter(|(.., worth)| *worth > here);
    let mut better: Vec<(Haul, Point, f64)> = better.collect();
    better.sort_by(|a, b| b.2.total_cmp(&a.2));
    let tried = better.into_iter().filter_map(|(haul, at, worth)| {
        let facing = best_shot(field, gun, at).and_then(|(target, _)| Heading::between(at, target));
        Some((field.legal(hauled(choice, at, facing, haul))?, worth))
    });
    min_by_score(tried.take(field.skill.shortlist()), |(_, worth)| -worth).map(|(order, _)| order)
}
