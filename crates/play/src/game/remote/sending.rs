//! Sending the player's orders, one at a time.

use adelante_engine::{Order, Refusal, UmpireAct};
use adelante_net::Action;

use crate::game::Game;
use crate::game::player_slot::Thought;

/// Where an order came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Player,
    /// It follows from his last, and is undone with it.
    FollowingOn,
    /// He has left his set-up to the computer.
    Computer,
}

/// An order that has yet to be confirmed.
pub struct Sent {
    pub order: Order,
    pub source: Source,
    pub is_pass: bool,
}

impl Game {
    pub(in crate::game) fn send_order(&mut self, order: Order, source: Source) -> Result<(), Refusal> {
        if let Some(remote) = &mut self.remote
            && remote.sent.is_some()
            && source == Source::FollowingOn
        {
            remote.queued.push_back(order);
            return Ok(());
        }
        if self.battle.waiting_on() != Some(self.seat()?) {
            return Err("Wait for your go.".into());
        }
        if !self.battle.allows(&order) {
            self.battle.preview(&order)?;
        }
        let choice = self.battle.decision().and_then(|decision| decision.choice_for(&order));
        let is_pass = choice.is_some_and(|choice| choice.gesture.is_pass());
        self.send(Action::Order(order.clone()))?;
        if let Some(remote) = &mut self.remote {
            remote.sent = Some(Sent { order, source, is_pass });
        }
        Ok(())
    }

    /// A second click or key, while the table has yet to answer the first, was not meant for what comes next.
    pub(super) fn send(&mut self, action: Action) -> Result<(), Refusal> {
        self.seat()?;
        let Some(client) = self.client_mut() else { return Ok(()) };
        if client.unconfirmed().is_some() {
            return Err("The server has yet to confirm the last order.".into());
        }
        if !client.waiting_news().is_empty() {
            return Err("The table is still catching up.".into());
        }
        client.act(action);
        Ok(())
    }

    /// Sends the first of them that is still possible. The rest wait for that.
    pub(super) fn send_queued(&mut self) {
        while let Some(order) = self.remote.as_mut().and_then(|remote| remote.queued.pop_front()) {
            if self.offered(&order).is_ok() && self.send_order(order, Source::FollowingOn).is_ok() {
                return;
            }
        }
    }

    pub(in crate::game) fn send_undone_orders(&mut self) -> Result<(), Refusal> {
        let undone = self.remote.as_ref().map(|remote| remote.undone.clone()).unwrap_or_default();
        if undone.iter().any(|order| UmpireAct::of(order).is_some()) {
            return Err("The umpire must be asked again.".into());
        }
        let mut source = Source::Player;
        for order in undone {
            self.send_order(order, source)?;
            source = Source::FollowingOn;
        }
        Ok(())
    }

    /// If it fails, the set-up is the player's again.
    pub(in crate::game) fn send_thought(&mut self, thought: Option<Thought>) -> Result<(), Refusal> {
        let sent = thought.ok_or(Refusal::from("it gave no order")).and_then(|Thought { order, memory, .. }| {
            self.slots[self.seat()?.index()].memory = memory;
            self.send_order(order, Source::Computer)
        });
        if sent.is_err() {
            self.delegated = None;
            self.refresh();
        }
        sent
    }

    /// The server's reasons for what it has refused since the last call. Nothing that was to follow is sent.
    pub fn take_refusals(&mut self) -> Vec<String> {
        let Some(remote) = &mut self.remote else { return Vec::new() };
        let refusals = remote.client.take_refusals();
        if remote.client.unconfirmed().is_none() && remote.sent.take().is_some() {
            self.interrupt();
            self.delegated = None;
        }
        refusals.into_iter().map(|refused| refused.why).collect()
    }
}
