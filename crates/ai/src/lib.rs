//! The computer's players: an opponent, and three yardsticks to measure opponents against.
//!
//! This crate is internal to Adelante and has no stable API. A player sees only its own side's
//! view and the umpire's previews, and has a random stream of its own.

mod appraisal;
mod brigade;
mod luck;
mod mexican_war;
mod mission;
mod random;
mod rush;
mod santa_anna;
mod sword;
mod view;

use adelante_engine::{Order, Player, Scenario, Seat, SideId};
use luck::Luck;

/// A kind of computer player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The opponent.
    Normal,
    /// Goes straight at the nearest enemy.
    Rush,
    /// Gives any legal order.
    Random,
    /// Always passes.
    Idle,
}

impl Level {
    /// Every kind, strongest first.
    pub const ALL: [Self; 4] = [Self::Normal, Self::Rush, Self::Random, Self::Idle];

    /// Its name on the command line.
    pub fn id(self) -> &'static str {
        match self {
            Self::Normal => "normal",
            Self::Rush => "rush",
            Self::Random => "random",
            Self::Idle => "idle",
        }
    }

    /// How it plays, in a line.
    pub fn about(self) -> &'static str {
        match self {
            Self::Normal => "Fights for the objectives.",
            Self::Rush => "Goes straight at the nearest enemy, firing when it can.",
            Self::Random => "Gives any legal order, passing one time in ten.",
            Self::Idle => "Always passes.",
        }
    }

    /// A player for one side of the battle with this seed.
    pub fn player(self, scenario: &Scenario, side: SideId, seed: u64) -> Box<dyn Player> {
        let luck = Luck::new(seed, side);
        match self {
            Self::Normal if scenario.rules == adelante_rules::sword::Sword::ID => Box::new(sword::General::new(luck)),
            Self::Normal if scenario.rules == adelante_rules::santa_anna::SantaAnna::ID => {
                Box::new(santa_anna::General::new(luck))
            }
            Self::Normal if scenario.rules == adelante_rules::mexican_war::MexicanWar::ID => {
                Box::new(mexican_war::General::new(luck))
            }
            Self::Normal if scenario.rules == adelante_rules::brigade::Brigade::ID => {
                Box::new(brigade::General::new(luck))
            }
            Self::Normal | Self::Rush => Box::new(rush::Rush),
            Self::Random => Box::new(random::Random(luck)),
            Self::Idle => Box::new(Idle),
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
