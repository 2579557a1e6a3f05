//! What the window adds to the engine's rules for taking an order back.

use adelante_engine::{Battle, Refusal, SideId, Subject, UmpireAct};

use super::Game;
use crate::privacy_screen::PrivacyScreen;

/// Something that no undo goes back through.
#[derive(Clone, Copy)]
pub enum Barrier {
    Computer,
    /// Any spell of privacy, whether or not an order was given in it. Otherwise the buttons would tell.
    Privacy,
    Loading,
    NewCommander,
    TakenBack,
}

impl Barrier {
    fn reason(self) -> &'static str {
        match self {
            Self::Computer => "The computer has given an order since.",
            Self::Privacy => "The screen has been private since.",
            Self::Loading => "No order has been given since the battle was opened.",
            Self::NewCommander => "A side has changed hands since.",
            Self::TakenBack => "The umpire has taken the battle back since.",
        }
    }
}

impl Game {
    pub fn undoable(&self) -> Result<(), Refusal> {
        self.check_at_table()?;
        if self.is_remote() {
            self.check_last_order_is_own()?;
        }
        if self.battle.dice_wait().is_some() {
            return self.check_dice_can_be_undone();
        }
        // Before asking the engine, whose reason may rest on what only that order's giver knows.
        if let Some((_, barrier)) = self.barrier.filter(|(steps, _)| *steps >= self.steps()) {
            return Err(barrier.reason().into());
        }
        if let Some((side, _)) = self.battle.history().last().and_then(|step| step.order.as_ref()) {
            self.check_own(*side)?;
        }
        self.battle.undoable().map(|_| ())
    }

    fn check_dice_can_be_undone(&self) -> Result<(), Refusal> {
        match self.dice_wait() {
            None => Err("Wait for your go.".into()),
            Some(_) if self.battle.can_correct_dice() => Ok(()),
            Some(_) if self.is_awaited_order_own => self.battle.undoable().map(|_| ()),
            Some(_) => Err("The dice come first.".into()),
        }
    }

    /// Takes back the last real dice, or else the last order with all that followed from it unasked, and says what it was about.
    pub fn undo(&mut self) -> Result<Subject, Refusal> {
        self.undoable()?;
        if self.is_remote() {
            return self.request_undo();
        }
        if self.battle.can_correct_dice() {
            return self.follow_dice(Battle::correct_dice).map(|()| Subject::Side);
        }
        let had_taken_back = self.battle.has_just_taken_back();
        let subject = loop {
            let last = self.battle.last_order();
            let subject = last.map_or(Subject::Side, |order| order.subject);
            let is_umpires = last.and_then(UmpireAct::of).is_some();
            self.battle_mut()?.undo()?;
            if is_umpires {
                self.forget_plans();
                self.forget_missing_units();
            }
            if !self.unasked.contains(&self.steps()) || self.undoable().is_err() {
                break subject;
            }
        };
        if had_taken_back && !self.battle.has_just_taken_back() {
            self.follow_rewind();
        }
        self.restore_marches();
        self.may_redo = true;
        self.forget_news();
        self.move_on(true);
        Ok(subject)
    }

    pub fn redoable(&self) -> Result<(), Refusal> {
        self.check_at_table()?;
        if self.is_remote() {
            return if self.may_redo { Ok(()) } else { Err("No order has been undone.".into()) };
        }
        self.check_own(
            self.battle
                .redoable()
                .filter(|_| self.may_redo && self.battle.dice_wait().is_none())
                .ok_or("No order has been undone.")?,
        )
    }

    pub fn redo(&mut self) -> Result<(), Refusal> {
        self.redoable()?;
        if self.is_remote() {
            return self.send_undone_orders();
        }
        let asked = self.battle.decision().cloned();
        self.battle_mut()?.redo()?;
        self.is_awaited_order_own = true;
        let given = self.battle.last_order();
        let choice = asked.as_ref().zip(given).and_then(|(asked, order)| asked.choice_for(order));
        self.note_own_order(choice);
        while self.unasked.contains(&self.steps()) && self.battle_mut()?.redo().is_ok() {
            self.last_order.end = self.steps();
            self.move_on(false);
        }
        Ok(())
    }

    pub(super) fn bar_undo(&mut self, barrier: Barrier) {
        self.barrier = Some((self.steps(), barrier));
        self.earlier_marches.clear();
        self.may_redo = false;
    }

    /// Whether someone at the window may change the battle now.
    pub(super) fn check_at_table(&self) -> Result<(), Refusal> {
        match self.privacy_screen {
            _ if self.review.is_some() => Err("Leave the replay first.".into()),
            _ if self.is_over() => Err("The battle is over.".into()),
            _ if self.proposed_act().is_some() => Err("The umpire is waiting for an answer.".into()),
            _ if self.proposal().is_some() => Err("A request is waiting for its answer.".into()),
            _ if self.awaits_computer() => Err("It is the computer’s go.".into()),
            PrivacyScreen::HandingOver(..) => Err("The screen is changing hands.".into()),
            _ => Ok(()),
        }
    }

    fn check_own(&self, side: SideId) -> Result<(), Refusal> {
        match self.privacy_screen {
            PrivacyScreen::Private(own, _) if own != side => {
                Err(format!("That order was {}’s.", self.side_name(side)).into())
            }
            _ => Ok(()),
        }
    }
}
