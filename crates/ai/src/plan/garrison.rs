//! Manning the walls that ring a place: each unit goes where there are most enemies whom nobody yet faces.

use adelante_engine::{Feature, Wall};
use adelante_geometry::{Heading, Inches, Pose, min_by_score};

use crate::appraisal::{Appraisal, Force, Role};

/// How far outside a place its walls may run, how far apart their posts are, and how far behind its wall each is.
const WALLS_WITHIN: Inches = 2.0;
const POST_STEP: Inches = 2.5;
const BACK_FROM_THE_WALL: Inches = 0.75;
/// Walls with fewer posts than this ring nothing. A larger garrison than this is drawn up as a line.
const MIN_POSTS: usize = 8;
const MAX_UNITS: usize = 24;
/// A unit within this of a post is at it.
const AT_IT: Inches = 2.0;
/// Against the best post's worth of 1: what leaving its place costs, and what each stride does.
const FOR_SHIFTING: f64 = 0.15;
const FOR_A_STRIDE: f64 = 0.2;
/// The most of an enemy's threat that one unit answers.
const MAX_ANSWERED: f64 = 0.7;

/// For each unit, its post if it is foot and there is one. `None` if no walls ring the place.
pub fn posts_for(field: &Appraisal, place: &Feature, units: &[&Force]) -> Option<Vec<Option<Pose>>> {
    let walls = field.ground.walls.near(place.outline.bounds().grown(WALLS_WITHIN));
    let mut posts: Vec<Pose> = walls.flat_map(|wall| posts_along(field, wall)).collect();
    posts.retain(|post| place.outline.is_near_point(WALLS_WITHIN, post.at));
    let mut threats: Vec<Force> = field.enemies.iter().filter(|enemy| enemy.is_fighter()).copied().collect();
    if posts.len() < MIN_POSTS || units.len() > MAX_UNITS || threats.is_empty() {
        return None;
    }

    // Troops who have good cover outside the walls keep it.
    let is_in_an_outwork = |force: &Force| {
        force.is_on_table() && !place.outline.contains(force.at) && field.exposure(force.at, field.enemy_source()) < 1.0
    };
    let takes_a_post =
        |force: &Force| force.role == Role::Foot && force.unit.house.is_none() && !is_in_an_outwork(force);
    let mut given = vec![None; units.len()];
    loop {
        let worths: Vec<f64> = posts.iter().map(|post| worth_of(field, *post, &threats)).collect();
        let best_worth = worths.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        let waiting = (0..units.len()).filter(|unit| given[*unit].is_none() && takes_a_post(units[*unit]));
        let pairs = waiting.flat_map(|unit| (0..posts.len()).map(move |post| (unit, post)));
        let cost = |&(unit, post): &(usize, usize)| shift(field, units[unit], posts[post]) - worths[post] / best_worth;
        let Some((unit, post)) = min_by_score(pairs, cost) else { return Some(given) };

        let post = posts[post];
        let force = units[unit];
        given[unit] = Some(if force.at.distance(post.at) < AT_IT { Pose::new(force.at, post.facing) } else { post });
        posts.retain(|other| other.at.distance(post.at) > force.width() * 0.8);
        for threat in &mut threats {
            threat.weight -= (threat.weight * MAX_ANSWERED).min(force.weight * 1.5) * bearing_on(post, threat);
        }
    }
}

/// On its inside, facing out. A wall that stands alone has none.
fn posts_along(field: &Appraisal, wall: &Wall) -> Vec<Pose> {
    let left = wall.line.heading().left();
    let is_outwards = |way: &Heading| field.ground.is_outside(wall, wall.line.middle() + way.vector());
    let Some(outwards) = [left, left.reversed()].into_iter().find(is_outwards) else { return Vec::new() };
    let count = (wall.line.length() / POST_STEP).round().max(1.0);
    let post = |index: u32| Pose::new(wall.line.at((f64::from(index) + 0.5) / count), outwards);
    (0..count as u32).map(|index| post(index).shifted(-BACK_FROM_THE_WALL, 0.0)).collect()
}

/// From 1, for an enemy within 45° of a post's front, to 0 for one who is level with it.
fn bearing_on(post: Pose, enemy: &Force) -> f64 {
    let ahead = (enemy.at - post.at).normalize_or_zero().dot(post.facing.vector());
    (ahead * std::f64::consts::SQRT_2).clamp(0.0, 1.0)
}

fn worth_of(field: &Appraisal, post: Pose, threats: &[Force]) -> f64 {
    let nearness = |enemy: &Force| 1.0 / (1.0 + enemy.at.distance(post.at) / field.stride);
    threats.iter().map(|enemy| enemy.weight * bearing_on(post, enemy) * nearness(enemy)).sum()
}

fn shift(field: &Appraisal, force: &Force, post: Pose) -> f64 {
    let distance = force.at.distance(post.at);
    f64::from(distance > AT_IT) * FOR_SHIFTING + distance / field.stride * FOR_A_STRIDE
}
