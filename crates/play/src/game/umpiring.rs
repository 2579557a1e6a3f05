//! The umpire's hand. While it is raised the battle stands still, and the umpire's acts are the choices on offer.

use adelante_engine::catalogue::Catalogue;
use adelante_engine::{Library, Mission, Order, PastRoll, Refusal, Seed, UmpireAct, UnitId, Viewer};
use adelante_net::Request;

use super::Game;
use super::journal::Journal;
use super::undo::Barrier;
use crate::privacy_screen::{PrivacyReason, PrivacyScreen};

#[derive(Default)]
pub(super) struct RaisedHand {
    /// Whether two players have agreed to whatever it does until it is lowered.
    is_trusted: bool,
    /// The act that is waiting for both to agree, and what it would do.
    proposal: Option<(Act, String)>,
}

enum Act {
    Order(Order),
    /// To the moment after this step.
    TakeBack(usize),
    Overrule(Box<PastRoll>),
}

impl Act {
    /// Whether it shows secrets, which no general agreement covers.
    fn is_grave(&self) -> bool {
        let Self::Order(order) = self else { return false };
        UmpireAct::of(order).is_some_and(UmpireAct::is_grave)
    }
}

impl Game {
    pub fn is_hand_raised(&self) -> bool {
        self.hand.is_some() && !self.is_over()
    }

    pub fn may_raise_hand(&self) -> Result<(), Refusal> {
        match self.privacy_screen {
            _ if self.is_over() => Err("The battle is over.".into()),
            _ if self.is_remote() => self.seat().map(|_| ()),
            _ if self.battle.dice_wait().is_some() => Err("The dice come first.".into()),
            PrivacyScreen::Private(_, PrivacyReason::File) | PrivacyScreen::HandingOver(_, PrivacyReason::File) => {
                Err("Both players must be at this screen.".into())
            }
            _ => Ok(()),
        }
    }

    pub fn raise_hand(&mut self) -> Result<(), Refusal> {
        self.may_raise_hand()?;
        self.hand = Some(RaisedHand::default());
        self.review = None;
        self.delegated = None;
        self.move_on(false);
        Ok(())
    }

    pub fn lower_hand(&mut self) {
        self.hand = None;
        self.move_on(false);
    }

    /// Both players see what the umpire does, so over a link he may touch only what both know of.
    pub(super) fn umpires_eyes(&self) -> Viewer {
        if self.is_remote() && !self.battle.shows_secrets() { Viewer::Public } else { self.viewer() }
    }

    /// What the battle's charts hold now.
    pub fn charts(&self, library: &Library) -> Option<Catalogue> {
        let scenario = &self.view.scenario;
        let catalogue = library.rule_set(&scenario.rules).ok()?.catalogue(Some(scenario));
        Some(Catalogue { charts: self.battle.charts(), ..catalogue })
    }

    pub(super) fn give_act(&mut self, order: Order) -> Result<(), Refusal> {
        let words = self.preview(&order)?.headline;
        if self.is_remote() {
            return self.request(Request::UmpiresAct(order));
        }
        self.propose(Act::Order(order), words)
    }

    /// The step that the replay shows, if the battle can be taken back to it.
    pub fn step_to_take_back_to(&self) -> Result<usize, Refusal> {
        let review = self.review.as_ref().filter(|_| self.is_hand_raised()).ok_or("Raise the umpire's hand first.")?;
        if review.place() == review.last_place() { Err("Go back a step or more.".into()) } else { Ok(review.step()) }
    }

    pub fn take_back_to_review(&mut self) -> Result<(), Refusal> {
        let step = self.step_to_take_back_to()?;
        if self.is_remote() {
            self.end_review();
            return self.request(Request::TakeBack(step));
        }
        let words = format!("The battle is taken back to this moment ({})", self.view.clock());
        self.propose(Act::TakeBack(step), words)
    }

    /// The rolls that can be overruled, the latest first. They take a moment to find.
    pub fn recent_rolls(&self) -> Vec<PastRoll> {
        self.battle.recent_rolls()
    }

    pub fn overrule(&mut self, roll: PastRoll) -> Result<(), Refusal> {
        let words = format!("This is made again: {}", roll.in_words());
        self.propose(Act::Overrule(Box::new(roll)), words)
    }

    fn propose(&mut self, act: Act, words: String) -> Result<(), Refusal> {
        let is_hot_seat = self.is_hot_seat();
        let hand = self.hand.as_mut().ok_or("Raise the umpire's hand first.")?;
        if is_hot_seat && (!hand.is_trusted || act.is_grave()) {
            hand.proposal = Some((act, words));
            self.refresh();
            return Ok(());
        }
        self.carry_out(act)
    }

    /// What two players are being asked to agree to.
    pub fn proposed_act(&self) -> Option<&str> {
        self.hand.as_ref()?.proposal.as_ref().map(|(_, words)| words.as_str())
    }

    pub fn agree_to_act(&mut self) -> Result<(), Refusal> {
        let (act, _) = self.hand.as_mut().and_then(|hand| hand.proposal.take()).ok_or("Nothing has been proposed.")?;
        self.refresh();
        self.carry_out(act)
    }

    /// The same, and to whatever else is done before the hand is lowered.
    pub fn agree_to_all_acts(&mut self) -> Result<(), Refusal> {
        self.hand.iter_mut().for_each(|hand| hand.is_trusted = true);
        self.agree_to_act()
    }

    pub fn decline_act(&mut self) {
        self.hand.iter_mut().for_each(|hand| hand.proposal = None);
        self.refresh();
    }

    fn carry_out(&mut self, act: Act) -> Result<(), Refusal> {
        match act {
            Act::Order(order) => {
                let step = self.steps();
                self.submit_from_window(order)?;
                self.unasked.retain(|earlier| *earlier < step);
                self.forget_plans();
            }
            Act::TakeBack(step) => {
                self.battle_mut()?.take_back(step, Seed::fresh())?;
                self.follow_rewind();
                self.barrier = Some((step + 1, Barrier::TakenBack));
                self.move_on(false);
                return Ok(());
            }
            Act::Overrule(roll) => {
                self.battle_mut()?.overrule(&roll, Seed::fresh())?;
                self.follow_rewind();
                self.hand = None;
            }
        }
        self.note_own_order(None);
        Ok(())
    }

    /// The computer's plans were made for another table.
    pub(super) fn forget_plans(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.memory = serde_json::Value::Null);
    }

    /// Drops the missions and orders of intent that name a unit which the battle no longer has.
    pub(super) fn forget_missing_units(&mut self) {
        let view = self.battle.view_without_choices(Viewer::Umpire);
        let exists = |unit: &UnitId| view.unit(*unit).is_some();
        for slot in &mut self.slots {
            slot.missions.retain(|unit, mission| match mission {
                Mission::Escort(friend) => exists(unit) && exists(friend),
                _ => exists(unit),
            });
            slot.intents.marches.retain(|unit, _| exists(unit));
            slot.intents.targets.retain(|unit, target| exists(unit) && exists(target));
        }
    }

    /// Drops all that rested on a history which has been cut short, or made whole again.
    pub(super) fn follow_rewind(&mut self) {
        self.forget_plans();
        self.forget_missing_units();
        self.rewinds += 1;
        self.review = None;
        self.journal = Journal::new(self.view.viewer);
        self.unasked.clear();
        self.last_private = [0; 2];
        self.resignation = Default::default();
        self.bar_undo(Barrier::TakenBack);
        self.forget_news();
    }

    /// Differs whenever the history has been replaced, as against added to or undone.
    pub fn rewinds(&self) -> u32 {
        self.rewinds
    }

    /// Whether the umpire's hand or real dice had any part in it, in a sentence or two.
    pub fn provenance(&self) -> String {
        adelante_story::provenance(self.record())
    }
}
