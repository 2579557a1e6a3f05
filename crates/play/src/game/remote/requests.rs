//! Asking the other player's consent, and giving it.

use adelante_engine::{Refusal, Subject};
use adelante_net::{Action, Proposal, ProposalKind, Request};

use crate::game::Game;

impl Game {
    /// What one player over a link has asked of the other.
    pub fn proposal(&self) -> Option<&Proposal> {
        self.client()?.proposal()
    }

    pub fn request(&mut self, request: Request) -> Result<(), Refusal> {
        self.send(Action::Propose(request))
    }

    /// Whether agreeing to it would also undo secret orders that the player has given since.
    pub fn would_undo_own_orders(&self) -> bool {
        let is_others_undo =
            self.proposal().is_some_and(|it| it.kind == ProposalKind::Undo && self.seat() != Ok(it.by));
        is_others_undo && self.check_last_order_is_own().is_ok()
    }

    pub fn agree(&mut self) -> Result<(), Refusal> {
        self.send(Action::Agree)
    }

    /// The asker's own no withdraws it.
    pub fn decline(&mut self) -> Result<(), Refusal> {
        self.send(Action::Decline)
    }

    /// Agrees, and to whatever else the other player does as umpire before play goes on.
    pub fn trust_umpire(&mut self) -> Result<(), Refusal> {
        self.agree()?;
        if let Some(remote) = &mut self.remote {
            remote.trusts_umpire = true;
        }
        Ok(())
    }

    pub(super) fn agree_if_trusting(&mut self) {
        let is_trusting = self.remote.as_ref().is_some_and(|remote| remote.trusts_umpire);
        let is_covered = |proposal: &Proposal| proposal.kind == ProposalKind::Ruling && self.seat() != Ok(proposal.by);
        if is_trusting && self.proposal().is_some_and(is_covered) {
            _ = self.agree();
        }
    }

    pub(in crate::game) fn check_last_order_is_own(&self) -> Result<(), Refusal> {
        self.seat()?;
        let is_own = self.battle.history().last().is_some_and(|step| self.is_own(step));
        if is_own { Ok(()) } else { Err("The last order is not yours.".into()) }
    }

    /// Of the last order with all that followed from it unasked. It says what that was about.
    pub(in crate::game) fn request_undo(&mut self) -> Result<Subject, Refusal> {
        let side = self.seat()?;
        let mut first = self.steps() - 1;
        while self.unasked.contains(&first) && first > 0 && self.battle.step_undoable(first - 1) == Ok(side) {
            first -= 1;
        }
        self.request(Request::Undo(self.steps() - first))?;
        let order = self.battle.history()[first].order.as_ref();
        Ok(order.map_or(Subject::Side, |(_, order)| order.subject))
    }
}
