//! Firing at a unit: where it stands, or at a point of the move that it has just made.

use adelante_engine::{Mark, Threat, Tone};
use adelante_tabletop::charts::limits::BASE;
use adelante_tabletop::ranks::slots::open_ground_slots;
use adelante_tabletop::sight::aim::{Aim, Arms, Ring};
use adelante_tabletop::sight::target::Target;
use adelante_tabletop::special::waiting::Attacked;

use super::Gunnery;
use super::aim::Armed;
use super::armour::{self, ArmourAttack, ArmourShot, Means};
use super::spotting::is_spotted;
use super::volley::Volley;
use crate::charts::WeaponKind;
use crate::rules::prelude::*;
use crate::rules::readiness::Readiness;

/// How far apart the points of a move are that the umpire tries, when the target has gone out of sight.
const PATH_STEP: Inches = 1.0;
/// How near a move's path a picked point must be.
const PATH_REACH: Inches = 3.0;

#[derive(Event)]
pub struct Shot {
    pub firer: UnitId,
    pub target: UnitId,
    pub attack: Attack,
    pub range: Inches,
    /// Where the target's bases were, if it is caught at an earlier point of its move.
    pub in_passing: Option<Vec<Base>>,
}

pub enum Attack {
    Volley(Volley),
    Armour(ArmourAttack),
}

pub enum CannotFire {
    OwnSide,
    NobodyThere,
    CrewAboard,
    Armoured,
    NotOnTable,
    NotSpotted { within: Inches },
    DidNotMove(UnitId),
    StillInReach(UnitId),
    OffItsPath(UnitId),
}

impl Shot {
    /// The chance of at least one hit.
    fn chance(&self, charts: &Charts) -> f64 {
        match &self.attack {
            Attack::Volley(volley) => volley.chance(),
            Attack::Armour(attack) => attack.shot.chance(&charts.armour),
        }
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(shoot);
}

fn allow(firer: Troop, target: Troop) -> Result<(), CannotFire> {
    if target.side == firer.side {
        Err(CannotFire::OwnSide)
    } else if !target.is_present() {
        Err(CannotFire::NobodyThere)
    } else if target.towed_by.is_some() {
        Err(CannotFire::CrewAboard)
    } else if target.is_armoured() && firer.is_armed_with(WeaponKind::SmallArms) {
        Err(CannotFire::Armoured)
    } else {
        Ok(())
    }
}

/// The target as it was at one point of its move.
fn passing(table: &Table, gunnery: &Gunnery, target: &Body, pose: Pose) -> Target {
    let facing = if gunnery.backed.contains(target.entity) { pose.facing.reversed() } else { pose.facing };
    Target::passing(table, target, Pose::new(pose.at, facing))
}

/// Whether a target that moved may be shot at an earlier point of its move. Armour always may. Men are shot where they
/// have got to, unless the firer has no shot at them there.
fn can_catch_in_passing(table: &Table, gunnery: &Gunnery, firer: Troop, target: &Body) -> bool {
    armour::applies(firer, target)
        || Target::standing(table, target).is_none_or(|place| !gunnery.aim(table, firer, &place).is_possible())
}

/// The box round everywhere that a unit has been in this turn's move.
fn swept(table: &Table, gunnery: &Gunnery, target: &Body) -> Option<Bounds> {
    let way = Bounds::of(gunnery.path_of(target)?.points().iter().copied());
    // No formation is longer than its figures are in single file.
    let file = target.piece.iter().chain(&target.men).map(|man| man.size.reach() * 2.0 + table.rules.skirmish_spacing);
    Some(way.grown(file.sum()))
}

/// The points of a target's move at which any of it could be in range and in arc, latest first.
fn passings(table: &Table, gunnery: &Gunnery, firer: &Body, arms: &Arms<Armed>, target: &Body) -> Vec<Pose> {
    let range = firer.extent(&table.ground).grown(arms.range() + BOX_SLACK);
    let is_near = swept(table, gunnery, target).is_some_and(|swept| range.meets(swept));
    let Some(path) = gunnery.path_of(target).filter(|_| is_near) else { return Vec::new() };

    let slots = open_ground_slots(&table.rules, target, target.formation, Pose::new(Point::ZERO, Heading::EAST));
    let spread = Ring::about(Point::ZERO, slots.iter().map(|slot| slot.base));
    let could_be_hit = |pose: &Pose| {
        range.grown(spread.radius).contains(pose.at)
            && (firer.house.is_some() || arms.could_hit(Ring { centre: pose.at, ..spread }))
    };
    let mut poses: Vec<Pose> = path.stations(PATH_STEP).filter(could_be_hit).collect();
    poses.reverse();
    poses
}

/// Every enemy that a unit has a shot at. One that is far off may have passed close by, so each is given a rough test.
pub fn targets<'a>(table: &'a Table, gunnery: &'a Gunnery, firer: Troop<'a>) -> impl Iterator<Item = &'a Body> {
    let arms = gunnery.arms(firer);
    let extent = firer.extent(&table.ground);
    let range = extent.grown(arms.range() + BOX_SLACK);
    // A spotter's range is from the edge of his base, but he looks from its middle.
    let (_, widest_base) = BASE;
    let spotters_reach = gunnery.charts.fire.spotting_range + widest_base / 2.0;

    table.enemies_of(firer.side).filter(move |enemy| {
        let whereabouts = swept(table, gunnery, enemy).into_iter().fold(enemy.extent(&table.ground), Bounds::joined);
        if !range.meets(whereabouts) {
            return false;
        }
        let target = gunnery.profiles.of(enemy);
        let watched_from = if gunnery.revealed.contains(enemy.entity) { 0.0 } else { spotters_reach };
        let area = || extent.joined(whereabouts.grown(watched_from));
        let measure = || has_shot(table, gunnery, firer.body, &arms, target);
        allow(firer, target).is_ok() && gunnery.cache.has_shot(table, firer.body, enemy, area, measure)
    })
}

fn has_shot(table: &Table, gunnery: &Gunnery, firer: &Body, arms: &Arms<Armed>, target: Troop) -> bool {
    let can_hit = |place: Target| {
        Aim::new(table, firer, &place, arms.clone()).is_possible() && is_spotted(table, gunnery, firer, target, &place)
    };
    let range = firer.extent(&table.ground).grown(arms.range() + BOX_SLACK);
    if range.meets(target.extent(&table.ground)) && Target::standing(table, target.body).is_some_and(can_hit) {
        return true;
    }
    let poses = passings(table, gunnery, firer, arms, target.body);
    poses.into_iter().any(|pose| can_hit(passing(table, gunnery, target.body, pose)))
}

/// Who could fire on a unit if it stood on some bases. A unit that moves gives itself away, so nobody needs to spot it.
pub fn threats(
    (In(unit), InRef(bases)): (In<UnitId>, InRef<[Base]>),
    table: Table,
    gunnery: Gunnery,
    readiness: Readiness,
) -> Vec<Threat> {
    let Some(moved) = table.unit(unit).standing_on(&table.ground, bases) else { return Vec::new() };
    let Some(place) = Target::standing(&table, &moved) else { return Vec::new() };
    let target = gunnery.profiles.of(&moved);
    let mut threats = Vec::new();
    for firer in table.enemies_of(target.side).map(|enemy| gunnery.profiles.of(enemy)) {
        if readiness.could_fire(firer) && allow(firer, target).is_ok() {
            threats.extend(gunnery.aim(&table, firer, &place).threat());
        }
    }
    threats
}

pub fn offer(table: &Table, gunnery: &Gunnery, firer: Troop) -> Vec<Choice> {
    let mut in_reach = Vec::new();
    let mut movers = Vec::new();
    let mut paths = Vec::new();
    for target in targets(table, gunnery, firer) {
        in_reach.push(target.id);
        if let Some(path) = gunnery.path_of(target)
            && can_catch_in_passing(table, gunnery, firer, target)
        {
            movers.push(target.id);
            paths.push(Mark::Route(path.clone(), Tone::Guide));
        }
    }

    let mut choices = Vec::new();
    if !in_reach.is_empty() {
        choices.push(Action::Fire.choice(firer.subject(), Gesture::Attack).asking("target", FieldKind::Unit(in_reach)));
    }
    if !movers.is_empty() {
        let choice = Action::FireAtMove.button(firer.subject()).asking("target", FieldKind::Unit(movers));
        choices.push(Choice { marks: paths, ..choice.asking("point-of-its-move", FieldKind::Point) });
    }
    choices
}

/// At the target where it stands, or else at the best point of its move.
pub fn check(InRef(order): InRef<Order>, table: Table, gunnery: Gunnery) -> Result<Shot, Objection> {
    let firer = gunnery.profiles.of(table.actor_of(order)?);
    best_shot(&table, &gunnery, firer, gunnery.profiles.of(table.target_of(order)?))
}

pub fn best_shot(table: &Table, gunnery: &Gunnery, firer: Troop, target: Troop) -> Result<Shot, Objection> {
    allow(firer, target)?;
    let standing = Target::standing(table, target.body).ok_or(CannotFire::NotOnTable)?;
    let objection = match measure(table, gunnery, firer, target, &standing) {
        Ok(shot) => return Ok(shot),
        Err(objection) => objection,
    };

    let poses = passings(table, gunnery, firer.body, &gunnery.arms(firer), target.body);
    let places = poses.into_iter().map(|pose| passing(table, gunnery, target.body, pose));
    let shots = places.filter_map(|place| measure(table, gunnery, firer, target, &place).ok());
    min_by_score(shots, |shot| -shot.chance(&gunnery.charts)).ok_or(objection)
}

/// At a point of its move that the player has picked.
pub fn check_at_move(InRef(order): InRef<Order>, table: Table, gunnery: Gunnery) -> Result<Shot, Objection> {
    let point = order.point()?;
    let firer = gunnery.profiles.of(table.actor_of(order)?);
    let target = gunnery.profiles.of(table.target_of(order)?);
    allow(firer, target)?;
    let path = gunnery.path_of(target.body).ok_or(CannotFire::DidNotMove(target.id))?;
    if !can_catch_in_passing(&table, &gunnery, firer, target.body) {
        return Err(CannotFire::StillInReach(target.id).into());
    }
    let pose = path.nearest(point);
    if !within(pose.at.distance(point), PATH_REACH) {
        return Err(CannotFire::OffItsPath(target.id).into());
    }
    measure(&table, &gunnery, firer, target, &passing(&table, &gunnery, target.body, pose))
}

fn measure(table: &Table, gunnery: &Gunnery, firer: Troop, target: Troop, place: &Target) -> Result<Shot, Objection> {
    let charts = &gunnery.charts;
    let lines = gunnery.aim(table, firer, place).lines()?;
    if !is_spotted(table, gunnery, firer.body, target, place) {
        return Err(CannotFire::NotSpotted { within: charts.fire.spotting_range }.into());
    }

    let nearest = min_by_score(&lines, |line| line.range).unwrap_or(&lines[0]);
    let attack = if armour::applies(firer, target.body) {
        // However many figures fire, the unit makes one roll.
        let weight = nearest.with.weapon.weight;
        Attack::Armour(ArmourAttack {
            firer: firer.id,
            target: target.id,
            shot: ArmourShot::between(table, charts, &gunnery.moves, firer.body, weight, target, place),
            line: nearest.line,
            means: Means::Fire { range: nearest.range, is_in_passing: place.is_in_passing },
        })
    } else {
        Attack::Volley(Volley::new(table, charts, firer, target, place, &lines, nearest))
    };
    let in_passing = place.is_in_passing.then(|| place.marks.clone());
    Ok(Shot { firer: firer.id, target: target.id, attack, range: nearest.range, in_passing })
}

fn shoot(shot: On<Shot>, table: Table, mut commands: Commands) {
    commands.trigger(GoUsed::by(table.unit(shot.firer)));
    commands.trigger(Attacked::by_fire(shot.target));
    match &shot.attack {
        Attack::Volley(volley) => commands.trigger(volley.clone()),
        Attack::Armour(attack) => commands.trigger(attack.clone()),
    }
}
