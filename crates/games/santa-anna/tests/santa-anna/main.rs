//! The `santa-anna` rule set, driven through orders with scripted dice.
//!
//! Expected values come from the printed rules and the manual, never from the program's output.

mod table;

mod casualties;
mod command;
mod drawing;
mod fire;
mod forts;
mod guns;
mod log;
mod massing;
mod melee;
mod morale;
mod movement;
mod odds;
mod roundshot;
mod tactics;
mod withdrawals;
