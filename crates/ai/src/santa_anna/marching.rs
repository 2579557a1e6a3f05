//! Getting to an objective: together, by ladder if need be, and with a point in hand.

use adelante_engine::{Choice, FieldKind, Model, Order, Preview, Value};
use adelante_geometry::{Heading, Inches, Point, Segment, least};
use adelante_rules::santa_anna::{Action, Formation, Marker};

use super::Turn;
use crate::luck::Luck;
use crate::view::{filled, targets, towards};

/// A gun comes into action this near the enemy: well inside canister range.
const GUN_RANGE: Inches = 40.0;
/// How far ahead of the middle of its army a unit will go, early in a battle.
const LEAD: Inches = 14.0;
/// A move that gains less than this is not worth a point.
const WORTHWHILE: Inches = 1.0;

/// A move that ends facing a point. A mob forms line as it goes.
fn move_to(turn: &Turn, to: Point, facing: Option<Heading>) -> Option<(Order, Preview)> {
    let choice = turn.choice(Action::Move)?;
    let is_mob = formation_of(choice) == Some(Formation::Mob);
    let line = (is_mob && turn.points > 1).then(|| Value::Option(Formation::Line.key()));
    turn.field.tried(filled(choice, [towards(to, facing)].into_iter().chain(line)))
}

/// Where the straight way to the goal first meets a tall wall, and the way across that wall.
fn wall_in_the_way(turn: &Turn, way: Segment) -> Option<(Point, Heading)> {
    let tall = turn.field.view.ground.walls.iter().filter(|wall| wall.kind.is_tall());
    let (fraction, wall) =
        least(tall.filter_map(|wall| Some((way.crossing(wall.line)?, wall))), |(fraction, _)| *fraction)?;
    let inner = Segment::centred(wall.line.middle(), wall.line.heading(), (wall.line.length() - 5.0).max(0.0));
    Some((inner.nearest(way.at(fraction)), wall.line.heading().left().or_reversed_towards(way.heading())))
}

pub fn advance(turn: &Turn, luck: &mut Luck) -> Option<Order> {
    let (field, force, goal) = (turn.field, turn.force, turn.goal?);
    let from = force.unit.pose()?.at;
    if turn.has(Marker::Wavering) || turn.has(Marker::Broken) {
        return None;
    }
    if force.unit.figures.iter().all(|figure| figure.is_leader) && !turn.is_gun() {
        return seek_command(turn);
    }
    let has_target =
        field.enemies.iter().any(|enemy| enemy.at.distance(from) < GUN_RANGE && field.has_sight(from, enemy.at));
    if turn.is_gun() && (has_target || !field.is_attacking()) {
        return turn.press(Action::Unlimber);
    }
    let gains = |(_, preview): &(Order, Preview)| {
        preview.ghosts().next().is_some_and(|head| head.at().distance(force.unit.figures[0].base.at()) > WORTHWHILE)
    };
    if let Some((top, across)) =
        wall_in_the_way(turn, Segment::new(force.at, goal)).filter(|_| turn.has(Marker::Ladders))
    {
        let feet = [0.0, 4.0, -4.0, 8.0, -8.0].map(|left| top - across.vector() * 0.7 + across.left().vector() * left);
        let is_there = turn.choice(Action::Scale).is_some();
        let walk = || {
            feet.into_iter().find_map(|foot| move_to(turn, foot, Some(across)).filter(gains)).map(|(order, _)| order)
        };
        return turn.press(Action::Scale).or_else(|| if is_there { None } else { walk() });
    }

    // It keeps pace with the rest until time presses, and horse waits for the foot.
    let middle =
        adelante_geometry::centroid(field.friends.iter().filter(|friend| friend.is_steady).map(|friend| friend.at))?;
    let lead = if force.unit.model == Model::Rider { 0.0 } else { LEAD } + field.pressure() * 40.0;
    let room = (from.distance(goal) - middle.distance(goal) + lead).min(from.distance(goal));
    let is_threatened = field.urgency(force.unit) < 18.0 && !turn.has(Marker::Unloaded);
    if room < WORTHWHILE || is_threatened && turn.points == 1 && field.pressure() < 0.6 {
        return None;
    }
    let ahead = Heading::between(from, goal)?;
    let turns = [(luck.fraction() - 0.5) * 10.0 * f64::from(room < from.distance(goal)), 20.0, -20.0, 45.0, -45.0];
    let spots = turns.map(|degrees| from + ahead.turned(degrees).vector() * room);
    spots.into_iter().find_map(|spot| move_to(turn, spot, None).filter(gains)).map(|(order, _)| order)
}

/// A leader with no men joins the nearest unit that has some.
fn seek_command(turn: &Turn) -> Option<Order> {
    if let Some(join) = turn.choice(Action::Join) {
        return Some(filled(join, [Value::Unit(*targets(join).first()?)]));
    }
    let has_men = |friend: &&crate::appraisal::Force| friend.unit.figures.iter().any(|figure| !figure.is_leader);
    let unit = least(turn.field.friends.iter().filter(has_men), |friend| friend.at.distance(turn.force.at))?;
    move_to(turn, unit.at, None).map(|(order, _)| order)
}

/// Turns to meet an enemy who is near, in sight and out of its arc, if it has nobody to shoot at.
pub fn face(turn: &Turn) -> Option<Order> {
    let (field, force) = (turn.field, turn.force);
    let pose = force.unit.pose().filter(|_| force.unit.inside.is_none() && turn.choice(Action::Fire).is_none())?;
    let in_sight = field.enemies.iter().filter(|enemy| {
        enemy.is_steady && enemy.at.distance(pose.at) < GUN_RANGE && field.has_sight(pose.at, enemy.at)
    });
    let enemy =
        least(in_sight, |enemy| enemy.at.distance(pose.at)).filter(|enemy| !pose.has_in_arc(40.0, enemy.at, 0.0))?;
    move_to(turn, pose.at, Heading::between(pose.at, enemy.at)).map(|(order, _)| order)
}

/// Foot that is holding its ground in open order forms line as the enemy nears, for the point and the longer front rank.
pub fn close_ranks(turn: &Turn) -> Option<Order> {
    let (choice, pose) = (turn.choice(Action::Move)?, turn.force.unit.pose()?);
    let is_loose = formation_of(choice).is_some_and(|formation| !formation.is_close_order());
    let is_due = is_loose && turn.goal.is_none() && turn.field.urgency(turn.force.unit) < GUN_RANGE;
    let order = filled(choice, [towards(pose.at, Some(pose.facing)), Value::Option(Formation::Line.key())]);
    is_due.then(|| turn.field.tried(order)).flatten().map(|(order, _)| order)
}

/// The formation that a unit is in, read from its choice to move.
fn formation_of(choice: &Choice) -> Option<Formation> {
    choice.fields.iter().find_map(|field| {
        if let FieldKind::Option { usual, .. } = &field.kind { Formation::from_key(usual) } else { None }
    })
}
