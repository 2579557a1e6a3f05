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

    /// The asker's own no withdraws it.
    pub fn answer_proposal(&mut self, is_agreed: bool) -> Result<(), Refusal> {
        self.send(if is_agreed { Action::Agree } else { Action::Decline })
    }

    /// Agrees, and to whatever else the other player does as umpire before play goes on.
    pub fn trust_umpire(&mut self) -> Result<(), Refusal> {
        self.answer_proposal(true)?;
        if let Some(remote) = &mut self.remote {
            remote.trusts_umpire = true;
        }
        Ok(())
    }

    pub(super) fn agree_if_trusting(&mut self) {
        let is_trusting = self.remote.as_ref().is_some_and(|remote| remote.trusts_umpire);
        let is_covered = |proposal: &Proposal| proposal.kind == ProposalKind::Ruling && self.seat() != Ok(proposal.by);
        if is_trusting && self.proposal().is_some_and(is_covered) {
            _ = self.answer_proposal(true);
        }
    }

    pub(in crate::game) fn check_last_order_is_own(&self) -> Result<(), Refusal> {
        let side = self.seat()?;
        let last = self.battle.history().last().and_then(|step| step.order.as_ref());
        if last.is_some_and(|(giver, _)| *giver == side) { Ok(()) } else { Err("The last order is not yours.".into()) }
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
