//! Who commands each side, and who is looking at the screen.

use adelante_engine::{Decision, SideId, Viewer};

use super::undo::Barrier;
use super::{Chair, Game};
use crate::Commander;
use crate::curtain::{Curtain, Reason};

impl Game {
    pub fn chair(&self, side: SideId) -> &Chair {
        &self.chairs[side.index()]
    }

    pub fn has_human(&self) -> bool {
        self.chairs.iter().any(|chair| chair.is_human)
    }

    pub fn is_hot_seat(&self) -> bool {
        self.chairs.iter().all(|chair| chair.is_human)
    }

    /// Whether the computer has had both sides, even if the viewer has since taken one over.
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    /// Gives a side to someone else, from the decision in hand on.
    pub fn appoint(&mut self, side: SideId, commander: Commander) {
        self.chairs[side.index()].give_to(commander);
        self.is_watched |= !self.has_human();
        (self.delegated, self.review, self.curtain) = (None, None, Curtain::Open);
        self.bar_undo(Barrier::NewCommander);
        self.forget_news();
        self.move_on(false);
    }

    pub fn curtain(&self) -> Curtain {
        self.curtain
    }

    /// Offered whether or not the side has a secret now, so that the offer gives nothing away.
    pub fn offers_private_orders(&self) -> bool {
        let may_have_secrets = |decision: &Decision| self.view.scene.keeps_secrets[decision.side.index()];
        self.is_hot_seat() && self.curtain == Curtain::Open && self.decision().is_some_and(may_have_secrets)
    }

    pub fn ask_for_privacy(&mut self) {
        if let Some(side) = self.view.waiting_on.filter(|_| self.offers_private_orders()) {
            self.draw_curtain(Curtain::HandingOver(side, Reason::Request));
        }
    }

    pub fn hand_over(&mut self) {
        self.draw_curtain(self.curtain.handed_over());
        if matches!(self.curtain, Curtain::Private(_, Reason::File)) {
            self.recap();
        }
    }

    pub fn end_privacy(&mut self) {
        // News that had changed would show that a secret order was given.
        self.forget_news();
        self.draw_curtain(self.curtain.dismissed());
    }

    /// The side that the file must go to, once the player who opened it has had their go.
    pub fn awaits_file(&self) -> Option<SideId> {
        let Curtain::Private(own, Reason::File) = self.curtain else { return None };
        self.view.waiting_on.filter(|side| *side != own)
    }

    /// Gives the other player the screen, as if they had opened the file.
    pub fn pass_screen(&mut self) {
        if let Some(side) = self.awaits_file() {
            self.draw_curtain(Curtain::HandingOver(side, Reason::File));
        }
    }

    /// Both players of a battle that came from a file are at the screen.
    pub fn share_screen(&mut self) {
        self.forget_news();
        self.draw_curtain(Curtain::Open.before(self.battle.decision(), false));
    }

    /// Whose eyes the battle in progress is seen through.
    pub(super) fn viewer(&self) -> Viewer {
        match SideId::BOTH.into_iter().find(|side| self.chair(*side).is_human) {
            _ if self.is_over() => Viewer::Umpire,
            Some(side) if !self.is_hot_seat() => Viewer::Side(side),
            _ => self.curtain.viewer(),
        }
    }

    pub(super) fn curtain_for_next(&self, was_secret: bool) -> Curtain {
        if self.is_hot_seat() { self.curtain.before(self.battle.decision(), was_secret) } else { Curtain::Open }
    }

    pub(super) fn draw_curtain(&mut self, curtain: Curtain) {
        if self.curtain.viewer() != Viewer::Public && curtain.viewer() != self.curtain.viewer() {
            self.bar_undo(Barrier::Privacy);
        }
        self.curtain = curtain;
        self.refresh();
    }
}
