//! Word of how a save, an export or a load went. Any task may post one.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy::platform::time::Instant;
use bevy::prelude::*;

use crate::tasks::wake_window;

const MAX_ON_SHOW: usize = 3;
/// Good news outlasts a click that was already on its way.
const TIME_TO_READ: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    /// Something is under way. It stays until that ends.
    Busy,
    /// It goes once the player does something else, unless it has an offer.
    Info,
    /// It stays until it is closed.
    Error,
}

/// What a notice has a button for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Offer {
    Open(PathBuf),
    /// The battle on the table, if there is one.
    DownloadBattle,
    /// A newer version of the page.
    Update,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub severity: Severity,
    pub offer: Option<Offer>,
    posted: Instant,
}

/// The notices on show. A clone shares them.
#[derive(Resource, Clone, Default)]
pub struct Notices {
    board: Arc<Mutex<Vec<Notice>>>,
}

impl Notices {
    pub fn post(&self, severity: Severity, text: impl Into<String>) {
        self.post_with(severity, text.into(), None);
    }

    pub fn post_with(&self, severity: Severity, text: String, offer: Option<Offer>) {
        if severity == Severity::Error {
            // The window may be closing.
            warn!("{text}");
        }
        let mut board = self.board();
        let is_old_news = |notice: &Notice| notice.severity == Severity::Info && notice.offer != Some(Offer::Update);
        board.retain(|notice| notice.text != text && !is_old_news(notice));
        board.push(Notice { text, severity, offer, posted: Instant::now() });
        let surplus = board.len().saturating_sub(MAX_ON_SHOW);
        board.drain(..surplus);
        drop(board);
        wake_window();
    }

    /// Says why a replay could not do as it was asked, if it could not.
    pub fn check_replay(&self, result: Result<(), String>) {
        if let Err(reason) = result {
            self.post(Severity::Error, format!("The battle cannot be replayed: {reason}."));
        }
    }

    pub fn withdraw(&self, text: &str) {
        self.board().retain(|notice| notice.text != text);
    }

    pub fn withdraw_read(&self) {
        self.board().retain(|notice| {
            notice.severity != Severity::Info || notice.offer.is_some() || notice.posted.elapsed() < TIME_TO_READ
        });
    }

    /// For when what they told of is past. An offer stays.
    pub fn withdraw_news(&self) {
        self.board().retain(|notice| notice.severity != Severity::Info || notice.offer.is_some());
    }

    pub fn on_show(&self) -> Vec<Notice> {
        self.board().clone()
    }

    fn board(&self) -> MutexGuard<'_, Vec<Notice>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
