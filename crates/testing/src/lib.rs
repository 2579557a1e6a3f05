//! The table that every game's rules are tested on.
//!
//! A test draws up a [`Plan`], starts a [`Table`] from it, fixes the dice and gives orders by units' names.
//! A game says how it differs in its [`Customs`], and adds its own words to these types in its tests' `table` module.

#![expect(missing_docs, reason = "an item has a comment where its name does not say enough")]

mod frame;
mod order;
mod plan;
mod puzzle;
mod reading;
mod table;
mod unit;
mod whole_battle;

pub use adelante_ai::Level;
pub use adelante_engine::{Card, Keyed, Rank, SideId, Suit};
pub use adelante_geometry::Point;
pub use frame::{Frame, Spot, polar};
pub use order::{Actor, TestOrder, by, charge, fire, go, order, side_order};
pub use plan::Plan;
pub use puzzle::Puzzle;
pub use table::{Customs, SpareDice, Table};
pub use unit::{TestUnit, side_of, unit, unplaced};
pub use whole_battle::fight_and_count_dice;

// A unit's name gives its side.
pub const WEST: &str = "West 1";
pub const WEST_2: &str = "West 2";
pub const WEST_3: &str = "West 3";
pub const EAST: &str = "East 1";
pub const EAST_2: &str = "East 2";
pub const EAST_3: &str = "East 3";

/// A file of the repository.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// For lengths, which are stored to four places.
#[track_caller]
pub fn assert_inches(found: f64, expected: impl Into<f64>) {
    let expected = expected.into();
    assert!((found - expected).abs() < 0.005, "found {found}″, expected {expected}″");
}

#[track_caller]
pub fn assert_chance(found: f64, times: u32, out_of: u32) {
    assert!((found - f64::from(times) / f64::from(out_of)).abs() < 1e-9, "found {found}, expected {times}/{out_of}");
}
