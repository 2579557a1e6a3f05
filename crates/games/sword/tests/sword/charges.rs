//! Charges, up to the moment of contact.

use crate::table::*;

/// A foot column with 12″ between its front and the enemy's.
fn column() -> Plan {
    plan([foot(WEST, 12, (0, 0)).formed("column"), foot(EAST, 5, (12.75, 0))])
}

#[test]
fn a_foot_column_charges_with_four_dice_and_rolls_a_fifth_for_stragglers() {
    let mut table = column().start();
    assert_chance(table.chance(charge(WEST, EAST)), 493, 648);
    table.roll(&[3, 3, 3, 3, 5]).give(charge(WEST, EAST));
    assert!(table.is(WEST, Marker::Charging));
    assert_eq!(table.men(WEST), 12, "stragglers are not casualties");
}

#[test]
fn a_line_of_horse_charges_with_six_dice_and_sheds_no_stragglers() {
    let mut table = plan([unit(WEST, "horse", (0, 0)).men(5), foot(EAST, 5, (25.125, 0))]).start();
    assert_chance(table.chance(charge(WEST, EAST)), 4345, 15552);
    table.roll(&[4; 6]).give(charge(WEST, EAST));
    assert!(table.is(WEST, Marker::Charging));
}

#[test]
fn a_charge_down_a_road_adds_the_road_die_too() {
    let mut table = column().road().start();
    table.roll(&[2, 2, 2, 2, 4, 1]).give(charge(WEST, EAST));
    assert!(table.is(WEST, Marker::Charging));
}

#[test]
fn in_bad_terrain_the_die_left_out_may_be_the_charge_die() {
    let mut table = column().patch("Rough", (-35, -35), (35, 35)).start();
    table.roll(&[3, 3, 3, 6]).give(charge(WEST, EAST));
    table.assert_at(WEST, (9, 0));
}

#[test]
fn a_charger_that_reaches_halts_an_inch_short_and_may_be_shot() {
    let mut table = column().start();
    table.rest(6).give(charge(WEST, EAST));
    assert_inches(table.gap(WEST, EAST), 1);
    table.fire_phase();
    assert!(!table.offers(WEST, Action::Fire));
    assert!(table.allows(fire(EAST, WEST)));
}

#[test]
fn a_charge_that_falls_short_goes_its_whole_distance_and_does_not_fire() {
    let mut table = column().start();
    table.roll(&[2, 3, 3, 3]).give(charge(WEST, EAST));
    table.assert_at(WEST, (11, 0));
    table.fire_phase();
    assert!(!table.offers(WEST, Action::Fire));
    table.end_turn();
    assert!(table.told(Rule::CloseAndStand).is_empty());
}

#[test]
fn a_charge_that_no_roll_could_carry_is_refused() {
    for (gap, is_possible) in [(24.0, true), (24.01, false)] {
        let mut table = plan([foot(WEST, 12, (0, 0)).formed("column"), foot(EAST, 5, (gap + 0.75, 0))]).start();
        assert_eq!(table.allows(charge(WEST, EAST)), is_possible);
    }
}

#[test]
fn guns_and_vehicles_do_not_charge() {
    for troops in ["field-gun", "howitzer", "machine-gun", "armoured-car", "truck"] {
        assert!(!plan([unit(WEST, troops, (0, 0)), foot(EAST, 5, (5, 0))]).start().offers(WEST, Action::Charge));
    }
}

#[test]
fn nobody_charges_through_a_tall_wall() {
    for (kind, is_possible) in [("Short", true), ("Works", true), ("Tall", false)] {
        for charger in [-5.0, -1.2] {
            let units = [foot(WEST, 5, (charger, 0)).formed("column"), foot(EAST, 5, (0.6, 0))];
            let mut table = plan(units).wall(kind, &[(0, -30), (0, 30)]).start();
            assert_eq!(table.allows(charge(WEST, EAST)), is_possible, "{kind} from {charger}");
        }
    }
}

#[test]
fn men_may_set_about_a_truck_but_not_an_armoured_car() {
    let against = |troops| plan([foot(WEST, 12, (0, 0)), unit(EAST, troops, (6, 0))]).start();
    assert!(!against("armoured-car").allows(charge(WEST, EAST)));
    // One roll for the unit: under 8, with 1 added for having moved.
    for (face, hits) in [(6, 1), (7, 0)] {
        let mut table = against("truck");
        table.rest(6).give(charge(WEST, EAST));
        table.roll(&[1, face]).end_turn();
        assert_eq!(table.hits(), hits);
    }
}

#[test]
fn skirmishers_whom_a_pass_keeps_in_column_are_foretold_to_win_ties() {
    let column = |name, x| foot(name, 6, (x, 0)).formed("column");
    let mut table = plan([column(WEST, -47), column(EAST, -41)]).entered_by_a_pass().start();
    let lines = table.preview(&charge(WEST, EAST).formed(Formation::Skirmish)).unwrap().lines;
    assert!(lines.iter().any(|line| line.label == "Charger: close order" && line.value == "wins ties"), "{lines:?}");
}
