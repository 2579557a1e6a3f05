//! The rule sets: a folder each, and a file for each rule.
//!
//! This crate is internal to Adelante and has no stable API.

pub mod brigade;
mod keyed;
pub mod mexican_war;
pub mod santa_anna;
pub mod sword;
mod tabletop;
