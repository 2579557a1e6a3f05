//! Getting over a fort's walls.

use adelante_geometry::centroid;

use crate::rules::movement::climb::Climb;
use crate::tactics::forts::{is_garrison, is_walled_off, posts_within};
use crate::tactics::prelude::*;

/// The foot of a wall is taken if a friend's middle is this near it.
const FOOT_TAKEN_WITHIN: Inches = 4.0;

/// Goes over an unmanned wall that stands between it and its goal. A garrison stays in its fort.
pub fn climb(field: &Appraisal, force: &Force, goal: Point) -> Option<Idea> {
    let order = field.offered(force, Action::Climb)?.order(Vec::new());
    if is_garrison(field, force) || !is_walled_off(field, force.at, goal) {
        return None;
    }
    let Climb(moved) = field.measure(&order)?;
    let lands_at = centroid(moved.placing.bases().iter().map(Base::at))?;
    if is_walled_off(field, lands_at, goal) {
        return None;
    }
    Some(order.plainly("climbs a wall that nobody is guarding"))
}

/// The foot of a fort's wall is the way to climb or storm it.
pub fn feet_of_the_wall(field: &Appraisal, force: &Force, goal: Point, reach: Inches) -> Vec<Spot> {
    if force.role != Role::Foot || !is_walled_off(field, force.at, goal) {
        return Vec::new();
    }
    let mut posts = posts_within(field, reach, force.at);
    posts.retain(|post| field.friends.iter().all(|friend| friend.at.distance(post.at) > FOOT_TAKEN_WITHIN));
    let deed = Some("makes for the foot of the wall");
    posts.into_iter().map(|post| Spot { facing: Some(post.facing), deed, ..Spot::new(post.at) }).collect()
}
