//! What every rule set's tests share. It is a module of each one's `table`, whose `Table`, `Marker` and `EDGE` it uses.

#![allow(dead_code, reason = "no one rule set's tests use all of it")]

mod frame;
mod reading;

use adelante_engine::{Battle, Order};
pub use frame::*;

use super::{EDGE, Marker, Table};

/// A file of the repository.
pub fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Gives the fields left off the end of an order their usual values.
pub fn filled_in(battle: &Battle, mut order: Order) -> Order {
    if let Some(choice) = battle.decision().and_then(|decision| decision.choice_for(&order)) {
        let left_off = choice.fields.iter().skip(order.values.len());
        order.values.extend(left_off.filter_map(|field| field.kind.usual()));
    }
    order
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
