//! Storing a change, and then telling each role as much of it as it may know.

use std::io;

use adelante_engine::{Battle, Excerpter, HistoryUpdate, Save, SavedPlayer, Viewer};
use adelante_net::{History, News, Proposal, ToClient};

use super::play::Play;
use crate::journal::Entry;
use crate::seats::{Role, line_of};

pub struct Change {
    /// How many of the stored steps are still in the history.
    steps_kept: usize,
    /// Otherwise a role whose excerpt is as it was hears nothing at all.
    is_for_all: bool,
    remark: Option<String>,
}

impl Change {
    pub fn for_those_who_notice(steps_kept: usize) -> Self {
        Self { steps_kept, is_for_all: false, remark: None }
    }

    pub fn for_all(steps_kept: usize, remark: Option<String>) -> Self {
        Self { steps_kept, is_for_all: true, remark }
    }
}

pub fn eyes_of(role: Role, battle: &Battle) -> Viewer {
    if battle.shows_secrets() || battle.outcome().is_some() { Viewer::Umpire } else { role.viewer() }
}

impl Play<'_> {
    pub(super) fn publish(&mut self, change: Change) -> io::Result<()> {
        if self.battle.outcome().is_some() {
            self.recall_history()?;
        }
        let followers = self.seats.lock().followers();
        let mut lines = Vec::new();
        for role in Role::ALL {
            // A role's excerpt and edition move on even while nobody is there to be told.
            let is_followed = followers.iter().any(|guest| guest.role == role);
            if let Some(news) = self.update_excerpt(role, &change)
                && is_followed
            {
                lines.push((role, line_of(&news)));
            }
            // It comes after the order that let the secrets out, so that this can be played out first.
            if self.restart_excerpt_if_revealed(role) && is_followed {
                lines.push((role, line_of(&self.whole_battle_for(role)?)));
            }
        }
        self.store(change.steps_kept)?;
        self.save_if_over();
        // All at once, so that nobody can act on it before the rest have been told.
        let mut seats = self.seats.lock();
        seats.in_private = self.progress.side_in_private();
        for (role, line) in lines {
            seats.send(&line, |guest| guest.role == role && followers.contains(&guest));
        }
        Ok(())
    }

    fn store(&mut self, kept: usize) -> io::Result<()> {
        let steps = self.battle.history()[kept..].to_vec();
        let has_changed = kept < self.progress.stored_steps || !steps.is_empty();
        let history = has_changed.then(|| HistoryUpdate { kept, steps, pending: self.battle.pending_decision() });
        self.journal.append(&Entry::Change {
            editions: self.progress.editions,
            history,
            request: self.progress.request.clone(),
        })?;
        self.progress.stored_steps = self.battle.history().len();
        self.progress.pending = self.battle.pending_decision();
        Ok(())
    }

    /// The news for a role, if it is to have any.
    fn update_excerpt(&mut self, role: Role, change: &Change) -> Option<ToClient> {
        let update = self.progress.excerpters[role.index()].update(self.battle, change.steps_kept);
        if update.is_none() && !change.is_for_all {
            return None;
        }
        self.progress.editions[role.index()] += 1;
        Some(self.news(role, update.map_or(History::Unchanged, History::Changed), change.remark.clone()))
    }

    /// Says whether it did. The role then needs the whole battle again.
    fn restart_excerpt_if_revealed(&mut self, role: Role) -> bool {
        let eyes = eyes_of(role, self.battle);
        if eyes == self.progress.excerpters[role.index()].viewer() && self.battle.outcome().is_none() {
            return false;
        }
        self.progress.excerpters[role.index()] = Excerpter::new(self.battle, eyes);
        self.progress.editions[role.index()] += 1;
        true
    }

    pub(super) fn whole_battle_for(&mut self, role: Role) -> io::Result<ToClient> {
        self.recall_history()?;
        let record = match self.battle.outcome() {
            Some(_) => self.battle.record().clone(),
            None => self.battle.excerpt(eyes_of(role, self.battle)),
        };
        Ok(self.news(role, History::Whole(Box::new(record)), None))
    }

    fn news(&self, role: Role, history: History, remark: Option<String>) -> ToClient {
        let proposal = self.progress.request.as_ref().map(|open| Proposal {
            by: open.by,
            kind: open.request.kind(),
            words: open.words.clone(),
        });
        ToClient::News(Box::new(News { edition: self.progress.editions[role.index()], history, proposal, remark }))
    }

    /// The journal has it all, so a failure loses nothing, and it is tried again when the battle is next loaded.
    pub(super) fn save_if_over(&self) {
        if self.battle.outcome().is_none() || self.progress.save_path.exists() {
            return;
        }
        let player = SavedPlayer { who: "human".into(), memory: serde_json::Value::Null };
        let save = Save { players: [player.clone(), player], record: self.battle.record().clone() };
        if let Err(error) = adelante_platform::write_save(&save, &self.progress.save_path) {
            eprintln!("cannot write {}: {error}", self.progress.save_path.display());
        }
    }
}
