//! Every cell of the melee table but those for forts.

use super::*;
use crate::melee::{charging, check, first_round, fought, holding, rabble, reached};
use crate::table::*;

fn skirmishers() -> TestUnit {
    holding(REGULAR, "skirmish")
}

fn square(class: &str) -> TestUnit {
    foot(WEST, 9, (0, 0)).class(class).formed("square")
}

#[test]
fn a_charge_in_close_order_wins_ties_unless_it_is_irregular() {
    for (class, wins_ties) in CLASSES.into_iter().zip([true, true, false]) {
        for formation in ["line", "column"] {
            check(plan([skirmishers(), charging("foot", class, formation)]), 0, wins_ties);
        }
        check(plan([skirmishers(), charging("foot", class, "skirmish")]), 0, false);
    }
}

#[test]
fn close_order_adds_one_and_nothing_for_irregulars() {
    for (class, edge) in CLASSES.into_iter().zip([-1, -1, 0]) {
        check(plan([holding(class, "line"), rabble()]), edge, false);
    }
}

#[test]
fn a_square_adds_two_from_every_side_and_nothing_for_irregulars() {
    for (class, edge) in CLASSES.into_iter().zip([-2, -2, 0]) {
        for facing in [0, 90, 180] {
            check(plan([square(class).facing(facing), rabble()]), edge, false);
        }
    }
}

#[test]
fn a_building_adds_two_or_one_for_irregulars() {
    for (class, edge) in CLASSES.into_iter().zip([-2, -2, -1]) {
        check(plan([holding(class, "line"), rabble()]).house((0, 0)), edge, false);
    }
}

#[test]
fn a_charger_is_on_top_of_a_low_wall_and_the_defender_keeps_only_his_close_order() {
    for class in CLASSES {
        for (formation, edge) in [("skirmish", -1), ("line", -2)] {
            let plan = plan([holding(FRENCH, formation), charging("foot", class, "skirmish")]);
            check(plan.wall("Short", &[(0.6, -4.0), (0.6, 4.0)]), edge, false);
        }
    }
}

#[test]
fn horse_add_two_or_one_and_only_mexican_regular_lancers_win_ties() {
    for (class, edge) in CLASSES.into_iter().zip([2, 2, 1]) {
        check(plan([skirmishers(), charging("horse", class, "skirmish")]), edge, false);
        check(plan([skirmishers(), charging("lancers", class, "skirmish")]), edge, class == REGULAR);
    }
}

#[test]
fn lancers_who_are_charged_win_ties_unless_the_charger_claims_them_too() {
    let lancers = || unit(WEST, "lancers", (0, 0)).men(3).class(REGULAR).formed("skirmish");
    // After the tie the charger rolls 6 to 1, which is his first duel only if the tie is rolled again.
    for (formation, first_duel) in [("skirmish", (3, false)), ("line", (6, true))] {
        let table = fought(reached(plan([lancers(), charging("horse", FRENCH, formation)]).start()), &[3, 3, 6, 1]);
        assert_eq!(first_round(&table).rolls[0].faces[0], first_duel, "{}", table.log());
    }
}

#[test]
fn a_leader_adds_one_on_foot_and_two_mounted() {
    for class in CLASSES {
        for (troops, edge) in [("foot", 1), ("horse", 2)] {
            let leader = unit(EAST, troops, (8, 0)).men(1).class(class).formed("skirmish");
            check(plan([skirmishers(), leader]), edge, false);
        }
    }
}

#[test]
fn gunners_add_one_at_their_gun_and_two_beside_a_square() {
    for class in CLASSES {
        let gun = || plan([unit(WEST, "artillery", (0, 0)).class(class), rabble()]);
        check(gun(), -1, false);
        check(gun().and(foot(WEST_2, 9, (-2.3, 0)).class(class).formed("square")), -2, false);
    }
}

#[test]
fn dismounted_lancers_fight_as_foot() {
    let dismounted = || {
        let mut table = plan([unit(WEST, "lancers", (0, 0)).men(3).class(REGULAR), rabble()]).start();
        table.give(order(WEST, Action::Dismount));
        table
    };
    crate::melee::check_table(dismounted, -1, false);
}
