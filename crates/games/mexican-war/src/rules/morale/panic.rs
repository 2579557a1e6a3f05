//! Panic: troops who see a friend give way may go with him.

use std::collections::BTreeMap;

use adelante_tabletop::table::BOX_SLACK;

use super::{MoraleTest, Occasion};
use crate::rules::prelude::*;

/// One test for each steady unit that is near any of the runners.
pub fn tests_caused_by(table: &Table, charts: &Charts, runners: &[UnitId]) -> Vec<MoraleTest> {
    let reach = charts.morale.panic_within;
    if reach == 0.0 {
        return Vec::new();
    }
    let mut first_runner_seen = BTreeMap::new();
    for runner in runners.iter().map(|runner| table.unit(*runner)).filter(|runner| runner.is_present()) {
        for friend in table.near(runner.bounds.grown(reach + BOX_SLACK)) {
            // A test would give hidden troops away.
            let could_panic = friend.is_steady() && !friend.is_concealed && friend.id != runner.id;
            if friend.side == runner.side && could_panic && friend.is_within(reach, runner) {
                first_runner_seen.entry(friend.id).or_insert(runner.id);
            }
        }
    }
    let test = |(unit, runner)| MoraleTest { unit, occasion: Occasion::Panic(runner), danger: None };
    first_runner_seen.into_iter().map(test).collect()
}
