//! The battle on the table, and what the people at the window may see of it.

mod aide;
mod intents;
mod journal;
mod opening;
mod past;
mod player_slot;
mod real_dice;
mod remote;
mod resignation;
mod review;
mod sharing;
mod standing;
mod thinking;
mod umpiring;
mod undo;

use std::ops::Range;
use std::sync::Arc;

use adelante_engine::{
    Battle, Choice, Decision, Event, Order, Preview, Reach, Refusal, Role, SideId, Subject, Threat, UmpireAct, View,
};
use adelante_net::Request;
use bevy_ecs::resource::Resource;

use crate::privacy_screen::PrivacyScreen;
use crate::question::Question;
use crate::revision;
use aide::{AideRequest, Hint};
use intents::EarlierMarch;
use journal::Journal;
pub use player_slot::PlayerSlot;
use remote::{Remote, Source};
use resignation::Resignation;
pub use review::{Direction, Review};
pub use thinking::{ComputerAnswer, Consultation, PackedConsultation};
use umpiring::RaisedHand;
use undo::Barrier;

/// A battle in the window. Everything on screen comes from [`Game::view`] and [`Game::log`].
#[derive(Resource)]
pub struct Game {
    /// Tells this battle's autosaves from every other's.
    pub tag: u32,

    /// Shared only while a computer player thinks about it.
    battle: Arc<Battle>,
    slots: [PlayerSlot; 2],
    is_watched: bool,
    /// Present if a server has the battle, and this is only an excerpt.
    remote: Option<Remote>,
    /// The human side that has left its set-up to the computer.
    delegated: Option<SideId>,
    /// What the computer is to think about for a lone player, before he is asked.
    aide_request: Option<AideRequest>,
    hint: Option<Hint>,
    resignation: Resignation,
    privacy_screen: PrivacyScreen,
    view: View,
    journal: Journal,
    /// The steps of the last human order.
    last_order: Range<usize>,
    /// Whether that order was a pass.
    has_passed: bool,
    /// How many steps can no longer be undone, and why.
    barrier: Option<(usize, Barrier)>,
    may_redo: bool,
    /// The steps whose orders followed from an earlier one, with no word from the player.
    unasked: Vec<usize>,
    earlier_marches: Vec<EarlierMarch>,
    /// How many steps the history had when each side last had the screen to itself.
    last_private: [usize; 2],
    review: Option<Review>,
    hand: Option<RaisedHand>,
    rewinds: u32,
    /// Whether the order that waits for real dice was given at the window.
    is_awaited_order_own: bool,
    edition: u64,
    revision: u64,
}

impl Game {
    pub fn view(&self) -> &View {
        &self.view
    }

    /// Whether the battle has ended, whatever moment of it is on show.
    pub fn is_over(&self) -> bool {
        self.battle.outcome().is_some()
    }

    /// Every event that the viewer may know of, oldest first.
    pub fn log(&self) -> &[Event] {
        self.journal.events()
    }

    /// Why the computer gave the order that begins at an entry of the log, if the viewer may know.
    pub fn reason_at(&self, place: usize) -> Option<&str> {
        self.journal.reason_at(place)
    }

    /// What the turn before came to, if an entry of the log is a turn's heading.
    pub fn brief_at(&self, place: usize) -> Option<&str> {
        self.journal.brief_at(place)
    }

    /// What came of the last order given at the window, with any answer that it forced from the computer.
    pub fn last_order(&self) -> &[Event] {
        self.journal.of_steps(self.own_steps())
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed
    }

    /// What came of the last order, and all that has happened since.
    pub fn news(&self) -> &[Event] {
        self.journal.of_steps(self.own_steps().start..usize::MAX)
    }

    /// The news, an order at a time.
    pub fn news_by_order(&self) -> impl DoubleEndedIterator<Item = &[Event]> {
        self.journal.by_order(self.own_steps().start)
    }

    /// All that came of the same order as an entry in the log.
    pub fn told_with(&self, place: usize) -> &[Event] {
        self.journal.told_with(place)
    }

    /// The step of the history that an entry in the log came of.
    pub fn step_of(&self, place: usize) -> Option<usize> {
        self.journal.step_of(place)
    }

    /// Differs whenever the view or the log may have changed, even from one battle to the next.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Differs whenever a save would. It is 0 until something has changed since the battle was opened.
    pub fn edition(&self) -> u64 {
        self.edition
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.view.scenario.side(side).name
    }

    pub fn awaits_computer(&self) -> bool {
        let is_held = self.resigning_side().is_some() || self.is_hand_raised() || self.battle.dice_wait().is_some();
        !is_held && !self.awaits_server() && self.view.waiting_on.is_some_and(|side| self.is_for_computer(side))
    }

    fn is_for_computer(&self, side: SideId) -> bool {
        let has_computer = !self.slot(side).is_human && !self.is_remote();
        has_computer || self.delegated == Some(side) || self.aide_request.is_some()
    }

    /// The decision that someone at the window may answer now.
    pub fn decision(&self) -> Option<&Decision> {
        let is_hidden = matches!(self.privacy_screen, PrivacyScreen::HandingOver(..)) || self.proposed_act().is_some();
        let is_asked =
            self.proposal().is_none() && self.delegated.is_none_or(|side| self.view.waiting_on != Some(side));
        self.view.decision.as_ref().filter(|_| is_asked && !self.awaits_computer() && !is_hidden)
    }

    pub fn question(&self) -> Option<Question<'_>> {
        self.decision().map(|decision| Question { view: &self.view, decision })
    }

    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.offered(order)?;
        if self.is_hand_raised() {
            self.battle.preview_act(self.umpires_eyes(), order)
        } else {
            self.battle.preview(order)
        }
    }

    /// Whether an order would be accepted, far more quickly than by its preview. It is never so of an umpire's act.
    pub fn allows(&self, order: &Order) -> bool {
        self.offered(order).is_ok() && self.battle.allows(order)
    }

    pub fn reach(&self, order: &Order) -> Vec<Reach> {
        self.offered(order).map_or(Vec::new(), |_| self.battle.reach(order))
    }

    /// Who could fire on the unit that an order moves, where its preview puts it.
    pub fn threats(&self, order: &Order, preview: &Preview) -> Vec<Threat> {
        let Subject::Unit(unit) = order.subject else { return Vec::new() };
        self.battle.threats(unit, &preview.destination)
    }

    /// Gives an order for the player at the window.
    pub fn give(&mut self, order: Order) -> Result<(), Refusal> {
        if UmpireAct::of(&order).is_some() {
            return self.give_act(order);
        }
        let choice = self.offered(&order)?.clone();
        let step = self.steps();
        if choice.role == Role::FireAll && self.battle.allows(&order) {
            self.change_intents(|intents, _| intents.fires_at_will = true);
        }
        if self.is_remote() {
            return self.send_order(order, Source::Player);
        }
        self.submit_from_window(order)?;
        self.unasked.retain(|earlier| *earlier < step);
        self.note_own_order(Some(&choice));
        Ok(())
    }

    /// The side that someone at the window could give the battle up for, or why nobody can.
    pub fn conceder(&self) -> Result<SideId, Refusal> {
        self.check_at_table()?;
        if self.is_remote() {
            return self.seat();
        }
        if self.awaits_file().is_some() {
            return Err("Wait for your go.".into());
        }
        self.view.waiting_on.ok_or_else(|| "The battle is over.".into())
    }

    pub fn concede(&mut self) -> Result<(), Refusal> {
        let side = self.conceder()?;
        if self.is_remote() {
            return self.request(Request::Concede);
        }
        self.battle_mut()?.submit_from(side, Order::CONCESSION, None)?;
        self.privacy_screen = PrivacyScreen::Open;
        self.note_own_order(None);
        Ok(())
    }

    /// How many steps its history has.
    pub fn steps(&self) -> usize {
        self.battle.history().len()
    }

    /// In a replay no order is the viewer's own.
    fn own_steps(&self) -> Range<usize> {
        if self.review.is_some() { 0..0 } else { self.last_order.clone() }
    }

    fn forget_news(&mut self) {
        self.last_order = self.steps()..self.steps();
    }

    /// The sender is the side whose decision is on the screen.
    fn submit_from_window(&mut self, order: Order) -> Result<(), Refusal> {
        let side = self.view.waiting_on.ok_or("The battle is over.")?;
        let unit = order.subject.unit();
        self.battle_mut()?.submit_from(side, order, None)?;
        self.is_awaited_order_own = true;
        if let Some(unit) = unit.filter(|_| self.battle.dice_wait().is_none()) {
            self.note_progress(side, unit);
        }
        Ok(())
    }

    fn battle_mut(&mut self) -> Result<&mut Battle, Refusal> {
        Arc::get_mut(&mut self.battle).ok_or_else(|| "The computer is still thinking.".into())
    }

    /// Goes by the viewer's decision, so that a shared screen cannot ask the umpire about a secret choice.
    fn offered(&self, order: &Order) -> Result<&Choice, Refusal> {
        self.decision().and_then(|decision| decision.choice_for(order)).ok_or_else(|| "That cannot be done now.".into())
    }

    fn note_own_order(&mut self, choice: Option<&Choice>) {
        self.has_passed = choice.is_some_and(|choice| choice.gesture.is_pass());
        // An order that waits for dice has no step yet.
        let first = if self.battle.dice_wait().is_some() { self.steps() } else { self.steps() - 1 };
        self.last_order = first..self.steps();
        self.move_on(choice.is_some_and(|choice| choice.is_secret));
    }

    /// Follows a change in the battle or in who commands it.
    fn move_on(&mut self, was_secret: bool) {
        let next = self.battle.pending_decision();
        if self.battle.dice_wait().is_none() {
            self.delegated.take_if(|side| !next.is_some_and(|next| next.is_set_up && next.side == *side));
        }
        self.call_aide();
        self.set_privacy_screen(self.privacy_for_next(was_secret));
        self.edition = self.revision;
    }

    fn refresh(&mut self) {
        let steps = self.review.as_ref().map_or(self.steps(), |review| review.step() + 1);
        let is_computers_go = self.battle.waiting_on().is_some_and(|side| !self.slot(side).is_human);
        self.view = match &self.review {
            Some(review) => review.view.clone(),
            None if self.is_hand_raised() => View {
                decision: self.battle.umpires_decision(self.umpires_eyes()),
                ..self.battle.view_without_choices(self.viewer())
            },
            None if is_computers_go => self.battle.view_without_choices(self.viewer()),
            None => self.battle.view(self.viewer()),
        };
        self.journal.follow(&self.battle.history()[..steps], &self.view);
        self.revision = revision::fresh();
    }
}
