//! Records the battles that each game's `oracle` test fights again.

use std::path::Path;
use std::sync::Arc;

use adelante_ai::Level;
use rayon::prelude::*;

use crate::crowded_tables::{self, RULE_SETS};
use crate::{library, players};

const PAIRINGS: [[Level; 2]; 5] = [
    [Level::Normal, Level::Normal],
    [Level::Random, Level::Random],
    [Level::Normal, Level::Random],
    [Level::Random, Level::Normal],
    [Level::Rush, Level::Random],
];
const SEEDS_TO_A_LARGE_TABLE: u64 = 5;
/// Small battles are quick, and have the rare choices.
const SEEDS_TO_A_SMALL_TABLE: u64 = 25;
const CROWDED_TABLES: u64 = 30;

#[test]
#[ignore = "it is run before a redesign"]
fn record_the_oracle() {
    let library = library();
    let mut battles = Vec::new();
    for file in &library.scenarios {
        let seeds = if file.scenario.table.x < 48.0 { SEEDS_TO_A_SMALL_TABLE } else { SEEDS_TO_A_LARGE_TABLE };
        battles.extend((0..seeds).map(|seed| (file.id.as_str(), file.scenario.clone(), seed)));
    }
    for rules in RULE_SETS {
        let table = |seed| Arc::new(crowded_tables::table(&library, rules, seed));
        battles.extend((0..CROWDED_TABLES).map(|seed| ("crowded", table(seed), seed)));
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("oracle");
    battles.into_par_iter().for_each(|(name, scenario, seed)| {
        let rules = library.rule_set(&scenario.rules).unwrap();
        let mut battle = library.start(scenario, seed).unwrap();
        battle.play_out(&mut players(&battle, PAIRINGS[seed as usize % PAIRINGS.len()], seed)).unwrap();
        adelante_testing::oracle::record(rules, &battle, &format!("{name}-{seed}"), &folder);
    });
}
