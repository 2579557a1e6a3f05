//! Taking a player's action: which are in time and in turn, and carrying out an order.

use std::io;
use std::path::PathBuf;

use adelante_engine::{Battle, Excerpter, Order, PendingDecision, Refusal, SideId, UmpireAct, Value};
use adelante_net::limits::MAX_WAYPOINTS;
use adelante_net::{Action, Edition, Request};

use super::news::{Change, eyes_of};
use super::{Failure, refuse};
use crate::journal::{Journal, OpenRequest, damaged};
use crate::seats::{Role, SharedSeats};

/// How much of a battle has been stored and told.
pub struct Progress {
    /// Where it is saved once it is over.
    pub save_path: PathBuf,
    pub stored_steps: usize,
    pub pending: Option<PendingDecision>,
    /// One of each for each [`Role`].
    pub excerpters: [Excerpter; 3],
    pub editions: [Edition; 3],
    pub request: Option<OpenRequest>,
}

impl Progress {
    pub fn new(
        battle: &Battle,
        save_path: PathBuf,
        stored_steps: usize,
        editions: [Edition; 3],
        request: Option<OpenRequest>,
    ) -> Self {
        let excerpters = Role::ALL.map(|role| Excerpter::new(battle, eyes_of(role, battle)));
        Self { save_path, stored_steps, pending: battle.pending_decision(), excerpters, editions, request }
    }

    pub fn side_in_private(&self) -> Option<SideId> {
        Some(self.pending.filter(|pending| pending.is_private)?.side)
    }
}

/// A hosted battle while it is on a world.
pub struct Play<'a> {
    pub battle: &'a mut Battle,
    pub progress: &'a mut Progress,
    pub journal: &'a mut Journal,
    pub seats: &'a SharedSeats,
}

impl Play<'_> {
    /// A corrected rule may no longer ask what the old one was asking, and then loading the battle has made it go on.
    pub(super) fn catch_up_with_rules(&mut self) -> io::Result<()> {
        if self.battle.history().len() > self.progress.stored_steps {
            self.progress.request = None;
            self.publish(Change::for_all(self.progress.stored_steps, None))?;
        }
        self.save_if_over();
        self.seats.lock().in_private = self.progress.side_in_private();
        Ok(())
    }

    /// An order needs none of the history, so that is read from the journal only for what looks back.
    pub(super) fn recall_history(&mut self) -> io::Result<()> {
        if self.battle.lacks_history() {
            self.battle.recall_history(self.journal.record()?).map_err(damaged)?;
        }
        Ok(())
    }

    pub(super) fn act(&mut self, side: SideId, edition: Edition, action: Action) -> Result<(), Failure> {
        if edition != self.progress.editions[side.index()] {
            return refuse("The battle has moved on since.");
        }
        if self.battle.outcome().is_some() {
            return refuse("The battle is over.");
        }
        match (action, self.progress.request.clone()) {
            (Action::Order(_) | Action::Propose(_), Some(_)) => refuse("A request is waiting for its answer."),
            (Action::Agree | Action::Decline, None) => refuse("Nothing has been asked."),
            (Action::Order(order), None) => self.give_order(side, order),
            (Action::Propose(request), None) => {
                match request {
                    Request::Concede => self.journal.check_has_room_to_concede()?,
                    _ => self.journal.check_has_room()?,
                }
                self.propose(side, request)
            }
            (Action::Agree, Some(open)) if open.by == side => refuse("That is for the other player to answer."),
            (Action::Agree, Some(open)) => self.grant(open),
            (Action::Decline, Some(open)) => self.drop_request(side, &open),
        }
    }

    fn give_order(&mut self, side: SideId, order: Order) -> Result<(), Failure> {
        self.journal.check_has_room()?;
        if UmpireAct::of(&order).is_some() || order == Order::CONCESSION {
            return refuse("That needs the other player's consent.");
        }
        self.check_is_sane(&order)?;
        self.battle.submit_from(side, order, None)?;
        Ok(self.publish(Change::for_those_who_notice(self.progress.stored_steps))?)
    }

    /// The rules trust an order's ids, and find a route for every waypoint.
    pub(super) fn check_is_sane(&self, order: &Order) -> Result<(), Refusal> {
        let is_too_long =
            |value: &Value| matches!(value, Value::Path { waypoints, .. } if waypoints.len() > MAX_WAYPOINTS);
        if order.values.iter().any(is_too_long) {
            return Err(format!("A move may have at most {MAX_WAYPOINTS} waypoints.").into());
        }
        self.battle.id_bounds().check(order).map_err(|problem| format!("That is no possible order: {problem}.").into())
    }
}
