//! Playing over a network: the links, the messages, and a client's side of the conversation.
//!
//! This crate is internal to Adelante and has no stable API. It knows no game, and has no renderer or files.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod client;
mod invitation;
pub mod limits;
mod messages;
#[cfg(not(target_family = "wasm"))]
mod socket;

pub use client::{Client, Connection, Refused, SocketEvent};
pub use invitation::{BattleId, Invitation, LinkError, SeatKey, ServerUrl};
pub use messages::*;
#[cfg(not(target_family = "wasm"))]
pub use socket::Socket;
