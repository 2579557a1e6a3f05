//! The computer's players: an opponent, and some yardsticks to measure opponents against.
//!
//! This crate is internal to Adelante and has no stable API. It knows no game: each game supplies its own [`Tactics`].
//! A player reads only its own side's world, and has a random stream of its own.

#![warn(clippy::disallowed_methods)]
#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod appraisal;
mod errands;
mod general;
mod idea;
mod judgement;
mod level;
pub mod manoeuvre;
mod orders;
mod personality;
mod plan;
mod position;
mod rng;
mod tactics;
mod yardsticks;

pub use general::{Doctrine, Lesson, Opponent, Settings, chance_of_winning, register};
pub use judgement::{Forecast, Judgement, Position};
pub use level::Level;
pub use personality::Skill;
pub use tactics::Tactics;
pub use yardsticks::Trick;

/// What nearly every file of a game's tactics needs.
pub mod prelude {
    pub use adelante_engine::{Feature, Mission, Value};
    pub use adelante_tabletop::prelude::*;

    pub use crate::appraisal::{Appraisal, Estimate, Force, Role, Scale, middle_to_front};
    pub use crate::idea::{Because, Idea};
    pub use crate::judgement::{Dial, Judgement};
    pub use crate::manoeuvre::{self, MeasuredMove, Mover, Spot};
    pub use crate::orders::{filled, targets, towards};
    pub use crate::personality::Skill;
    pub use crate::rng::AiRng;
    pub use crate::tactics::Tactics;
}
