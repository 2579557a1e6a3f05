//! The computer's offer to give up a hopeless battle, which its human enemy may accept or decline.

use adelante_engine::{Order, Refusal, SideId};

use super::Game;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Resignation {
    #[default]
    NotOffered,
    /// The battle stands still meanwhile.
    Offered(SideId),
    /// It is not offered again.
    Declined,
}

impl Game {
    /// The side whose offer is waiting for an answer.
    pub fn resigning_side(&self) -> Option<SideId> {
        match self.resignation {
            _ if self.is_hand_raised() => None,
            Resignation::Offered(side) if self.view.waiting_on == Some(side) && !self.slot(side).is_human => Some(side),
            _ => None,
        }
    }

    /// Says whether the offer stands. Between two computers there is nobody to take it.
    pub(super) fn offer_resignation(&mut self, side: SideId) -> bool {
        let is_heard = self.resignation == Resignation::NotOffered
            && !self.slot(side).is_human
            && self.slot(side.enemy()).is_human;
        if is_heard {
            self.resignation = Resignation::Offered(side);
            self.refresh();
        }
        is_heard
    }

    pub fn accept_resignation(&mut self) -> Result<(), Refusal> {
        let side = self.resigning_side().ok_or("Nobody has offered to resign.")?;
        self.battle_mut()?.submit_from(side, Order::CONCESSION, None)?;
        self.move_on(false);
        Ok(())
    }

    pub fn decline_resignation(&mut self) {
        self.resignation = Resignation::Declined;
        self.refresh();
    }
}
