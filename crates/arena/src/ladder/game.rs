//! One timed game.

use std::sync::Arc;
use std::time::Duration;

use adelante_ai::{Doctrine, Judgement, Level, Settings, Skill, Trick};
use adelante_engine::{Battle, Library, Player, Scenario, SideId, Viewer};
use anyhow::Context;
use cpu_time::ThreadTime;

use super::looks::Looks;
use crate::anchor::Anchor;

#[derive(Clone, Copy, PartialEq)]
pub enum Contestant {
    Level(Level),
    Trick(Trick),
    Anchor,
}

pub struct Match<'a> {
    pub scenario: &'a Arc<Scenario>,
    pub seed: u64,
    /// The side that the scorer takes.
    pub side: SideId,
    /// The scorer, and then the other.
    pub contestants: [Contestant; 2],
    pub judgement: &'a Arc<Judgement>,
    pub is_verbose: bool,
}

pub struct Game {
    pub is_attacker: bool,
    /// 1 for a win, and half for a draw.
    pub score: f64,
    /// Time on the processor, so that other work on the machine does not count. The anchor's is left out.
    pub took: Duration,
    /// The scorer's longest decision.
    pub slowest: Duration,
    pub looks: Looks,
    /// Whether either side offered to resign, and if so whether it went on to win.
    pub resigner_won: Option<bool>,
}

impl Match<'_> {
    pub fn play(&self, library: &Library, mut anchor: Option<&mut Anchor>, is_attacker: bool) -> anyhow::Result<Game> {
        let start = ThreadTime::now();
        let mut battle = library.start(self.scenario.clone(), self.seed)?;
        let mut players = SideId::BOTH.map(|side| self.player(&battle, side));
        if let Some((anchor, side)) =
            anchor.as_mut().zip(SideId::BOTH.into_iter().find(|it| players[it.index()].is_none()))
        {
            anchor.start(&battle, side, self.seed)?;
        }
        let mut slowest = Duration::ZERO;
        let mut looks = Looks::default();
        let mut resigner = None;
        let mut resigning = Duration::ZERO;
        while let Some(seat) = battle.seat() {
            let side = seat.side();
            looks.watch(&seat, battle.turn(), self.side);
            let asked = ThreadTime::now();
            let (order, reason) = match &mut players[side.index()] {
                Some(player) => (player.choose(&seat), player.reason()),
                None => (anchor.as_mut().context("there is no anchor")?.choose(&battle)?, None),
            };
            if side == self.side {
                slowest = slowest.max(asked.elapsed());
            }
            // Only a person is ever offered a resignation, so making sure of one is no part of a battle's time.
            let asked = ThreadTime::now();
            if resigner.is_none() && players[side.index()].as_mut().is_some_and(|it| it.offers_to_resign(&seat)) {
                resigner = Some(side);
            }
            resigning += asked.elapsed();
            battle.submit_from(side, order, reason).context("an illegal order")?;
        }
        let took = start.elapsed() - resigning;
        looks.count_fighters(&battle);
        if self.is_verbose {
            self.print(&battle);
        }
        let outcome = battle.outcome().context("the battle has no result")?;
        let score = outcome.score_for(self.side);
        let resigner_won = resigner.map(|side| outcome.winner == Some(side));
        Ok(Game { is_attacker, score, took, slowest, looks, resigner_won })
    }

    /// `None` for the anchor.
    fn player(&self, battle: &Battle, side: SideId) -> Option<Box<dyn Player>> {
        let skill = match self.contestants[usize::from(side != self.side)] {
            Contestant::Anchor => return None,
            Contestant::Trick(trick) => return Some(Box::new(trick)),
            Contestant::Level(Level::Hard) => Skill::Hard,
            Contestant::Level(Level::Normal) => Skill::Normal,
            Contestant::Level(level) => return Some(level.player(battle, side, self.seed)),
        };
        let settings = Settings { skill, seed: self.seed, judgement: Some(self.judgement.clone()), is_learning: false };
        Some(Doctrine::of(battle.world(Viewer::Side(side)))?.opponent(side, settings))
    }

    fn print(&self, battle: &Battle) {
        let scorer = &self.scenario.side(self.side).name;
        let mut text = format!("\n== {}, seed {}. The scorer is {scorer}.\n", self.scenario.title, self.seed);
        for step in battle.history() {
            text.extend(step.reason.iter().map(|reason| format!("  > {}\n", reason.text)));
            text.extend(step.events.iter().map(|event| format!("{}\n", event.brief.as_ref().unwrap_or(&event.text))));
        }
        print!("{text}");
    }
}
