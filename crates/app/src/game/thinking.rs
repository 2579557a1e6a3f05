//! Asking a computer player for an order, and giving it.

use std::sync::Arc;
use std::thread::{self, JoinHandle};

use adelante_engine::Refusal;

use super::Game;
use super::chair::Thought;
use super::undo::Barrier;
use crate::orders::passes_for_side;

/// A computer player at work.
pub struct Thinking {
    /// The edition of the battle that it was asked about.
    edition: u64,
    thread: JoinHandle<Option<Thought>>,
}

impl Thinking {
    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }
}

impl Game {
    /// Sets the waiting side's computer player thinking, on a thread so that the window stays live.
    pub fn consult(&self) -> Option<Thinking> {
        let side = self.view.waiting_on.filter(|_| self.awaits_computer())?;
        let (battle, chair, errand) = (self.battle.clone(), self.chair(side).clone(), self.errand);
        Some(Thinking { edition: self.edition, thread: thread::spawn(move || chair.think(&battle, errand)) })
    }

    /// Gives the order that [`Game::consult`] came to, unless it is out of date. A computer with no legal order passes.
    pub fn obey(&mut self, thinking: Thinking) {
        let thought = thinking.thread.join().ok().flatten();
        let is_wanted = thinking.edition == self.edition && self.awaits_computer();
        let thought = match self.errand.filter(|_| is_wanted) {
            Some(errand) => {
                let Some(thought) = self.hear_aide(errand, thought) else { return };
                Some(thought)
            }
            None => thought,
        };
        let is_next = !self.last_order().is_empty() && self.last_order().len() == self.news().len();
        let Some(battle) = Arc::get_mut(&mut self.battle).filter(|_| is_wanted) else { return };
        let Some(asked) = battle.decision().cloned() else { return };
        let mut is_secret = false;
        let given = thought.ok_or(Refusal::from("it gave no order")).and_then(|Thought { order, reason, memory }| {
            self.chairs[asked.side.index()].memory = memory;
            is_secret = asked.choice_for(&order).is_some_and(|choice| choice.is_secret);
            battle.submit_for(order, reason).map(|_| ())
        });
        if let Err(refusal) = given
            && asked.pass().is_some_and(|pass| battle.submit(pass).is_ok())
        {
            bevy::log::warn!("the computer passes, as its order was refused: {refusal}");
        }
        // A side that cannot pass its go is only answering the order before, as when it meets a charge.
        if is_next && !asked.choices.iter().any(passes_for_side) {
            self.last_order.end = self.steps();
        }
        self.bar_undo(Barrier::Computer);
        self.move_on(is_secret);
    }

    pub fn can_delegate_set_up(&self) -> bool {
        self.decision().is_some_and(|decision| decision.is_set_up && self.chair(decision.side).computer.is_some())
    }

    pub fn delegate_set_up(&mut self) {
        if self.can_delegate_set_up() {
            self.delegated = self.view.waiting_on;
            self.refresh();
        }
    }
}
