//! Playing ahead from a snapshot, by the real rules, with no log and no history.

use std::sync::OnceLock;

use bevy_ecs::prelude::World;

use super::BattleWorld;
use crate::{
    Audience, Choice, Clock, Decision, Dice, Log, Order, Outcome, Record, Refusal, RuleSet, Seat, Seed, SideId,
    Snapshot, Subject, View, Viewer, state,
};

/// A scratch table for one battle. It is slow to make and quick to restore, so one serves for a whole search.
pub struct Lookahead {
    table: BattleWorld,
    waiting_on: Option<SideId>,
    decision: OnceLock<Option<Decision>>,
}

impl Lookahead {
    /// An empty table under a battle's scenario and charts. Nothing else is read from the record.
    pub fn new(rules: &dyn RuleSet, record: &Record) -> Result<Self, String> {
        let mut table = BattleWorld::empty(rules, &record.scenario, &record.charts, Some(Dice::seeded(0)))?;
        table.world.remove_resource::<Log>();
        Ok(Self::on(table))
    }

    pub(super) fn on(table: BattleWorld) -> Self {
        Self { table, waiting_on: None, decision: OnceLock::new() }
    }

    /// Sets out a snapshot of that battle. The dice and the secrets that it lacks are made up from `seed`.
    pub fn restore(&mut self, snapshot: &Snapshot, seed: impl Into<Seed>) {
        let BattleWorld { world, runner, .. } = &mut self.table;
        runner.clear_caches();
        snapshot.restore(world);
        runner.follow_amendments(world).expect("a snapshot is of a battle that has been checked");
        if !world.contains_resource::<Dice>() {
            world.insert_resource(Dice::seeded(seed));
        }
        for owner in SideId::BOTH {
            if !snapshot.viewer().knows(Audience::Only(owner)) {
                runner.guess_secrets(world, owner);
            }
        }
        // A guess may leave the waiting side with nothing to decide. Then play goes on.
        self.waiting_on = runner.waiting_on(world).or_else(|| runner.run(world));
        self.decision.take();
    }

    /// The rolls from here on come from this seed.
    pub fn reseed(&mut self, seed: impl Into<Seed>) {
        self.table.world.insert_resource(Dice::seeded(seed));
    }

    /// The side that must decide something; `None` once the battle is over.
    pub fn waiting_on(&self) -> Option<SideId> {
        self.waiting_on
    }

    /// That side's seat. It sees the secrets that were guessed, and not the real ones.
    pub fn seat(&self) -> Option<Seat<'_>> {
        self.waiting_on?;
        let question = self.table.runner.question(&self.table.world)?;
        Some(Seat { table: &self.table, question, decision: &self.decision, record: None })
    }

    /// The state that it has come to, for a computer player to read.
    pub fn world(&self) -> &World {
        &self.table.world
    }

    /// What that side may do with one subject. The choices have no words.
    pub fn choices(&self, subject: Subject) -> Vec<Choice> {
        if self.waiting_on.is_none() {
            return Vec::new();
        }
        self.table.runner.choices(&self.table.world, subject)
    }

    /// All that it may do, which takes far longer.
    pub fn decision(&self) -> Option<Decision> {
        self.waiting_on.and_then(|_| self.table.runner.decision(&self.table.world))
    }

    /// Carries out an order and runs the rules up to the next decision. A refused order changes nothing.
    pub fn submit(&mut self, order: &Order) -> Result<(), Refusal> {
        self.waiting_on.ok_or("The battle is over.")?;
        self.table.check_is_on_offer(&self.choices(order.subject), order)?;
        let BattleWorld { world, runner, .. } = &mut self.table;
        runner.carry_out(world, order)?;
        self.waiting_on = runner.run(world);
        self.decision.take();
        state::discard_changes(world);
        Ok(())
    }

    /// The turn, from 1; 0 during set-up.
    pub fn turn(&self) -> u32 {
        self.table.world.resource::<Clock>().turn
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.table.world.get_resource()
    }

    /// The state that it has come to.
    pub fn snapshot(&self, viewer: Viewer) -> Snapshot {
        Snapshot::of(&self.table.world, viewer)
    }

    /// The troops and the ground, once a snapshot has been restored. It has no decision, result or fallen.
    pub fn view(&self, viewer: Viewer) -> View {
        self.table.view(viewer)
    }
}
