//! The server's own limits. `docs/network.md` states them.

use std::ops::Range;
use std::time::Duration;

pub const MAX_STORED_BATTLES: usize = 10_000;
/// Those that somebody is connected to.
pub const MAX_LIVE_BATTLES: usize = 1_000;
/// Past this, a battle can only be conceded.
pub const MAX_JOURNAL_BYTES: u64 = 128 << 20;
/// A scenario or a save that the host sends.
pub const MAX_UPLOAD_BYTES: usize = 16 << 20;

pub const MAX_CONNECTIONS: usize = 4_000;
/// It does not hold for this computer, where a proxy may speak for everyone.
pub const MAX_CONNECTIONS_FROM_ONE_ADDRESS: usize = 64;
/// One more takes the place of the oldest, which may have died unnoticed.
pub const MAX_CONNECTIONS_TO_A_SIDE: usize = 4;
pub const MAX_ONLOOKERS: usize = 50;
/// How often one link may be used in quick succession. It then has one more use a second.
pub const JOINS_AT_ONCE: u32 = 60;
/// How many of [`adelante_net::limits::MESSAGES_A_SECOND`] a line of chat or a request counts as.
pub const COST_OF_SLOW_MESSAGE: u32 = 10;
/// A client that has so many unread is dropped, and catches up when it connects again.
pub const MAX_UNSENT_MESSAGES: usize = 1_000;

/// A connection is taken, read and written to only at ticks. The wider this is, the less a late one shows.
pub const TIME_BETWEEN_TICKS: Range<Duration> = Duration::from_millis(5)..Duration::from_millis(25);
pub const NEW_CONNECTIONS_A_TICK: usize = 32;
/// For one connection.
pub const BYTES_IN_A_TICK: usize = 16 << 10;
pub const BYTES_OUT_A_TICK: usize = 128 << 10;
/// More connections than this share what so many could carry, down to one part in [`SMALLEST_SHARE`] each.
pub const FULL_SHARES_A_TICK: usize = 2;
pub const SMALLEST_SHARE: usize = 32;

/// How long an answer takes if the wait for it could otherwise give a secret order away.
pub const ANSWER_DELAY: Duration = Duration::from_millis(200);
/// For a request's headers, and for a WebSocket's first message.
pub const TIME_TO_GREET: Duration = Duration::from_secs(10);
/// For one tick's bytes to be taken.
pub const TIME_TO_READ: Duration = Duration::from_secs(30);
/// A tab in the background may ping only once a minute.
pub const LONGEST_SILENCE: Duration = Duration::from_secs(150);
/// For a connection that is no WebSocket.
pub const TIME_TO_DOWNLOAD: Duration = Duration::from_secs(600);
