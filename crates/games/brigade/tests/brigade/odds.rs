//! `adelante odds brigade`.

use adelante_engine::RuleSet;
use adelante_engine::odds::{Query, Working};

use crate::table::*;

fn work_out(roll: &str, facts: &str) -> Result<Working, String> {
    let table = RULES.odds_tables().into_iter().find(|table| table.name() == roll).unwrap();
    let facts: Vec<String> = facts.split_whitespace().map(String::from).collect();
    table.work_out(&Query::parse(table.as_ref(), &facts)?)
}

fn chance(roll: &str, facts: &str) -> f64 {
    work_out(roll, facts).unwrap().preview.odds.unwrap().chance
}

#[test]
fn a_big_d_comes_as_often_as_the_chance_to_hit_which_is_kept_from_1_to_100() {
    for (poh, expected) in [(50, 0.5), (30, 0.3), (45, 0.45), (1, 0.01), (0, 0.01), (100, 1.0), (250, 1.0)] {
        assert_eq!(chance("fire", &format!("poh={poh}")), expected);
    }
    let spread = |poh: &str| work_out("fire", poh).unwrap().preview.distribution.unwrap().chances;
    assert_eq!(spread("poh=50"), [0.5, 0.26, 0.24]);
    assert_eq!(spread("poh=100"), [0.0, 0.51, 0.49]);
    assert_eq!(spread("poh=2"), [0.98, 0.02]);
}

#[test]
fn melee_odds_match_a_count_of_every_pair_of_rolls() {
    let cases = [
        ("el=40 enemy-el=40", 0),
        ("el=33 points=10 enemy-el=40", 3),
        ("el=45 enemy-el=30 enemy-with=town enemy-points=12", -17),
        ("el=30 with=flank enemy-el=40 enemy-with=battery", 30),
        ("el=200 enemy-el=1", 199),
    ];
    for (facts, lead) in cases {
        let wins: usize = (1..=100).map(|mine| (1..=100).filter(|theirs| mine + lead > *theirs).count()).sum();
        assert_eq!(chance("melee", facts), wins as f64 / 1e4, "{facts}");
    }
}

#[test]
fn bad_facts_are_refused_by_name() {
    let cases = [
        ("fire", "", "poh"),
        ("fire", "poh=half", "half"),
        ("melee", "el=40", "enemy-el"),
        ("melee", "el=1 enemy-el=1 with=hill", "hill"),
    ];
    for (roll, facts, named) in cases {
        assert!(work_out(roll, facts).unwrap_err().contains(named), "{facts}");
    }
}
