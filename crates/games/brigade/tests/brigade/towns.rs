//! Stacking, garrisons, storming a town, and who wins.

use adelante_engine::SideId::{First, Second};

use crate::melee::fight;
use crate::table::*;

/// A town whose west edge is so far from a regiment, held by another and a battery.
fn held(frame: Frame, gap: f64) -> Plan {
    plan_in(frame, [foot(WEST, (-gap - 0.375, 0)), foot(EAST, (4, -2)), guns(EAST_GUNS, (4, 4))]).town(0.0)
}

fn is_in_town(table: &Table, unit: &str) -> bool {
    table.is(unit, Marker::InTown)
}

#[test]
fn a_town_holds_one_regiment_and_one_battery() {
    let west = [foot(WEST, (-3, -3)), horse(WEST_2, (-5, 3)), guns(WEST_GUNS, (-3, 9)), guns(WEST_3, (-3, -10))];
    let mut table = plan(west).and(foot(EAST, (60, 0))).town(0.0).start(&[]);
    table.give(go(WEST, (5, -3))).give(go(WEST_2, (2, 3))).give(go(WEST_GUNS, (4, 4))).give(go(WEST_3, (2, -5)));
    assert_eq!([WEST, WEST_2, WEST_GUNS, WEST_3].map(|unit| is_in_town(&table, unit)), [true, false, true, false]);
    assert!(table.at(WEST_2).x > -1.0);
}

#[test]
fn the_enemy_stops_outside_a_held_town_or_goes_round_it() {
    let mut table = held(Frame::PLAIN, 4.0).start(&[]);
    assert!((-1.0..0.0).contains(&table.give(go(WEST, (1.5, -5))).at(WEST).x));
    let mut table = held(Frame::PLAIN, 1.0).start(&[]);
    assert!(table.give(go(WEST, (12, 0))).at(WEST).y.abs() > 7.0);
}

#[test]
fn a_garrison_has_cover_and_ranges_are_measured_to_its_towns_edge() {
    for frame in Frame::all() {
        for (gap, is_legal) in [(14.99, true), (15.0, true), (15.01, false)] {
            let mut table = held(frame, gap).start(&[HIGH]);
            let chance = table.preview(&fire(WEST, EAST)).ok().map(|preview| preview.odds.unwrap().chance);
            assert_eq!(chance, is_legal.then_some(0.3), "{frame:?} {gap}");
            assert_eq!(table.roll(&[HIGH]).give(done()).allows(fire(EAST, WEST)), is_legal, "{frame:?} {gap}");
        }
    }
}

#[test]
fn a_garrison_fires_all_round_and_has_no_flank() {
    let mut table = plan([foot(WEST, (14, 0)).facing(180), foot(EAST, (4, 0))]).town(0.0).start(&[]);
    table.give(charge(WEST, EAST)).roll(&[HIGH]).give(done());
    assert!(table.allows(fire(EAST, WEST)));
    fight(&mut table, [50, 50]).assert_melee("East 1", [90, 110]);
    assert_eq!((table.holder(), is_in_town(&table, EAST)), (Some(Second), true));
}

#[test]
fn a_charge_need_only_reach_the_towns_edge() {
    for frame in Frame::all() {
        for (gap, is_legal) in [(9.99, true), (10.0, true), (10.01, false)] {
            assert_eq!(held(frame, gap).start(&[]).allows(charge(WEST, EAST)), is_legal, "{frame:?} {gap}");
        }
    }
}

#[test]
fn the_regiment_fights_for_a_town_and_the_winner_enters_as_both_defenders_leave() {
    for frame in Frame::all() {
        let mut table = held(frame, 5.0).start(&[]);
        assert!(!is_in_town(table.give(charge(WEST, EAST_GUNS)), WEST));
        fight(&mut table, [71, 50]).assert_melee("West 1", [111, 110]);
        assert_eq!([WEST, EAST, EAST_GUNS].map(|unit| is_in_town(&table, unit)), [true, false, false]);
        assert_eq!((table.holder(), table.battle.outcome()), (Some(First), None));
    }
}

#[test]
fn a_battery_left_alone_fights_for_its_town_and_an_empty_town_is_walked_into() {
    let driven_out = |plan: Plan| {
        let mut table = plan.and(foot(WEST_2, (-5, 8))).start(&[LOW, HIGH]);
        table.give(fire(WEST_2, EAST)).give(charge(WEST, EAST)).give(done()).roll(&[100]).give(done());
        table
    };
    fight(&mut driven_out(held(Frame::PLAIN, 5.0)), [51, 50]).assert_melee("West 1", [91, 90]);

    let table = driven_out(plan([foot(WEST, (-5, 0)), foot(EAST, (4, 0))]).town(0.0));
    assert!(is_in_town(&table, WEST) && table.history_under(Rule::Melee).is_empty());
}

#[test]
fn a_retreat_does_not_end_in_a_full_town() {
    let mut table = plan([foot(WEST, (-14, 0)), foot(EAST, (-8, 0)), foot(EAST_2, (6, 0))]).town(0.0).start(&[HIGH]);
    table.give(fire(WEST, EAST)).give(done()).roll(&[100]).give(done());
    assert!(!is_in_town(&table, EAST) && table.at(EAST).distance(Point::new(-8.0, 0.0)) > 9.99, "{}", table.at(EAST));
}

#[test]
fn a_town_whose_garrison_leaves_the_field_must_be_entered() {
    let mut table = held(Frame::PLAIN, 5.0).levels(40, 1).start(&[HIGH]);
    table.give(fire(WEST, EAST)).next_half_bound();
    assert_eq!((table.level("East"), table.holder()), (0, Some(Second)));
    assert_eq!(table.next_half_bound().give(go(WEST, (3, 0))).holder(), Some(First));
}

#[test]
fn whoever_last_occupied_the_town_wins_when_the_last_bound_is_over() {
    let empty = || plan([foot(WEST, (-4, 0)), foot(EAST, (30, 0))]).town(0.0).turns(2);
    let mut table = empty().start(&[]);
    table.give(go(WEST, (3, 0))).next_half_bound().next_half_bound().give(go(WEST, (-6, 0))).next_half_bound();
    assert_eq!(table.battle.outcome(), None);
    assert_eq!(table.next_half_bound().battle.outcome().unwrap().winner, Some(First));

    let mut table = empty().start(&[]);
    (0..4).for_each(|_| _ = table.next_half_bound());
    assert_eq!(table.battle.outcome().unwrap().winner, Some(Second));
}

#[test]
fn ten_still_bounds_end_the_battle() {
    let mut table = duel(60.0).start(&[]);
    (0..20).for_each(|_| _ = table.next_half_bound());
    assert_eq!((table.battle.turn(), table.battle.outcome().unwrap().winner), (10, None));
}

#[test]
fn a_charger_at_an_emptied_town_is_in_no_melee_and_may_be_shot() {
    let units = [foot(WEST, (-5, 0)), foot(WEST_2, (-5, 8)), foot(EAST, (4, 0)), foot(EAST_2, (-3, -12)).facing(90)];
    let mut table = plan(units).town(0.0).start(&[LOW, HIGH]);
    table.give(fire(WEST_2, EAST)).give(charge(WEST, EAST)).give(done()).roll(&[100, HIGH]).give(done());
    assert!(!is_in_town(&table, EAST) && table.is(WEST, Marker::Charging));
    assert!(table.allows(fire(EAST_2, WEST)));
}
