//! Sound bridges and weak ones.

use crate::table::*;

fn crossing(kind: &str, unit: TestUnit) -> Plan {
    plan([unit]).riverbed().road().block(kind, (0, 0), (6, 3))
}

fn column(troops: &str, men: u32) -> TestUnit {
    unit(WEST, troops, (-6, 0)).men(men).formed("column")
}

fn has_fallen(table: &Table) -> bool {
    table.view().ground.named("WeakBridge").unwrap().ruined
}

/// `dice` carry the unit 12″. Returns the table after the bridge has fallen.
fn check(unit: TestUnit, dice: &[u8], falls_from: u8) -> Table {
    let plan = crossing("WeakBridge", unit);
    let mut table = plan.start();
    assert_chance(table.preview(&go(WEST, (6, 0))).unwrap().risks[0].chance, (7 - falls_from).into(), 6);
    table.roll(dice).roll(&[falls_from - 1]).give(go(WEST, (6, 0)));
    table.assert_at(WEST, (6, 0));
    assert!(!has_fallen(&table));

    let mut table = plan.start();
    table.roll(dice).roll(&[falls_from]).give(go(WEST, (6, 0)));
    assert!(has_fallen(&table));
    table
}

#[test]
fn a_sound_bridge_is_crossed_at_road_speed_with_no_roll() {
    for (unit, dice) in [(column("foot", 12), &[3, 3, 3, 3][..]), (unit(WEST, "truck", (-6, 0)), &[])] {
        let mut table = crossing("Bridge", unit).start();
        table.roll(dice).give(go(WEST, (20, 0)));
        table.assert_at(WEST, (6, 0));
    }
}

#[test]
fn a_weak_bridge_falls_under_foot_on_a_six_and_kills_those_on_it() {
    // With its head at mid-span, four ranks of three stand on the near 3″.
    assert_eq!(check(column("foot", 18), &[3, 3, 3, 3], 6).men(WEST), 6);
}

#[test]
fn a_weak_bridge_falls_under_horse_on_four_or_more() {
    assert_eq!(check(column("horse", 10), &[3, 3, 2, 2, 2], 4).men(WEST), 6);
}

#[test]
fn a_weak_bridge_falls_under_a_vehicle_on_four_or_more() {
    let table = check(unit(WEST, "armoured-car", (-6, 0)), &[], 4);
    assert!(table.is(WEST, Marker::Wrecked));
    assert_eq!(table.men(WEST), 0);
}

#[test]
fn the_roll_is_made_once_as_the_unit_passes_mid_span() {
    let mut table = crossing("WeakBridge", column("foot", 12)).start();
    for (to, bridge_die) in [(-0.5, &[][..]), (0.5, &[5]), (8.0, &[])] {
        table.roll(&[3, 3, 3, 3]).roll(bridge_die).give(go(WEST, (to, 0)));
        table.assert_at(WEST, (to, 0));
        table.end_turn();
    }
}

#[test]
fn a_falling_bridge_kills_bystanders_on_it_and_then_only_foot_can_cross() {
    let mut table = crossing("WeakBridge", column("foot", 3))
        .and(foot(WEST_2, 1, (2.5, 0)))
        .and(unit(WEST_3, "truck", (-20, 0)))
        .and(foot(EAST, 3, (10, 0)))
        .start();
    table.roll(&[3, 3, 3, 3, 6]).give(go(WEST, (1, 0)));
    assert_eq!([table.men(WEST), table.men(WEST_2)], [0, 0]);
    assert!(!table.allows(go(WEST_3, (5, 0))));
    assert!(table.allows(go(EAST, (-5, 0))));
}
