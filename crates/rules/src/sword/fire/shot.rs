//! Firing at a unit: where it stands, or at a point of the move that it has just made.

use adelante_engine::{Threat, UnitId};
use adelante_geometry::Bounds;

use super::aim::{Armed, aim, arms};
use super::spotting::check_spotted;
use super::{armour, volley};
use crate::sword::charts::WeaponKind;
use crate::sword::prelude::*;
use crate::tabletop::aim::{Aim, Arms, Ring};
use crate::tabletop::body::BOX_SLACK;
use crate::tabletop::chart_limits::BASE;
use crate::tabletop::quarry::Quarry;
use crate::tabletop::slots::open_ground_slots;

/// How far apart the points of a move are that the umpire tries, when the target has gone out of sight.
const PATH_STEP: Inches = 1.0;
/// How near a move's path a picked point must be.
const PATH_REACH: Inches = 3.0;

fn why_not(firer: &Troop, target: &Troop) -> Option<&'static str> {
    let has_small_arms = firer.weapon().is_some_and(|weapon| weapon.kind == WeaponKind::SmallArms);
    match () {
        _ if target.side == firer.side => Some("That is your own side."),
        _ if !target.is_present() => Some("Nobody is there to shoot."),
        _ if target.towed_by.is_some() => Some("Its crew is aboard the vehicle: shoot at that."),
        _ if target.is_armoured() && has_small_arms => Some("Small arms cannot hurt an armoured vehicle."),
        _ => None,
    }
}

/// The target as it was at one point of its move.
fn passing(table: &Table, target: &Troop, pose: Pose) -> Quarry {
    let facing = if target.is.backed { pose.facing.reversed() } else { pose.facing };
    Quarry::passing(table, target, Pose::new(pose.at, facing))
}

/// Whether a target may be shot at an earlier point of its move. Armour always may. Men are shot where they have got
/// to, unless the firer has no shot at them there.
fn can_catch_in_passing(table: &Table, firer: &Troop, target: &Troop) -> bool {
    if target.moved.is_none() {
        return false;
    }
    if armour::applies(firer, target) {
        return true;
    }
    Quarry::standing(table, target).is_none_or(|quarry| !aim(table, firer, &quarry).is_possible())
}

/// The box round everywhere that a unit has been in this turn's move.
fn swept(table: &Table, target: &Troop) -> Option<Bounds> {
    let way = Bounds::of(target.moved.as_ref()?.points().iter().copied());
    // No formation is longer than its figures are in single file.
    let file = target.piece.iter().chain(&target.men).map(|man| man.size.reach() * 2.0 + table.drill.spacing[1]);
    Some(way.grown(file.sum()))
}

/// The points of a target's move at which any of it could be in range and in arc, latest first.
fn passings(table: &Table, firer: &Troop, arms: &Arms<Armed>, target: &Troop) -> Vec<Pose> {
    let range = firer.extent(&table.ground).grown(arms.range() + BOX_SLACK);
    let is_near = swept(table, target).is_some_and(|swept| range.meets(swept));
    let Some(path) = target.moved.as_ref().filter(|_| is_near) else { return Vec::new() };
    let slots = open_ground_slots(table.drill, target, target.formation, Pose::new(Point::ZERO, Heading::EAST));
    let spread = Ring::about(Point::ZERO, slots.iter().map(|slot| slot.base));
    let could_be_hit = |pose: &Pose| {
        range.grown(spread.radius).contains(pose.at)
            && (firer.house.is_some() || arms.could_hit(Ring { centre: pose.at, ..spread }))
    };
    let mut poses: Vec<Pose> = path.stations(PATH_STEP).filter(could_be_hit).collect();
    poses.reverse();
    poses
}

/// Every enemy that a unit has a shot at. This is asked of a whole army after every order, so rough tests come first.
pub fn targets<'a>(table: &'a Table, firer: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    let arms = arms(table, firer);
    let range = firer.extent(&table.ground).grown(arms.range() + BOX_SLACK);
    table.enemies_of(firer.side).filter(move |target| {
        let can_hit = |quarry: Quarry| {
            Aim::new(table, firer, &quarry, arms.clone()).is_possible()
                && check_spotted(table, firer, target, &quarry).is_ok()
        };
        let where_it_is =
            || range.meets(target.extent(&table.ground)) && Quarry::standing(table, target).is_some_and(can_hit);
        let in_passing =
            || passings(table, firer, &arms, target).into_iter().any(|pose| can_hit(passing(table, target, pose)));
        let whereabouts = swept(table, target).into_iter().fold(target.extent(&table.ground), Bounds::joined);
        // A spotter's range is from the edge of his base, but he looks from its middle.
        let watched_from = if target.is.revealed { 0.0 } else { table.charts.fire.spotting_range + BASE.1 / 2.0 };
        let area = || firer.extent(&table.ground).joined(whereabouts.grown(watched_from));
        why_not(firer, target).is_none()
            && range.meets(whereabouts)
            && table.has_shot((firer, target), area, || where_it_is() || in_passing())
    })
}

/// A unit that moves gives itself away, so nobody needs to spot it.
pub fn threats(table: &Table, unit: UnitId, bases: &[Base]) -> Option<Vec<Threat>> {
    let target = table.troops.get(unit)?;
    let target = target.with_body(target.standing_on(&table.ground, bases)?);
    let quarry = Quarry::standing(table, &target)?;
    let can_fire = |firer: &&Troop| {
        let is_able = firer.is_steady() && !firer.is_wrecked && !firer.is.stunned;
        is_able && super::why_idle(firer).or(why_not(firer, &target)).is_none()
    };
    Some(
        table
            .enemies_of(target.side)
            .filter(can_fire)
            .filter_map(|firer| aim(table, firer, &quarry).threat())
            .collect(),
    )
}

pub fn offer(table: &Table, firer: &Troop) -> Vec<Choice> {
    let targets: Vec<&Troop> = targets(table, firer).collect();
    let ids = |targets: &[&Troop]| FieldKind::Unit(targets.iter().map(|target| target.id).collect::<Vec<UnitId>>());
    let mut choices = Vec::new();
    if !targets.is_empty() {
        let help = "It fires at the target where it stands, or else at the best point of this turn's move.";
        choices
            .push(Action::Fire.choice(firer.subject(), Gesture::Attack, "Fire", help).asking("Target", ids(&targets)));
    }
    let movers: Vec<&Troop> = targets.into_iter().filter(|target| can_catch_in_passing(table, firer, target)).collect();
    if !movers.is_empty() {
        let help = "Catch a vehicle, or men who have gone out of your reach, at any point of this turn's move.";
        let choice = Action::FireAtMove.button(firer.subject(), "Fire along its move", help);
        let choice = choice.asking("Target", ids(&movers)).asking("Point of its move", FieldKind::Point);
        let paths = movers.iter().filter_map(|mover| mover.moved.clone());
        choices.push(paths.fold(choice, |choice, path| choice.showing(Mark::Route(path, Tone::Guide))));
    }
    choices
}

pub fn check(table: &Table, firer: &Troop, order: &Order, point: Option<Point>) -> Ruling {
    let target = table.named_in(order)?;
    if let Some(reason) = why_not(firer, target) {
        return Err(reason.into());
    }
    let shoot = |quarry: &Quarry| {
        let lines = aim(table, firer, quarry).lines()?;
        check_spotted(table, firer, target, quarry)?;
        let mut checked = match armour::applies(firer, target) {
            true => armour::check(table, firer, target, quarry, &lines),
            false => volley::check(table, firer, target, quarry, &lines),
        };
        if quarry.is_in_passing {
            checked.preview.headline += ", as it passed";
            checked.preview.marks.extend(target.moved.clone().map(|path| Mark::Route(path, Tone::Guide)));
            checked.preview.marks.push(Mark::Ghost(quarry.marks.clone()));
        }
        Ok::<_, Refusal>(checked.then(GoUsed::by(firer)))
    };
    match (point, &target.moved) {
        (Some(_), None) => Err(format!("{} did not move this turn.", target.name).into()),
        (Some(_), Some(_)) if !can_catch_in_passing(table, firer, target) => {
            Err(format!("Fire at {} where they stand: men are caught in passing only once out of reach.", target.name)
                .into())
        }
        (Some(point), Some(path)) if within(path.nearest(point).at.distance(point), PATH_REACH) => {
            shoot(&passing(table, target, path.nearest(point)))
        }
        (Some(_), Some(_)) => Err(format!("Pick a point on the path of {}.", target.name).into()),
        (None, _) => shoot(&Quarry::standing(table, target).ok_or("It is not on the table.")?).or_else(|refusal| {
            let shots = passings(table, firer, &arms(table, firer), target)
                .into_iter()
                .filter_map(|pose| shoot(&passing(table, target, pose)).ok());
            min_by_score(shots, |shot| -shot.preview.odds.as_ref().map_or(0.0, |odds| odds.chance)).ok_or(refusal)
        }),
    }
}
