//! What each side has done towards its goals, where the table would not show that afterwards.

use adelante_engine::{FeatureId, RegisterSaved, SideId, UnitId};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::AbandonedGun;
use crate::commands::RuleCommands;
use crate::components::Gone;
use crate::table::{Aim, Body, ScenarioFacts, Table};

/// Goals go by their place among the scored ones.
#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Deeds {
    /// Each unit that has left or been delivered, with a goal that it counts for.
    pub counted: Vec<(usize, UnitId)>,
    /// The goals that were met at the end of some turn, and stay so.
    pub met: Vec<usize>,
    /// The terrain that each side's work has destroyed.
    pub razed: Vec<(SideId, FeatureId)>,
    pub overrun_guns: Vec<UnitId>,
    pub abandoned_guns: Vec<AbandonedGun>,
    /// What each side had lost at the end of the last turn.
    pub losses: LossesInPercent,
    men_at_start: [u32; 2],
}

/// For each side, rounded down.
pub type LossesInPercent = [u32; 2];

pub struct GoalScored(pub usize);

pub(super) fn plugin(world: &mut World) {
    world.register_saved_resource::<Deeds>("deeds");
    if world.resource::<ScenarioFacts>().scoring.is_some() {
        world.init_resource::<Deeds>();
    }
}

impl Deeds {
    /// Men who are added to an army are counted as if they had always been in it.
    pub(crate) fn enlarge(&mut self, side: SideId, men: u32) {
        self.men_at_start[side.index()] += men;
    }

    pub fn count_for(&self, goal: usize) -> usize {
        self.counted.iter().filter(|(other, _)| *other == goal).count()
    }
}

pub fn note_men_at_start(table: Table, deeds: Option<ResMut<Deeds>>) {
    if let Some(mut deeds) = deeds {
        deeds.men_at_start = SideId::BOTH.map(|side| men_left(&table, side));
    }
}

fn men_left(table: &Table, side: SideId) -> u32 {
    table.army(side).filter(|unit| unit.gone != Some(Gone::Lost)).map(|unit| unit.men.len() as u32).sum()
}

/// The losses of a game in which every figure is one man.
pub fn men_lost(table: Table, deeds: Res<Deeds>) -> LossesInPercent {
    SideId::BOTH.map(|side| {
        let at_start = deeds.men_at_start[side.index()];
        at_start.saturating_sub(men_left(&table, side)) * 100 / at_start.max(1)
    })
}

/// Notes the losses and the broken commands at the end of a turn.
pub fn tally(In(losses): In<LossesInPercent>, table: Table, mut deeds: ResMut<Deeds>, mut commands: RuleCommands) {
    deeds.losses = losses;
    for (place, goal) in table.scenario.scoring.iter().flat_map(|scoring| &scoring.goals).enumerate() {
        let is_met = match &goal.aim {
            Aim::Losses { percent } => losses[goal.side.enemy().index()] >= *percent,
            Aim::Break(units) => {
                let (beaten, needed) = beaten_of(&table, units, goal.side.enemy());
                beaten >= needed
            }
            _ => false,
        };
        if is_met && !deeds.met.contains(&place) {
            deeds.met.push(place);
            commands.log(&GoalScored(place));
        }
    }
}

/// How many of a command's units are lost or running, and how many break it: more than half. Leaders are no units.
pub(super) fn beaten_of(table: &Table, units: &[UnitId], owner: SideId) -> (usize, usize) {
    let is_leader = |unit: &Body| unit.piece.is_none() && matches!(unit.men[..], [only] if only.is_leader);
    let mut troops: Vec<&Body> = units.iter().map(|id| table.unit(*id)).collect();
    if !troops.iter().all(|unit| is_leader(unit)) {
        troops.retain(|unit| !is_leader(unit));
    }
    let has_got_away = |unit: &Body| matches!(unit.gone, Some(Gone::Exited | Gone::Left(_)));
    let is_beaten = |unit: &&&Body| unit.side != owner || unit.is_running || !unit.is_in_play() && !has_got_away(unit);
    (troops.iter().filter(is_beaten).count(), troops.len() / 2 + 1)
}
