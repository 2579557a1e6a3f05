//! What every screen shares: the order of a frame, the theme, widgets and the player's preferences.
//!
//! This crate is internal to Adelante and has no stable API.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

pub mod file_form;
mod fonts;
pub mod frame;
pub mod preferences;
pub mod probe;
pub mod theme;
pub mod touch;
pub mod widgets;

pub use fonts::BundledFonts;
