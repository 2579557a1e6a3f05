//! Finding out whether a scenario is fair, by letting the computer fight it in the background.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use adelante_engine::{Library, Scenario};
use adelante_platform::tasks::{Pool, Task, batch_workers, perform, wake_window};
use adelante_play::Computer;

use super::trial_job::{Ending, TrialJob, TrialTools};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub turns: u64,
    /// The seeds of the games that ended in each way, by the result and the reason for it.
    pub endings: BTreeMap<(String, String), BTreeSet<u64>>,
    /// Why the games stopped short, if it was not by request.
    pub trouble: Option<String>,
}

/// A run of games. Dropping it stops them.
pub struct Balance {
    pub scenario: Arc<Scenario>,
    pub players: [Computer; 2],
    pub games: u64,
    shared: Arc<Shared>,
    _workers: Vec<Task<()>>,
}

#[derive(Default)]
struct Shared {
    tally: Mutex<Tally>,
    next_seed: AtomicU64,
    is_stopped: Arc<AtomicBool>,
}

impl Balance {
    /// The seeds count from 0, as those of `simulate` do, so the same scenario always gives the same figures.
    pub fn start(library: &Arc<Library>, scenario: Scenario, players: [Computer; 2], games: u64) -> Self {
        let scenario = Arc::new(scenario);
        let shared = Arc::<Shared>::default();
        let mut workers = Vec::new();
        let tools =
            TrialTools { library: library.clone(), computers: players.to_vec(), is_stopped: shared.is_stopped.clone() };
        let first = TrialJob { scenario: scenario.clone(), players: players.clone().map(|player| player.id), seed: 0 };
        for _ in 0..batch_workers() {
            workers.push(Task::queue(Pool::Batch, None, shared.clone().work(first.clone(), tools.clone(), games)));
        }
        Self { scenario, players, games, shared, _workers: workers }
    }

    pub fn tally(&self) -> Tally {
        self.shared.tally().clone()
    }

    pub fn is_running(&self) -> bool {
        !self.shared.is_stopped() && self.shared.tally().games < self.games
    }

    /// The games that have been fought still count.
    pub fn stop(&self) {
        self.shared.is_stopped.store(true, Ordering::Relaxed);
    }
}

impl Drop for Balance {
    fn drop(&mut self) {
        self.stop();
    }
}

impl Shared {
    fn tally(&self) -> std::sync::MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn is_stopped(&self) -> bool {
        self.is_stopped.load(Ordering::Relaxed)
    }

    /// Fights games like the first until there are none left to begin.
    async fn work(self: Arc<Self>, first: TrialJob, tools: TrialTools, games: u64) {
        loop {
            let seed = self.next_seed.fetch_add(1, Ordering::Relaxed);
            if seed >= games || self.is_stopped() {
                return;
            }
            let fought = perform(Pool::Batch, TrialJob { seed, ..first.clone() }, tools.clone()).await;
            match fought.unwrap_or_else(|| Err("the program failed".into())) {
                Ok(Some(ending)) if !self.is_stopped() => self.tally().add(seed, ending),
                Ok(_) => {}
                Err(why) => {
                    self.tally().trouble = Some(format!("The game with seed {seed} stopped, as {why}."));
                    self.is_stopped.store(true, Ordering::Relaxed);
                }
            }
            wake_window();
        }
    }
}

impl Tally {
    fn add(&mut self, seed: u64, ending: Ending) {
        self.games += 1;
        self.turns += u64::from(ending.turns);
        self.endings.entry((ending.result, ending.reason)).or_default().insert(seed);
        if let Some(winner) = ending.winner {
            self.wins[winner.index()] += 1;
        }
    }
}
