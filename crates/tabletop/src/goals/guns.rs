//! Capturing a gun, under rules that never let one change hands.

use adelante_engine::UnitId;
use adelante_geometry::{Inches, Point, within};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::Deeds;
use crate::commands::RuleCommands;
use crate::table::{Aim, Body, Table};

/// The ground that an abandoned gun takes up.
pub const GUN_RADIUS: Inches = 1.0;

/// A gun has been beaten hand to hand, or reached with nobody left to serve it.
#[derive(Event)]
pub struct GunOverrun(pub UnitId);

/// A gun has lost its crew. If a goal asks for it, it lies there until the enemy comes for it.
#[derive(Event, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AbandonedGun {
    pub gun: UnitId,
    pub at: Point,
}

pub struct AbandonedGunTaken {
    pub gun: UnitId,
    pub by: UnitId,
}

pub(super) fn plugin(world: &mut World) {
    world.add_observer(overrun);
    world.add_observer(abandon);
}

fn overrun(overrun: On<GunOverrun>, deeds: Option<ResMut<Deeds>>) {
    let Some(mut deeds) = deeds.filter(|deeds| !deeds.overrun_guns.contains(&overrun.0)) else { return };
    deeds.overrun_guns.push(overrun.0);
    deeds.abandoned_guns.retain(|abandoned| abandoned.gun != overrun.0);
}

fn abandon(abandoned: On<AbandonedGun>, table: Table, deeds: Option<ResMut<Deeds>>, mut commands: RuleCommands) {
    let Some(mut deeds) = deeds.filter(|deeds| !deeds.overrun_guns.contains(&abandoned.gun)) else { return };
    let mut goals = table.scenario.scoring.iter().flat_map(|scoring| &scoring.goals);
    if goals.any(|goal| matches!(goal.aim, Aim::Capture(prize) if prize == abandoned.gun)) {
        deeds.abandoned_guns.push(*abandoned);
        commands.log(&*abandoned);
    }
}

pub fn take_abandoned_guns(table: Table, deeds: Option<Res<Deeds>>, mut commands: RuleCommands) {
    let reach = GUN_RADIUS + table.rules.common.within_reach;
    for &AbandonedGun { gun, at } in deeds.iter().flat_map(|deeds| &deeds.abandoned_guns) {
        let has_reached_it =
            |enemy: &&Body| enemy.is_fighting_force() && enemy.bases().any(|base| within(base.gap_to_point(at), reach));
        if let Some(taker) = table.enemies_of(table.unit(gun).side).find(has_reached_it) {
            commands.log(&AbandonedGunTaken { gun, by: taker.id });
            commands.trigger(GunOverrun(gun));
        }
    }
}
