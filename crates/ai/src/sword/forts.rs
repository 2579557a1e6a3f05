//! Forts: manning their walls, and getting over them.

use adelante_engine::{Choice, Feature, Model, UnitView, Value, Wall};
use adelante_geometry::{Heading, Inches, Point, Pose, Segment, min_by_score};
use adelante_rules::sword::{Action, Formation};

use super::spots::{Spot, Tastes};
use crate::appraisal::{Appraisal, Force};
use crate::idea::{Because, Idea};
use crate::view::{filled, towards};

/// From the middle of a wall to a man who stands at it.
const AT_WALL: Inches = 0.6;
/// How far apart the posts along a wall are.
const POST_STEP: Inches = 3.0;
/// How far a defender will go for a better post.
const POST_REACH: Inches = 12.0;

pub fn walls<'a>(field: &Appraisal<'a>) -> impl Iterator<Item = &'a Wall> + use<'a> {
    field.view.ground.walls.iter().filter(|wall| wall.kind.is_fort())
}

/// Whether a fort's wall lies between two spots.
pub fn is_walled_off(field: &Appraisal, from: Point, to: Point) -> bool {
    walls(field).any(|wall| wall.line.crossing(Segment::new(from, to)).is_some())
}

/// Whether a unit stands at a fort's wall.
pub fn is_manning(field: &Appraisal, unit: &UnitView) -> bool {
    unit.inside.is_none() && unit.figures.iter().any(|figure| walls(field).any(|wall| wall.gap_to(&figure.base) < 1.0))
}

/// The places at the walls that can be walked to straight from a spot, each facing over its wall.
pub fn posts(field: &Appraisal, from: Point) -> Vec<Pose> {
    let along = |wall: &Wall| {
        let (line, count) = (wall.line, (wall.line.length() / POST_STEP).round().max(1.0));
        let over = Heading::between(from, line.middle()).map(|way| line.heading().left().or_reversed_towards(way));
        (0..count as u32).filter_map(move |index| {
            Some(Pose::new(line.at((f64::from(index) + 0.5) / count), over?).shifted(-AT_WALL, 0.0))
        })
    };
    walls(field).flat_map(along).filter(|post| !is_walled_off(field, from, post.at)).collect()
}

/// Goes over an unmanned wall that stands between it and its goal.
pub fn climb(field: &Appraisal, force: &Force, goal: Point) -> Option<Idea> {
    let choice = field.offered(force, Action::Climb).filter(|_| is_walled_off(field, force.at, goal))?;
    let (order, preview) = field.tried(choice.order(Vec::new()))?;
    let lands = adelante_geometry::centroid(preview.ghosts().map(|base| base.at()))?;
    (!is_walled_off(field, lands, goal)).then(|| order.plainly("climbs a wall that nobody is guarding"))
}

/// The foot of a fort's wall is the way to climb or storm it.
pub fn foot_of_the_wall(field: &Appraisal, force: &Force, goal: Point, tastes: Tastes) -> Option<Spot> {
    let is_storming = force.unit.model == Model::Foot && is_walled_off(field, force.at, goal);
    let reach = tastes.stride.min(field.leash(force));
    let near = posts(field, force.at).into_iter().filter(|post| is_storming && post.at.distance(force.at) < reach);
    let spots = near.filter(|post| field.friends.iter().all(|it| it.at.distance(post.at) > 4.0)).map(|post| {
        let progress = (force.at.distance(goal) - post.at.distance(goal)) * tastes.haste;
        let shelter = (field.threat(force.at) - field.threat(post.at)) * tastes.shyness;
        Spot { at: post.at, gain: progress + shelter, deed: "makes for the foot of the wall" }
    });
    min_by_score(spots, |spot| -spot.gain).filter(|spot| spot.gain > 1.0)
}

/// Whether the enemy is inside the walls with it.
pub fn is_breached(field: &Appraisal, force: &Force) -> bool {
    let is_inside = |enemy: &Force| is_garrison(field, enemy) && !is_walled_off(field, force.at, enemy.at);
    field.enemies.iter().any(|enemy| enemy.is_steady && is_inside(enemy))
}

/// The enemy's weight before a post, the nearer counting for more.
fn pressure(field: &Appraisal, force: &Force, post: Pose) -> f64 {
    let before = field.enemies.iter().filter(|enemy| enemy.is_steady && post.has_in_arc(35.0, enemy.at, 3.0));
    let weigh = |enemy: &Force| enemy.weight * (1.0 - enemy.at.distance(post.at) / (force.range * 1.6)).max(0.0);
    before.filter(|enemy| field.has_sight(post.at, enemy.at)).map(weigh).sum()
}

/// The places being fought for that have a fort's walls round them.
fn strongholds<'a>(field: &Appraisal<'a>) -> impl Iterator<Item = &'a Feature> {
    let is_walled =
        |place: &&Feature| walls(field).any(|wall| place.outline.distance_to_point(wall.line.middle()) < 1.0);
    field.places().map(|(place, _)| place).filter(is_walled)
}

/// Whether a unit of foot stands in the open inside one of them.
pub fn is_garrison(field: &Appraisal, force: &Force) -> bool {
    force.unit.model == Model::Foot
        && force.unit.inside.is_none()
        && strongholds(field).any(|place| place.outline.contains(force.at))
}

/// A defender's nearest spare foot goes into a fort whose garrison has grown too weak.
pub fn relieve(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Idea> {
    let is_spare = |friend: &&Force| {
        let is_at_post =
            field.exposure(friend.at, field.enemy_source()) < 1.0 && field.opportunity(friend, friend.at) > 0.0;
        friend.unit.model == Model::Foot && friend.is_steady && !is_garrison(field, friend) && !is_at_post
    };
    let needs_it = |fort: &&Feature| {
        let inside = field.friends.iter().filter(|friend| friend.is_steady && fort.outline.contains(friend.at));
        let nearest =
            min_by_score(field.friends.iter().filter(is_spare), |friend| fort.outline.distance_to_point(friend.at));
        inside.map(|friend| friend.weight).sum::<f64>() < force.weight
            && nearest.is_some_and(|nearest| nearest.unit.id == force.unit.id)
    };
    let forts = strongholds(field).filter(|_| !field.is_attacking()).filter(needs_it);
    let fort = min_by_score(forts, |fort| fort.outline.distance_to_point(force.at))?;
    let order = filled(choice, [towards(fort.outline.centre(), None), Value::Option(Formation::Skirmish.key())]);
    Some(field.tried(order)?.0.because(format!("goes to the relief of {}", fort.title())))
}

/// Moves to the free length of wall with most enemies before it, if that is much better than where it is.
pub fn man_the_walls(field: &Appraisal, force: &Force, choice: &Choice) -> Option<Idea> {
    let pose = force.unit.pose()?;
    let is_free = |post: &Pose| {
        let others = field.friends.iter().filter(|friend| friend.unit.id != force.unit.id);
        others.flat_map(|friend| &friend.unit.figures).all(|figure| figure.base.at().distance(post.at) > 2.0)
    };
    let is_posted = walls(field).any(|wall| wall.line.crossing(Segment::new(pose.at, pose.offset(1.5, 0.0))).is_some());
    let here = if is_posted { pressure(field, force, pose) * 3.0 } else { 0.0 };
    let near = posts(field, pose.at).into_iter().filter(|post| post.at.distance(pose.at) < POST_REACH).filter(is_free);
    let better = near.map(|post| (post, pressure(field, force, post))).filter(|(_, pressure)| *pressure > here);
    let mut better: Vec<(Pose, f64)> = better.collect();
    better.sort_by(|a, b| b.1.total_cmp(&a.1));
    let legal = better.into_iter().take(field.skill.shortlist()).filter_map(|(post, pressure)| {
        let order = filled(choice, [towards(post.at, Some(post.facing)), Value::Option(Formation::Skirmish.key())]);
        let (order, preview) = field.tried(order)?;
        Some((order, pressure * preview.odds.map_or(1.0, |odds| odds.chance)))
    });
    let (order, _) = min_by_score(legal, |(_, worth)| -worth).filter(|(_, worth)| *worth > here)?;
    Some(order.plainly("mans the length of wall that is most threatened"))
}
