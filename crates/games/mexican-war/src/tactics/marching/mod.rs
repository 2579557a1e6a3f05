//! What foot and horse do on their card: stand, turn, change formation, move or charge, whichever is worth most.

mod mounting;
mod reasons;
mod spots;

use super::charging;
use super::judging::Trial;
use super::prelude::*;

/// A move must gain this much, so that units do not shuffle.
const WORTH_MOVING: f64 = 0.025;
/// What it costs to stay in the wrong formation.
const WRONG_FORMATION: f64 = 0.1;
/// Cover that is this near the ground that a unit is to hold is not given up for less than this.
const NEAR_ITS_POST: Inches = 6.0;
const STUBBORNNESS: f64 = 0.08;
/// Forming column and line again each cost part of a move, so only a march this long repays them.
const LONG_MARCH: Inches = 27.0;
/// A column forms line this far from the enemy.
pub const DEPLOYS_AT: Inches = 16.0;
/// How far out its judgement of a spot may be.
const BLUR: f64 = 0.03;
const VETERANS_BLUR: f64 = 0.002;
/// How many more moves than its shortlist it has measured, since the rules refuse some.
const SPARE_TRIALS: usize = 2;

/// A move as the rules have measured it.
struct Move<'a> {
    trial: Trial,
    prospect: Prospect<'a>,
    value: f64,
}

pub fn act(survey: &Survey, troop: &Troop, rng: &mut AiRng) -> Option<Idea> {
    if survey.field.offered(survey.force(troop), Action::Move).is_none() {
        return mounting::dismount(survey, troop);
    }
    let prospects = Prospects::new(survey, troop);
    if let Some(idea) = mounting::mount(&prospects).or_else(|| mounting::dismount(survey, troop)) {
        return Some(idea);
    }
    let here = prospects.at(troop.post);
    let formation = formation_wanted(&prospects);
    let staying = value_of_staying(&prospects, &here, formation);
    let best = best_move(&prospects, formation, staying, rng);
    let to_beat = best.as_ref().map_or(staying, |best| best.value);
    charging::best(&prospects, &here, to_beat).or_else(|| Some(reasons::explain(&prospects, &here, best?)))
}

/// Column for a long march out of the enemy's reach, and otherwise line. A veteran finds the changes not worth their time.
fn formation_wanted(prospects: &Prospects) -> Formation {
    let Prospects { survey, troop, .. } = *prospects;
    if troop.role != Role::Foot || survey.field.skill != Skill::Normal {
        return Formation::Line;
    }
    let move_in_line = survey.rules.paces.in_formation(survey.body(troop), Formation::Line).full;
    let until_deployed = survey.distance_to_foe(troop.post.at) - DEPLOYS_AT + move_in_line;
    let march = prospects.task.way_to_go(troop.post.at).min(until_deployed);
    let needed = if troop.post.formation == Formation::Column { move_in_line } else { LONG_MARCH };
    if march > needed { Formation::Column } else { Formation::Line }
}

fn value_of_staying(prospects: &Prospects, here: &Prospect, wanted: Formation) -> f64 {
    let Prospects { survey, troop, .. } = *prospects;
    let mut value = prospects.value(here);
    let is_at_its_post =
        !survey.force(troop).is_assaulting() && prospects.task.way_to_go(troop.post.at) < NEAR_ITS_POST;
    if is_at_its_post && troop.post.shelter != Shelter::Open {
        value += STUBBORNNESS;
    }
    let is_square_needed = troop.post.formation == Formation::Square && here.charger.foe.is_some();
    let is_well_formed = troop.post.formation == wanted || troop.is_in_house || is_square_needed;
    if is_well_formed { value + WORTH_MOVING } else { value - WRONG_FORMATION }
}

fn best_move<'a>(prospects: &Prospects<'a>, formation: Formation, to_beat: f64, rng: &mut AiRng) -> Option<Move<'a>> {
    let Prospects { survey, troop, .. } = *prospects;
    let blur = if survey.field.skill == Skill::Hard { VETERANS_BLUR } else { BLUR };
    let mut hopes = Vec::new();
    for post in spots::posts(prospects, formation) {
        let hope = prospects.value(&prospects.at(post)) + (rng.fraction() - 0.5) * blur;
        if hope > to_beat {
            hopes.push((hope, post));
        }
    }
    hopes.sort_by(|(one, _), (other, _)| other.total_cmp(one));

    let mut best: Option<Move> = None;
    for (hope, post) in hopes.into_iter().take(survey.field.shortlist() + SPARE_TRIALS) {
        if best.as_ref().is_some_and(|best| best.value > hope - blur) {
            break;
        }
        let to = if post.at == troop.post.at { survey.pivot(troop) } else { post.at };
        let Some(trial) = survey.try_move(troop, to, post.facing, post.formation) else { continue };
        let prospect = prospects.at(trial.end);
        let value = prospects.value(&prospect);
        if value > best.as_ref().map_or(to_beat, |best| best.value) {
            best = Some(Move { trial, prospect, value });
        }
    }
    best
}
