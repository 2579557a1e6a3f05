//! Bringing the table up to date with the server's news.

use std::sync::Arc;

use adelante_engine::{Audience, Battle, Gist, HistoryUpdate, Library, Order, Record, Step};
use adelante_net::{Action, History, News};

use super::sending::{Sent, Source};
use crate::game::Game;

pub fn resume(library: &Library, record: Record) -> Result<Battle, String> {
    record.scenario().check_size().map_err(|_| "its scenario is too large")?;
    if record.steps().is_empty() {
        return Err("it has no history".into());
    }
    library.resume(record).map_err(|error| error.to_string())
}

fn is_umpires(step: &Step) -> bool {
    step.events.iter().any(|event| event.gist == Gist::Umpired)
}

fn has_open_event(step: &Step) -> bool {
    step.events.iter().any(|event| event.audience == Audience::Everyone)
}

impl Game {
    /// The next news, if the table could take it now. A replay stands still, and so does a battle that is being thought about.
    pub fn next_news(&self) -> Option<&News> {
        let is_free = self.review.is_none() && Arc::strong_count(&self.battle) == 1;
        self.client()?.waiting_news().front().filter(|_| is_free)
    }

    /// Applies that news, and returns anything that the player should be told.
    pub fn take_news(&mut self, library: &Library) -> Option<String> {
        self.next_news()?;
        let remote = self.remote.as_mut()?;
        let has_asked = matches!(remote.client.unconfirmed(), Some(Action::Propose(_)));
        let News { history, remark, .. } = remote.client.next_news()?;
        let sent = remote.sent.take();
        let steps_before = self.steps();
        if let Err(why) = self.follow_history(library, history) {
            self.client_mut()?.end(&format!("The server’s battle cannot be followed, as {why}."));
            return None;
        }
        let is_order_lost = sent.is_some_and(|sent| !self.note_if_confirmed(&sent, steps_before));
        // The undoing of a secret order needs no proposal.
        let is_heard = self.steps() < steps_before || self.proposal().is_some_and(|it| self.seat() == Ok(it.by));
        if is_order_lost {
            self.interrupt();
        }
        self.move_on(false);
        self.send_queued();
        self.agree_if_trusting();
        match remark {
            Some(remark) => Some(remark),
            None if self.is_over() => None,
            None if is_order_lost => {
                Some("Your last order was not given, as the battle changed just before it.".into())
            }
            None if has_asked && !is_heard => Some("The battle changed just before your request. Ask again.".into()),
            None => None,
        }
    }

    /// Nothing that was to follow is sent.
    pub(super) fn interrupt(&mut self) {
        if let Some(remote) = &mut self.remote {
            remote.queued.clear();
            remote.interruptions += 1;
        }
    }

    fn follow_history(&mut self, library: &Library, history: History) -> Result<(), String> {
        match history {
            History::Unchanged => Ok(()),
            History::Changed(update) => self.follow_update(update),
            // What was missed while the connection was down is played out like any other news.
            History::Whole(record) if let Some(update) = record.added_since(self.record()) => {
                self.follow_update(update)
            }
            History::Whole(record) => {
                self.battle = Arc::new(resume(library, *record)?);
                self.follow_rewind();
                self.interrupt();
                Ok(())
            }
        }
    }

    fn follow_update(&mut self, update: HistoryUpdate) -> Result<(), String> {
        let cut = self.battle.history().get(update.kept..).unwrap_or_default();
        let is_cut = !cut.is_empty();
        let undone = self.own_orders_in(cut);
        let has_grown = !update.steps.is_empty();
        let has_others_ruling = update.steps.iter().any(|step| is_umpires(step) && !self.is_own(step));
        // A secret order is not counted, or the end of the trust would tell of it.
        let has_play = update.steps.iter().any(|step| !is_umpires(step) && has_open_event(step));
        self.battle_mut().map_err(|refusal| refusal.0)?.follow(update)?;

        self.may_redo = !undone.is_empty() && !has_grown;
        if is_cut && has_grown {
            self.follow_rewind();
        } else if is_cut {
            let steps = self.steps();
            self.unasked.retain(|step| *step < steps);
            self.forget_plans();
            self.restore_marches();
            self.forget_missing_units();
            self.forget_news();
        }
        if is_cut || has_others_ruling {
            self.interrupt();
        }
        if let Some(remote) = &mut self.remote {
            remote.undone = undone;
            remote.trusts_umpire &= !has_play;
        }
        Ok(())
    }

    pub(super) fn is_own(&self, step: &Step) -> bool {
        self.seat().is_ok_and(|side| step.is_by(side))
    }

    fn own_orders_in(&self, steps: &[Step]) -> Vec<Order> {
        let own = steps.iter().filter(|step| self.is_own(step));
        own.filter_map(|step| step.order.as_ref()).map(|(_, order)| order.clone()).collect()
    }

    /// Says whether that order is the first of the new steps.
    fn note_if_confirmed(&mut self, sent: &Sent, step: usize) -> bool {
        let given = self.battle.history().get(step).and_then(|step| step.order.as_ref());
        let Some(&(side, _)) =
            given.filter(|(_, order)| (&order.action, order.subject) == (&sent.order.action, sent.order.subject))
        else {
            return false;
        };
        if let Some(unit) = sent.order.subject.unit().filter(|_| self.steps() == step + 1) {
            self.note_progress(side, unit);
        }
        match sent.source {
            Source::Player => {
                self.has_passed = sent.is_pass;
                self.last_order = step..step + 1;
            }
            Source::FollowingOn => {
                self.unasked.push(step);
                if self.last_order.end == step && !self.last_order.is_empty() {
                    self.last_order.end += 1;
                }
            }
            Source::Computer => {}
        }
        true
    }
}
