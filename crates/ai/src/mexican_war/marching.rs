//! What foot and horse do on their card: stand, turn, change formation, move or charge, whichever is worth most.

use adelante_engine::{Order, TerrainKind};
use adelante_geometry::{Inches, min_by_score};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use super::charging;
use super::odds::Placed;
use super::post::{Post, Shelter};
use super::prospect::{Prospect, Prospects, worth};
use super::spots::posts;
use super::table::Table;
use super::troop::Troop;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::skill::Skill;

/// A move must gain this much, so that units do not shuffle.
const WORTH_MOVING: f64 = 0.025;
/// Cover that a unit is to hold is not given up for less than this.
const STUBBORNNESS: f64 = 0.08;
/// Forming column and line again cost half a move each, so only a march this long repays them.
const LONG_MARCH: Inches = 27.0;
/// A column forms line this far from the enemy.
pub const DEPLOYS_AT: Inches = 16.0;

pub fn act(table: &Table, troop: &Troop, luck: &mut Luck) -> Option<Idea> {
    if table.field.offered(troop.force, Action::Move).is_none() {
        return dismount(table, troop);
    }
    let prospects = Prospects::new(table, troop);
    if let Some(idea) = mount(&prospects).or_else(|| dismount(table, troop)) {
        return Some(idea);
    }
    let here = prospects.at(troop.post);
    let is_out_of_order = troop.post.formation != formation(&prospects) && troop.force.unit.inside.is_none();
    let is_square_needed = troop.post.formation == Formation::Square && here.charger.is_some();

    let is_posted = !table.field.is_assaulting(troop.force)
        && troop.post.shelter != Shelter::Open
        && prospects.aim.way_to_go(troop.post.at) < 6.0;
    let staying = prospects.value(&here)
        + f64::from(is_posted) * STUBBORNNESS
        + if is_out_of_order && !is_square_needed { -0.1 } else { WORTH_MOVING };
    let best = best_move(&prospects, staying, luck);
    let to_beat = best.as_ref().map_or(staying, |it| it.value);
    charging::best(&prospects, &here, to_beat).or_else(|| best.map(|it| explain(&prospects, &here, it)))
}

struct Move<'a> {
    order: Order,
    post: Post,
    prospect: Prospect<'a>,
    value: f64,
}

/// Column for a long march out of the enemy's reach, and otherwise line. A veteran finds the changes not worth their time.
fn formation(prospects: &Prospects) -> Formation {
    let (table, troop) = (prospects.table, prospects.troop);
    let march = prospects
        .aim
        .way_to_go(troop.post.at)
        .min(table.distance_to_foe(troop.post.at) - DEPLOYS_AT + table.numbers.line);
    let needed = if troop.post.formation == Formation::Column { table.numbers.line } else { LONG_MARCH };
    let is_able = troop.role() == Role::Foot && table.field.skill == Skill::Normal;
    if is_able && march > needed { Formation::Column } else { Formation::Line }
}

fn best_move<'a>(prospects: &Prospects<'a>, to_beat: f64, luck: &mut Luck) -> Option<Move<'a>> {
    let (table, troop) = (prospects.table, prospects.troop);
    let blur = if table.field.skill == Skill::Hard { 0.002 } else { 0.03 };
    let judge = |post: Post| (post, prospects.value(&prospects.at(post)) + (luck.fraction() - 0.5) * blur);
    let mut posts: Vec<(Post, f64)> =
        posts(prospects, formation(prospects)).into_iter().map(judge).filter(|it| it.1 > to_beat).collect();
    posts.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut best: Option<Move> = None;
    for (post, hope) in posts.into_iter().take(table.field.skill.shortlist() + 2) {
        if best.as_ref().is_some_and(|best| best.value > hope - blur) {
            break;
        }
        let to = if post.at == troop.post.at { troop.force.unit.pose()?.at } else { post.at };
        let Some((order, post)) = table.go(troop, to, post.facing, post.formation) else { continue };
        let prospect = prospects.at(post);
        let value = prospects.value(&prospect);
        if value > best.as_ref().map_or(to_beat, |best| best.value) {
            best = Some(Move { order, post, prospect, value });
        }
    }
    best
}

/// The parts of a prospect.
#[derive(Clone, Copy)]
enum Gain {
    Shot,
    Opening,
    NoCharger,
    LessFire,
    Room,
    Mission,
}

fn chief_gain(here: &Prospect, there: &Prospect, caution: f64) -> Gain {
    let gains = [
        (Gain::Shot, worth(there.shot) - worth(here.shot)),
        (Gain::Opening, (worth(there.opening) - worth(here.opening)) * 0.5),
        (Gain::NoCharger, (worth(here.charger) - worth(there.charger)) * caution),
        (Gain::LessFire, (here.fire_taken - there.fire_taken) * caution),
        (Gain::Room, here.obstruction - there.obstruction),
        (Gain::Mission, there.mission - here.mission),
    ];
    min_by_score(gains, |(_, worth)| -worth).map_or(Gain::Mission, |(gain, _)| gain)
}

/// Names whichever part of the reckoning gains most by the move.
fn explain(prospects: &Prospects, here: &Prospect, Move { order, post, prospect: there, .. }: Move) -> Idea {
    let (troop, aim) = (prospects.troop, &prospects.aim);
    let (was, purpose, is_on_the_spot) = (troop.post, &aim.purpose, post.at.distance(troop.post.at) < 1.0);
    let chief = chief_gain(here, &there, aim.caution);
    let is_sheltered = post.shelter != Shelter::Open;
    match (chief, there.shot, there.opening, here.charger, aim.duty) {
        (.., Some((horse, _)), _) if post.formation == Formation::Square => {
            order.plainly(format!("forms square against {}", horse.name()))
        }
        _ if post.formation == Formation::Column => order.because(format!("marches in column, {purpose}")),
        _ if was.formation != post.formation && troop.force.unit.inside.is_none() => {
            order.plainly("forms line, so that every stand can fire")
        }
        (Gain::Shot, Some((target, _)), ..) => {
            let deed = if is_on_the_spot {
                "turns"
            } else if is_sheltered {
                "takes cover"
            } else {
                "moves up"
            };
            order.plainly(format!("{deed} to fire on {}", target.name()))
        }
        (Gain::Opening, _, Some((target, _)), ..) => match Placed::now(target).is_flanked_by(&prospects.placed(post)) {
            true => order.because(format!("works round the flank of {}", target.name())),
            false => order.because(format!("comes within a charge of {}", target.name())),
        },
        (Gain::NoCharger, _, _, Some((charger, _)), _) if is_on_the_spot => {
            order.plainly(format!("turns to face {}", charger.name()))
        }
        (Gain::NoCharger, _, _, Some((charger, _)), _) => {
            order.plainly(format!("guards against a charge by {}", charger.name()))
        }
        (Gain::LessFire, ..) if is_sheltered && was.shelter == Shelter::Open => {
            order.plainly("takes cover from the enemy's fire")
        }
        (Gain::LessFire, ..) if troop.is_near_rout() => {
            order.plainly("draws out of the fire, as one more fright would rout it")
        }
        (Gain::LessFire, ..) => order.plainly("moves to where the enemy's fire will hurt less"),
        (Gain::Room, ..) => order.plainly("makes room for its neighbours to fire"),
        (.., Some((place, ..))) if aim.is_on_duty_at(&post) && !aim.is_on_duty_at(&was) => {
            order.because(format!("goes to secure {}", place.title()))
        }
        _ if !prospects.table.field.is_assaulting(troop.force) => order.because(format!("moves {purpose}")),
        _ if is_sheltered => order.because(format!("advances under cover, {purpose}")),
        _ => order.because(format!("advances {purpose}")),
    }
}

/// Horse that can shoot gets down to hold a house or a wall, which it cannot do from the saddle.
fn dismount(table: &Table, troop: &Troop) -> Option<Idea> {
    let (field, at) = (table.field, troop.post.at);
    table
        .field
        .offered(troop.force, Action::Dismount)
        .filter(|_| !field.is_assaulting(troop.force) && !field.skill.is_beginner())?;
    let is_by_house = field.view.ground.all(TerrainKind::House).any(|house| house.outline.distance_to_point(at) < 3.0);
    let is_by_wall = field.view.ground.walls.iter().any(|wall| wall.line.distance_to_point(at) < 2.5);
    let is_due =
        (is_by_house || is_by_wall) && table.distance_to_foe(at) < DEPLOYS_AT && field.goal(troop.force).is_none();
    Some(
        table
            .field
            .press(troop.force, Action::Dismount)
            .filter(|_| is_due)?
            .plainly("dismounts, to fight from behind walls"),
    )
}

fn mount(prospects: &Prospects) -> Option<Idea> {
    let (table, troop) = (prospects.table, prospects.troop);
    let is_far = prospects.aim.way_to_go(troop.post.at).min(table.distance_to_foe(troop.post.at)) > DEPLOYS_AT;
    (is_far && troop.has(Marker::Dismounted)).then_some(())?;
    Some(table.field.press(troop.force, Action::Mount)?.because(format!("mounts {}", prospects.aim.purpose)))
}
