//! Movement dice.

use crate::table::*;

fn marcher(troops: &str) -> Plan {
    plan([unit(WEST, troops, (0, 0)).men(10)])
}

fn in_the_rough(class: &str) -> Table {
    plan([foot(WEST, 6, (0, 0)).class(class).formed("skirmish")]).patch("Rough", (-35, -35), (35, 35)).start()
}

/// The mean of a move is the sum of its chances of covering each whole number of inches.
pub fn mean_move(table: &mut Table, formation: Formation) -> f64 {
    (1..=19).map(|inches| table.chance(go(WEST, (inches, 0)).formed(formation))).sum()
}

#[test]
fn foot_and_horse_roll_dice_by_their_formation() {
    use Formation::*;
    let rows = [("foot", [(Column, 3), (Skirmish, 3), (Line, 2)]), ("horse", [(Column, 4), (Skirmish, 4), (Line, 5)])];
    for (troops, row) in rows {
        for (formation, dice) in row {
            let mut table = marcher(troops).start();
            let faces = &[6, 1, 4, 2, 5][..dice];
            table.roll(faces).give(go(WEST, (40, 0)).formed(formation));
            table.assert_at(WEST, (faces.iter().sum::<u8>(), 0));
        }
    }
}

#[test]
fn a_machine_gun_moves_without_a_vehicle() {
    let mut table = plan([unit(WEST, "machine-gun", (0, 0))]).start();
    table.roll(&[2, 3, 4]).give(go(WEST, (40, 0)));
    table.assert_at(WEST, (9, 0));
}

#[test]
fn a_foot_column_covers_three_to_eighteen_inches() {
    let mut table = marcher("foot").start();
    for (inches, times, out_of) in [(3.0, 1, 1), (3.01, 215, 216), (12.0, 3, 8), (18.0, 1, 216), (18.01, 0, 1)] {
        assert_chance(table.chance(go(WEST, (inches, 0)).formed(Formation::Column)), times, out_of);
    }
    assert_chance(mean_move(&mut table, Formation::Column), 21, 2);
}

#[test]
fn a_foot_line_covers_two_to_twelve_inches() {
    let mut table = marcher("foot").start();
    for (inches, times, out_of) in [(2.0, 1, 1), (8.0, 5, 12), (12.0, 1, 36), (12.01, 0, 1)] {
        assert_chance(table.chance(go(WEST, (inches, 0))), times, out_of);
    }
    assert_chance(mean_move(&mut table, Formation::Line), 7, 1);
}

#[test]
fn in_bad_terrain_green_troops_lose_their_lowest_die_and_others_their_highest() {
    for (class, inches, mean) in [("green", 10, 203), ("regular", 6, 133), ("veteran", 6, 133)] {
        let mut table = in_the_rough(class);
        assert_chance(mean_move(&mut table, Formation::Skirmish), mean, 24);
        table.roll(&[2, 6, 4]).give(go(WEST, (20, 0)));
        table.assert_at(WEST, (inches, 0));
    }
}

#[test]
fn two_patches_of_bad_terrain_cost_only_one_die() {
    let mut table = marcher("foot").patch("Rough", (1, -35), (3, 35)).patch("Wood", (5, -35), (7, 35)).start();
    table.roll(&[5, 6, 4]).give(go(WEST, (20, 0)).formed(Formation::Column));
    table.assert_at(WEST, (9, 0));
}

#[test]
fn losing_a_die_never_stops_a_unit_short_of_the_bad_terrain() {
    for (faces, inches) in [([2, 4, 6], 8), ([1, 2, 3], 6), ([5, 5, 6], 10)] {
        let mut table = marcher("foot").patch("Rough", (8, -35), (30, 35)).start();
        table.roll(&faces).give(go(WEST, (20, 0)).formed(Formation::Column));
        table.assert_at(WEST, (inches, 0));
    }
}

#[test]
fn a_road_adds_a_die_only_to_a_move_that_keeps_to_it() {
    for (to, end) in [((40, 0), (14, 0)), ((0, 30), (0, 9))] {
        let mut table = marcher("foot").road().start();
        table.roll(&[2, 3, 4, 5]).give(go(WEST, to).formed(Formation::Column));
        table.assert_at(WEST, end);
    }
}

#[test]
fn a_unit_may_see_its_dice_first_and_stop_early() {
    for (to, end) in [(5, 5), (12, 12), (20, 12)] {
        let mut table = marcher("foot").and(foot(WEST_2, 3, (0, 20))).start();
        table.roll(&[3, 4, 5]).give(order(WEST, Action::RollFirst).formed(Formation::Column));
        assert!(!table.allows(go(WEST_2, (1, 20))), "the unit that rolled must move first");
        table.give(go(WEST, (to, 0)));
        table.assert_at(WEST, (end, 0));
    }
}

#[test]
fn a_unit_passes_through_friends_but_stops_short_of_standing_on_them() {
    let friends = marcher("foot").and(foot(WEST_2, 10, (8, 0)));
    let mut table = friends.start();
    table.roll(&[6, 6]).give(go(WEST, (12, 0)));
    table.assert_at(WEST, (12, 0));

    let mut table = friends.start();
    table.roll(&[6, 6]).give(go(WEST, (8, 0)));
    assert!((6.0..7.0).contains(&table.at(WEST).x), "{}", table.at(WEST));
}

#[test]
fn only_a_charge_comes_within_an_inch_of_the_enemy() {
    let mut table = marcher("foot").and(foot(EAST, 10, (8, 0))).start();
    table.roll(&[6, 6]).give(go(WEST, (8, 0)));
    assert!((0.999..1.5).contains(&table.gap(WEST, EAST)), "{}", table.gap(WEST, EAST));
}

#[test]
fn men_cannot_be_ordered_off_the_table() {
    let mut table = plan([foot(WEST, 10, (45, 0))]).start();
    assert!(!table.allows(go(WEST, (50.1, 0))));
    table.roll(&[6, 6]).give(go(WEST, (50, 0)));
    assert!(table.at(WEST).x > 48.5, "its rear rank is at the edge");
}
