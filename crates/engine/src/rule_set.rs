//! The interface that a rule set implements.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::odds::OddsTable;
use crate::{Decision, Order, Preview, Refusal, Scenario, ScenarioError, Scene, SideId};

/// A game: its charts, its rule systems and its arithmetic.
pub trait RuleSet: Send + Sync {
    /// The name that scenario files and the command line use.
    fn id(&self) -> &'static str;

    /// Puts a scenario's armies into a world that already holds its terrain, dice, clock and log.
    fn referee(&self, scenario: &Scenario, world: &mut World) -> Result<Box<dyn Referee>, ScenarioError>;

    /// The rolls that `adelante odds` can work out.
    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>>;
}

/// A rule set's systems, bound to one battle's world. All state lives in that world.
pub trait Referee: Send + Sync {
    /// Runs the rule systems until a side must decide something, or the battle ends.
    fn run(&mut self, world: &mut World) -> Status;

    /// What an order would do. The battle has checked that it fills in a choice on offer.
    fn preview(&self, order: &Order) -> Result<Preview, Refusal>;

    /// Hands an order to the rule systems. It refuses whatever `preview` does, and then changes nothing.
    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal>;

    /// The battle as `run` left it, secrets included: the engine removes those.
    fn scene(&self) -> Scene;
}

/// Where a battle has stopped.
#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    /// On a decision.
    Waiting(Decision),
    /// At its end.
    Over(Outcome),
}

/// How a battle ended.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// Who won; `None` for a draw.
    pub winner: Option<SideId>,
    /// The kind of result: "Total victory".
    pub grade: String,
    /// Why, as a sentence.
    pub reason: String,
}

/// The turn counter.
#[derive(Resource, Clone, Copy, Debug, Default)]
pub struct Clock {
    /// The turn, from 1; 0 during set-up.
    pub turn: u32,
}
