//! What the games share: bodies of troops on real ground, and how they are moved, placed, seen and sheltered.
//!
//! This crate is internal to Adelante and has no stable API. It knows no game and no game's charts.
//! A rule is a system that measures with the [`table::Table`] and acts through [`commands::RuleCommands`].
//! Only [`text`] makes words.

#![warn(clippy::disallowed_methods)]
#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

pub mod actions;
pub mod audit;
pub mod catalogue;
pub mod charts;
pub mod commands;
pub mod components;
pub mod deploy;
pub mod game;
pub mod goals;
pub mod manning;
pub mod movement;
pub mod placing;
pub mod prelude;
pub mod ranks;
pub mod retreat;
pub mod runner;
pub mod scenario_checks;
pub mod scene;
pub mod sequence;
pub mod sight;
pub mod special;
pub mod table;
pub mod terrain;
pub mod text;
pub mod umpire;
pub mod wording;
