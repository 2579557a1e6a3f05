//! One game of a balance check.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use adelante_engine::{Library, Scenario, SideId};
use adelante_platform::tasks::Job;
use adelante_play::Computer;
use serde::{Deserialize, Serialize};

#[derive(Clone, Serialize, Deserialize)]
pub struct TrialJob {
    pub(super) scenario: Arc<Scenario>,
    /// Each side's computer player, by its id.
    pub(super) players: [String; 2],
    pub(super) seed: u64,
}

#[derive(Clone)]
pub struct TrialTools {
    pub library: Arc<Library>,
    pub computers: Vec<Computer>,
    pub is_stopped: Arc<AtomicBool>,
}

#[derive(Serialize, Deserialize)]
pub struct Ending {
    pub(super) winner: Option<SideId>,
    pub(super) result: String,
    pub(super) reason: String,
    pub(super) turns: u32,
}

impl Job for TrialJob {
    const NAME: &str = "trial";
    type Tools = TrialTools;
    /// There is no ending if the game was stopped.
    type Output = Result<Option<Ending>, String>;

    fn run(self, tools: TrialTools) -> Self::Output {
        let mut battle = tools.library.start(self.scenario.clone(), self.seed).map_err(|error| error.to_string())?;
        let mut players = Vec::new();
        for (side, id) in SideId::BOTH.into_iter().zip(&self.players) {
            let computer = tools.computers.iter().find(|computer| computer.id == *id);
            let factory = &computer.ok_or_else(|| format!("there is no computer player called {id}"))?.factory;
            players.push(factory(&battle, side, battle.record().seed().for_computer()));
        }
        while let Some(seat) = battle.seat().filter(|_| !tools.is_stopped.load(Ordering::Relaxed)) {
            let order = players[seat.side().index()].choose(&seat);
            battle.submit(order).map_err(|refusal| format!("the computer's order was refused ({refusal})"))?;
        }
        let Some(outcome) = battle.outcome() else { return Ok(None) };
        let result = match outcome.winner {
            Some(side) => format!("{} for {}", outcome.grade, self.scenario.side(side).name),
            None => "Drawn".into(),
        };
        Ok(Some(Ending { winner: outcome.winner, result, reason: outcome.reason.clone(), turns: battle.turn() }))
    }
}
