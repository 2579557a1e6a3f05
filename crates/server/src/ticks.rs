//! The random moments at which the server takes connections, reads and writes.
//!
//! An order and an answer share the processor, so a prompt answer would be a little late whenever a secret order was
//! being carried out. A wait of unknown length hides that.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use tokio::runtime::{Handle, Runtime};
use tokio::sync::oneshot;

use crate::limits::{FULL_SHARES_A_TICK, SMALLEST_SHARE, TIME_BETWEEN_TICKS};
use crate::seats::Role;

type Waiter = oneshot::Sender<Tick>;

#[derive(Clone, Copy)]
pub struct Tick {
    waiters: usize,
}

impl Tick {
    /// How much one connection may carry. A crowd shares, so that a tick is soon over and seldom meets an order.
    pub fn share_of(self, most_bytes: usize) -> usize {
        let shared = most_bytes * FULL_SHARES_A_TICK / self.waiters;
        shared.clamp(most_bytes / SMALLEST_SHARE, most_bytes)
    }
}

/// All who wait on one are let go together, so many connections learn no more than one. It is still while none waits.
pub struct Ticker(Sender<Waiter>);

impl Ticker {
    /// It has a thread of its own, as tokio's timers count whole milliseconds from the last thing that woke it.
    fn start(runtime: &Runtime) -> io::Result<Self> {
        let runtime = runtime.handle().clone();
        let (sender, waiting) = mpsc::channel();
        thread::Builder::new().name("Ticker".into()).spawn(move || keep_ticking(&waiting, &runtime))?;
        Ok(Self(sender))
    }

    pub async fn tick(&self) -> Tick {
        let (waiter, tick) = oneshot::channel();
        _ = self.0.send(waiter);
        tick.await.expect("its thread lasts as long as it does")
    }
}

fn keep_ticking(waiting: &Receiver<Waiter>, runtime: &Handle) {
    let mut due = Instant::now();
    while let Ok(first) = waiting.recv() {
        // It counts from when the last was due, so that one late tick does not make all the rest late.
        let interval = rand::random_range(TIME_BETWEEN_TICKS);
        let now = Instant::now();
        due = if due + interval > now { due + interval } else { now + interval };
        thread::sleep(due - now);
        // They are gathered before any is let go, so that none can come round again for the same tick.
        let mut waiters = vec![first];
        waiters.extend(waiting.try_iter());
        let tick = Tick { waiters: waiters.len() };
        // In one task, or the gaps between them would show how the system had shared out the processor of late.
        runtime.spawn(async move {
            for waiter in waiters {
                _ = waiter.send(tick);
            }
        });
    }
}

/// Each role has its own, or a write to one side would leave a gap among those to the other.
pub struct Tickers {
    /// For all who have yet to show a link.
    pub strangers: Ticker,
    roles: [Ticker; 3],
}

impl Tickers {
    pub fn start(runtime: &Runtime) -> io::Result<Self> {
        let start = || Ticker::start(runtime);
        Ok(Self { strangers: start()?, roles: [start()?, start()?, start()?] })
    }

    pub fn of(&self, role: Option<Role>) -> &Ticker {
        role.map_or(&self.strangers, |role| &self.roles[role.index()])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn two_connections_each_carry_a_full_share_and_a_crowd_divides_that_down_to_a_thirty_second() {
        let shares = [1, 2, 4, 64, 4000].map(|waiters| Tick { waiters }.share_of(3200));
        assert_eq!(shares, [3200, 3200, 1600, 100, 100]);
    }
}
