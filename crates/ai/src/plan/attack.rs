//! The plan of a side that has ground to take or an army to beat.

use adelante_engine::Mission;
use adelante_geometry::{Inches, Point, min_by_score};

use super::commands::Command;
use super::{Hand, Missions};
use crate::appraisal::{Appraisal, Role};
use crate::view::centre;

/// Enemies this near a place count as its garrison.
const GARRISON: Inches = 14.0;

/// An enemy this near a place that has been taken could take it back.
const WITHIN_REACH: Inches = 22.0;

/// How far behind the army its reserve waits.
const RESERVE_BEHIND: Inches = 8.0;

/// The reserve goes in once time presses or the first line falters.
pub fn is_reserve_due(field: &Appraisal) -> bool {
    field.pressure() > 0.45 || field.friends.iter().any(|friend| !friend.is_steady)
}

pub fn plan(field: &Appraisal, commands: &[Command], before: &Missions) -> Missions {
    let (mut missions, targets) = (Missions::new(), targets(field));
    let Some(&main) = targets.first() else { return missions };
    let (fighters, guns): (Vec<&Command>, Vec<&Command>) = commands.iter().partition(|it| it.role() != Role::Guns);
    guns.iter().for_each(|guns| guns.give(Mission::Screen(main), &mut missions));
    let mut on_main = share_out(field, fighters, &targets, &mut missions);
    if field.skill.is_beginner() {
        return missions;
    }
    // A command that is on its way round keeps going, and no second one is sent after the first plan.
    let is_wing =
        |it: &Command| it.forces.iter().any(|force| before.get(&force.unit.id) == Some(&Mission::Flank(main)));
    on_main.iter().filter(|it| is_wing(it)).for_each(|wing| wing.give(Mission::Flank(main), &mut missions));
    on_main.retain(|it| !is_wing(it));
    let is_first_plan = before.is_empty() || field.view.turn == 0;
    let has_wing = missions.values().any(|mission| matches!(mission, Mission::Flank(_)));
    if let Some(hand) =
        field.temper.hook.filter(|_| is_first_plan && !has_wing && on_main.len() > 1 && field.pressure() < 0.6)
    {
        let outwards =
            (main - field.main_body()).normalize_or_zero().perp() * if hand == Hand::Left { 1.0 } else { -1.0 };
        let suits = |it: &Command| it.at().dot(outwards) + if it.role() == Role::Horse { 30.0 } else { 0.0 };
        let wing = min_by_score(0..on_main.len(), |index| -suits(on_main[*index])).map(|index| on_main.remove(index));
        wing.into_iter().for_each(|wing| wing.give(Mission::Flank(main), &mut missions));
    }
    // Once the reserve has gone in, nobody is called back to be another.
    let has_reserve = is_first_plan || before.values().any(|mission| matches!(mission, Mission::Reserve(_)));
    if field.temper.keeps_reserve && has_reserve && on_main.len() > 2 && !is_reserve_due(field) {
        let post = main.move_towards(field.main_body(), field.enemy_reach(main) + RESERVE_BEHIND);
        let rearmost = min_by_score(&on_main, |it| -it.at().distance(main));
        rearmost.into_iter().for_each(|it| it.give(Mission::Reserve(post), &mut missions));
    }
    garrison_gains(field, &mut missions);
    missions
}

/// What is left to take, easiest first: places, failing those prizes, and failing those the enemy.
fn targets(field: &Appraisal) -> Vec<Point> {
    let mut targets: Vec<Point> =
        field.places().filter(|(_, is_ours)| !is_ours).map(|(place, _)| place.outline.centre()).collect();
    if targets.is_empty() {
        let prizes = field.view.scene.objectives.iter().filter(|goal| goal.holder == Some(field.side.enemy()));
        targets.extend(
            prizes.filter_map(|goal| field.view.unit(goal.prize?)).filter(|prize| prize.pose().is_some()).map(centre),
        );
    }
    if targets.is_empty() {
        targets.extend(field.nearest_enemy(field.main_body()).or(field.enemies.first()).map(|enemy| enemy.at));
    }
    let (from, whim) = (field.main_body(), usize::from(field.temper.whim));
    let costs = targets.iter().enumerate().map(|(index, at)| {
        (
            from.distance(*at)
                + field.enemy_weight_within(GARRISON, *at) * 0.2
                + ((whim >> (index % 8)) & 1) as f64 * 6.0,
            *at,
        )
    });
    let mut costs: Vec<(f64, Point)> = costs.collect();
    costs.sort_by(|a, b| a.0.total_cmp(&b.0));
    costs.into_iter().map(|(_, at)| at).collect()
}

/// Sends the nearest commands at each target until it is outnumbered enough. It returns those sent at the first.
fn share_out<'a>(
    field: &Appraisal,
    mut idle: Vec<&'a Command<'a>>,
    targets: &[Point],
    missions: &mut Missions,
) -> Vec<&'a Command<'a>> {
    let odds = match field.temper.is_massed && field.pressure() < 0.8 {
        _ if field.skill.is_beginner() => 0.0,
        true => 3.5,
        false => 1.5,
    };
    let mut on_main = Vec::new();
    let mut send = |command: &'a Command<'a>, target: Point| {
        command.give(Mission::Take(target), missions);
        on_main.extend((target == targets[0]).then_some(command));
    };
    for &target in targets {
        let mut needed = field.enemy_weight_within(GARRISON, target) * odds;
        while needed >= 0.0
            && let Some(nearest) = min_by_score(0..idle.len(), |index| idle[*index].at().distance(target))
        {
            let command = idle.remove(nearest);
            needed -= command.weight();
            send(command, target);
        }
    }
    for command in idle {
        let is_held = |target: &&Point| field.enemy_weight_within(GARRISON, **target) > 0.0;
        let nearest = min_by_score(targets.iter().filter(is_held), |target| target.distance(command.at()));
        send(command, *nearest.unwrap_or(&targets[0]));
    }
    on_main
}

/// Leaves a unit in each place that the enemy could walk back into, so long as others are left to go on.
fn garrison_gains(field: &Appraisal, missions: &mut Missions) {
    let foot = || field.friends.iter().filter(|friend| friend.is_steady && friend.role == Role::Foot);
    let gains = field.places().filter(|(_, is_ours)| *is_ours).map(|(place, _)| place.outline.centre());
    for at in gains.filter(|at| field.enemy_weight_within(WITHIN_REACH, *at) > 0.0 && foot().count() > 2) {
        let near = foot().filter(|friend| friend.at.distance(at) < GARRISON);
        missions.extend(
            min_by_score(near, |friend| friend.at.distance(at) + friend.weight)
                .map(|it| (it.unit.id, Mission::Hold(at))),
        );
    }
}
