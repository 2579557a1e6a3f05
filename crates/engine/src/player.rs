//! Whoever gives a side's orders, and the little that they are allowed to see.

use crate::{Battle, Decision, Order, Preview, Refusal, View};

/// A computer player.
pub trait Player: Send + Sync {
    /// Answers the decision in front of it with a legal order.
    fn choose(&mut self, seat: &Seat) -> Order;
}

/// The waiting side's place at the table: its decision, its view and the umpire's previews.
/// It gives no way to the dice or to the other side's secrets.
pub struct Seat<'a> {
    pub(crate) battle: &'a Battle,
    /// What must be decided.
    pub decision: &'a Decision,
}

impl Seat<'_> {
    /// The battle as this side sees it.
    pub fn view(&self) -> View {
        self.battle.view(crate::Viewer::Side(self.decision.side))
    }

    /// What an order would do, or why it would be refused.
    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.battle.preview(order)
    }

    /// The order that does least, which is always legal.
    pub fn pass(&self) -> Order {
        self.decision.pass().expect("a rule set offers a pass in every decision")
    }
}
