//! The interface that a rule set implements.

use std::any::Any;

use adelante_geometry::Base;
use bevy_ecs::prelude::*;

use crate::catalogue::Catalogue;
use crate::odds::OddsTable;
use crate::{
    Choice, Decision, Ground, Order, PendingDecision, Preview, Problem, Reach, Refusal, Scenario, Scene, SideId,
    Subject, Threat, UnitId, UnitView,
};

/// A game: its charts, its rule systems and its arithmetic.
pub trait RuleSet: Send + Sync {
    /// The name that scenario files and the command line use.
    fn id(&self) -> &'static str;

    /// What a scenario may choose, under the printed charts or with its own sound changes to them.
    fn catalogue(&self, _scenario: Option<&Scenario>) -> Catalogue {
        Catalogue { id: self.id().into(), title: self.id().into(), ..Catalogue::default() }
    }

    /// The charts that a scenario is fought under, house rules included. A battle keeps them for good.
    fn charts(&self, scenario: &Scenario) -> Result<serde_json::Value, String>;

    /// All that these rules object to in a scenario's house rules, sides and units. It may be any scenario at all.
    fn problems(&self, _scenario: &Scenario) -> Vec<Problem> {
        Vec::new()
    }

    /// The goals that nobody could score and the places that nobody could come on by, in any scenario that has this sound ground.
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

    /// Binds its systems to a world that holds only terrain, dice and a clock, and registers the state that it saves.
    fn runner(
        &self,
        scenario: &Scenario,
        charts: &serde_json::Value,
        world: &mut World,
    ) -> Result<Box<dyn RuleRunner>, String>;

    /// The rolls that `adelante odds` can work out.
    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>>;
}

/// A rule set's systems, bound to one battle's world. All state lives in that world.
pub trait RuleRunner: Send + Sync {
    /// The same rules, bound to another world of the same battle as [`RuleSet::runner`] would bind them.
    fn for_another_world(
        &self,
        scenario: &Scenario,
        charts: &serde_json::Value,
        world: &mut World,
    ) -> Result<Box<dyn RuleRunner>, String>;

    /// Puts a scenario's armies into the world, or says which units find no room. A saved battle has its own.
    fn muster(&mut self, scenario: &Scenario, world: &mut World) -> Result<(), Vec<Problem>>;

    /// Runs the rule systems until a side must decide something, and returns that side. `None` once the battle is over.
    fn run(&mut self, world: &mut World) -> Option<SideId>;

    /// The side that must decide something, if the rules have stopped for one. It runs no rule.
    fn waiting_on(&self, world: &World) -> Option<SideId>;

    /// That side, and what kind of decision it has.
    fn question(&self, world: &World) -> Option<PendingDecision> {
        let Decision { side, is_set_up, is_private, .. } = self.decision(world)?;
        Some(PendingDecision { side, is_set_up, is_private })
    }

    /// All that the waiting side may do, in words.
    fn decision(&self, world: &World) -> Option<Decision>;

    /// What the waiting side may do with one subject. The choices need not be worded.
    fn choices(&self, world: &World, subject: Subject) -> Vec<Choice> {
        let mut choices = self.decision(world).map_or(Vec::new(), |decision| decision.choices);
        choices.retain(|choice| choice.subject == subject);
        choices
    }

    /// What an order would do. It is known to fill in a choice on offer.
    fn preview(&self, world: &World, order: &Order) -> Result<Preview, Refusal>;

    /// The typed plan that `preview` would word, or `None` if it would refuse the order.
    fn measure(&self, world: &World, order: &Order) -> Option<Box<dyn Any>> {
        Some(Box::new(self.preview(world, order).ok()?))
    }

    /// Hands an order to the rule systems. It refuses whatever `preview` does, and then changes nothing.
    fn carry_out(&mut self, world: &mut World, order: &Order) -> Result<(), Refusal>;

    /// Where a move with this order's options could get to, whatever its path, nearest first. It rests on no secret.
    fn reach(&self, _world: &World, _order: &Order) -> Vec<Reach> {
        Vec::new()
    }

    /// Who could fire on a unit if it stood on these bases. It rests on no secret.
    fn threats(&self, _world: &World, _unit: UnitId, _bases: &[Base]) -> Vec<Threat> {
        Vec::new()
    }

    /// The battle as it is shown. The engine removes the secrets, and `why_idle` from any unit that has a choice.
    fn scene(&self, world: &World) -> Scene;

    /// Fills in the summaries and the sheets of that scene's units. Only people read them, and wording is slow.
    fn describe(&self, _world: &World, _units: &mut [UnitView]) {}

    /// All that the umpire may do by hand, in words.
    fn acts(&self, _world: &World, _scenario: &Scenario) -> Vec<Choice> {
        Vec::new()
    }

    /// Carries out one of those, logs it, and says what it did. A refusal may leave it half done.
    fn act(&mut self, _world: &mut World, _scenario: &Scenario, _order: &Order) -> Result<Preview, Refusal> {
        Err("That cannot be done now.".into())
    }

    /// Brings the charts and the last turn into line with the world's [`crate::Amendments`].
    fn follow_amendments(&mut self, _world: &mut World) -> Result<(), String> {
        Ok(())
    }

    /// Rewrites the scenario's armies as they now stand.
    fn write_armies(&self, _world: &World, _scenario: &mut Scenario) {}

    /// Forgets whatever it has worked out, since the world has been put back to another state.
    fn clear_caches(&mut self) {}

    /// Lets a viewer's world use what the umpire's has worked out from public state alone.
    fn share_caches(&self, _umpires: &World, _viewers: &mut World) {}

    /// Makes up the secrets of one side, in a world restored from a snapshot that lacks them.
    fn guess_secrets(&mut self, _world: &mut World, _owner: SideId) {}
}
