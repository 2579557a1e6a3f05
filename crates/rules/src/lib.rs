//! The rule sets: a folder each, and a file for each rule.
//!
//! This crate is internal to Adelante and has no stable API.

#![allow(dead_code, reason = "the games are moving to crates of their own")]

mod keyed;
pub mod mexican_war;
pub mod santa_anna;
pub mod sword;
mod tabletop;
