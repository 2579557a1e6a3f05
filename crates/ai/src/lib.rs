//! The computer's players: an opponent, and three yardsticks to measure opponents against.
//!
//! This crate is internal to Adelante and has no stable API. A player sees only its own side's
//! view and the umpire's previews, and has a random stream of its own.

#![warn(clippy::disallowed_methods)]

mod appraisal;
mod brigade;
mod general;
mod idea;
mod luck;
mod mexican_war;
mod plan;
mod preview;
mod random;
mod rush;
mod santa_anna;
mod skill;

mod sword;
mod view;

use adelante_brigade::Brigade;
use adelante_engine::{Order, Player, Scenario, Seat, SideId};
use adelante_rules::mexican_war::MexicanWar;
use adelante_rules::santa_anna::SantaAnna;
use adelante_rules::sword::Sword;
use general::General;
use luck::Luck;
use skill::Skill;

/// A kind of computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The opponent at its best.
    Hard,
    /// The opponent.
    Normal,
    /// The opponent as a beginner.
    Easy,
    /// Goes straight at the nearest enemy.
    Rush,
    /// Gives any legal order.
    Random,
    /// Always passes.
    Idle,
}

impl Level {
    /// Every kind, strongest first.
    pub const ALL: [Self; 6] = [Self::Hard, Self::Normal, Self::Easy, Self::Rush, Self::Random, Self::Idle];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Hard => "hard",
            Self::Normal => "normal",
            Self::Easy => "easy",
            Self::Rush => "rush",
            Self::Random => "random",
            Self::Idle => "idle",
        }
    }

    /// How it plays, in a line.
    pub fn about(self) -> &'static str {
        match self {
            Self::Hard => "A veteran: weighs more moves, and knows the finer points of each game.",
            Self::Normal => "Has a plan, keeps its troops together and counts the odds.",
            Self::Easy => "A beginner: attacks in pieces, and forgets about cover.",
            Self::Rush => "Goes straight at the nearest enemy, firing when it can.",
            Self::Random => "Gives any legal order, passing one time in ten.",
            Self::Idle => "Always passes.",
        }
    }

    /// A player for one side of the battle with this seed.
    pub fn player(self, scenario: &Scenario, side: SideId, seed: u64) -> Box<dyn Player> {
        let luck = Luck::new(seed, side);
        let skill = match self {
            Self::Hard => Skill::Hard,
            Self::Normal => Skill::Normal,
            Self::Easy => Skill::Easy,
            Self::Rush => return Box::new(rush::Rush),
            Self::Random => return Box::new(random::Random(luck)),
            Self::Idle => return Box::new(Idle),
        };
        let is_attacker = appraisal::is_attacker(scenario, side);
        match scenario.rules.as_str() {
            Sword::ID => Box::new(General::<sword::Tactician>::new(skill, is_attacker, luck)),
            SantaAnna::ID => Box::new(General::<santa_anna::Tactician>::new(skill, is_attacker, luck)),
            MexicanWar::ID => Box::new(General::<mexican_war::Tactician>::new(skill, is_attacker, luck)),
            Brigade::ID => Box::new(General::<brigade::Tactician>::new(skill, is_attacker, luck)),
            _ => Box::new(rush::Rush),
        }
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
struct Idle;

impl Player for Idle {
    fn choose(&mut self, seat: &Seat) -> Order {
        seat.pass()
    }
}
