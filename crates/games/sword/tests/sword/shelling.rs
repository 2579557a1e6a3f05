//! Shelling walls and houses.

use crate::table::*;

fn gun() -> TestUnit {
    unit(WEST, "field-gun", (-20, 0))
}

fn shell() -> TestOrder {
    order(WEST, Action::Bombard).at((0, 0))
}

fn walled(kind: &str) -> Plan {
    plan([gun()]).wall(kind, &[(0, -4), (0, 4)])
}

fn garrisoned() -> Plan {
    plan([gun(), foot(EAST, 12, (0, 0))]).house((0, 0))
}

#[test]
fn a_wall_or_a_house_is_hit_under_six() {
    check_d10(|| walled("Tall").firing(), shell(), 5);
    check_d10(|| garrisoned().firing(), shell(), 5);
}

#[test]
fn a_long_wall_can_be_shelled_where_only_its_quarter_point_is_in_arc() {
    let mut table = plan([unit(WEST, "field-gun", (-6, 0))]).wall("Short", &[(0, -12), (0, 36)]).firing();
    assert!(table.allows(shell()));
}

#[test]
fn shelling_is_the_guns_shot_for_the_turn() {
    let mut table = walled("Short").and(foot(EAST, 5, (-5, 3))).firing();
    table.roll(&[6]).give(shell());
    assert!(table.view().ground.breaches.is_empty() && !table.allows(fire(WEST, EAST)));
}

#[test]
fn only_artillery_can_shell_and_a_riverbed_cannot_be_breached() {
    for troops in ["foot", "machine-gun", "armoured-car"] {
        assert!(!plan([unit(WEST, troops, (-10, 0))]).house((0, 0)).firing().allows(shell()));
    }
    assert!(!plan([gun()]).riverbed().house((0, 8)).firing().allows(shell()));
}

#[test]
fn a_hit_takes_three_inches_out_of_any_wall() {
    for kind in ["Short", "Tall", "Works"] {
        for (aim, pieces) in [(0, 2), (4, 1)] {
            let mut table = walled(kind).firing();
            table.roll(&[5]).give(order(WEST, Action::Bombard).at((0, aim)));
            let walls = &table.view().ground.walls;
            assert_inches(walls.iter().map(|wall| wall.line.length()).sum(), 5);
            assert_eq!(walls.len(), pieces);
        }
    }
}

#[test]
fn a_hit_kills_those_within_an_inch_behind_the_lost_length() {
    // A base is 1″ from the wall's face when its middle is 1.525″ from the wall's.
    for (at, left) in [((1.525, 0.0), 0), ((1.535, 0.0), 1), ((0.6, 1.4), 0), ((0.6, 2.0), 1), ((-0.6, 1.0), 1)] {
        let mut table = walled("Tall").and(foot(EAST, 1, at).formed("column")).firing();
        table.roll(&[5]).give(shell());
        assert_eq!(table.men(EAST), left, "{at:?}");
    }
}

#[test]
fn a_breach_lets_a_charge_through() {
    let units = [gun(), foot(WEST_2, 3, (-4, 3)).formed("column"), foot(EAST, 3, (4, 0))];
    let mut table = plan(units).wall("Tall", &[(0, -30), (0, 30)]).start();
    assert!(!table.allows(charge(WEST_2, EAST)));
    table.fire_phase();
    table.roll(&[5]).give(shell());
    table.end_turn();
    assert!(table.allows(charge(WEST_2, EAST)));
}

#[test]
fn each_hit_on_a_house_kills_each_man_inside_on_four_or_more() {
    let mut table = garrisoned().firing();
    table.roll(&[5, 1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 6]).give(shell());
    assert_eq!(table.men(EAST), 6);
    table.end_turn();
    table.fire_phase();
    table.roll(&[5, 1, 2, 3, 4, 5, 6]).give(shell());
    assert_eq!(table.men(EAST), 3);
}

#[test]
fn three_hits_level_a_house_and_the_survivors_stand_as_behind_a_short_wall() {
    let mut table = garrisoned().and(foot(WEST_2, 5, (0, 15)).class("veteran").facing(270)).start();
    for (face, is_levelled) in [(5, false), (6, false), (5, false), (5, true)] {
        table.fire_phase();
        table.roll(&[face]).rest(3).give(shell());
        assert_eq!(table.view().ground.named("House").unwrap().ruined, is_levelled);
        table.end_turn();
    }
    assert_eq!((table.men(EAST), table.unit(EAST).inside), (12, None));
    table.fire_phase();
    table.check_volley(fire(WEST_2, EAST), 4, 4);
}
