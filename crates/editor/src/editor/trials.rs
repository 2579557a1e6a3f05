//! Trying the scenario out: by hand, and by the computer against itself.

use std::sync::Arc;

use adelante_platform::Severity;
use adelante_play::{Commander, HUMAN, Lobby, Opening, Start};

use super::{Editor, Exit};
use crate::checks::Balance;

pub const RUNS: [u64; 4] = [10, 40, 100, 400];

pub struct Trials {
    /// The sides that people play in a play-test.
    pub humans: [bool; 2],
    /// Each side's computer player, by its place among those on offer; the usual opponent until one is picked.
    computers: Option<[usize; 2]>,
    pub games: u64,
    pub balance: Option<Balance>,
}

impl Default for Trials {
    fn default() -> Self {
        Self { humans: [true, false], computers: None, games: RUNS[1], balance: None }
    }
}

impl Trials {
    pub fn computers(&mut self, lobby: &Lobby) -> &mut [usize; 2] {
        self.computers.get_or_insert([lobby.usual; 2])
    }

    /// The games fought and the games wanted, while a check is running.
    pub fn progress(&self) -> Option<(u64, u64)> {
        self.balance
            .as_ref()
            .filter(|balance| balance.is_running())
            .map(|balance| (balance.tally().games, balance.games))
    }
}

impl Editor {
    pub(crate) fn play_test(&mut self, lobby: &Lobby) {
        if let Err(why) = self.playable() {
            return self.notices.post(Severity::Info, why);
        }
        let humans = self.trials.humans;
        let computers = *self.trials.computers(lobby);
        let who =
            |side: usize| lobby.computers.get(computers[side]).filter(|_| !humans[side]).map_or(HUMAN, |it| &it.id);
        let opening = Opening::Scenario { scenario: Arc::new(self.state.scenario().clone()), seed: None };
        self.exit = Some(Exit::PlayTest(Start::new(opening, [0, 1].map(|side| lobby.commander(who(side))))));
    }

    /// Fights one of the balance games again, in the window.
    pub(crate) fn watch_game(&mut self, seed: u64) {
        let Some(balance) = &self.trials.balance else { return };
        let opening = Opening::Scenario { scenario: balance.scenario.clone(), seed: Some(seed.into()) };
        self.exit = Some(Exit::PlayTest(Start::new(opening, balance.players.clone().map(Commander::Computer))));
    }

    pub(crate) fn check_balance(&mut self, lobby: &Lobby) {
        if let Err(why) = self.playable() {
            return self.notices.post(Severity::Info, why);
        }
        let [Some(first), Some(second)] = self.trials.computers(lobby).map(|place| lobby.computers.get(place).cloned())
        else {
            return;
        };
        let scenario = self.state.scenario().clone();
        self.trials.balance = Some(Balance::start(&self.library, scenario, [first, second], self.trials.games));
    }
}
