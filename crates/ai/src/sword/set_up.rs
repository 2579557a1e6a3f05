//! Setting up: posting units round the objectives, walling them in, and mining the ways to them.

use std::collections::VecDeque;

use adelante_engine::{Choice, Mark, Model, Order, Subject, TerrainKind, UnitId, UnitView, Value};
use adelante_geometry::{Heading, Inches, Point, Pose, least};
use adelante_rules::sword::{Action, Formation, Trigger};

use super::driving::is_vehicle;
use crate::appraisal::{Appraisal, Force};
use crate::luck::Luck;
use crate::view::{filled, targets};

/// How many spots it considers for each thing that it places.
const SPOTS: usize = 150;
/// From a unit's front to the wall built before it.
const WALL_AHEAD: Inches = 1.0;
const WALLS: [Action; 3] = [Action::BuildWorks, Action::BuildTallWall, Action::BuildShortWall];

/// Works through a side's set-up, one order at a time.
#[derive(Clone, Default, serde::Serialize, serde::Deserialize)]
pub struct Engineer {
    posted: Vec<UnitId>,
    /// Orders that follow from the last, each given if it is still legal.
    follow_ups: VecDeque<Order>,
    has_briefed_bomb: bool,
}

impl Engineer {
    pub fn choose(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Order> {
        while let Some(order) = self.follow_ups.pop_front() {
            if field.seat.preview(&order).is_ok() {
                return Some(order);
            }
        }
        trade_walls(field, luck)
            .or_else(|| give_out(field))
            .or_else(|| self.post_next(field, luck))
            .or_else(|| wall_in(field))
            .or_else(|| spare_wall(field, luck))
            .or_else(|| lay_mine(field, luck))
            .or_else(|| self.brief_bomb(field))
    }

    fn post_next(&mut self, field: &Appraisal, luck: &mut Luck) -> Option<Order> {
        // Where there are forts, the scenario has already manned them and drawn up the attack.
        if super::forts::walls(field).next().is_some() {
            return None;
        }
        loop {
            let waiting =
                field.friends.iter().filter(|force| !self.posted.contains(&force.unit.id) && !is_vehicle(force.unit));
            let waiting =
                waiting.filter_map(|force| Some((force, field.choice(Subject::Unit(force.unit.id), Action::Deploy)?)));
            let (force, choice) = least(waiting, |(force, _)| -force.weight)?;
            self.posted.push(force.unit.id);
            if let Some(order) = self.post(field, force, choice, luck) {
                return Some(order);
            }
        }
    }

    /// Foot is shared out among the objectives. Guns go wherever they see most of the approach.
    fn post(&mut self, field: &Appraisal, force: &Force, choice: &Choice, luck: &mut Luck) -> Option<Order> {
        let posted = || {
            field.friends.iter().filter(|other| other.unit.id != force.unit.id && self.posted.contains(&other.unit.id))
        };
        let guards =
            |at: Point| posted().filter(|other| other.at.distance(at) < 9.0).map(|other| other.weight).sum::<f64>();
        let places = field.places().map(|(place, _)| place);
        let place = least(places, |place| guards(place.outline.centre()) + luck.fraction() * 8.0)?;
        let deploy = |pose| filled(choice, [Value::Placement(pose), Value::Option(Formation::Line.key())]);
        let is_foot = force.unit.model == Model::Foot;
        let source = field.enemy_source();
        let facing = |at: Point| Pose::new(at, Heading::between(at, source).unwrap_or(Heading::WEST));
        // A unit that is in the objective already keeps it, and this one looks for another post.
        let garrison =
            field.friends.iter().find(|other| other.unit.inside == Some(place.id) && other.unit.id != force.unit.id);
        if let Some(garrison) = garrison.filter(|garrison| !self.posted.contains(&garrison.unit.id)) {
            self.posted.push(garrison.unit.id);
            return self.post(field, force, choice, luck);
        }
        if is_foot
            && let Some((order, _)) =
                place.is(TerrainKind::House).then(|| field.tried(deploy(facing(place.outline.centre())))).flatten()
        {
            return Some(order);
        }

        let (anchor, radius) = (place.outline.centre(), if is_foot { 9.0 } else { 16.0 });
        let mut spots: Vec<(Pose, f64)> = (0..SPOTS)
            .map(|_| facing(luck.near(anchor, radius)))
            .map(|pose| {
                let masking =
                    posted().filter(|other| masks(pose, other.at) || masks(facing(other.at), pose.at)).count();
                let wandering = place.outline.distance_to_point(pose.at) * if is_foot { 0.04 } else { 0.005 };
                (pose, coverage(field, pose, force.range) - wandering - masking as f64 * 0.3)
            })
            .collect();
        spots.sort_by(|a, b| b.1.total_cmp(&a.1));
        let wall = WALLS.into_iter().find_map(|action| field.choice(Subject::Side, action));
        let wall_at = |pose: Pose, left| Some(filled(wall?, [Value::Placement(pose.shifted(WALL_AHEAD, left))]));
        let can_be_walled = |pose: Pose| {
            field.is_in(TerrainKind::House, pose.at)
                || wall_at(pose, 0.0).is_none_or(|order| field.seat.preview(&order).is_ok())
        };
        let pose = spots
            .into_iter()
            .map(|(pose, _)| pose)
            .find(|pose| can_be_walled(*pose) && field.seat.preview(&deploy(*pose)).is_ok())?;
        // Placed a second time once its wall is up, a unit spreads along it.
        self.follow_ups.extend(
            wall_at(pose, 0.0).into_iter().chain([deploy(pose)]).filter(|_| !field.is_in(TerrainKind::House, pose.at)),
        );
        Some(deploy(pose))
    }

    fn brief_bomb(&mut self, field: &Appraisal) -> Option<Order> {
        let choice = field.choice(Subject::Side, Action::WatchBomb).filter(|_| !self.has_briefed_bomb)?;
        self.has_briefed_bomb = true;
        Some(filled(choice, [Value::Option(Trigger::Either.key()), Value::Number(9), Value::Number(2)]))
    }
}

/// Whether a friend at `other` would stand on or just in front of a post.
fn masks(post: Pose, other: Point) -> bool {
    post.at.distance(other) < 5.0 || post.at.distance(other) < 14.0 && post.has_in_arc(15.0, other, 2.0)
}

/// Points on the enemy's likely ways to the objectives.
fn approaches(field: &Appraisal) -> Vec<Point> {
    let (source, places) = (field.enemy_source(), field.places().map(|(place, _)| place.outline.centre()));
    let along = |place: Point| [0.45, 0.6, 0.75, 0.9].map(|part| source.lerp(place, part));
    let aside = |at: Point| {
        [-6.0, 0.0, 6.0]
            .map(|left| Pose::new(at, Heading::between(source, at).unwrap_or(Heading::EAST)).offset(0.0, left))
    };
    places.flat_map(along).flat_map(aside).collect()
}

/// The share of the approaches that a post can fire on.
fn coverage(field: &Appraisal, post: Pose, range: Inches) -> f64 {
    let points = approaches(field);
    let is_covered = |at: &&Point| {
        at.distance(post.at) < range && post.has_in_arc(40.0, **at, 0.0) && field.has_sight(post.at, **at)
    };
    points.iter().filter(is_covered).count() as f64 / points.len().max(1) as f64
}

/// Cards are mostly walls anyway, so now and then it gambles a unit's own on something better.
fn trade_walls(field: &Appraisal, luck: &mut Luck) -> Option<Order> {
    let trade = field.seat.decision.choices.iter().find(|choice| choice.action == Action::TradeWalls.key())?;
    (luck.fraction() < 0.5).then(|| trade.order(Vec::new()))
}

/// Promotions go to the largest units, and Molotovs to those with fewest.
fn give_out(field: &Appraisal) -> Option<Order> {
    let give = |action, rank: fn(&UnitView) -> f64| {
        let choice = field.choice(Subject::Side, action)?;
        let unit = least(targets(choice).iter().filter_map(|id| field.view.unit(*id)), |unit| rank(unit))?;
        Some(filled(choice, [Value::Unit(unit.id)]))
    };
    give(Action::Promote, |unit| -f64::from(unit.strength)).or_else(|| {
        give(Action::GiveMolotov, |unit| unit.figures.iter().filter(|figure| figure.has_bomb).count() as f64)
    })
}

/// A wall before any unit that still stands in the open.
fn wall_in(field: &Appraisal) -> Option<Order> {
    let choice = WALLS.into_iter().find_map(|action| field.choice(Subject::Side, action))?;
    let source = field.enemy_source();
    let exposed =
        field.friends.iter().filter(|force| !is_vehicle(force.unit) && field.exposure(force.at, source) == 1.0);
    let places = exposed.filter_map(|force| force.unit.pose()).flat_map(|pose| {
        [(0.7, 0.0), (1.3, 0.0), (0.7, 1.5), (0.7, -1.5)].map(|(ahead, left)| pose.shifted(ahead, left))
    });
    let is_bare = |place: &Pose| field.view.ground.walls.iter().all(|wall| wall.line.distance_to_point(place.at) > 2.0);
    places
        .filter(is_bare)
        .find_map(|place| field.tried(filled(choice, [Value::Placement(place)])))
        .map(|(order, _)| order)
}

/// Walls left over go on the flanks of those already manned, angled back, where they hinder a charge.
fn spare_wall(field: &Appraisal, luck: &mut Luck) -> Option<Order> {
    let choice = WALLS.into_iter().find_map(|action| field.choice(Subject::Side, action))?;
    let source = field.enemy_source();
    (0..SPOTS).find_map(|_| {
        let wall = luck.pick(&field.view.ground.walls)?.line;
        let (end, outwards) =
            if luck.fraction() < 0.5 { (wall.to, wall.heading()) } else { (wall.from, wall.heading().reversed()) };
        let back = Heading::between(source, end)?;
        let along = Heading::along(outwards.vector() + back.vector() * luck.fraction() * 0.5)?;
        let centre = Pose::new(end + along.vector() * wall.length() / 2.0, along.left());
        let is_near_post =
            field.friends.iter().any(|force| force.unit.inside.is_none() && force.at.distance(centre.at) < 7.5);
        field.tried(filled(choice, [Value::Placement(centre)])).filter(|_| is_near_post).map(|(order, _)| order)
    })
}

/// Mines go where the enemy must come, away from other mines and, as far as can be, from its own men.
fn lay_mine(field: &Appraisal, luck: &mut Luck) -> Option<Order> {
    let choice = [Action::LayLargeMine, Action::LaySmallMine]
        .into_iter()
        .find_map(|action| field.choice(Subject::Side, action))?;
    let places: Vec<Point> = field.places().map(|(place, _)| place.outline.centre()).collect();
    let spots: Vec<Point> =
        (0..SPOTS).filter_map(|_| luck.pick(&places).copied().map(|place| luck.near(place, 14.0))).collect();
    let approaches = approaches(field);
    let laid = spots.into_iter().filter_map(|at| {
        let (order, preview) = field.tried(filled(choice, [Value::Point(at)]))?;
        let reach = preview
            .marks
            .iter()
            .map(|mark| if let Mark::Circle { radius, .. } = mark { *radius } else { 0.0 })
            .fold(0.0, f64::max);
        let own = field
            .friends
            .iter()
            .flat_map(|force| &force.unit.figures)
            .filter(|figure| figure.base.at().distance(at) < reach + 0.5);
        let traffic = approaches.iter().filter(|point| point.distance(at) < reach).count()
            + usize::from(field.is_in(TerrainKind::Road, at));
        let neighbours = field.view.scene.tokens.iter().filter(|token| token.at.distance(at) < reach).count();
        Some((order, traffic as f64 - own.count() as f64 * 0.5 - neighbours as f64 * 2.0))
    });
    least(laid, |(_, appeal)| -appeal).map(|(order, _)| order)
}
