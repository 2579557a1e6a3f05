//! The `mexican-war` rule set, driven through orders with scripted dice.

mod table;

mod combat;
mod command;
mod fire;
mod goals;
mod log;
mod morale;
mod movement;
mod odds;
mod panic;

mod scenarios;
mod tactics;
