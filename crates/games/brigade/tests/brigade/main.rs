//! The `brigade` rule set, driven through orders with scripted dice.
//!
//! Expected values come from the printed rules and the manual, never from the program's output.

mod table;

mod assessment;
mod bids;
mod dice;
mod fire;
mod log;
mod melee;
mod morale;
mod movement;
mod odds;
mod scenarios;
mod tactics;
mod towns;
