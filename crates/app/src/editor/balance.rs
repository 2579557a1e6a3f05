//! Finding out whether a scenario is fair, by letting the computer fight it in the background.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use adelante_engine::{Library, Scenario, SideId};

use crate::Computer;
use crate::notices::Notices;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub games: u64,
    pub wins: [u64; 2],
    pub turns: u64,
    /// Why the games stopped short, if it was not by request.
    pub trouble: Option<String>,
}

/// A run of games. Dropping it stops them.
pub struct Balance {
    pub scenario: Arc<Scenario>,
    pub games: u64,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    tally: Mutex<Tally>,
    next_seed: AtomicU64,
    is_stopped: AtomicBool,
}

impl Balance {
    /// The seeds count from 0, as those of `simulate` do, so the same scenario always gives the same figures.
    pub fn start(
        library: &Arc<Library>,
        scenario: Scenario,
        players: [Computer; 2],
        games: u64,
        notices: &Notices,
    ) -> Self {
        let (scenario, shared) = (Arc::new(scenario), Arc::<Shared>::default());
        // One core is left for the window.
        let threads = thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
        for _ in 0..threads {
            let (library, scenario, players) = (library.clone(), scenario.clone(), players.clone());
            let (shared, notices) = (shared.clone(), notices.clone());
            thread::spawn(move || {
                let seeds = std::iter::repeat_with(|| shared.next_seed.fetch_add(1, Ordering::Relaxed));
                for seed in seeds.take_while(|seed| *seed < games && !shared.is_stopped()) {
                    let fought =
                        panic::catch_unwind(AssertUnwindSafe(|| shared.fight(&library, &scenario, &players, seed)));
                    if let Err(why) = fought.unwrap_or_else(|_| Err("the program failed".into())) {
                        shared.tally().trouble = Some(format!("The game with seed {seed} stopped, as {why}."));
                        shared.is_stopped.store(true, Ordering::Relaxed);
                    }
                    notices.wake_window();
                }
            });
        }
        Self { scenario, games, shared }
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

    fn fight(
        &self,
        library: &Library,
        scenario: &Arc<Scenario>,
        players: &[Computer; 2],
        seed: u64,
    ) -> Result<(), String> {
        let mut battle = library.start(scenario.clone(), seed).map_err(|error| error.to_string())?;
        let mut players = SideId::BOTH.map(|side| (players[side.index()].factory)(scenario, side, seed));
        while let Some(seat) = battle.seat().filter(|_| !self.is_stopped()) {
            let order = players[seat.decision.side.index()].choose(&seat);
            battle.submit(order).map_err(|refusal| format!("the computer's order was refused ({refusal})"))?;
        }
        if let Some(outcome) = battle.outcome() {
            let mut tally = self.tally();
            tally.games += 1;
            tally.turns += u64::from(battle.turn());
            outcome.winner.into_iter().for_each(|side| tally.wins[side.index()] += 1);
        }
        Ok(())
    }
}
