//! Asking a computer player for an order, and giving it.

use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use adelante_engine::{Battle, Decision, Mission, Record, Refusal, Subject, UnitId};
use serde::{Deserialize, Serialize};

use super::Game;
use super::aide::AideRequest;
use super::player_slot::{PlayerSlot, Thought};
use super::undo::Barrier;
use crate::lobby::Lobby;
use crate::question::passes_for_side;

/// A decision for a computer player, with all that it needs to think about it somewhere else.
pub struct Consultation {
    /// The edition of the battle that it is about.
    edition: u64,
    battle: Arc<Battle>,
    slot: PlayerSlot,
    aide_request: Option<AideRequest>,
}

/// A [`Consultation`] as plain data, for a thinker that shares no memory with the window.
#[derive(Serialize, Deserialize)]
pub struct PackedConsultation {
    edition: u64,
    record: Record,
    computer: Option<String>,
    memory: serde_json::Value,
    missions: BTreeMap<UnitId, Mission>,
    aide_request: Option<AideRequest>,
}

/// What came of a [`Consultation`].
#[derive(Serialize, Deserialize)]
pub struct ComputerAnswer {
    edition: u64,
    thought: Option<Thought>,
    warnings: Vec<String>,
}

impl Consultation {
    /// It may take seconds. A computer player that panics gives no order.
    pub fn think(self) -> ComputerAnswer {
        let mut warnings = Vec::new();
        let think = AssertUnwindSafe(|| self.slot.think(&self.battle, self.aide_request, &mut warnings));
        let thought = panic::catch_unwind(think).ok().flatten();
        ComputerAnswer { edition: self.edition, thought, warnings }
    }

    pub fn pack(self) -> PackedConsultation {
        PackedConsultation {
            edition: self.edition,
            record: self.battle.record().clone(),
            computer: self.slot.computer.map(|computer| computer.id),
            memory: self.slot.memory,
            missions: self.slot.missions,
            aide_request: self.aide_request,
        }
    }
}

impl PackedConsultation {
    /// It gives the same answer as the consultation would have.
    pub fn think(self, lobby: &Lobby) -> ComputerAnswer {
        let unanswered = self.unanswered();
        let Self { edition, record, computer, memory, missions, aide_request } = self;
        let (Some(computer), Ok(battle)) = (computer, lobby.library.resume(record)) else { return unanswered };
        let slot = PlayerSlot { memory, missions, ..PlayerSlot::new(lobby, lobby.commander(&computer), None) };
        Consultation { edition, battle: Arc::new(battle), slot, aide_request }.think()
    }

    /// What stands for the answer of a thinker that has failed.
    pub fn unanswered(&self) -> ComputerAnswer {
        ComputerAnswer { edition: self.edition, thought: None, warnings: Vec::new() }
    }
}

impl Game {
    /// The decision in hand, if it is a computer player's. No order can be given until this is answered or dropped.
    pub fn consult(&self) -> Option<Consultation> {
        let side = self.view.waiting_on.filter(|_| self.awaits_computer())?;
        Some(Consultation {
            edition: self.edition,
            battle: self.battle.clone(),
            slot: self.slot(side).clone(),
            aide_request: self.aide_request,
        })
    }

    /// Gives the computer's order unless it is out of date, and returns any warnings. With no legal order it passes.
    pub fn apply_answer(&mut self, answer: ComputerAnswer) -> Vec<String> {
        let ComputerAnswer { edition, thought, mut warnings } = answer;
        let is_wanted = edition == self.edition && self.awaits_computer();
        if is_wanted && self.is_remote() {
            warnings.extend(self.send_thought(thought).err().map(|why| format!("the computer cannot set up: {why}")));
            return warnings;
        }
        let thought = match self.aide_request.filter(|_| is_wanted) {
            Some(aide_request) => {
                let Some(thought) = self.apply_aide_answer(aide_request, thought) else { return warnings };
                Some(thought)
            }
            None => thought,
        };
        if let Some(side) = self.view.waiting_on
            && is_wanted
            && thought.as_ref().is_some_and(|thought| thought.offers_to_resign)
            && self.offer_resignation(side)
        {
            return warnings;
        }
        let is_next = !self.last_order().is_empty() && self.last_order().len() == self.news().len();
        let Some(battle) = Arc::get_mut(&mut self.battle).filter(|_| is_wanted) else { return warnings };
        let Some(seat) = battle.seat() else { return warnings };
        let side = seat.side();
        let can_pass_go = seat.choices(Subject::Side).iter().any(passes_for_side);
        let is_secret = thought.as_ref().is_some_and(|Thought { order, .. }| {
            seat.choices(order.subject).iter().any(|choice| choice.action == order.action && choice.is_secret)
        });
        let given =
            thought.ok_or(Refusal::from("it gave no order")).and_then(|Thought { order, reason, memory, .. }| {
                self.slots[side.index()].memory = memory;
                battle.submit_from(side, order, reason).map(|_| ())
            });
        if let Err(refusal) = given
            && let Some(pass) = battle.decision().and_then(Decision::pass)
            && battle.submit_from(side, pass, None).is_ok()
        {
            warnings.push(format!("the computer passes, as its order was refused: {refusal}"));
        }
        // A side that cannot pass its go is only answering the order before, as when it meets a charge.
        if is_next && !can_pass_go {
            self.last_order.end = self.steps();
        }
        self.is_awaited_order_own = false;
        self.bar_undo(Barrier::Computer);
        self.move_on(is_secret);
        warnings
    }

    pub fn can_delegate_set_up(&self) -> bool {
        let set_up = self.decision().filter(|decision| decision.is_set_up && !decision.is_umpires());
        set_up.is_some_and(|decision| self.slot(decision.side).computer.is_some())
    }

    pub fn delegate_set_up(&mut self) {
        if self.can_delegate_set_up() {
            self.delegated = self.view.waiting_on;
            self.refresh();
        }
    }
}
