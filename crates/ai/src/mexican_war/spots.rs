//! The few dozen ways to stand that are worth a thought.

use adelante_engine::TerrainKind;
use adelante_geometry::{Heading, Inches, Point, Pose};
use adelante_rules::mexican_war::Formation;

use super::post::Post;
use super::prospect::Prospects;
use crate::appraisal::Role;
use crate::skill::Skill;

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
    let (table, troop) = (prospects.table, prospects.troop);
    let (from, country, skill) = (troop.post.at, table.country, table.field.skill);
    let left = 1.0 - table.numbers.change;
    let pace = match formation {
        _ if formation == troop.post.formation || troop.force.unit.inside.is_some() => troop.sheet.pace,
        _ if troop.role() == Role::Horse => troop.sheet.pace * left,
        Formation::Column => table.numbers.column * left,
        _ => table.numbers.line * left,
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
    let is_horse_near =
        || table.foes().any(|it| it.role() == Role::Horse && it.post.at.distance(from) < it.sheet.pace + 3.0);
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
    let fan = match skill {
        Skill::Hard => A_VETERANS,
        _ if foe.is_none() => ON_THE_MARCH,
        _ => NEAR_THE_ENEMY,
    };
    spots.extend(
        fan.iter().flat_map(|(turn, part)| [*turn, -turn].map(|it| from + ahead.turned(it).vector() * pace * *part)),
    );
    spots
}
