//! Fighting one game, and keeping only what the totals need of it.

use std::path::Path;
use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::save::EXTENSION;
use adelante_engine::{
    Contingent, Happening, Library, Outcome, Presence, Record, Save, SavedPlayer, Scenario, SideId, View, Viewer,
};
use anyhow::Context;

/// What every game of a run has in common.
pub struct Match<'a> {
    pub library: &'a Library,
    pub scenario: Arc<Scenario>,
    pub levels: [Level; 2],
    pub keeps_log: bool,
    /// The folder to save in, and how the files' names begin.
    pub saves: Option<(&'a Path, &'a str)>,
}

pub struct Game {
    pub seed: u64,
    pub outcome: Outcome,
    pub turns: u32,
    pub orders: u64,
    pub losses: Vec<Loss>,
    pub log: Option<String>,
}

/// What one unit lost, or one brigade where losses fall on brigades.
pub struct Loss {
    pub side: SideId,
    pub name: String,
    pub began_with: u32,
    /// More than it began with, if it was sent replacements.
    pub lost: u32,
    pub is_destroyed: bool,
}

impl Match<'_> {
    pub fn fight(&self, seed: u64) -> anyhow::Result<Game> {
        let mut battle = self.library.start(self.scenario.clone(), seed)?;
        let start = battle.view(Viewer::Umpire);
        let mut players = SideId::BOTH.map(|side| self.levels[side.index()].player(&self.scenario, side, seed));
        let outcome = battle
            .play_out(&mut players)
            .with_context(|| format!("the computer gave an illegal order with seed {seed}"))?;
        if let Some((folder, name)) = self.saves {
            let path = folder.join(format!("{name}-{seed}.{EXTENSION}"));
            let player =
                |side: usize| SavedPlayer { who: self.levels[side].id().into(), memory: players[side].memory() };
            let save = Save { players: [0, 1].map(player), record: battle.record().clone() };
            save.write(&path).with_context(|| path.display().to_string())?;
        }
        Ok(Game {
            seed,
            outcome,
            turns: battle.turn(),
            orders: battle.history().iter().filter(|step| step.order.is_some()).count() as u64,
            losses: losses(&start, &battle.view(Viewer::Umpire), battle.record()),
            log: self.keeps_log.then(|| adelante_report::log(battle.record(), Viewer::Umpire)),
        })
    }
}

fn losses(start: &View, end: &View, record: &Record) -> Vec<Loss> {
    let mut fallen = vec![0; start.scene.units.len()];
    for event in record.events(Viewer::Umpire) {
        if let Happening::Lost { unit, figures, .. } = event.happening
            && let Some(fallen) = fallen.get_mut(unit.0 as usize)
        {
            *fallen += figures;
        }
    }
    let mut losses = Vec::new();
    for side in SideId::BOTH {
        let remnants = end.contingents(side);
        for part in start.contingents(side) {
            let is_same = |now: &&Contingent| now.unit == part.unit && (now.unit.is_some() || now.name == part.name);
            let now = remnants.iter().find(is_same);
            let left = now.map_or(0, |now| now.left);
            let has_left = now.and_then(|now| end.unit(now.unit?)).is_some_and(|it| it.presence == Presence::Left);
            losses.push(Loss {
                side,
                name: part.name.into(),
                began_with: part.full,
                lost: part.unit.map_or(part.full.saturating_sub(left), |unit| fallen[unit.0 as usize]),
                is_destroyed: left == 0 && !has_left,
            });
        }
    }
    losses
}
