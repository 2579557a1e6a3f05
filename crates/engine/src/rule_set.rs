//! The interface that a rule set implements.

use std::any::Any;
use std::collections::BTreeMap;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::catalogue::Catalogue;
use crate::odds::OddsTable;
use crate::{Decision, Ground, Order, Preview, Problem, Refusal, Scenario, Scene, SideId};

/// A game: its charts, its rule systems and its arithmetic.
pub trait RuleSet: Send + Sync {
    /// The name that scenario files and the command line use.
    fn id(&self) -> &'static str;

    /// What a scenario may choose, under some house rules. If they are unsound it goes by the printed charts.
    fn catalogue(&self, _house_rules: &BTreeMap<String, serde_json::Value>) -> Catalogue {
        Catalogue { id: self.id().into(), title: self.id().into(), ..Catalogue::default() }
    }

    /// The charts that a scenario is fought under, house rules included. A battle keeps them for good.
    fn charts(&self, scenario: &Scenario) -> Result<serde_json::Value, String>;

    /// All that these rules object to in a scenario's house rules, sides and units. It may be any scenario at all.
    fn problems(&self, _scenario: &Scenario) -> Vec<Problem> {
        Vec::new()
    }

    /// The objectives that the attacker could never take, in any scenario that has this sound ground.
    fn out_of_reach(&self, _scenario: &Scenario, _ground: &Ground) -> Vec<Problem> {
        Vec::new()
    }

    /// Whether a name means something under a scenario's key, as `"musket"` may under `weapon`.
    fn knows(&self, _key: &str, _name: &str) -> bool {
        false
    }

    /// Holds the charts that a save brings to the limits that house rules have.
    fn check_charts(&self, _charts: &serde_json::Value) -> Result<(), String> {
        Ok(())
    }

    /// Binds its systems to a world that holds only terrain, dice, a clock and a log, and names the state that it keeps.
    fn referee(
        &self,
        scenario: &Scenario,
        charts: &serde_json::Value,
        world: &mut World,
    ) -> Result<Box<dyn Referee>, String>;

    /// The rolls that `adelante odds` can work out.
    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>>;
}

/// A rule set's systems, bound to one battle's world. All state lives in that world.
pub trait Referee: Send + Sync {
    /// Puts a scenario's armies into the world, or says which units find no room. A saved battle has its own.
    fn muster(&mut self, scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>>;

    /// Takes in the world as it stands, for `scene` to show. It runs no rule.
    fn survey(&mut self, world: &World);

    /// What the surveyed world is waiting on, if anything.
    fn status(&mut self, world: &World) -> Option<Status>;

    /// Runs the rule systems until a side must decide something, or the battle ends.
    fn run(&mut self, world: &mut World) -> Status;

    /// What an order would do. The battle has checked that it fills in a choice on offer.
    fn preview(&self, order: &Order) -> Result<Preview, Refusal>;

    /// Where a move with this order's options could get to, whatever its path, nearest first. It rests on no secret.
    fn reach(&self, _order: &Order) -> Vec<crate::Reach> {
        Vec::new()
    }

    /// Who could fire on a unit if it stood on these bases. It rests on no secret.
    fn threats(&self, _unit: crate::UnitId, _bases: &[adelante_geometry::Base]) -> Vec<crate::Threat> {
        Vec::new()
    }

    /// The numbers on the units' sheets and in the charts, in a type of the rule set's own, for its computer tactics.
    /// It rests on no secret.
    fn particulars(&self) -> Box<dyn Any> {
        Box::new(())
    }

    /// Hands an order to the rule systems. It refuses whatever `preview` does, and then changes nothing.
    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal>;

    /// The battle as it was last surveyed, secrets included: the engine removes those.
    fn scene(&self) -> Scene;

    /// Fills in the summary and the sheet of one of that scene's units. Only people read them, and wording is slow.
    fn describe(&self, _unit: &mut crate::UnitView) {}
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
#[derive(Resource, Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Clock {
    /// The turn, from 1; 0 during set-up.
    pub turn: u32,
}
