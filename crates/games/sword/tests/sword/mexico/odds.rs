//! The sums that `adelante odds sword` gives.

use adelante_engine::RuleSet;
use adelante_engine::odds::Query;

use super::*;
use crate::table::*;

fn work_out(roll: &str, facts: &str) -> Result<(u32, f64), String> {
    let tables = RULES.odds_tables();
    let table = tables.iter().find(|table| table.name() == roll).unwrap();
    let facts: Vec<String> = facts.split(' ').map(String::from).collect();
    let working = table.work_out(&Query::parse(table.as_ref(), &facts)?)?;
    Ok((working.dice, working.preview.odds.unwrap().chance))
}

#[test]
fn every_cell_and_range_of_the_fire_table() {
    for (weapon, dice, range, row) in [
        ("french-rifle", 1, 24.0, [7, 5, 4, 3]),
        ("french-carbine", 1, 18.0, [6, 4, 3, 2]),
        ("mexican-rifle", 1, 24.0, [6, 4, 3, 2]),
        ("mexican-carbine", 1, 18.0, [5, 3, 3, 1]),
        ("gun-canister", 3, 24.0, [7, 5, 4, 3]),
        ("gun-shell", 3, 48.0, [6, 4, 3, 2]),
        ("mountain-canister", 3, 18.0, [7, 5, 4, 3]),
        ("mountain-shell", 3, 36.0, [6, 4, 3, 2]),
    ] {
        for (class, highest) in (1..).zip(row) {
            let at =
                |range| work_out("fire", &format!("weapon={weapon} firers=2 range={range} class={class}")).unwrap();
            let all = 20_u32.pow(2 * dice);
            for range in [1.0, range] {
                assert_eq!(at(range).0, 2 * dice);
                assert_chance(at(range).1, all - u32::pow(20 - highest, 2 * dice), all);
            }
            assert_eq!(at(range + 0.1), (0, 0.0));
        }
    }
}

#[test]
fn a_single_duel_is_won_as_often_as_two_dice_say() {
    for (with, enemy_with, times, out_of) in [
        ("", "", 1, 2),
        ("close-order", "", 21, 36),
        ("horse", "square", 1, 2),
        ("lancers", "", 30, 36),
        ("close-order", "lancers", 6, 32),
        ("atop-wall", "fort", 3, 33),
        ("leader", "close-order", 1, 2),
    ] {
        let facts = format!(
            "fighters=1 troops={REGULAR} with={with} enemy-fighters=1 enemy-troops={REGULAR} enemy-with={enemy_with}"
        );
        assert_chance(work_out("melee", &facts).unwrap().1, times, out_of);
    }
}

#[test]
fn gunners_have_the_wall_and_both_leader_cells_but_none_for_a_charge_or_a_horse() {
    for (with, times, out_of) in
        [("atop-wall", 10, 31), ("leader", 21, 31), ("horse,leader", 26, 32), ("close-order", 1, 2), ("lancers", 1, 2)]
    {
        let facts = format!("fighters=1 troops=gunners with={with} enemy-fighters=1 enemy-troops=gunners");
        assert_chance(work_out("melee", &facts).unwrap().1, times, out_of);
    }
}

#[test]
fn a_melees_odds_are_those_of_the_same_charge_on_the_table() {
    let units = [foot(WEST, 12, (0, 0)).class(REGULAR), foot(EAST, 8, (9, 0)).class(FRENCH).formed("square")];
    let outlook = plan(units).start().preview(&charge(WEST, EAST)).unwrap().outlook.unwrap();
    let facts = "fighters=12 troops=mexican-regular with=close-order,leader,stragglers \
                 enemy-fighters=8 enemy-troops=french enemy-with=square,leader";
    // Mexican regulars close four times in six, and led Frenchmen always stand.
    assert!((work_out("melee", facts).unwrap().1 * 4.0 / 6.0 - outlook).abs() < 1e-12);
}

#[test]
fn impossible_questions_are_refused_with_their_cause() {
    let melee = "troops=french enemy-troops=gunners enemy-fighters=4";
    for (roll, facts, cause) in [
        ("fire", "weapon=french-rifle firers=5 range=9 class=5".into(), "class="),
        ("fire", "weapon=french-rifel firers=5 range=9 class=1".into(), "french-rifle"),
        ("fire", "weapon=gun-shell range=9 class=1".into(), "firers= is missing"),
        ("melee", format!("fighters=0 {melee}"), "from 1 to 100"),
        ("melee", format!("fighters=101 {melee}"), "from 1 to 100"),
        ("melee", format!("fighters=5 with=square {melee}"), "square"),
        ("melee", format!("fighters=5 with=horse,stragglers {melee}"), "only foot"),
    ] {
        assert!(work_out(roll, &facts).unwrap_err().contains(cause), "{facts}");
    }
}
