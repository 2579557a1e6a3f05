//! The limits that a client must keep to. `docs/network.md` states them, with the server's own.

pub const MAX_MESSAGE_BYTES: usize = 64 << 10;
pub const MAX_WAYPOINTS: usize = 64;
pub const MAX_CHAT_LETTERS: usize = 500;
/// How many of the latest lines are shown.
pub const CHAT_LINES_KEPT: usize = 200;
/// From one connection. Twice as many may come at once.
pub const MESSAGES_A_SECOND: u32 = 100;
