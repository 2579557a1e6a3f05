//! The server for battles that are played over a link. It alone has their dice and their secrets.
//!
//! This crate is internal to Adelante and has no stable API. It knows no game, and has no renderer.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod battles;
mod connection;
mod folder;
mod hosted;
mod http;
mod journal;
pub mod limits;
mod listener;
mod live_battle;
mod networks;
mod relay;
mod seats;
mod server;
mod ticks;
mod world_pool;

pub use folder::{BattleFolder, FolderError, with_fresh_dice};
pub use journal::Heading;
pub use networks::{Network, networks, url_for};
pub use seats::Role;
pub use server::{Options, Server, Started, USUAL_PORT, find_site};
