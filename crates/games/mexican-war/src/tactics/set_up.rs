//! Mending a deployment: defenders in the open are put in cover, and attackers with far to go start in column.

use super::marching::DEPLOYS_AT;
use super::prelude::*;

/// How far it looks for cover, and how far that may be from the ground to be held.
const NEARBY: Inches = 10.0;
/// How far to either side of itself it looks from.
const SIDESTEPS: [Inches; 5] = [0.0, 4.0, -4.0, 8.0, -8.0];
/// The gap that it leaves to its comrades.
const MIN_GAP: Inches = 0.5;
/// With this much to march before it must deploy, a column that costs nothing to form is the quicker.
const WORTH_A_COLUMN: Inches = 12.0;

pub fn place(survey: &Survey, troop: &Troop) -> Option<Idea> {
    if survey.field.is_beginner() || troop.role == Role::Horse {
        None
    } else if survey.force(troop).is_assaulting() {
        form_column(survey, troop)
    } else {
        take_cover(survey, troop)
    }
}

fn form_column(survey: &Survey, troop: &Troop) -> Option<Idea> {
    let field = survey.field;
    if field.skill != Skill::Normal || troop.role != Role::Foot || troop.post.formation != Formation::Line {
        return None;
    }
    let force = survey.force(troop);
    let march = survey.distance_to_foe(troop.post.at).min(troop.distance_to(field.goal(force)?)) - DEPLOYS_AT;
    if march <= WORTH_A_COLUMN {
        return None;
    }
    let trial = survey.try_move(troop, survey.pivot(troop), troop.post.facing, Formation::Column)?;
    Some(trial.order.because(format!("forms column for the long march {}", field.purpose(force))))
}

fn take_cover(survey: &Survey, troop: &Troop) -> Option<Idea> {
    let field = survey.field;
    let from = troop.post.at;
    let danger = field.enemy_source();
    if field.is_attacking() || field.is_aide || survey.country.is_covered(&troop.post, danger) {
        return None;
    }
    let along = Heading::between(from, danger)?.left().vector();
    let mut spots = Vec::new();
    for aside in SIDESTEPS {
        spots.extend(survey.country.shelters(from + along * aside, NEARBY, danger));
    }
    spots.retain(|spot| field.places().any(|(place, _)| place.outline.distance_to_point(*spot) < NEARBY));
    spots.sort_by(|a, b| a.distance(from).total_cmp(&b.distance(from)));
    for spot in spots {
        if let Some(facing) = Heading::between(spot, danger)
            && let Some(trial) = survey.try_move(troop, spot, facing, Formation::Line)
            && survey.country.is_covered(&trial.end, danger)
            && has_room(survey, troop, &trial.end)
        {
            return Some(trial.order.because(format!("is posted in cover, {}", field.purpose(survey.force(troop)))));
        }
    }
    None
}

fn has_room(survey: &Survey, troop: &Troop, post: &Post) -> bool {
    let mut neighbours = survey.comrades_within(troop, 2.0 * survey.spread + MIN_GAP, post.at);
    neighbours.all(|neighbour| neighbour.post.gap_to(post) > MIN_GAP)
}
