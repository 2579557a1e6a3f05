//! Following the cursor, and previewing the order that is under it.

use adelante_geometry::{Inches, Point};

use super::OrderInput;
use super::proposal::Proposal;
use crate::game::Game;
use crate::target::Target;

/// How far the cursor may drift and still be at rest.
const STILL: Inches = 0.25;

impl OrderInput {
    /// Notes what is under the cursor in this frame.
    pub fn point_at(&mut self, target: Option<Target>) {
        let is_still = |at: &Point| target.is_some_and(|target| target.at.distance(*at) < STILL);
        self.target = target;
        self.resting_at = self.resting_at.filter(is_still);
    }

    /// Brings the outlook and the proposal up to date with the selection and the cursor.
    pub fn update_previews(&mut self, game: &Game, shows_reach: bool) {
        let draft = &self.draft;
        self.outlook.follow(game, draft, shows_reach);
        let aim = game
            .question()
            .zip(self.target)
            .filter(|_| !self.is_reading() && self.briefing.is_none() && self.picking.is_none());
        if let Some(orders) = aim.and_then(|(question, target)| draft.orders_along_line(question, target)) {
            self.proposal = Proposal::of_line(game, orders);
            return;
        }
        if let Some(orders) = aim.and_then(|(question, target)| draft.orders_at(question, target)) {
            if self.proposal.as_ref().is_none_or(|proposal| proposal.together != orders) {
                self.proposal = Proposal::of_group(game, orders, shows_reach);
            }
            return;
        }
        let whole = aim.filter(|(question, target)| !draft.is_part_way(*question, *target));
        let named = || {
            let question = game.question().filter(|question| question.amount_choice().is_some())?;
            let is_looking_round = draft.selected().is_some() || !draft.group(question.view).is_empty();
            draft.order_of(draft.on_enter_key(question).filter(|_| !is_looking_round)?)
        };
        let hinted = || game.hint().filter(|_| draft.selected().is_none()).map(|hint| hint.order.clone());
        let pointed_at = whole.and_then(|(question, target)| draft.order_at(question, target));
        let order = pointed_at.or_else(|| self.hovered.clone()).or_else(hinted).or_else(named);
        if order.as_ref() != self.proposal.as_ref().map(|proposal| &proposal.order) {
            self.proposal = order.map(|order| Proposal::of(game, order, shows_reach));
            self.proposal.iter_mut().for_each(|proposal| proposal.note_if_long(game, &self.outlook.reaches));
        }
        // A cursor that was merely left there has asked for nothing, and is not to be told off.
        self.proposal.take_if(|proposal| self.resting_at.is_some() && proposal.verdict.is_err());
    }
}
