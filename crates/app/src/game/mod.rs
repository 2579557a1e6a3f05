//! The battle on the table, and what the people at the window may see of it.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};

use adelante_engine::{
    Battle, Decision, Event, Gesture, Order, Player, Preview, Refusal, ScenarioError, SideId, View, Viewer,
};
use bevy::prelude::Resource;

use crate::curtain::{Curtain, Reason};
use crate::orders::{Question, passes_for_side};
use crate::{Commander, Launch, Start};

static REVISIONS: AtomicU64 = AtomicU64::new(1);

type Brain = Arc<Mutex<Box<dyn Player>>>;

/// A battle in the window. Everything on screen comes from [`Game::view`] and [`Game::log`].
#[derive(Resource)]
pub struct Game {
    /// Shared only while a computer player thinks about it.
    battle: Arc<Battle>,
    pub start: Start,
    pub seed: u64,
    /// Each side's computer player, or the one that would set up for its human.
    brains: [Option<Brain>; 2],
    /// The human side that has left its set-up to the computer.
    delegated: Option<SideId>,
    curtain: Curtain,
    view: View,
    log: Vec<Event>,
    /// Where in the log the last human order's events lie.
    last_order: std::ops::Range<usize>,
    /// Whether that order was a pass.
    has_passed: bool,
    /// Where in the log each order's events begin, since the viewer last changed.
    order_starts: Vec<usize>,
    revision: u64,
}

impl Game {
    pub fn new(launch: &Launch, start: Start) -> Result<Self, ScenarioError> {
        // Short enough to read off the screen and type again.
        let seed = start.seed.unwrap_or_else(|| rand::random::<u32>().into());
        let battle = launch.library.start(start.scenario.clone(), seed)?;
        let brains = SideId::BOTH.map(|side| {
            let computer = match &start.commanders[side.index()] {
                Commander::Computer(computer) => computer,
                Commander::Human => launch.computers.first()?,
            };
            Some(Arc::new(Mutex::new((computer.factory)(&start.scenario, side, seed))))
        });
        let mut game = Self {
            view: battle.view(Viewer::Public),
            battle: Arc::new(battle),
            start,
            seed,
            brains,
            delegated: None,
            curtain: Curtain::Open,
            log: Vec::new(),
            last_order: 0..0,
            has_passed: false,
            order_starts: Vec::new(),
            revision: 0,
        };
        game.move_on(false);
        Ok(game)
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    /// Every event that the viewer may know of, oldest first.
    pub fn log(&self) -> &[Event] {
        &self.log
    }

    /// What came of the last order given at the window, with any answer that it forced from the computer.
    pub fn last_order(&self) -> &[Event] {
        &self.log[self.last_order.clone()]
    }

    pub fn has_passed(&self) -> bool {
        self.has_passed
    }

    /// What came of the last order, and all that has happened since.
    pub fn news(&self) -> &[Event] {
        &self.log[self.last_order.start..]
    }

    /// The news, an order at a time.
    pub fn news_by_order(&self) -> impl DoubleEndedIterator<Item = &[Event]> {
        let older = self.order_starts.partition_point(|start| *start < self.last_order.start);
        self.order_starts[older..].iter().map(|start| self.told_with(*start))
    }

    /// All that came of the same order as an entry in the log, or just that entry if its order is not known.
    pub fn told_with(&self, place: usize) -> &[Event] {
        let next = self.order_starts.partition_point(|start| *start <= place);
        let end = self.order_starts.get(next).copied().unwrap_or(self.log.len());
        let places = next.checked_sub(1).map_or(place..place + 1, |own| self.order_starts[own]..end);
        self.log.get(places).unwrap_or_default()
    }

    /// Differs whenever the view or the log may have changed, even from one battle to the next.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn curtain(&self) -> Curtain {
        self.curtain
    }

    pub fn side_name(&self, side: SideId) -> &str {
        &self.view.scenario.side(side).name
    }

    pub fn has_human(&self) -> bool {
        self.start.commanders.iter().any(Commander::is_human)
    }

    pub fn awaits_computer(&self) -> bool {
        self.view.waiting_on.is_some_and(|side| !self.is_human(side) || self.delegated == Some(side))
    }

    /// The decision that someone at the window may answer now.
    pub fn decision(&self) -> Option<&Decision> {
        let is_hidden = matches!(self.curtain, Curtain::HandingOver(..));
        self.view.decision.as_ref().filter(|_| !self.awaits_computer() && !is_hidden)
    }

    pub fn question(&self) -> Option<Question<'_>> {
        self.decision().map(|decision| Question { view: &self.view, decision })
    }

    pub fn preview(&self, order: &Order) -> Result<Preview, Refusal> {
        self.check_offered(order)?;
        self.battle.preview(order)
    }

    /// Gives an order for the player at the window.
    pub fn give(&mut self, order: Order) -> Result<(), Refusal> {
        self.check_offered(&order)?;
        let gesture = self.decision().and_then(|decision| decision.choice_for(&order)).map(|choice| choice.gesture);
        let events = self.submit(order)?;
        self.has_passed = matches!(gesture, Some(Gesture::Pass | Gesture::PassAll));
        let known = events.iter().filter(|event| self.view.viewer.knows(event.audience)).count();
        self.last_order = self.log.len() - known..self.log.len();
        Ok(())
    }

    /// Sets the waiting side's computer player thinking, on a thread so that the window stays live.
    pub fn consult(&self) -> Option<JoinHandle<Option<Order>>> {
        let side = self.view.waiting_on.filter(|_| self.awaits_computer())?;
        let (battle, brain) = (self.battle.clone(), self.brains[side.index()].clone()?);
        Some(thread::spawn(move || Some(brain.lock().ok()?.choose(&battle.seat()?))))
    }

    /// Gives the order that [`Game::consult`] came to. A computer with no legal order passes.
    pub fn obey(&mut self, order: Option<Order>) {
        // A side that cannot pass its go is only answering the order before, as when it meets a charge.
        let is_answer = self.battle.decision().is_some_and(|decision| !decision.choices.iter().any(passes_for_side));
        let answers_player = is_answer && !self.last_order.is_empty() && self.last_order.end == self.log.len();
        let given = order.ok_or(Refusal::from("it gave no order")).and_then(|order| self.submit(order));
        if let Err(refusal) = given
            && let Some(pass) = self.battle.decision().and_then(Decision::pass)
            && self.submit(pass).is_ok()
        {
            bevy::log::warn!("the computer passes, as its order was refused: {refusal}");
        }
        if answers_player {
            self.last_order.end = self.log.len();
        }
    }

    pub fn can_delegate_set_up(&self) -> bool {
        self.decision().is_some_and(|decision| decision.is_set_up && self.brains[decision.side.index()].is_some())
    }

    pub fn delegate_set_up(&mut self) {
        if self.can_delegate_set_up() {
            self.delegated = self.view.waiting_on;
            self.draw_curtain(self.curtain);
        }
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
    }

    pub fn end_privacy(&mut self) {
        self.draw_curtain(self.curtain.dismissed());
    }

    fn is_human(&self, side: SideId) -> bool {
        self.start.commanders[side.index()].is_human()
    }

    fn is_hot_seat(&self) -> bool {
        SideId::BOTH.into_iter().all(|side| self.is_human(side))
    }

    /// Goes by the viewer's decision, so that a shared screen cannot ask the umpire about a secret choice.
    fn check_offered(&self, order: &Order) -> Result<(), Refusal> {
        let choice = self.decision().and_then(|decision| decision.choice_for(order));
        choice.map(|_| ()).ok_or_else(|| "That cannot be done now.".into())
    }

    fn submit(&mut self, order: Order) -> Result<Vec<Event>, Refusal> {
        let battle = Arc::get_mut(&mut self.battle).ok_or("The computer is still thinking.")?;
        let choice = battle.decision().and_then(|decision| decision.choice_for(&order));
        let is_secret = choice.is_some_and(|choice| choice.is_secret);
        let events = battle.submit(order)?.to_vec();
        self.move_on(is_secret);
        Ok(events)
    }

    fn move_on(&mut self, was_secret: bool) {
        let next = self.battle.decision();
        self.delegated = self.delegated.filter(|side| next.is_some_and(|next| next.is_set_up && next.side == *side));
        self.draw_curtain(if self.is_hot_seat() { self.curtain.before(next, was_secret) } else { Curtain::Open });
    }

    fn draw_curtain(&mut self, curtain: Curtain) {
        self.curtain = curtain;
        let viewer = match SideId::BOTH.into_iter().find(|side| self.is_human(*side)) {
            _ if self.battle.outcome().is_some() => Viewer::Umpire,
            Some(side) if !self.is_hot_seat() => Viewer::Side(side),
            _ => curtain.viewer(),
        };
        if viewer == self.view.viewer {
            let start = self.log.len();
            self.log.extend(self.battle.events(viewer).skip(start).cloned());
            self.order_starts.extend((self.log.len() > start).then_some(start));
        } else {
            self.log = self.battle.events(viewer).cloned().collect();
            self.last_order = self.log.len()..self.log.len();
            self.order_starts.clear();
        }
        self.view = self.battle.view(viewer);
        self.revision = REVISIONS.fetch_add(1, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests;
