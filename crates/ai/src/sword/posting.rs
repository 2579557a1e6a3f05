//! Choosing where a defender's units stand before the battle.

use adelante_engine::{Choice, Feature, Order, Subject, TerrainKind, UnitId, Value};
use adelante_geometry::{Heading, Inches, Point, Pose, min_by_score};
use adelante_rules::sword::{Action, Formation};

use super::troops;
use super::weights;
use crate::appraisal::{Appraisal, Force, Role};
use crate::luck::Luck;
use crate::view::filled;

/// How many spots it considers for each unit, and how many of the best it asks the umpire about.
const SPOTS: usize = 90;
const TRIES: usize = 40;
/// From a unit's front to the wall built before it.
const WALL_AHEAD: Inches = 1.0;

/// The best wall that it still has.
pub fn best_wall<'a>(field: &Appraisal<'a>) -> Option<&'a Choice> {
    let walls = [Action::BuildWorks, Action::BuildTallWall, Action::BuildShortWall];
    walls.into_iter().find_map(|action| field.choice(Subject::Side, action))
}

pub fn wall_before(field: &Appraisal, post: Pose) -> Option<Order> {
    Some(filled(best_wall(field)?, [Value::Placement(post.shifted(WALL_AHEAD, 0.0))]))
}

pub fn deploy(field: &Appraisal, unit: UnitId, post: Pose) -> Option<Order> {
    let choice = field.choice(Subject::Unit(unit), Action::Deploy)?;
    Some(filled(choice, [Value::Placement(post), Value::Option(Formation::Line.key())]))
}

/// Points on the enemy's likely way to a place.
pub fn approaches(field: &Appraisal, place: &Feature) -> Vec<Point> {
    let (source, centre) = (field.enemy_source(), place.outline.centre());
    let edge =
        Pose::new(place.outline.nearest_on_edge(source), Heading::between(centre, source).unwrap_or(Heading::WEST));
    let across = |ahead| [-10.0, -5.0, 0.0, 5.0, 10.0].map(|left| edge.offset(ahead, left));
    [5.0, 10.0, 15.0, 20.0].into_iter().flat_map(across).filter(|at| field.view.ground.bounds().contains(*at)).collect()
}

/// The place that a unit should guard. Any one place wins the battle, so only a beginner guards those
/// nearest the enemy. A massed defence picks one of the rest, and a cautious one the furthest back.
pub fn ward<'a>(field: &Appraisal<'a>, posted: &[&Force], luck: &mut Luck) -> Option<&'a Feature> {
    let source = field.enemy_source();
    let mut places: Vec<&Feature> = field.places().map(|(place, _)| place).collect();
    places.sort_by(|a, b| b.outline.distance_to_point(source).total_cmp(&a.outline.distance_to_point(source)));
    if !field.skill.is_beginner() {
        places.truncate(places.len().div_ceil(2));
        if field.temper.is_massed {
            return if field.temper.boldness < -0.3 { places.first().copied() } else { places.last().copied() };
        }
    }
    let guards = |place: &Feature| -> f64 {
        posted.iter().filter(|it| place.outline.distance_to_point(it.at) < 7.0).map(|it| it.weight).sum()
    };
    min_by_score(places, |place| guards(place) + luck.fraction() * 8.0)
}

/// Foot stands close by its ward, and guns wherever they see most of the way to it.
pub fn post(field: &Appraisal, force: &Force, ward: &Feature, posted: &[&Force], luck: &mut Luck) -> Option<Pose> {
    let (source, ways) = (field.enemy_source(), approaches(field, ward));
    let facing = |at: Point| Pose::new(at, Heading::between(at, source).unwrap_or(Heading::WEST));
    let is_legal = |order: Option<Order>| order.is_some_and(|order| field.seat.preview(&order).is_ok());
    let is_foot = force.role == Role::Foot;
    let appeal = |post: Pose| {
        let is_covered = |at: &&Point| {
            at.distance(post.at) < force.range && post.has_in_arc(45.0, **at, 0.0) && field.has_sight(post.at, **at)
        };
        let coverage = ways.iter().filter(is_covered).count() as f64 / ways.len().max(1) as f64;
        let masking = posted.iter().filter(|it| masks(post, it.at) || masks(facing(it.at), post.at)).count();
        let wandering =
            ward.outline.distance_to_point(post.at) * if is_foot { field.weight(weights::WANDERING) } else { 0.03 };
        let height = if field.is_in(TerrainKind::Hill, post.at) { 0.2 } else { 0.0 };
        // Gunners stand too far back for a wall to cover them, so their safety is in distance.
        let depth = post.at.distance(source) - ward.outline.centre().distance(source);
        let safety = if troops::is_artillery(force) { depth.min(10.0) * 0.05 } else { 0.0 };
        coverage + height + safety - wandering - masking as f64 * 0.4
    };
    let spots = (0..SPOTS).map(|_| facing(luck.near(ward.outline.centre(), if is_foot { 13.0 } else { 18.0 })));
    let spots = spots.filter(|post| !field.is_in(TerrainKind::House, post.at));
    let mut spots: Vec<(Pose, f64)> = spots.map(|post| (post, appeal(post))).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let can_be_walled =
        |post: Pose| troops::is_artillery(force) || best_wall(field).is_none() || is_legal(wall_before(field, post));
    let walled = spots.into_iter().map(|(post, _)| post).filter(|post| can_be_walled(*post));
    // Men who do not fit where they should are squeezed forward, onto the line of the wall.
    let fits = |post: &Pose| {
        let preview = deploy(field, force.unit.id, *post).and_then(|order| field.seat.preview(&order).ok());
        let is_in_place = |at: Point| (at - post.at).dot(post.facing.vector()) < 0.2;
        preview.is_some_and(|preview| !is_foot || preview.ghosts().all(|base| is_in_place(base.at())))
    };
    walled.take(TRIES).find(fits)
}

/// Whether a friend at `other` would stand on or just in front of a post.
fn masks(post: Pose, other: Point) -> bool {
    post.at.distance(other) < 5.5 || post.at.distance(other) < 14.0 && post.has_in_arc(15.0, other, 2.0)
}
