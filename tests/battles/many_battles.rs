//! Many battles with only the cheap checks, and a count of every fault that they show.
//!
//! The long run is `cargo test --test battles long_run -- --ignored --nocapture`. `ADELANTE_BATTLES` sets its length and
//! `ADELANTE_FIRST_SEED` its start. A seed alone decides a battle, so one of each plays any battle again.

use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Viewer};
use rayon::prelude::*;

use crate::common_sense::report::account;
use crate::common_sense::{CommonSense, Fault, Kind};
use crate::crowded_tables::{self, RULE_SETS};
use crate::random_play::{MAX_ORDERS, check_table};
use crate::{library, players};

/// Their number shares no factor with that of the rule sets, so that each rule set meets them all.
const PAIRINGS: [[Level; 2]; 7] = [
    [Level::Random, Level::Random],
    [Level::Rush, Level::Random],
    [Level::Normal, Level::Random],
    [Level::Random, Level::Rush],
    [Level::Rush, Level::Normal],
    [Level::Random, Level::Normal],
    [Level::Rush, Level::Rush],
];
/// One seed in so many plays a scenario from a file. Those take far longer than a crowded table.
const SEEDS_TO_A_FILE: u64 = 9;
const SHOWN_OF_A_KIND: usize = 5;

#[test]
fn crowded_tables_keep_to_common_sense() {
    const SEEDS: u64 = 160;
    let seeds: Vec<u64> = (0..SEEDS).filter(|seed| !seed.is_multiple_of(SEEDS_TO_A_FILE)).collect();
    play_all(seeds);
}

#[test]
#[ignore = "takes many minutes"]
fn long_run_keeps_to_common_sense() {
    let first = setting("ADELANTE_FIRST_SEED", 0);
    play_all((first..first + setting("ADELANTE_BATTLES", 5000)).collect());
}

fn setting(name: &str, usual: u64) -> u64 {
    match std::env::var(name) {
        Ok(text) => text.parse().unwrap_or_else(|_| panic!("{name} must be a whole number")),
        Err(_) => usual,
    }
}

struct Finding {
    kind: Kind,
    rules: String,
    /// Only a battle's first fault of each kind has one, since the rest often follow from it.
    account: Option<String>,
}

fn play_all(seeds: Vec<u64>) {
    let library = library();
    let findings: Vec<Finding> = seeds.par_iter().flat_map_iter(|seed| play_to_the_end(&library, *seed)).collect();
    let mut by_kind: BTreeMap<Kind, Vec<&Finding>> = BTreeMap::new();
    for finding in &findings {
        by_kind.entry(finding.kind).or_default().push(finding);
    }
    for (kind, alike) in &by_kind {
        for account in alike.iter().filter_map(|finding| finding.account.as_ref()).take(SHOWN_OF_A_KIND) {
            println!("{kind:?}: {account}\n");
        }
    }
    println!("{} faults in {} battles", findings.len(), seeds.len());
    for (kind, alike) in &by_kind {
        let mut by_rules: BTreeMap<&str, usize> = BTreeMap::new();
        for finding in alike {
            *by_rules.entry(&finding.rules).or_default() += 1;
        }
        println!("{:>6} {kind:?} {by_rules:?}", alike.len());
    }
    assert!(findings.is_empty(), "an umpire would refuse {} rulings", findings.len());
}

/// A panic ends only its own battle.
fn play_to_the_end(library: &Library, seed: u64) -> Vec<Finding> {
    let mut findings = Vec::new();
    let result = catch_unwind(AssertUnwindSafe(|| play(library, seed, &mut findings)));
    if let Err(panic) = result {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        let account = format!("seed {seed}: {}", message.unwrap_or("a panic"));
        findings.push(Finding { kind: Kind::Breakdown, rules: "any".into(), account: Some(account) });
    }
    findings
}

/// A seed's battle, and the name of its scenario.
fn set_out(library: &Library, seed: u64) -> (&str, Battle) {
    if seed.is_multiple_of(SEEDS_TO_A_FILE) {
        let file = &library.scenarios[(seed / SEEDS_TO_A_FILE) as usize % library.scenarios.len()];
        return (&file.id, library.start(file.scenario.clone(), seed).unwrap());
    }
    let rules = RULE_SETS[seed as usize % RULE_SETS.len()];
    let scenario = Arc::new(crowded_tables::table(library, rules, seed));
    ("crowded", library.start(scenario, seed).unwrap())
}

fn play(library: &Library, seed: u64, findings: &mut Vec<Finding>) {
    let (name, mut battle) = set_out(library, seed);
    let mut players = players(&battle, PAIRINGS[seed as usize % PAIRINGS.len()], seed);
    let mut common_sense = CommonSense::new(battle.view(Viewer::Umpire));
    loop {
        let view = battle.view(Viewer::Umpire);
        let misplaced = check_table(&view).err().map(|text| Fault { kind: Kind::Misplaced, text });
        for fault in common_sense.check_latest(&battle, view).into_iter().chain(misplaced) {
            let is_first = findings.iter().all(|finding| finding.kind != fault.kind);
            let account = if is_first { Some(account(name, &battle, &fault)) } else { None };
            findings.push(Finding { kind: fault.kind, rules: battle.scenario().rules.clone(), account });
        }
        let Some(seat) = battle.seat() else { return };
        assert!(battle.history().len() < MAX_ORDERS, "{name}: the battle does not end");
        let order = players[seat.side().index()].choose(&seat);
        if let Err(refusal) = battle.submit(order.clone()) {
            panic!("{name}: {order:?} is refused: {refusal}");
        }
    }
}
