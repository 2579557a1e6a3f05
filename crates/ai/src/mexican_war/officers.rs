//! Where an officer does most good: behind the units that will have to test, or that must not fail to move.

use adelante_engine::Mission;
use adelante_geometry::{Heading, Inches, Point, min_by_score};
use adelante_rules::mexican_war::{Formation, Marker};

use super::odds::{Effect, Placed};
use super::table::Table;
use super::troop::Troop;
use super::weights;
use crate::appraisal::Role;
use crate::idea::{Because, Idea};
use crate::skill::Skill;

/// He stays this far inside his reach, in case the umpire stands him a little off.
const MARGIN: Inches = 0.3;
/// A rally counts as this many tests, since a unit is out of the fight until it passes one.
const RALLY_WEIGHT: f64 = 3.0;

/// A general may move on any card, and does best to see where all his troops have gone.
pub fn should_wait(table: &Table, officer: &Troop) -> bool {
    let is_acting = table.field.view.scene.commands.iter().any(|it| it.is_acting && it.units.contains(&officer.id));
    !is_acting && !table.field.skill.is_beginner() && table.comrades(officer.id).any(|it| it.sheet.is_to_come)
}

pub fn place(table: &Table, officer: &Troop) -> Option<Idea> {
    let (field, from) = (table.field, officer.post.at);
    let needs: Vec<(&Troop, f64)> = table.comrades(officer.id).map(|unit| (unit, need(table, officer, unit))).collect();
    let led = |at: Point| {
        needs.iter().filter(move |(unit, _)| unit.post.front.distance_to_point(at) < table.leads_within - MARGIN)
    };
    // An attack is for his men to make, and he goes with them.
    let is_posted =
        matches!(field.mission(officer.force), Some(Mission::Hold(_) | Mission::Reserve(_) | Mission::Escort(_)));
    let errand = (field.is_aide && is_posted).then(|| field.goal(officer.force).unwrap_or(from));
    let neediest = min_by_score(&needs, |(_, need)| -need).map_or(from, |(unit, _)| unit.post.at);
    let value = |at: Point| {
        let astray = errand.map_or(at.distance(neediest) * 0.001, |goal| (at.distance(goal) - 3.0).max(0.0) * 0.2);
        led(at).map(|(_, need)| need).sum::<f64>() - danger(table, officer, at) - astray
    };
    let behind = |(unit, _): &(&Troop, f64)| {
        let rear = table.nearest_foe(unit.post.at).and_then(|foe| Heading::between(foe.post.at, unit.post.at));
        let (at, rear) = (unit.post.at, rear.unwrap_or(unit.post.facing.reversed()));
        let spots: &[(Inches, Inches)] = match field.skill {
            Skill::Easy => &[(3.0, 0.0)],
            Skill::Normal => &[(3.0, 0.0), (5.5, 0.0), (3.0, 4.5), (3.0, -4.5)],
            Skill::Hard => &[
                (2.2, 0.0),
                (4.0, 0.0),
                (6.0, 0.0),
                (2.0, 3.5),
                (2.0, -3.5),
                (4.5, 4.0),
                (4.5, -4.0),
                (2.0, 7.0),
                (2.0, -7.0),
            ],
        };
        spots.iter().map(move |(back, aside)| at + rear.vector() * *back + rear.left().vector() * *aside)
    };
    let reach = if field.seat.decision.is_set_up { f64::INFINITY } else { officer.sheet.pace };
    let to_beat = value(from) + 0.01;
    let spots =
        needs.iter().flat_map(behind).chain(errand).map(|at| from.move_towards(at, reach.min(from.distance(at))));
    let mut spots: Vec<(Point, f64)> = spots.map(|at| (at, value(at))).filter(|(_, value)| *value > to_beat).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut best = None;
    for (at, hope) in spots.into_iter().take(field.skill.shortlist() + 3) {
        let so_far = best.as_ref().map_or(to_beat, |(_, _, value)| *value);
        if so_far > hope - 0.005 {
            break;
        }
        let tried = table.go(officer, at, officer.post.facing, Formation::Line);
        best = tried.map(|(order, end)| (order, end.at, value(end.at))).filter(|it| it.2 > so_far).or(best);
    }
    let (order, at, _) = best?;
    Some(match min_by_score(led(at), |(_, need)| -need) {
        Some((unit, _)) if unit.is_shaken => order.plainly(format!("rides to rally {}", unit.name())),
        Some((unit, _)) if table.distance_to_foe(unit.post.at) < 14.0 => {
            order.plainly(format!("rides to steady {}", unit.name()))
        }
        Some((unit, _)) => order.plainly(format!("keeps {} under his eye", unit.name())),
        None if danger(table, officer, from) > 0.0 => order.plainly("rides out of the enemy's reach"),
        None => order.plainly("rides to rejoin the troops"),
    })
}

/// What he would add for one unit, over the best other officer who is with it.
fn need(table: &Table, officer: &Troop, unit: &Troop) -> f64 {
    let field = table.field;
    let is_his =
        field.view.scene.commands.iter().any(|it| it.units.contains(&officer.id) && it.units.contains(&unit.id));
    if field.skill.is_beginner() {
        return if is_his { 0.2 } else { 0.03 };
    }
    let others = table.friends.iter().filter(|it| it.is_officer() && it.id != officer.id);
    let others = others.filter(|it| unit.post.front.distance_to_point(it.post.at) < table.leads_within);
    // One who has yet to move may not stay.
    let other = others.map(|it| (it.bonus + 0.5) * if it.has(Marker::Moved) { 1.0 } else { 0.6 }).fold(0.0, f64::max);
    let [without, with] = [other, other.max(officer.bonus + 0.5)]
        .map(|rank| Placed { bonus: (rank - 0.5).max(0.0), ..Placed::now(unit) });
    let shots = table.foes().filter(|foe| foe.is_steady()).filter_map(|foe| {
        let fire = table.shot(&Placed::now(foe), &with, Some(if foe.is_gun() { 0.0 } else { 3.0 }))?;
        let share = if foe.post.at.distance(unit.post.at) < 13.0 { 0.6 } else { 0.2 };
        Some(fire.part(share))
    });
    let is_in_reach = table.distance_to_foe(unit.post.at) < 13.0;
    let fire = shots.fold(Effect::default(), Effect::and);
    let tests = fire.any_hit + f64::from(is_in_reach) * 0.25 + f64::from(unit.is_shaken) * RALLY_WEIGHT;
    let risk = |placed: Placed| (1.0 - placed.passes()) * placed.shaking(fire.hits);
    let steadying = tests * (risk(without) - risk(with));
    // Any officer is worth about two faces of the D10, and each rank above brigadier one more.
    let response = |rank: f64| if rank > 0.0 { 0.1 + rank * 0.08 } else { 0.0 };
    let has_far_to_go = if field.is_assaulting(unit.force) || field.goal(unit.force).is_some() { 1.0 } else { 0.3 };
    let prompting =
        (response(officer.bonus + 0.5) - response(other)).max(0.0) * has_far_to_go * field.weight(weights::A_MOVE);
    // A brigadier moves only on his own brigade's card, so he cannot keep up with another's.
    let has_brigade = field.view.scene.commands.iter().any(|it| it.units.contains(&officer.id));
    (steadying + prompting) * if is_his || !has_brigade { 1.0 } else { 0.6 }
}

/// The risk of being ridden down, and the cost of standing in front of his own men.
fn danger(table: &Table, officer: &Troop, at: Point) -> f64 {
    let can_reach = |foe: &&Troop| {
        let is_screened = || {
            let way = adelante_geometry::Segment::new(foe.post.at, at);
            table.comrades(officer.id).any(|it| it.post.front.distance_to(way) < 1.0)
        };
        let gap = foe.post.front.distance_to_point(at) - 1.0;
        foe.is_steady()
            && foe.role() != Role::Guns
            && gap < foe.sheet.pace
            && (gap < foe.sheet.pace * 0.55 || !is_screened())
    };
    let chargers = table.foes().filter(can_reach).count().min(2) as f64;
    let masks =
        |it: &Troop| it.is_steady() && it.range() > 0.0 && it.post.at.distance(at) < 7.0 && it.post.faces(at, 45.0);
    chargers * officer.worth * table.field.weight(weights::RIDDEN_DOWN)
        + f64::from(table.comrades(officer.id).any(masks)) * 0.03
}
