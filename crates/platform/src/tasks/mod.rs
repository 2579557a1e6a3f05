//! Work done in the background, so that the window stays live.
//!
//! A browser gives the program one thread. There a task runs between frames, and only a [`Job`] goes to a worker.

mod job;

use std::panic::AssertUnwindSafe;
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::task::{Context, Waker};
use std::time::Duration;

use bevy::platform::cell::SyncCell;
use bevy::prelude::App;
use bevy::tasks::futures_lite::FutureExt;
use bevy::tasks::{AsyncComputeTaskPool, IoTaskPool, TaskPool, TaskPoolBuilder, available_parallelism};
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
pub use job::{Bytes, Job, answer_job, perform};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::browser::{self, IS_BROWSER};

const INTERACTIVE_THREADS: usize = 4;
const STORAGE_THREADS: usize = 2;
/// Exports have these even while a balance check has all the workers that it asks for.
const SPARE_BATCH_THREADS: usize = 2;

/// Each of a browser's workers has its own copy of the program's memory, and a tablet has little.
const MAX_BROWSER_WORKERS: usize = 3;

static WAKE_WINDOW: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

/// Where a task runs. Each pool has its own threads, so none waits for another's work however few cores there are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    /// What a player is waiting to see, such as the computer's order or a sharper picture.
    Interactive,
    /// Writing a save. In a browser that is done at once, since nothing can be waited for there.
    Storage,
    /// What may take minutes, such as a balance check or a GIF.
    Batch,
}

impl Pool {
    fn get(self) -> &'static TaskPool {
        static BATCH: OnceLock<TaskPool> = OnceLock::new();
        let build = |name: &str, threads| TaskPoolBuilder::new().thread_name(name.into()).num_threads(threads).build();
        match self {
            Self::Interactive => AsyncComputeTaskPool::get_or_init(|| build("Interactive", INTERACTIVE_THREADS)),
            Self::Storage => IoTaskPool::get_or_init(|| build("Storage", STORAGE_THREADS)),
            Self::Batch => BATCH.get_or_init(|| build("Batch", batch_workers() + SPARE_BATCH_THREADS)),
        }
    }

    fn spawn(self, work: impl Future<Output = ()> + Send + 'static) -> Option<bevy::tasks::Task<()>> {
        let mut work = Box::pin(work);
        let mut context = Context::from_waker(Waker::noop());
        if IS_BROWSER && self == Self::Storage && work.as_mut().poll(&mut context).is_ready() {
            return None;
        }
        Some(self.get().spawn(work))
    }
}

/// It must come before Bevy's plugins, which would give each pool one thread on a small machine.
pub fn create_pools() {
    Pool::Interactive.get();
    Pool::Storage.get();
}

/// How many tasks one long job may be shared among. A core is left for the window.
pub fn batch_workers() -> usize {
    if IS_BROWSER {
        return browser::cores().saturating_sub(1).clamp(1, MAX_BROWSER_WORKERS);
    }
    available_parallelism().saturating_sub(1).max(1)
}

/// It needs Bevy's winit plugin.
pub fn plugin(app: &mut App) {
    let event_loop = (**app.world().resource::<EventLoopProxyWrapper>()).clone();
    _ = WAKE_WINDOW.set(Box::new(move || _ = event_loop.send_event(WinitUserEvent::WakeUp)));
}

/// A window that is asleep would not notice what has been done in the background.
#[wasm_bindgen(js_name = wake)]
pub fn wake_window() {
    if let Some(wake) = WAKE_WINDOW.get() {
        wake();
    }
}

/// Dropping it calls the work off, unless that has begun.
pub struct Task<T> {
    /// It is closed with nothing in it if the work panics.
    result: SyncCell<Receiver<T>>,
    /// Absent for work that has a thread of its own, or is done already.
    handle: Option<bevy::tasks::Task<()>>,
}

impl<T: Send + 'static> Task<T> {
    /// The window is woken when it ends.
    pub fn start(pool: Pool, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::awaiting(pool, async { Some(work()) })
    }

    /// The same, for work that is long enough to need a worker in a browser.
    pub fn start_job<J: Job<Output = T>>(pool: Pool, job: J, tools: J::Tools) -> Self {
        Self::awaiting(pool, perform(pool, job, tools))
    }

    /// The same, for work that waits for other work, and may come to nothing.
    pub fn awaiting(pool: Pool, work: impl Future<Output = Option<T>> + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let handle = pool.spawn(async move {
            run(work, sender).await;
            wake_window();
        });
        Self { result: SyncCell::new(result), handle }
    }

    /// For a call that blocks on the desktop. That may never answer, and would then hold a pool's thread for ever.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn on_own_thread(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        std::thread::spawn(move || {
            bevy::tasks::block_on(run(async { Some(work()) }, sender));
            wake_window();
        });
        Self { result: SyncCell::new(result), handle: None }
    }

    /// Empties the slot if its task has ended, and returns what came of it: nothing, if it panicked.
    pub fn collect(slot: &mut Option<Self>) -> Option<Option<T>> {
        let result = slot.as_mut()?.result.get().try_recv();
        if matches!(result, Err(TryRecvError::Empty)) {
            return None;
        }
        *slot = None;
        Some(result.ok())
    }

    /// The same, but it gives the task some time to end. A browser cannot.
    pub fn collect_within(slot: &mut Option<Self>, time: Duration) -> Option<Option<T>> {
        if IS_BROWSER {
            return Self::collect(slot);
        }
        let result = slot.as_mut()?.result.get().recv_timeout(time);
        if matches!(result, Err(RecvTimeoutError::Timeout)) {
            return None;
        }
        *slot = None;
        Some(result.ok())
    }

    /// A browser cannot wait, so there work that has not ended is left to go on.
    pub fn wait(mut self) -> Option<T> {
        if IS_BROWSER {
            self.handle.into_iter().for_each(bevy::tasks::Task::detach);
            return self.result.get().try_recv().ok();
        }
        self.result.get().recv().ok()
    }
}

impl Task<()> {
    /// Begins once an earlier task has ended. Nobody collects it, so it does not wake the window.
    pub fn queue(pool: Pool, earlier: Option<Self>, work: impl Future<Output = ()> + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let earlier = earlier.and_then(|task| task.handle);
        let handle = pool.spawn(async move {
            if let Some(earlier) = earlier {
                earlier.await;
            }
            let work = async {
                work.await;
                Some(())
            };
            run(work, sender).await;
        });
        Self { result: SyncCell::new(result), handle }
    }
}

/// The channel is closed on return, so a window that is woken next is sure to find the task ended.
async fn run<T>(work: impl Future<Output = Option<T>>, sender: Sender<T>) {
    if let Ok(Some(result)) = AssertUnwindSafe(work).catch_unwind().await {
        _ = sender.send(result);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PATIENCE: Duration = Duration::from_secs(30);

    #[test]
    fn a_task_that_panics_ends_with_nothing_and_those_queued_behind_it_run_in_order() {
        let mut failing = Some(Task::<()>::start(Pool::Interactive, || panic!("on purpose")));
        assert_eq!(Task::collect_within(&mut failing, PATIENCE), Some(None));

        let (sender, done) = mpsc::channel();
        let mut last = Task::queue(Pool::Storage, None, async { panic!("on purpose") });
        for number in 0..50 {
            let sender = sender.clone();
            last = Task::queue(Pool::Storage, Some(last), async move { sender.send(number).unwrap() });
        }
        last.wait();
        assert!(done.try_iter().eq(0..50));
    }

    #[test]
    fn a_long_job_holds_up_no_pool() {
        let mut releases = Vec::new();
        let mut workers = Vec::new();
        for _ in 0..batch_workers() {
            let (release, released) = mpsc::channel::<()>();
            releases.push(release);
            workers.push(Task::start(Pool::Batch, move || released.recv()));
        }
        for pool in [Pool::Interactive, Pool::Storage, Pool::Batch] {
            let mut task = Some(Task::start(pool, || 7));
            assert_eq!(Task::collect_within(&mut task, PATIENCE), Some(Some(7)), "{pool:?}");
        }
    }
}
