//! What foot and horse do on their card: stand, turn, change formation, move or charge, whichever is worth most.

use adelante_engine::{Order, TerrainKind};
use adelante_geometry::{Heading, Inches, Point, Pose, least};
use adelante_rules::mexican_war::{Action, Formation, Marker};

use super::charging;
use super::odds::Placed;
use super::post::{Post, Shelter};
use super::prospect::{Prospect, Prospects, worth};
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
pub const LONG_MARCH: Inches = 27.0;
/// A column forms line this far from the enemy.
pub const DEPLOYS_AT: Inches = 16.0;
/// Whole moves of foot in line and in column.
const LINE: Inches = 6.0;
const COLUMN: Inches = 9.0;

pub fn act(table: &Table, troop: &Troop, luck: &mut Luck) -> Option<Idea> {
    if table.choice(troop, Action::Move).is_none() {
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
    let march = prospects.aim.way_to_go(troop.post.at).min(table.distance_to_foe(troop.post.at) - DEPLOYS_AT + LINE);
    let needed = if troop.post.formation == Formation::Column { LINE } else { LONG_MARCH };
    let is_able = troop.role() == Role::Foot && table.field.skill == Skill::Normal;
    if is_able && march > needed { Formation::Column } else { Formation::Line }
}

fn best_move<'a>(prospects: &Prospects<'a>, to_beat: f64, luck: &mut Luck) -> Option<Move<'a>> {
    let (table, troop) = (prospects.table, prospects.troop);
    let blur = if table.field.skill == Skill::Hard { 0.002 } else { 0.03 };
    let judge = |post: Post| (post, prospects.value(&prospects.at(post)) + (luck.fraction() - 0.5) * blur);
    let mut posts: Vec<(Post, f64)> = posts(prospects).into_iter().map(judge).filter(|it| it.1 > to_beat).collect();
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

/// The few dozen ways to stand that are worth a thought.
fn posts(prospects: &Prospects) -> Vec<Post> {
    let (table, troop, formation) = (prospects.table, prospects.troop, formation(prospects));
    let (from, country, skill) = (troop.post.at, table.country, table.field.skill);
    let pace = match formation {
        _ if formation == troop.post.formation || troop.force.unit.inside.is_some() => troop.pace,
        _ if troop.role() == Role::Horse => troop.pace / 2.0,
        Formation::Column => COLUMN / 2.0,
        _ => LINE / 2.0,
    };
    let within_reach = |to: Point| {
        let to = from.move_towards(to, pace);
        from.lerp(to, (pace / country.effort(from, to).max(0.1)).min(1.0))
    };
    let spots = spots(prospects, pace).into_iter().map(within_reach);
    let mut posts: Vec<Post> = Vec::new();
    for at in spots.filter(|at| country.ground.bounds().grown(-1.5).contains(*at) && at.distance(from) > 0.5) {
        if posts.iter().all(|post| post.at.distance(at) > 0.6) && table.distance_to_foe(at) > 2.2 {
            posts.push(prospects.post(at, formation));
        }
    }
    if troop.force.unit.inside.is_none() {
        let near = table.foes().filter(|foe| foe.post.at.distance(from) < 15.0);
        let facings = near.filter_map(|foe| Heading::between(from, foe.post.at));
        posts.extend(facings.map(|facing| country.post(from, facing, formation, troop.stands)));
        posts.push(prospects.post(from, formation));
    }
    let is_horse_near = || table.foes().any(|it| it.role() == Role::Horse && it.post.at.distance(from) < it.pace + 3.0);
    if troop.role() == Role::Foot
        && troop.post.formation != Formation::Square
        && !skill.is_beginner()
        && is_horse_near()
    {
        posts.push(prospects.post(from, Formation::Square));
    }
    posts
}

fn spots(prospects: &Prospects, pace: Inches) -> Vec<Point> {
    let (table, troop, goal) = (prospects.table, prospects.troop, prospects.aim.goal);
    let (from, skill) = (troop.post.at, table.field.skill);
    let foe = table.nearest_foe(from).filter(|foe| foe.post.at.distance(from) < pace + 15.0);
    let is_there = prospects.aim.way_to_go(from) == 0.0;
    let ahead =
        Heading::between(from, foe.filter(|_| is_there).map_or(goal, |foe| foe.post.at)).unwrap_or(troop.post.facing);
    let mut spots = vec![goal];
    if let Some((place, ..)) = prospects.aim.duty {
        spots.push(place.outline.nearest_on_edge(from).move_towards(place.outline.centre(), 1.0));
    }
    if !skill.is_beginner() {
        let danger = foe.map_or(goal, |foe| foe.post.at);
        let nears = [from, from.move_towards(goal, pace * 0.7)];
        spots.extend(nears.into_iter().flat_map(|near| table.country.shelters(near, pace * 0.8, danger)));
        let roads = table.country.ground.all(TerrainKind::Road).filter(|it| it.outline.distance_to_point(from) < pace);
        spots.extend(roads.filter_map(|road| Some(road.line()?.nearest(from.move_towards(goal, pace)).at)));
    }
    if let Some(foe) = foe {
        let (mark, pose) = (foe.post.front.nearest(from), Pose::new(foe.post.at, foe.post.facing));
        spots.extend([troop.range(), foe.range() + 2.0].map(|range| mark.move_towards(from, range - 0.3)));
        let wide = if troop.role() == Role::Horse { 8.0 } else { 6.0 };
        spots.extend([wide, -wide].map(|left| pose.offset(2.0, left)).into_iter().filter(|_| !skill.is_beginner()));
    }
    let fan: &[(f64, f64)] = match skill {
        Skill::Hard => &[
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
        ],
        _ if foe.is_none() => &[(0.0, 1.0), (25.0, 1.0), (55.0, 1.0), (0.0, 0.5)],
        _ => &[(0.0, 1.0), (25.0, 1.0), (55.0, 1.0), (90.0, 0.7), (0.0, 0.5), (180.0, 0.7)],
    };
    spots.extend(
        fan.iter().flat_map(|(turn, part)| [*turn, -turn].map(|it| from + ahead.turned(it).vector() * pace * *part)),
    );
    spots
}

/// Names whichever part of the reckoning gains most by the move.
fn explain(prospects: &Prospects, here: &Prospect, Move { order, post, prospect: there, .. }: Move) -> Idea {
    let (troop, aim) = (prospects.troop, &prospects.aim);
    let (was, purpose, is_on_the_spot) = (troop.post, &aim.purpose, post.at.distance(troop.post.at) < 1.0);
    let gains = [
        worth(there.shot) - worth(here.shot),
        (worth(there.opening) - worth(here.opening)) * 0.5,
        (worth(here.charger) - worth(there.charger)) * aim.caution,
        (here.fire_taken - there.fire_taken) * aim.caution,
        here.obstruction - there.obstruction,
        there.mission - here.mission,
    ];
    let chief = least(0..gains.len(), |part| -gains[*part]);
    let is_sheltered = post.shelter != Shelter::Open;
    match (chief, there.shot, there.opening, here.charger, aim.duty) {
        (.., Some((horse, _)), _) if post.formation == Formation::Square => {
            order.plainly(format!("forms square against {}", horse.name()))
        }
        _ if post.formation == Formation::Column => order.because(format!("marches in column, {purpose}")),
        _ if was.formation != post.formation && troop.force.unit.inside.is_none() => {
            order.plainly("forms line, so that every stand can fire")
        }
        (Some(0), Some((target, _)), ..) => {
            let deed = if is_on_the_spot {
                "turns"
            } else if is_sheltered {
                "takes cover"
            } else {
                "moves up"
            };
            order.plainly(format!("{deed} to fire on {}", target.name()))
        }
        (Some(1), _, Some((target, _)), ..) => match Placed::now(target).is_flanked_by(&prospects.placed(post)) {
            true => order.because(format!("works round the flank of {}", target.name())),
            false => order.because(format!("comes within a charge of {}", target.name())),
        },
        (Some(2), _, _, Some((charger, _)), _) if is_on_the_spot => {
            order.plainly(format!("turns to face {}", charger.name()))
        }
        (Some(2), _, _, Some((charger, _)), _) => {
            order.plainly(format!("guards against a charge by {}", charger.name()))
        }
        (Some(3), ..) if is_sheltered && was.shelter == Shelter::Open => {
            order.plainly("takes cover from the enemy's fire")
        }
        (Some(3), ..) if troop.rating < 1.5 => order.plainly("draws out of the fire, as one more fright would rout it"),
        (Some(3), ..) => order.plainly("moves to where the enemy's fire will hurt less"),
        (Some(4), ..) => order.plainly("makes room for its neighbours to fire"),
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
        .choice(troop, Action::Dismount)
        .filter(|_| !field.is_assaulting(troop.force) && !field.skill.is_beginner())?;
    let is_by_house = field.view.ground.all(TerrainKind::House).any(|house| house.outline.distance_to_point(at) < 3.0);
    let is_by_wall = field.view.ground.walls.iter().any(|wall| wall.line.distance_to_point(at) < 2.5);
    let is_due =
        (is_by_house || is_by_wall) && table.distance_to_foe(at) < DEPLOYS_AT && field.goal(troop.force).is_none();
    Some(table.press(troop, Action::Dismount).filter(|_| is_due)?.plainly("dismounts, to fight from behind walls"))
}

fn mount(prospects: &Prospects) -> Option<Idea> {
    let (table, troop) = (prospects.table, prospects.troop);
    let is_far = prospects.aim.way_to_go(troop.post.at).min(table.distance_to_foe(troop.post.at)) > DEPLOYS_AT;
    (is_far && troop.has(Marker::Dismounted)).then_some(())?;
    Some(table.press(troop, Action::Mount)?.because(format!("mounts {}", prospects.aim.purpose)))
}
