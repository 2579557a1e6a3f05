//! Decisions that are taken for a player: those with one possible answer, and those that have a standing one.

use adelante_engine::{Choice, Decision, FieldKind, Key, Order, Refusal, SideId, Value};
use serde::{Deserialize, Serialize};

use super::{Game, Source};
use crate::privacy_screen::PrivacyScreen;

/// What a player always says to one question.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StandingAnswer {
    action: Key,
    /// Its choice's label, and any numbers.
    pub words: String,
    numbers: Vec<u32>,
}

impl StandingAnswer {
    /// An option other than the usual one is about this occasion only, and so cannot stand.
    fn of(choice: &Choice, order: &Order) -> Option<Self> {
        let mut words = choice.label.clone();
        let mut numbers = Vec::new();
        for (field, value) in choice.fields.iter().zip(&order.values) {
            match value {
                Value::Number(number) => {
                    words += &format!(", {number}");
                    numbers.push(*number);
                }
                _ if field.kind.usual().as_ref() == Some(value) => {}
                _ => return None,
            }
        }
        Some(Self { action: order.action.clone(), words, numbers })
    }

    /// A number that is no longer possible becomes the nearest that is.
    fn order(&self, choice: &Choice) -> Option<Order> {
        let mut numbers = self.numbers.iter();
        let values = choice.fields.iter().map(|field| match field.kind {
            FieldKind::Number { min, max, .. } => Some(Value::Number((*numbers.next()?).min(max).max(min))),
            _ => field.kind.usual(),
        });
        Some(choice.order(values.collect::<Option<_>>()?)).filter(|_| choice.action == self.action)
    }
}

impl Game {
    /// The question in hand, if it can be given a standing answer.
    pub fn recurring_question(&self) -> Option<&'static str> {
        self.decision().filter(|it| self.may_answer(it))?.choices.iter().find_map(|choice| choice.answers)
    }

    /// Gives an order, and makes it the standing answer to its question if it can be one.
    pub fn give_for_good(&mut self, order: Order) -> Result<(), Refusal> {
        let standing = self.decision().filter(|it| self.may_answer(it)).and_then(|decision| {
            let choice = decision.choice_for(&order)?;
            Some((decision.side, choice.answers?, StandingAnswer::of(choice, &order)?))
        });
        self.give(order)?;
        if let Some((side, question, standing)) = standing {
            self.slots[side.index()].standing.insert(question.into(), standing);
        }
        Ok(())
    }

    /// The human side whose standing answers may be seen and withdrawn now.
    pub fn answering_side(&self) -> Option<SideId> {
        let is_playing = self.review.is_none() && !self.is_over() && !self.is_hand_raised();
        self.view.own_side().filter(|side| self.slot(*side).is_human && is_playing)
    }

    pub fn withdraw_answer(&mut self, question: &str) {
        if let Some(side) = self.answering_side() {
            self.slots[side.index()].standing.remove(question);
            self.refresh();
            self.edition = self.revision;
        }
    }

    /// Takes the decision in hand if its player need not, and says whether it did.
    pub fn answer_unasked(&mut self, skips_forced: bool) -> bool {
        // Someone who has just undone an order means to think again.
        let is_rethinking = self.may_redo && (self.is_remote() || self.battle.redoable().is_some());
        let is_held = self.review.is_some()
            || self.is_hand_raised()
            || self.awaits_computer()
            || self.awaits_server()
            || matches!(self.privacy_screen, PrivacyScreen::HandingOver(..));
        if is_rethinking || is_held || self.is_remote() && self.decision().is_none() {
            return false;
        }
        let Some(decision) = self.battle.decision().filter(|it| self.may_answer(it)) else { return false };
        let mut order = self.standing_order(decision);
        if order.is_none() && skips_forced {
            order = self.only_order(decision);
        }
        let side = decision.side;
        order.is_some_and(|order| !self.came_to_nothing(side, &order) && self.follow_on(order).is_ok())
    }

    /// Gives an order that follows from the player's last, and is undone with it.
    pub fn follow_on(&mut self, order: Order) -> Result<(), Refusal> {
        if self.is_hand_raised() {
            return self.give(order);
        }
        if self.is_remote() {
            return self.send_order(order, Source::FollowingOn);
        }
        let step = self.steps();
        self.submit_from_window(order)?;
        self.unasked.retain(|earlier| *earlier < step);
        self.unasked.push(step);
        if self.last_order.end == step && !self.last_order.is_empty() {
            self.last_order.end = self.steps();
        }
        self.move_on(false);
        Ok(())
    }

    /// On a shared screen a private answer is always asked for, since a list of standing ones is there for both to see.
    fn may_answer(&self, decision: &Decision) -> bool {
        !(self.is_hot_seat() && decision.is_private)
    }

    fn standing_order(&self, decision: &Decision) -> Option<Order> {
        let standing = &self.slot(decision.side).standing;
        let orders = decision.choices.iter().filter_map(|choice| standing.get(choice.answers?)?.order(choice));
        orders.into_iter().find(|order| self.battle.preview(order).is_ok())
    }

    /// A side that could have secret choices is asked whether or not it has any, or the other would learn which.
    fn only_order(&self, decision: &Decision) -> Option<Order> {
        let is_watched_by_enemy = self.is_hot_seat() || self.is_remote();
        let may_have_secrets = is_watched_by_enemy && self.view.scene.keeps_secrets[decision.side.index()];
        if may_have_secrets || decision.choices.iter().any(|choice| !choice.fields.is_empty()) {
            return None;
        }
        let orders = decision.choices.iter().map(|choice| choice.order(Vec::new()));
        let mut possible = orders.filter(|order| self.battle.preview(order).is_ok());
        possible.next().filter(|_| possible.next().is_none())
    }

    /// An answer that only brought its question back must not be given for ever.
    fn came_to_nothing(&self, side: SideId, order: &Order) -> bool {
        let last = self.battle.history().last().filter(|step| step.events.is_empty());
        last.and_then(|step| step.order.as_ref()).is_some_and(|(by, last)| (*by, last) == (side, order))
    }
}
