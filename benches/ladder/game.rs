//! One timed game.

use std::sync::Arc;
use std::time::Duration;

use adelante_ai::Level;
use adelante_engine::{Library, Scenario, SideId};
use anyhow::Context;
use cpu_time::ThreadTime;

pub struct Game {
    /// The side that the scorer took.
    pub side: SideId,
    /// 1 for a win, and half for a draw.
    pub score: f64,
    /// Time on the processor, so that other work on the machine does not count.
    pub took: Duration,
    /// The scorer's longest decision.
    pub slowest: Duration,
}

pub fn fight(
    library: &Library,
    scenario: &Arc<Scenario>,
    seed: u64,
    side: SideId,
    [scorer, other]: [Level; 2],
) -> anyhow::Result<Game> {
    let start = ThreadTime::now();
    let mut slowest = Duration::ZERO;
    let mut battle = library.start(scenario.clone(), seed)?;
    let mut players = SideId::BOTH.map(|who| if who == side { scorer } else { other }.player(&battle, who, seed));
    while let Some(seat) = battle.seat() {
        let asked = ThreadTime::now();
        let order = players[seat.side().index()].choose(&seat);
        if seat.side() == side {
            slowest = slowest.max(asked.elapsed());
        }
        battle.submit(order).with_context(|| format!("{}, seed {seed}: an illegal order", scenario.title))?;
    }
    let score = battle.outcome().and_then(|outcome| outcome.winner).map_or(0.5, |winner| f64::from(winner == side));
    Ok(Game { side, score, took: start.elapsed(), slowest })
}
