//! Word of how a save, an export or a load went. Any thread may post one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

const MAX_ON_SHOW: usize = 3;
/// Good news outlasts a click that was already on its way.
const TIME_TO_READ: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tidings {
    /// Something is under way. It stays until that ends.
    Busy,
    /// It goes once the player does something else.
    Plain,
    /// It stays until it is closed.
    Trouble,
}

#[derive(Clone, Debug)]
pub struct Notice {
    pub text: String,
    pub tidings: Tidings,
    posted: Instant,
}

/// The notices on show. A clone shares them.
#[derive(Resource, Clone)]
pub struct Notices {
    board: Arc<Mutex<Vec<Notice>>>,
    alarm: Arc<dyn Fn() + Send + Sync>,
}

impl FromWorld for Notices {
    fn from_world(world: &mut World) -> Self {
        let window = world.get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
        let alarm = move || window.iter().for_each(|window| _ = window.send_event(WinitUserEvent::WakeUp));
        Self { board: Arc::default(), alarm: Arc::new(alarm) }
    }
}

impl Notices {
    pub fn post(&self, tidings: Tidings, text: impl Into<String>) {
        let text = text.into();
        if tidings == Tidings::Trouble {
            // The window may be closing.
            warn!("{text}");
        }
        let mut board = self.board();
        board.retain(|notice| notice.text != text && notice.tidings != Tidings::Plain);
        board.push(Notice { text, tidings, posted: Instant::now() });
        let surplus = board.len().saturating_sub(MAX_ON_SHOW);
        board.drain(..surplus);
        drop(board);
        self.wake_window();
    }

    /// Says why a replay could not do as it was asked, if it could not.
    pub fn check_replay(&self, result: Result<(), String>) {
        if let Err(reason) = result {
            self.post(Tidings::Trouble, format!("The battle cannot be replayed: {reason}."));
        }
    }

    pub fn withdraw(&self, text: &str) {
        self.board().retain(|notice| notice.text != text);
    }

    pub fn withdraw_read(&self) {
        self.board().retain(|notice| notice.tidings != Tidings::Plain || notice.posted.elapsed() < TIME_TO_READ);
    }

    pub fn on_show(&self) -> Vec<Notice> {
        self.board().clone()
    }

    /// A window that is asleep would not notice what another thread has done.
    pub fn wake_window(&self) {
        (self.alarm)();
    }

    fn board(&self) -> MutexGuard<'_, Vec<Notice>> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
