//! The few dozen ways to stand that are worth a thought.

use crate::components::Orders;
use crate::rules::movement::march::share_after_forming;
use crate::tactics::prelude::*;

/// How far a spot must be from the table's edge, from where the unit is, from other spots and from the enemy.
const EDGE_ROOM: Inches = 1.5;
const MIN_MOVE: Inches = 0.5;
const MIN_SPACING: Inches = 0.6;
const MIN_GAP_TO_FOE: Inches = 2.2;
/// An enemy this near is worth turning to face, and worth manoeuvring against if a move would bring him so near.
const CLOSE: Inches = 15.0;
/// Horse that is within a move and this much more is worth a square.
const HORSE_MARGIN: Inches = 3.0;
/// How far inside a place it goes to hold it.
const INSIDE_A_PLACE: Inches = 1.0;
/// It looks for cover from where it is and from this share of a move ahead, and so far round each.
const LOOKS_AHEAD: f64 = 0.7;
const LOOKS_ROUND: f64 = 0.8;
/// It tries standing this far inside its own range, and this far outside the enemy's.
const INSIDE_OWN_RANGE: Inches = 0.3;
const OUTSIDE_FOES_RANGE: Inches = 1.7;
/// A spot on the enemy's flank is this far before his front, and so far out for horse and for foot.
const FLANK_AHEAD: Inches = 2.0;
const HORSES_FLANK: Inches = 8.0;
const FOOTS_FLANK: Inches = 6.0;

/// Ways to go, each so many degrees to either side of straight ahead, and so much of a move.
type Fan = &'static [(f64, f64)];

const ON_THE_MARCH: Fan = &[(0.0, 1.0), (25.0, 1.0), (55.0, 1.0), (0.0, 0.5)];
const NEAR_THE_ENEMY: Fan = &[(0.0, 1.0), (25.0, 1.0), (55.0, 1.0), (90.0, 0.7), (0.0, 0.5), (180.0, 0.7)];
const A_VETERANS: Fan = &[
    (0.0, 1.0),
    (15.0, 1.0),
    (30.0, 1.0),
    (50.0, 1.0),
    (70.0, 1.0),
    (95.0, 1.0),
    (135.0, 1.0),
    (180.0, 1.0),
    (0.0, 0.7),
    (35.0, 0.7),
    (0.0, 0.35),
    (50.0, 0.4),
    (90.0, 0.5),
    (90.0, 0.25),
    (135.0, 0.5),
    (180.0, 0.5),
    (180.0, 0.25),
];

/// Where a unit could be after this move, in the formation that it wants or else in square.
pub fn posts(prospects: &Prospects, formation: Formation) -> Vec<Post> {
    let Prospects { survey, troop, .. } = *prospects;
    let from = troop.post.at;
    let reach = reach_in(survey, troop, formation);
    let mut posts: Vec<Post> = Vec::new();
    for spot in spots(prospects, reach) {
        let at = as_far_as_it_gets(survey, from, spot, reach);
        if survey.field.ground.bounds().grown(-EDGE_ROOM).contains(at)
            && at.distance(from) > MIN_MOVE
            && posts.iter().all(|post| post.at.distance(at) > MIN_SPACING)
            && survey.distance_to_foe(at) > MIN_GAP_TO_FOE
        {
            posts.push(prospects.post(at, formation));
        }
    }
    if !troop.is_in_house {
        for foe in survey.foes_within(CLOSE, from) {
            if let Some(facing) = Heading::between(from, foe.post.at) {
                posts.push(survey.country.post(from, facing, formation, troop.stands));
            }
        }
        posts.push(prospects.post(from, formation));
    }
    if might_form_square(survey, troop) {
        posts.push(prospects.post(from, Formation::Square));
    }
    posts
}

fn reach_in(survey: &Survey, troop: &Troop, formation: Formation) -> Inches {
    if formation == troop.post.formation || troop.is_in_house {
        return troop.pace;
    }
    let rules = survey.rules;
    let unit = survey.body(troop);
    rules.paces.in_formation(unit, formation).full * share_after_forming(&rules.charts, unit, Orders::FRESH, formation)
}

fn as_far_as_it_gets(survey: &Survey, from: Point, to: Point, reach: Inches) -> Point {
    let in_the_open = from.move_towards(to, reach);
    let effort = survey.country.effort(from, in_the_open);
    from.lerp(in_the_open, if effort > reach { reach / effort } else { 1.0 })
}

fn might_form_square(survey: &Survey, troop: &Troop) -> bool {
    if troop.role != Role::Foot || troop.post.formation == Formation::Square || survey.field.is_beginner() {
        return false;
    }
    let mut foes = survey.foes_within(survey.rules.paces.longest() + HORSE_MARGIN, troop.post.at);
    foes.any(|foe| foe.role == Role::Horse && foe.distance_to(troop.post.at) < foe.pace + HORSE_MARGIN)
}

fn spots(prospects: &Prospects, reach: Inches) -> Vec<Point> {
    let Prospects { survey, troop, .. } = *prospects;
    let from = troop.post.at;
    let goal = prospects.task.goal;
    let foe = survey.nearest_foe(from).filter(|foe| foe.distance_to(from) < reach + CLOSE);
    let danger = foe.map_or(goal, |foe| foe.post.at);

    let mut spots = vec![goal];
    if let Some(duty) = prospects.task.duty {
        let outline = &duty.place.outline;
        spots.push(outline.nearest_on_edge(from).move_towards(outline.centre(), INSIDE_A_PLACE));
    }
    if !survey.field.is_beginner() {
        for near in [from, from.move_towards(goal, reach * LOOKS_AHEAD)] {
            spots.extend(survey.country.shelters(near, reach * LOOKS_ROUND, danger));
        }
        for road in survey.field.ground.all(TerrainKind::Road) {
            if road.outline.distance_to_point(from) < reach
                && let Some(line) = road.line()
            {
                spots.push(line.nearest(from.move_towards(goal, reach)).at);
            }
        }
    }
    if let Some(foe) = foe {
        spots.extend(spots_against(survey, troop, foe));
    }

    let mark = if prospects.task.way_to_go(from) == 0.0 { danger } else { goal };
    let ahead = Heading::between(from, mark).unwrap_or(troop.post.facing);
    let fan = match survey.field.skill {
        Skill::Hard => A_VETERANS,
        _ if foe.is_none() => ON_THE_MARCH,
        _ => NEAR_THE_ENEMY,
    };
    for &(degrees, share) in fan {
        for turn in [degrees, -degrees] {
            spots.push(from + ahead.turned(turn).vector() * reach * share);
        }
    }
    spots
}

/// Just in range of an enemy, just out of his, and on his flanks.
fn spots_against(survey: &Survey, troop: &Troop, foe: &Troop) -> Vec<Point> {
    let from = troop.post.at;
    let mark = foe.post.front.nearest(from);
    let mut spots = vec![
        mark.move_towards(from, troop.range - INSIDE_OWN_RANGE),
        mark.move_towards(from, foe.range + OUTSIDE_FOES_RANGE),
    ];
    if !survey.field.is_beginner() {
        let wide = if troop.role == Role::Horse { HORSES_FLANK } else { FOOTS_FLANK };
        spots.push(foe.post.pose().offset(FLANK_AHEAD, wide));
        spots.push(foe.post.pose().offset(FLANK_AHEAD, -wide));
    }
    spots
}
