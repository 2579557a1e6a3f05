//! What a computer player is given.

use std::sync::OnceLock;

use bevy_ecs::prelude::World;

use super::BattleWorld;
use crate::{
    Choice, Decision, Gesture, IdBounds, Lookahead, Order, PendingDecision, Preview, Record, Refusal, SideId, Snapshot,
    Subject, View, Viewer,
};

/// The waiting side's place at the table. It answers from that side's own world, which has no dice and no enemy secret.
pub struct Seat<'a> {
    pub(super) table: &'a BattleWorld,
    pub(super) question: PendingDecision,
    pub(super) decision: &'a OnceLock<Option<Decision>>,
    /// A seat at a [`Lookahead`] has none.
    pub(super) record: Option<&'a Record>,
}

impl<'a> Seat<'a> {
    /// Whose it is.
    pub fn side(&self) -> SideId {
        self.question.side
    }

    /// What kind of decision it has.
    pub fn question(&self) -> PendingDecision {
        self.question
    }

    /// Everything that it may do, in words. In a large battle, [`Seat::choices`] is far quicker.
    pub fn decision(&self) -> &'a Decision {
        let decision = self.decision.get_or_init(|| self.table.runner.decision(self.world()));
        decision.as_ref().expect("a seat is given only while a side must decide")
    }

    /// What it may do with one subject. The choices have no words.
    pub fn choices(&self, subject: Subject) -> Vec<Choice> {
        self.table.runner.choices(self.world(), subject)
    }

    /// All that it may know of the state, for a game's tactics to read.
    pub fn world(&self) -> &'a World {
        &self.table.world
    }

    /// The same as a copy, to play ahead on.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot::of(self.world(), Viewer::Side(self.side()))
    }

    /// An empty table to play ahead on, which knows no more of the scenario than this side does. `None` if this is one.
    pub fn lookahead(&self) -> Option<Lookahead> {
        Some(Lookahead::on(self.table.empty_copy(self.record?, Viewer::Side(self.side()))))
    }

    /// The table as a person would see it, without the fallen, the sheets or the decision.
    pub fn view(&self) -> View {
        self.table.bare_view(Viewer::Side(self.side()))
    }

    /// What an order would do, in words, or why it would be refused.
    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.table.check_against(self.decision, order)?;
        self.table.runner.preview(self.world(), order)
    }

    /// What an order for one of its choices would do, as its rule's own plan. `None` if it would be refused.
    pub fn measure(&self, choice: &Choice, order: &Order) -> Option<Box<dyn std::any::Any>> {
        choice.check_values(order).ok()?;
        self.table.runner.measure(self.world(), order)
    }

    /// The order that does least, which is always legal.
    pub fn pass(&self) -> Order {
        let for_the_side = self.choices(Subject::Side);
        match for_the_side.iter().find(|choice| choice.gesture == Gesture::PassAll) {
            Some(choice) => choice.order(Vec::new()),
            None => self.decision().pass().expect("a rule set offers a pass in every decision"),
        }
    }

    /// What this battle has, for checking a memory that comes from a save.
    pub fn id_bounds(&self) -> IdBounds {
        self.table.id_bounds()
    }
}
