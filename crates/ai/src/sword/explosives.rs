//! Mines, the human bomb and Molotovs: where to put them, and when to use them.

use adelante_engine::{Choice, Mark, Presence, Subject, TerrainKind, TokenKind, TokenView, Value};
use adelante_geometry::{Inches, Point, min_by_score};
use adelante_rules::sword::{Action, Trigger};

use super::posting::approaches;
use super::weights;
use crate::appraisal::{Appraisal, Force, Role};
use crate::idea::{Because, Idea};
use crate::luck::Luck;
use crate::view::{filled, targets};

/// How many spots it considers for a mine.
const SPOTS: usize = 120;
/// The chances that a called mine goes off now, after the enemy's next move, and after the one after.
const FUSE: [f64; 3] = [1.0 / 6.0, 1.0 / 3.0, 1.0 / 3.0];
/// About how far troops under fire come on in a turn.
const CREEP: Inches = 4.0;
/// The men that the human bomb should kill while more of the column is still to come.
const BOMB_WORTHY: f64 = 7.0;

/// The radius of a blast's core and of its ring, from the circles drawn for it.
fn radii(marks: &[Mark]) -> (Inches, Inches) {
    let all =
        || marks.iter().filter_map(|mark| if let Mark::Circle { radius, .. } = mark { Some(*radius) } else { None });
    (all().fold(f64::INFINITY, f64::min), all().fold(0.0, f64::max))
}

/// The weight that a blast would take from a unit.
fn toll(force: &Force, centre: Point, (core, ring): (Inches, Inches)) -> f64 {
    let chance = |at: Point| match at.distance(centre) {
        distance if distance < core + 0.4 => 1.0,
        distance if distance < ring + 0.4 && force.role != Role::Vehicle => 1.0 / 3.0,
        _ => 0.0,
    };
    let figures = &force.unit.figures;
    figures.iter().map(|figure| chance(figure.base.at())).sum::<f64>() * force.weight / figures.len().max(1) as f64
}

/// Mines go where the enemy must come or will shelter, away from other mines and from its own men.
pub fn lay_mine(field: &Appraisal, luck: &mut Luck) -> Option<Idea> {
    let sizes = [Action::LayLargeMine, Action::LaySmallMine];
    let choice = sizes.into_iter().find_map(|action| field.choice(Subject::Side, action))?;
    // A beginner leaves the timing to a standing order, which calls a mine too late for its fuse.
    let trigger = if field.skill.is_beginner() { Trigger::Either } else { Trigger::Never };
    let order = |at| filled(choice, [Value::Point(at), Value::Option(trigger.key())]);
    let ways: Vec<Point> = field.places().flat_map(|(place, _)| approaches(field, place)).collect();
    let posts: Vec<Point> = field.friends.iter().map(|friend| friend.at).collect();
    let spots: Vec<Point> =
        (0..SPOTS).filter_map(|_| luck.pick(&posts).copied().map(|at| luck.near(at, 17.0))).collect();
    let blast = radii(&spots.iter().find_map(|at| field.tried(order(*at)))?.1.marks);
    let appeal = |at: Point| {
        let is_near = |point: &&Point| point.distance(at) < blast.1;
        let lingering = |point: &Point| if field.is_in(TerrainKind::Riverbed, *point) { 2.0 } else { 1.0 };
        let own: f64 = field.friends.iter().map(|friend| toll(friend, at, blast)).sum();
        let others = field.view.scene.tokens.iter().filter(|token| token.at.distance(at) < blast.1).count();
        let traffic = ways.iter().filter(is_near).map(lingering).sum::<f64>();
        traffic / (1.0 + others as f64) + f64::from(field.is_in(TerrainKind::Road, at)) - own * 2.5
    };
    let mut spots: Vec<(Point, f64)> = spots.into_iter().map(|at| (at, appeal(at))).collect();
    spots.sort_by(|a, b| b.1.total_cmp(&a.1));
    let order = spots.into_iter().find_map(|(at, _)| field.legal(order(at)))?;
    Some(order.because("lays a mine where the attack is likely to come"))
}

/// Calls a mine or sends the human bomb, if the moment has come.
pub fn set_off(field: &Appraisal) -> Option<Idea> {
    if field.skill.is_beginner() {
        return None;
    }
    let mut mines = field.view.scene.tokens.iter().filter(|token| token.kind == TokenKind::Mine);
    mines
        .find_map(|mine| call(field, mine))
        .or_else(|| send_bomb(field, field.choice(Subject::Side, Action::SendBomb)?))
}

/// A fuse mostly burns for a turn or two, so a mine is called for where the enemy will be by then.
fn call(field: &Appraisal, mine: &TokenView) -> Option<Idea> {
    let (choice, blast) = (field.choice(Subject::Token(mine.id), Action::CallMine)?, radii(&mine.marks));
    let after = |turns: f64| {
        let caught = |enemy: &Force| {
            let aim = min_by_score(&field.friends, |friend| friend.at.distance(enemy.at)).map_or(enemy.at, |it| it.at);
            let goes = if enemy.is_steady && enemy.role != Role::Guns { CREEP * turns } else { 0.0 };
            let step = enemy.at.move_towards(aim, goes.min(enemy.at.distance(aim) - 4.0).max(0.0)) - enemy.at;
            toll(enemy, mine.at - step, blast)
        };
        // A vehicle is long gone before most fuses run out.
        field.enemies.iter().filter(|enemy| enemy.role != Role::Vehicle || turns == 0.0).map(caught).sum::<f64>()
    };
    let own: f64 = field.friends.iter().map(|friend| toll(friend, mine.at, blast)).sum();
    let gain = FUSE.iter().zip([0.0, 1.0, 2.0]).map(|(odds, turns)| odds * (after(turns) - own * 1.5)).sum::<f64>();
    let turns_left = f64::from(field.view.scenario.turns.saturating_sub(field.view.turn));
    let enough = blast.1 * field.weight(weights::MINE_TOLL) * (turns_left / 10.0).min(1.0);
    // The enemy must have been seen to come this way, and not merely be able to.
    let is_near =
        field.enemies.iter().any(|enemy| enemy.role != Role::Vehicle && enemy.at.distance(mine.at) < blast.1 + 1.0);
    (is_near && gain > enough).then(|| {
        choice.order(Vec::new()).because("calls a mine, as the enemy should be over it when the fuse runs out")
    })
}

fn send_bomb(field: &Appraisal, choice: &Choice) -> Option<Idea> {
    let road = choice.marks.iter().find_map(|mark| if let Mark::Area(road, _) = mark { Some(road) } else { None })?;
    let is_to_come =
        |unit: &adelante_engine::UnitView| unit.side != field.side && matches!(unit.presence, Presence::Waiting(_));
    let enough = if field.view.scene.units.iter().any(is_to_come) { BOMB_WORTHY } else { 2.0 };
    let shots = field.enemies.iter().filter(|enemy| road.distance_to_point(enemy.at) < 3.0).filter_map(|enemy| {
        let at = match road.contains(enemy.at) {
            true => enemy.at,
            false => road.nearest_on_edge(enemy.at).move_towards(road.centre(), 0.3),
        };
        let (order, preview) = field.tried(filled(choice, [Value::Point(at)]))?;
        let blast = radii(&preview.marks);
        Some((order, enemy, field.enemies.iter().map(|it| toll(it, at, blast)).sum::<f64>()))
    });
    let (order, enemy, _) = min_by_score(shots, |(.., toll)| -toll).filter(|(.., toll)| *toll > enough)?;
    Some(order.because(format!("sends the human bomb at {}, packed on the road", enemy.unit.name)))
}

/// A Molotov is kept for a vehicle while the enemy has one, unless it can close a bridge in his face.
pub fn throw(field: &Appraisal, force: &Force) -> Option<Idea> {
    if let Some(choice) = field.offered(force, Action::ThrowAtVehicle) {
        let unburnt =
            |id: &&_| field.view.unit(**id).is_some_and(|it| !it.has(&adelante_rules::sword::Marker::Burning.key()));
        let order = filled(choice, [Value::Unit(*targets(choice).iter().find(unburnt)?)]);
        return Some(field.legal(order)?.plainly("throws a Molotov, as a vehicle has come within reach"));
    }
    let choice = field.offered(force, Action::ThrowAtRoad).filter(|_| !field.skill.is_beginner())?;
    let has_vehicle = field.enemies.iter().any(|enemy| enemy.role == Role::Vehicle);
    let enemy = field.nearest_enemy(force.at).filter(|_| !field.is_assaulting(force))?;
    let roads = field.view.ground.all(TerrainKind::Road).filter_map(|road| road.line()).flat_map(|it| it.stations(1.5));
    let is_worth_closing = |at: &Point| {
        at.distance(force.at) < 8.0
            && at.distance(enemy.at) < force.at.distance(enemy.at).min(14.0)
            && (!has_vehicle || field.is_in(TerrainKind::Bridge, *at))
            && field.view.scene.tokens.iter().all(|it| it.kind != TokenKind::Fire || it.at.distance(*at) > 6.0)
    };
    let mut spots = roads.map(|pose| pose.at).filter(is_worth_closing);
    let order = spots.find_map(|at| field.legal(filled(choice, [Value::Point(at)])))?;
    Some(order.plainly(format!("sets the road alight in front of {}", enemy.unit.name)))
}
