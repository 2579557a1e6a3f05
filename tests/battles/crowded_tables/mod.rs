//! Seeded random scenarios on small tables, crowded with walls, forts, water and houses.

mod forts;
mod lots;
mod sides;
mod site;
mod terrain;
mod troops;

use adelante_engine::{Library, Scenario};

use crate::common_sense::geometry::place;
use crate::library;
use lots::Lots;
use site::Site;
use troops::Army;

pub const RULE_SETS: [&str; 4] = ["sword", "santa-anna", "mexican-war", "brigade"];
/// How many tables a seed may draw before one passes the scenario check.
const DRAWS: u64 = 20;

/// The first sound table that a seed draws.
pub fn table(library: &Library, rules: &str, seed: u64) -> Scenario {
    for draw in 0..DRAWS {
        if let Ok(scenario) = library.parse(&draw_table(rules, seed, draw)) {
            return scenario;
        }
    }
    panic!("{rules}, seed {seed}: no table passes the scenario check");
}

/// The text of a scenario file.
fn draw_table(rules: &str, seed: u64, draw: u64) -> String {
    let rules_number = RULE_SETS.iter().position(|id| *id == rules).unwrap() as u64;
    let mut site = Site::new(Lots((seed * DRAWS + draw) * RULE_SETS.len() as u64 + rules_number));
    let fort = if site.lots.chance(0.8) { Some(forts::add_fort(&mut site)) } else { None };
    // The other rule sets have no way over a wall, and refuse an objective that is shut in.
    let can_be_stormed = matches!(rules, "sword" | "santa-anna");
    terrain::add_road(&mut site);
    terrain::add_objective(&mut site, fort.as_ref().filter(|fort| can_be_stormed || !fort.is_closed));
    terrain::scatter(&mut site);

    let defenders = Army { rules, is_attacker: false, is_in_mexico: site.lots.chance(0.5) };
    let defender = sides::write_side(&mut site, defenders, fort.as_ref());
    let attacker = sides::write_side(&mut site, Army { is_attacker: true, ..defenders }, None);
    let turns = if rules == "santa-anna" { site.lots.count(2, 4) } else { site.lots.count(3, 6) };
    format!(
        "Scenario(title: \"Crowded table {seed}\", rules: {rules:?}, turns: {turns}, table: {},\n\
         terrain: [\n{}\n],\nsides: [\n{attacker},\n{defender}\n],\nvictory: (attacker: {:?}, hold: [{:?}]))",
        place(site.size),
        site.entries.join(",\n"),
        sides::ATTACKER,
        terrain::OBJECTIVE,
    )
}

/// If many were refused, those that are played would be the tame ones.
#[test]
fn most_crowded_tables_pass_the_scenario_check() {
    const TABLES: u64 = 60;
    const MAX_REFUSED: usize = 15;
    let library = library();
    for rules in RULE_SETS {
        let mut refusals = Vec::new();
        for seed in 0..TABLES {
            if let Err(error) = library.parse(&draw_table(rules, seed, 0)) {
                refusals.push(format!("seed {seed}: {error}"));
            }
        }
        println!("{rules}: {} of {TABLES} refused\n{}", refusals.len(), refusals.join("\n"));
        assert!(refusals.len() <= MAX_REFUSED, "{rules}: too many tables are refused");
    }
}
