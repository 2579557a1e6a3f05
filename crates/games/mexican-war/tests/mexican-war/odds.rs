//! The worked examples, through `adelante odds`.

use adelante_engine::RuleSet;
use adelante_engine::odds::{Query, Working};

use crate::table::*;

fn work_out(name: &str, facts: &str) -> Result<Working, String> {
    let table = RULES.odds_tables().into_iter().find(|table| table.name() == name).unwrap();
    let facts: Vec<String> = facts.split_whitespace().map(String::from).collect();
    table.work_out(&Query::parse(&*table, &facts)?)
}

fn chance(name: &str, facts: &str) -> f64 {
    work_out(name, facts).unwrap().preview.odds.unwrap().chance
}

#[test]
fn four_dice_at_troops_in_the_open_and_at_guns_in_cover() {
    assert_chance(chance("fire", "firer=us-infantry target=troops-open dice=4"), 15, 16);
    assert_chance(chance("fire", "firer=mexican-infantry target=troops-open dice=4"), 65, 81);
    for firer in ["us-infantry", "mexican-infantry", "us-guns", "mexican-guns"] {
        assert_chance(chance("fire", &format!("firer={firer} target=guns-cover dice=4")), 671, 1296);
    }
    assert_chance(chance("fire", "firer=us-guns target=troops-cover dice=1"), 2, 6);
    assert_chance(chance("fire", "firer=mexican-guns target=guns-open dice=0"), 0, 1);
}

#[test]
fn one_pair_of_stands() {
    // Wins, ties and losses in 36 throws.
    let examples = [
        ("troops=us-regular-infantry enemy-troops=mexican-militia-infantry", [26, 4, 6]),
        ("troops=mexican-lancers enemy-troops=us-regular-infantry", [21, 0, 15]),
        ("troops=mexican-lancers enemy-troops=us-volunteer-infantry", [26, 0, 10]),
        ("troops=mexican-militia-lancers enemy-troops=us-volunteer-infantry", [21, 0, 15]),
        ("troops=mexican-lancers enemy-troops=us-volunteer-infantry enemy-with=square", [21, 0, 15]),
        ("troops=us-volunteer-infantry with=village enemy-troops=mexican-regular-infantry", [21, 0, 15]),
        ("troops=us-regular-infantry casualties=2 enemy-troops=mexican-regular-infantry", [10, 5, 21]),
        ("troops=mexican-militia-infantry with=flank,falling-back casualties=2 enemy-troops=us-guns", [0, 0, 36]),
    ];
    for (facts, throws) in examples {
        let lines = work_out("melee", facts).unwrap().preview.lines;
        let shown: Vec<u32> = lines.iter().filter_map(|line| line.value.strip_suffix(" in 36")?.parse().ok()).collect();
        assert_eq!(shown, throws, "{facts}");
        assert_chance(chance("melee", facts), throws[0], throws[0] + throws[2]);
    }
    assert_chance(chance("melee", "troops=us-guns enemy-troops=mexican-guns pairs=4"), 5, 16);
}

#[test]
fn impossible_questions_are_refused() {
    let cases = [
        ("fire", "firer=us-guns target=troops-open", "dice= is missing"),
        ("melee", "troops=us-guns enemy-troops=mexican-guns pairs=0", "at least 1"),
        ("melee", "troops=us-regular-infantry with=square,flank enemy-troops=mexican-guns", "no flank"),
    ];
    for (name, facts, reason) in cases {
        assert!(work_out(name, facts).unwrap_err().contains(reason), "{facts}");
    }
}
