//! Work done on another thread, so that the window stays live.

use std::sync::mpsc::{self, Receiver};
use std::thread;

use bevy::platform::cell::SyncCell;

use crate::notices::Notices;

pub struct Job<T> {
    answer: SyncCell<Receiver<T>>,
}

/// Wakes the window even if the work panics.
struct Alarm(Notices);

impl Drop for Alarm {
    fn drop(&mut self) {
        self.0.wake_window();
    }
}

impl<T: Send + 'static> Job<T> {
    /// The window sleeps until it is done.
    pub fn start(notices: &Notices, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, answer), alarm) = (mpsc::channel(), Alarm(notices.clone()));
        thread::spawn(move || {
            // Declared first, so that it rings only once the sender has gone.
            let _alarm = alarm;
            let sender = sender;
            _ = sender.send(work());
        });
        Self { answer: SyncCell::new(answer) }
    }

    /// Empties the slot if its job has ended, and returns what came of it: nothing, if it panicked.
    pub fn collect(slot: &mut Option<Self>) -> Option<Option<T>> {
        let answer = slot.as_mut()?.answer.get().try_recv();
        if matches!(answer, Err(mpsc::TryRecvError::Empty)) {
            return None;
        }
        *slot = None;
        Some(answer.ok())
    }

    pub fn wait(self) -> Option<T> {
        SyncCell::to_inner(self.answer).recv().ok()
    }
}
