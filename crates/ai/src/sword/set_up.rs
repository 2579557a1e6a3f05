//! Setting up: the defence cards, posting units and walling them in, and the order of march.

use adelante_engine::{FieldKind, Subject, TerrainKind, UnitId, Value};
use adelante_geometry::{Heading, Point, Pose, min_by_score};
use adelante_rules::sword::{Action, Trigger};

use super::posting::{best_wall, deploy, post, wall_before, ward};
use super::{explosives, forts, troops};
use crate::appraisal::{Appraisal, Force, Role};
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::skill::Skill;
use crate::view::{filled, targets};

/// How many places it tries for a spare wall.
const TRIES: usize = 150;

/// Works through a side's set-up, one order at a time.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Engineer {
    posted: Vec<UnitId>,
    unwalled: Vec<(UnitId, Pose)>,
    /// Placed a second time once its wall is up, a unit spreads along it.
    just_walled: Option<(UnitId, Pose)>,
    has_briefed_bomb: bool,
}

impl Engineer {
    pub fn choose(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        order_of_march(field)
            .or_else(|| trade_walls(field))
            .or_else(|| promote(field))
            .or_else(|| self.post_next(field, luck))
            .or_else(|| self.wall_in(field))
            .or_else(|| lengthen_wall(field))
            .or_else(|| spare_wall(field, luck))
            .or_else(|| give_molotov(field))
            .or_else(|| explosives::lay_mine(field, luck))
            .or_else(|| self.brief_bomb(field))
            .or_else(|| Some(field.choice(Subject::Side, Action::Ready)?.order(Vec::new()).plainly("is ready")))
    }

    fn post_next(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
        // An attacker goes from where the scenario has drawn him up, and forts come ready manned.
        if field.is_attacking() || forts::walls(field).next().is_some() {
            return None;
        }
        loop {
            let is_waiting = |force: &&Force| {
                let holds_objective = field.places().any(|(place, _)| force.unit.inside == Some(place.id));
                !self.posted.contains(&force.unit.id)
                    && force.role != Role::Vehicle
                    && !holds_objective
                    && field.offered(force, Action::Deploy).is_some()
            };
            // Machine guns have few men to lose, so they need the best walls most.
            let rank = |force: &&Force| match force.role {
                _ if troops::is_artillery(force) => 0.0,
                Role::Guns => -force.firepower * 2.0,
                _ => -force.firepower,
            };
            let force = min_by_score(field.friends.iter().filter(is_waiting), rank)?;
            let posted: Vec<&Force> = field.friends.iter().filter(|it| self.posted.contains(&it.unit.id)).collect();
            let (unit, ward) = (force.unit.id, ward(field, &posted, luck)?);
            self.posted.push(unit);
            let inside = Pose::new(ward.outline.centre(), Heading::WEST);
            if ward.is(TerrainKind::House)
                && force.role == Role::Foot
                && let Some(order) = deploy(field, unit, inside).and_then(|order| field.legal(order))
            {
                return Some(order.because(format!("garrisons {}", ward.title())));
            }
            if let Some(post) = post(field, force, ward, &posted, luck) {
                self.unwalled.push((unit, post));
                return Some(deploy(field, unit, post)?.because(format!("covers the way to {}", ward.title())));
            }
        }
    }

    /// The best walls go to those who were posted first.
    fn wall_in(&mut self, field: &Appraisal) -> Option<Idea> {
        let lining = self.just_walled.take().and_then(|(unit, post)| field.legal(deploy(field, unit, post)?));
        if let Some(order) = lining {
            return Some(order.because("lines its wall"));
        }
        while best_wall(field).is_some() && !self.unwalled.is_empty() {
            let (unit, post) = self.unwalled.remove(0);
            let mut posts = [0.0, 0.3, -0.3, 0.7].map(|ahead| post.shifted(ahead, 0.0)).into_iter();
            if let Some(order) = posts.find_map(|post| field.legal(wall_before(field, post)?)) {
                self.just_walled = Some((unit, post));
                return Some(order.because(format!("builds a wall in front of {}", field.view.unit(unit)?.name)));
            }
        }
        None
    }

    fn brief_bomb(&mut self, field: &Appraisal) -> Option<Idea> {
        let choice = field.choice(Subject::Side, Action::WatchBomb).filter(|_| !self.has_briefed_bomb)?;
        self.has_briefed_bomb = true;
        let (men, within) = if field.skill.is_beginner() { (3, 3) } else { (7, 1) };
        let order = filled(choice, [Value::Option(Trigger::Either.key()), Value::Number(men), Value::Number(within)]);
        Some(order.because("tells the human bomb to wait for a vehicle or a crowd"))
    }
}

/// Guns need longest to do their work, and horse would only be shot while it waited for the foot.
fn order_of_march(field: &Appraisal) -> Option<Idea> {
    let choice = field.choice(Subject::Side, Action::OrderOfMarch).filter(|_| !field.skill.is_beginner())?;
    let FieldKind::UnitOrder(column) = &choice.fields.first()?.kind else { return None };
    let mut column = column.clone();
    column.sort_by_key(|unit| match field.friend(*unit).map(|force| force.role) {
        Some(Role::Vehicle) => 0,
        Some(Role::Horse) => 2,
        _ => 1,
    });
    let order = field.legal(choice.order(vec![Value::Units(column)]))?;
    Some(order.because("leads with any vehicles, and keeps its horse for last"))
}

/// The other cards bring walls enough, so a veteran trades every pair for the chance of a mine, as a beginner does
/// for the fun of it. A club player trades every second pair, unless he is cautious.
fn trade_walls(field: &Appraisal) -> Option<Idea> {
    let offer = |action: Action| field.seat.decision.choices.iter().find(|choice| choice.action == action.key());
    let (trade, keep) = (offer(Action::TradeWalls)?, offer(Action::KeepWalls)?);
    let Subject::Unit(unit) = trade.subject else { return None };
    let gambles = field.skill != Skill::Normal || unit.0 % 2 == 1 && field.temper.boldness > -0.2;
    Some(match gambles {
        true => trade.order(Vec::new()).because("trades its walls for the chance of something better"),
        false => keep.order(Vec::new()).because("keeps the walls that it is sure of"),
    })
}

fn give(field: &Appraisal, action: Action, cost: impl Fn(&Force) -> f64, why: &str) -> Option<Idea> {
    let choice = field.choice(Subject::Side, action)?;
    let force = min_by_score(targets(choice).iter().filter_map(|id| field.friend(*id)), |force| cost(force))?;
    Some(filled(choice, [Value::Unit(force.unit.id)]).because(format!("{why} {}", force.unit.name)))
}

fn promote(field: &Appraisal) -> Option<Idea> {
    give(field, Action::Promote, |force| -f64::from(force.unit.strength), "promotes the largest unit that it can,")
}

/// A carrier does not shoot, so Molotovs go to poor shots, near a road, who have none yet.
fn give_molotov(field: &Appraisal) -> Option<Idea> {
    let cost = |force: &Force| {
        let roads = field.view.ground.all(TerrainKind::Road).map(|road| road.outline.distance_to_point(force.at));
        let carried = force.unit.figures.iter().filter(|figure| figure.has_bomb).count() as f64;
        roads.fold(20.0, f64::min) + force.at.distance(field.enemy_source()) * 0.3 + force.firepower + carried * 8.0
    };
    give(field, Action::GiveMolotov, cost, "gives a Molotov to")
}

/// More wall for any unit that overhangs the end of its own.
fn lengthen_wall(field: &Appraisal) -> Option<Idea> {
    best_wall(field)?;
    let walls = &field.view.ground.walls;
    field.friends.iter().filter(|force| force.role == Role::Foot && force.unit.inside.is_none()).find_map(|force| {
        let pose = force.unit.pose()?;
        let wall = min_by_score(walls, |wall| wall.line.distance_to_point(pose.at))?.line;
        let is_bare = |at: &Point| walls.iter().all(|wall| wall.line.distance_to_point(*at) > 2.0);
        let mut bare = force.unit.figures.iter().map(|figure| figure.base.at()).filter(is_bare);
        let man = bare.next().filter(|_| wall.distance_to_point(pose.at) < 2.0)?;
        let step = (wall.to - wall.from) * if man.distance(wall.to) < man.distance(wall.from) { 1.0 } else { -1.0 };
        let place = Pose::new(wall.middle() + step, wall.heading().left());
        let order = field.legal(filled(best_wall(field)?, [Value::Placement(place)]))?;
        Some(order.because(format!("lengthens the wall to cover all of {}", force.unit.name)))
    })
}

/// Walls left over go on the flanks of those already manned, angled back, where they hinder a charge.
fn spare_wall(field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
    let choice = best_wall(field)?;
    let source = field.enemy_source();
    (0..TRIES).find_map(|_| {
        let wall = luck.pick(&field.view.ground.walls)?.line;
        let (end, outwards) =
            if luck.fraction() < 0.5 { (wall.to, wall.heading()) } else { (wall.from, wall.heading().reversed()) };
        let back = Heading::between(source, end)?;
        let along = Heading::along(outwards.vector() + back.vector() * luck.fraction() * 0.5)?;
        let centre = Pose::new(end + along.vector() * wall.length() / 2.0, along.left());
        let is_near_post =
            field.friends.iter().any(|force| force.unit.inside.is_none() && force.at.distance(centre.at) < 10.0);
        let order = is_near_post.then(|| field.legal(filled(choice, [Value::Placement(centre)])))??;
        Some(order.because("carries a wall round a flank, to hinder a charge"))
    })
}
