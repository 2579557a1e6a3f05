//! Who needs a low die most, and the move that it buys.

use adelante_brigade::Action;
use adelante_engine::{Choice, Order, UnitId};
use adelante_geometry::{Heading, Inches, Point, Segment, centroid, min_by_score};

use super::errands::{CLOSE_RANGE, Errand, errand};
use crate::appraisal::{Appraisal, Force};
use crate::idea::{Because, Idea};
use crate::view::{filled, towards};

/// A move that gains less than this is not worth a die.
const MIN_GAIN: Inches = 1.0;

/// How much further from its mark a unit will stand, to be in cover.
const COVER_IS_WORTH: Inches = 3.0;

/// A regiment's move, and half its front.
const MOVE: Inches = 10.0;
const HALF_FRONT: Inches = 3.2;

/// What standing at a spot would cost, in inches, for the friends that it would crowd, mask or be masked by.
fn masking(field: &Appraisal, force: &Force, at: Point, watching: Point) -> Inches {
    let lane = Segment::new(at.move_towards(watching, -4.0), at.move_towards(watching, CLOSE_RANGE));
    let others = field.friends.iter().filter(|friend| friend.unit.id != force.unit.id && !field.skill.is_beginner());
    let is_in_a_town = field.places().any(|(town, _)| town.outline.contains(at));
    if is_in_a_town {
        0.0
    } else {
        others.map(|friend| (HALF_FRONT * 1.5 - lane.distance_to_point(friend.at)).max(0.0)).sum()
    }
}

/// The most pressing move that a die is left for.
pub fn march(field: &Appraisal, dead_ends: &mut Vec<(UnitId, Option<UnitId>)>) -> Option<Idea> {
    let untried = field.friends.iter().filter(|force| !dead_ends.contains(&(force.unit.id, None)));
    let movers = untried.filter_map(|force| Some((field.offered(force, Action::Move)?, force, errand(field, force)?)));
    let mut movers: Vec<_> = movers.collect();
    movers.sort_by(|a, b| a.2.rank.total_cmp(&b.2.rank));
    movers.into_iter().find_map(|(choice, force, errand)| {
        let order = best_move(field, choice, force, &errand);
        dead_ends.extend(order.is_none().then_some((force.unit.id, None)));
        Some(order?.because(errand.why))
    })
}

fn best_move(
    field: &Appraisal,
    choice: &Choice,
    force: &Force,
    &Errand { to, watching, .. }: &Errand,
) -> Option<Order> {
    let aside = (to - force.at).normalize_or_zero().perp();
    let facing = Heading::between(force.at.move_towards(to, CLOSE_RANGE / 2.0), watching);
    let near = force.at.move_towards(to, MOVE);
    let mut spots = [0.0, 3.5, -3.5, 7.0, -7.0].map(|step| near + aside * step);
    let by_eye = |at: &Point| at.distance(to) + masking(field, force, force.at.move_towards(*at, MOVE), watching);
    spots.sort_by(|a, b| by_eye(a).total_cmp(&by_eye(b)));
    // With a clear lane it names the far mark, so that the umpire finds the way round whatever lies between.
    let tries = spots.into_iter().filter_map(|spot| {
        let (order, preview) = field.tried(filled(choice, [towards(if spot == near { to } else { spot }, facing)]))?;
        // A line that other troops have broken up is better moved somewhere else.
        let end = centroid(preview.ghosts().map(|base| base.at()))?;
        let ragged =
            facing.map_or(0.0, |it| preview.ghosts().map(|base| (base.at() - end).dot(it.vector()).abs()).sum());
        let is_covered = end.distance(watching) < CLOSE_RANGE * 2.0 && field.exposure(end, watching) < 1.0;
        Some((
            order,
            end.distance(to),
            ragged + masking(field, force, end, watching) - f64::from(is_covered) * COVER_IS_WORTH,
        ))
    });
    let (order, left, _) = min_by_score(tries.take(field.skill.shortlist()), |(_, left, flaws)| left + flaws)?;
    let is_turning = facing.zip(force.unit.pose()).is_some_and(|(facing, pose)| !facing.is_within(30.0, pose.facing));
    (left <= force.at.distance(to) - MIN_GAIN || is_turning).then_some(order)
}
