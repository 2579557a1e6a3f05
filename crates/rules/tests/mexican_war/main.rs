//! The `mexican-war` rules against their text, through orders and scripted dice.

mod combat;
mod command;
mod fire;
mod log;
mod morale;
mod movement;
mod odds;
mod scenarios;
mod table;
