//! Forts: where their walls are, and the places to stand at them.

use adelante_engine::Wall;

use super::prelude::*;

/// From the middle of a wall to a man who stands at it.
const AT_WALL: Inches = 0.6;
/// How far apart the posts along a wall are.
const POST_STEP: Inches = 3.0;
/// A wall this near a man is manned by him.
const BESIDE: Inches = 1.0;

pub fn walls<'a>(field: &Appraisal<'a>) -> impl Iterator<Item = &'a Wall> + use<'a> {
    field.ground.walls.iter().filter(|wall| wall.kind.is_fort())
}

/// Whether a fort's wall lies between two spots.
pub fn is_walled_off(field: &Appraisal, from: Point, to: Point) -> bool {
    field.ground.walls_across(Segment::new(from, to)).any(|wall| wall.kind.is_fort())
}

/// Whether a unit is in a fort that its side need only keep. One that a human has handed over goes where it is sent.
pub fn is_garrison(field: &Appraisal, force: &Force) -> bool {
    !field.is_attacking() && !field.is_aide && field.ground.is_in_fort(force.at)
}

/// Whether a unit stands at a fort's wall.
pub fn is_manning(field: &Appraisal, unit: &Body) -> bool {
    unit.house.is_none() && walls(field).any(|wall| unit.bases().any(|base| wall.gap_to(&base) < BESIDE))
}

/// The places at the walls that can be walked to straight from a spot, each facing over its wall.
pub fn posts_within(field: &Appraisal, reach: Inches, from: Point) -> Vec<Pose> {
    let mut posts = Vec::new();
    for Wall { line, .. } in walls(field) {
        let Some(way) = Heading::between(from, line.middle()) else { continue };
        let over = line.heading().left().or_reversed_towards(way);
        let count = (line.length() / POST_STEP).round().max(1.0);
        for index in 0..count as u32 {
            let post = Pose::new(line.at((f64::from(index) + 0.5) / count), over).shifted(-AT_WALL, 0.0);
            if post.at.distance(from) < reach && !is_walled_off(field, from, post.at) {
                posts.push(post);
            }
        }
    }
    posts
}
