//! Siting a gun that its crew can move. One that is well placed is left to pivot.

use adelante_engine::{Choice, Order, Subject, TerrainKind, UnitView, Value};
use adelante_geometry::{Heading, Inches, Point, Segment, least};
use adelante_rules::sword::{Action, Haul};

use super::{drill, forts};
use crate::appraisal::{Appraisal, Force};
use crate::view::{filled, towards};

/// About how far a gun goes if it means to fire, and if it does not.
const STRIDES: [(Haul, Inches); 2] = [(Haul::MoveAndFire, 6.0), (Haul::MoveOnly, 10.0)];
/// Canister reaches half as far as shell, and hits about this much more.
const CANISTER: f64 = 1.3;
/// Gunners this near the enemy can be charged.
const TOO_NEAR: Inches = 14.0;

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
    least(shots, |(target, hits)| target.distance(at) / 100.0 - hits)
}

pub fn choose(field: &Appraisal, unit: &UnitView) -> Option<Order> {
    let choice = field.choice(Subject::Unit(unit.id), Action::Move).filter(|choice| is_for_a_gun(choice))?;
    let gun = Force::new(unit);
    let order = |at, facing, haul: Haul| filled(choice, [towards(at, facing), Value::Option(haul.key())]);
    let goal = field.goal(&gun).filter(|_| field.is_attacking());
    let Some(pose) = unit.pose() else {
        let goal = goal.unwrap_or(field.view.ground.size / 2.0);
        let spots = [12.0, 8.0, 4.0].map(|distance| gun.at.move_towards(goal, distance));
        let mut orders = spots.into_iter().map(|at| order(at, None, Haul::MoveOnly));
        return orders.find(|order| field.seat.preview(order).is_ok());
    };
    if !field.is_attacking() && forts::is_manning(field, unit) {
        return None;
    }
    let worth = |at: Point| {
        let hits = best_shot(field, &gun, at).map(|(_, hits)| hits);
        let room = field.nearest_enemy(at).map_or(TOO_NEAR, |enemy| enemy.at.distance(at));
        let way_to_go = goal.filter(|_| hits.is_none()).map_or(0.0, |goal| goal.distance(at));
        hits.unwrap_or(0.0) * 4.0 - field.threat(at) * 0.25 - (TOO_NEAR - room).max(0.0) * 0.4 - way_to_go * 0.15
    };
    let ahead = Heading::between(pose.at, goal.unwrap_or(field.enemy_source()))?;
    let has_shot = best_shot(field, &gun, pose.at).is_some();
    let strides = STRIDES.into_iter().filter(|(haul, _)| *haul == Haul::MoveAndFire || !has_shot);
    let spots = strides.flat_map(|(haul, stride)| {
        [0.0, 45.0, -45.0, 90.0, -90.0, 180.0].map(|turn| (haul, pose.at + ahead.turned(turn).vector() * stride))
    });
    let spots = spots.filter(|(_, at)| field.view.ground.bounds().grown(-2.0).contains(*at));
    let spots = spots.filter(|(_, at)| !forts::is_walled_off(field, pose.at, *at));
    let here = worth(pose.at) + 0.5;
    let better = spots.map(|(haul, at)| (haul, at, worth(at))).filter(|(.., worth)| *worth > here);
    let legal = better.filter_map(|(haul, at, worth)| {
        let facing = best_shot(field, &gun, at).and_then(|(target, _)| Heading::between(at, target));
        field.tried(order(at, facing, haul)).map(|(order, _)| (order, worth))
    });
    least(legal, |(_, worth)| -worth).map(|(order, _)| order)
}

pub fn is_for_a_gun(choice: &Choice) -> bool {
    drill::has_option(choice, Haul::MoveOnly.key())
}
