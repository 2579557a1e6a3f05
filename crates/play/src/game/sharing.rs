//! Who commands each side, and who is looking at the screen.

use adelante_engine::{Decision, Happening, SideId, Viewer};

use super::Game;
use super::player_slot::PlayerSlot;
use super::undo::Barrier;
use crate::lobby::Commander;
use crate::privacy_screen::{PrivacyReason, PrivacyScreen};

impl Game {
    pub fn slot(&self, side: SideId) -> &PlayerSlot {
        &self.slots[side.index()]
    }

    pub fn has_human(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_human)
    }

    /// Whether a person has had a side at any time since it was opened.
    pub fn has_held_human(&self) -> bool {
        self.slots.iter().any(|slot| slot.has_held_human)
    }

    pub fn is_hot_seat(&self) -> bool {
        self.slots.iter().all(|slot| slot.is_human)
    }

    /// Whether the computer has had both sides, even if the viewer has since taken one over.
    pub fn is_watched(&self) -> bool {
        self.is_watched
    }

    /// Gives a side to someone else, from the decision in hand on.
    pub fn appoint(&mut self, side: SideId, commander: Commander) {
        self.slots[side.index()].give_to(commander);
        self.is_watched |= !self.has_human();
        self.delegated = None;
        self.review = None;
        self.privacy_screen = PrivacyScreen::Open;
        self.bar_undo(Barrier::NewCommander);
        self.forget_news();
        self.move_on(false);
    }

    pub fn privacy_screen(&self) -> PrivacyScreen {
        self.privacy_screen
    }

    /// Offered whether or not the side has a secret now, so that the offer gives nothing away.
    pub fn offers_private_orders(&self) -> bool {
        let may_have_secrets = |decision: &Decision| self.view.scene.keeps_secrets[decision.side.index()];
        self.is_hot_seat()
            && !self.is_hand_raised()
            && !self.battle.shows_secrets()
            && self.privacy_screen == PrivacyScreen::Open
            && self.decision().is_some_and(may_have_secrets)
    }

    /// Whether the enemy has moved since the deciding side last saw its secrets, and so may have set one off.
    pub fn is_due_a_private_look(&self) -> bool {
        let Some(side) = self.view.waiting_on.filter(|_| self.offers_private_orders()) else { return false };
        let since = self.journal.of_steps(self.last_private[side.index()]..usize::MAX);
        since.iter().any(|event| event.side == Some(side.enemy()) && matches!(event.happening, Happening::Moved { .. }))
    }

    pub fn ask_for_privacy(&mut self) {
        if let Some(side) = self.view.waiting_on.filter(|_| self.offers_private_orders()) {
            self.set_privacy_screen(PrivacyScreen::HandingOver(side, PrivacyReason::Request));
        }
    }

    pub fn hand_over(&mut self) {
        self.set_privacy_screen(self.privacy_screen.handed_over());
        if matches!(self.privacy_screen, PrivacyScreen::Private(_, PrivacyReason::File)) {
            self.recap();
        }
    }

    pub fn end_privacy(&mut self) {
        // News that had changed would show that a secret order was given.
        self.forget_news();
        self.set_privacy_screen(self.privacy_screen.dismissed());
    }

    /// The side that the file must go to, once the player who opened it has had their go.
    pub fn awaits_file(&self) -> Option<SideId> {
        let PrivacyScreen::Private(own, PrivacyReason::File) = self.privacy_screen else { return None };
        self.view.waiting_on.filter(|side| *side != own)
    }

    /// Gives the other player the screen, as if they had opened the file.
    pub fn pass_screen(&mut self) {
        if let Some(side) = self.awaits_file() {
            self.set_privacy_screen(PrivacyScreen::HandingOver(side, PrivacyReason::File));
        }
    }

    /// Both players of a battle that came from a file are at the screen.
    pub fn share_screen(&mut self) {
        self.forget_news();
        self.set_privacy_screen(PrivacyScreen::Open.before(self.battle.pending_decision(), false));
    }

    /// Whose eyes the battle in progress is seen through.
    pub(super) fn viewer(&self) -> Viewer {
        match SideId::BOTH.into_iter().find(|side| self.slot(*side).is_human) {
            _ if self.is_over() || self.battle.shows_secrets() => Viewer::Umpire,
            Some(side) if !self.is_hot_seat() => Viewer::Side(side),
            _ => self.privacy_screen.viewer(),
        }
    }

    pub(super) fn privacy_for_next(&self, was_secret: bool) -> PrivacyScreen {
        // Both players watch the umpire, and so he sees only what both may.
        let is_umpiring = self.is_hand_raised() && self.battle.dice_wait().is_none();
        if self.is_hot_seat() && !is_umpiring && !self.battle.shows_secrets() {
            self.privacy_screen.before(self.battle.pending_decision(), was_secret)
        } else {
            PrivacyScreen::Open
        }
    }

    pub(super) fn set_privacy_screen(&mut self, privacy_screen: PrivacyScreen) {
        if self.privacy_screen.viewer() != Viewer::Public && privacy_screen.viewer() != self.privacy_screen.viewer() {
            self.bar_undo(Barrier::Privacy);
        }
        if let PrivacyScreen::Private(side, _) = self.privacy_screen {
            self.last_private[side.index()] = self.steps();
        }
        self.privacy_screen = privacy_screen;
        self.refresh();
    }
}
