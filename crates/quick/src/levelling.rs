//! Making a battle fair. It is drawn up again with other odds until the computer forecasts an even fight, and
//! then until the computer, playing both sides, finds one.

use std::sync::Arc;

use adelante_ai::{Doctrine, Settings, Skill};
use adelante_engine::{Library, Scenario, SideId, Viewer};

const MAX_FORECASTS: usize = 6;
/// A forecast this near is even enough.
const EVEN_ENOUGH: f64 = 0.03;
/// The most that a forecast multiplies or divides the odds by.
const MAX_HANDICAP: f64 = 2.2;

/// The orders that may be played in all the trial games, and the games that show one draft to be fair.
const MAX_ORDERS: usize = 12_000;
const ENOUGH_GAMES: u32 = 16;
/// A draft is given up when one side is so many games ahead, and so many more for each game played.
const LOPSIDED: f64 = 3.0;
const LOPSIDED_A_GAME: f64 = 0.15;
/// In its second half, a trial game is given to a side whose chance has passed this.
const AS_GOOD_AS_WON: f64 = 0.95;
/// How far the logarithm of the handicap moves for each unit of bias, and how much less for each draft given up.
const CORRECTION: f64 = 0.8;
const DAMPING: f64 = 0.3;
/// Trial games have seeds that no player's or benchmark's game is likely to.
const FIRST_SEED: u64 = 1 << 48;

/// A quick battle with its forces as they were drawn.
pub struct Unlevelled {
    /// It has no problems.
    pub scenario: Scenario,
    /// The side that makes the running.
    pub runner: SideId,
}

/// A draft, and how the side that makes the running has done in it.
pub struct Attempt {
    pub battle: Unlevelled,
    handicap: f64,
    games: u32,
    score: f64,
}

impl Attempt {
    fn new(battle: Unlevelled, handicap: f64) -> Self {
        Self { battle, handicap, games: 0, score: 0.0 }
    }

    /// Its likely share of wins, less a half. Before any game, every share is taken to be as likely as another.
    fn bias(&self) -> f64 {
        (self.score + 1.0) / (f64::from(self.games) + 2.0) - 0.5
    }

    /// The square of its true bias, as far as its games tell.
    fn unfairness(&self) -> f64 {
        let squared = self.bias() * self.bias();
        squared + (0.25 - squared) / (f64::from(self.games) + 3.0)
    }

    fn is_lopsided(&self) -> bool {
        let games = f64::from(self.games);
        (self.score * 2.0 - games).abs() > LOPSIDED + games * LOPSIDED_A_GAME
    }
}

/// The draft whose forecast is nearest to `even_at` that it finds, by halving the range of handicaps.
pub fn by_forecast(
    library: &Library,
    even_at: f64,
    draft: impl Fn(f64) -> Result<Unlevelled, String>,
) -> Result<Attempt, String> {
    let mut evenest = Attempt::new(draft(1.0)?, 1.0);
    let Some(mut chance) = runners_chance(library, &evenest.battle) else { return Ok(evenest) };
    let mut least_bias = (chance - even_at).abs();
    let mut handicap = 1.0;
    let mut step = MAX_HANDICAP;
    for _ in 1..MAX_FORECASTS {
        if least_bias <= EVEN_ENOUGH {
            break;
        }
        step = step.sqrt();
        handicap = if chance < even_at { handicap * step } else { handicap / step };
        let Ok(battle) = draft(handicap) else { break };
        chance = runners_chance(library, &battle).unwrap_or(chance);
        if (chance - even_at).abs() < least_bias {
            least_bias = (chance - even_at).abs();
            evenest = Attempt::new(battle, handicap);
        }
    }
    Ok(evenest)
}

/// `None` under rules that the computer cannot judge.
fn runners_chance(library: &Library, battle: &Unlevelled) -> Option<f64> {
    let start = library.start(Arc::new(battle.scenario.clone()), 0).ok()?;
    let world = start.world(Viewer::Umpire);
    Some(Doctrine::of(world)?.chance_of_winning(world, battle.runner))
}

/// The fairest draft that it finds by playing them, starting from `first`. It stops short once that is not wanted.
pub fn by_play(
    library: &Library,
    first: Attempt,
    draft: impl Fn(f64) -> Result<Unlevelled, String>,
    is_wanted: &dyn Fn() -> bool,
) -> Scenario {
    let mut orders = 0;
    let mut given_up = Vec::new();
    let mut attempt = first;
    while orders < MAX_ORDERS && attempt.games < ENOUGH_GAMES && is_wanted() {
        let Some(score) = play(library, &attempt, &mut orders) else { break };
        attempt.games += 1;
        attempt.score += score;
        if attempt.is_lopsided() {
            let correction = CORRECTION / (1.0 + given_up.len() as f64 * DAMPING);
            let handicap = attempt.handicap * libm::exp(-attempt.bias() * correction);
            let Ok(battle) = draft(handicap) else { break };
            given_up.push(std::mem::replace(&mut attempt, Attempt::new(battle, handicap)));
        }
    }
    for other in given_up {
        if other.unfairness() < attempt.unfairness() {
            attempt = other;
        }
    }
    attempt.battle.scenario
}

/// The score of the side that makes the running, in the attempt's next game between `normal` players.
fn play(library: &Library, attempt: &Attempt, orders: &mut usize) -> Option<f64> {
    let Unlevelled { scenario, runner } = &attempt.battle;
    let seed = FIRST_SEED + *orders as u64;
    let start = library.start(Arc::new(scenario.clone()), seed).ok()?;
    let doctrine = Doctrine::of(start.world(Viewer::Umpire))?;
    let mut table = library.lookahead(start.record()).ok()?;
    table.restore(&start.snapshot(Viewer::Umpire), seed);
    let settings = Settings { skill: Skill::Normal, seed, judgement: None, is_learning: false };
    let mut players = SideId::BOTH.map(|side| doctrine.opponent(side, settings.clone()));

    let mut turn = 1;
    let cut_off = *orders + MAX_ORDERS;
    while let Some(seat) = table.seat().filter(|_| *orders < cut_off) {
        if table.turn() > turn {
            turn = table.turn();
            let chance = doctrine.chance_of_winning(table.world(), *runner);
            if turn * 2 > scenario.turns && chance.max(1.0 - chance) > AS_GOOD_AS_WON {
                return Some(chance);
            }
        }
        let order = players[seat.side().index()].choose(&seat);
        table.submit(&order).ok()?;
        *orders += 1;
    }
    Some(table.outcome()?.score_for(*runner))
}
