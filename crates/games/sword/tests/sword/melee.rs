//! Duels.

use adelante_engine::Event;

use crate::table::*;

/// Three west men in the middle of the table.
pub fn holding(class: &str, formation: &str) -> TestUnit {
    foot(WEST, 3, (0, 0)).class(class).formed(formation)
}

pub fn charging(troops: &str, class: &str, formation: &str) -> TestUnit {
    unit(EAST, troops, (8, 0)).men(5).class(class).formed(formation)
}

/// A charger with no bonus and no claim on ties.
pub fn rabble() -> TestUnit {
    charging("foot", "regular", "skirmish")
}

/// The east unit has reached the west one, shedding one straggler if it is on foot.
pub fn reached(mut table: Table) -> Table {
    let preview = table.preview(&charge(EAST, WEST)).unwrap();
    let dice = preview.lines.iter().find(|line| line.label == "Dice").unwrap().value[..1].parse().unwrap();
    table.roll(&vec![6; dice]).rest(1).give(charge(EAST, WEST));
    assert!(table.is(EAST, Marker::Charging), "{}", table.log());
    table
}

/// Both sides pass their tests, and the duels begin with these dice, the charger's first in each pair.
pub fn fought(mut table: Table, duels: &[u8]) -> Table {
    table.roll(&[1, 1]).roll(duels).rest(6).end_turn();
    table
}

pub fn first_round(table: &Table) -> &Event {
    table.told(Rule::Duels)[0]
}

/// Checks what the charger's first man adds over the defender's, and whether he takes a tie.
#[track_caller]
pub fn check_table(table: impl Fn() -> Table, edge: i8, wins_ties: bool) {
    let mine = if edge < 0 { 5 } else { 2 };
    for margin in [-1, 0, 1] {
        // A tie that is rolled again goes against the charger.
        let re_roll: &[u8] = if margin == 0 && !wins_ties { &[1, 6] } else { &[] };
        let table = fought(reached(table()), &[&[mine as u8, (mine + edge - margin) as u8], re_roll].concat());
        let expected = if re_roll.is_empty() { (mine as u8, margin >= 0) } else { (1, false) };
        assert_eq!(first_round(&table).rolls[0].faces[0], expected, "by {margin}:{}", table.log());
    }
}

#[track_caller]
pub fn check(plan: Plan, edge: i8, wins_ties: bool) {
    check_table(|| plan.start(), edge, wins_ties);
}

#[test]
fn a_close_order_charge_wins_ties_unless_it_is_green() {
    for (class, formation, wins_ties) in [
        ("veteran", "line", true),
        ("regular", "line", true),
        ("regular", "column", true),
        ("green", "line", false),
        ("veteran", "skirmish", false),
    ] {
        check(plan([holding("regular", "skirmish"), charging("foot", class, formation)]), 0, wins_ties);
    }
}

#[test]
fn close_order_defenders_add_one_unless_they_are_green() {
    for (class, formation, edge) in
        [("veteran", "line", -1), ("regular", "line", -1), ("regular", "column", -1), ("green", "line", 0)]
    {
        check(plan([holding(class, formation), rabble()]), edge, false);
    }
}

#[test]
fn close_order_is_no_help_against_a_charge_in_flank_or_rear() {
    for facing in [90, 180] {
        check(plan([holding("regular", "line").facing(facing), rabble()]), 0, false);
    }
}

#[test]
fn a_building_adds_two_or_one_for_green_troops() {
    for (class, edge) in [("veteran", -2), ("regular", -2), ("green", -1)] {
        check(plan([holding(class, "line"), rabble()]).house((0, 0)), edge, false);
    }
}

#[test]
fn a_short_wall_works_or_a_riverbed_adds_one_and_does_not_stack_with_close_order() {
    for formation in ["skirmish", "line"] {
        let plan = || plan([holding("regular", formation), rabble()]);
        check(plan().wall("Short", &[(0.6, -4.0), (0.6, 4.0)]), -1, false);
        check(plan().wall("Works", &[(0.6, -4.0), (0.6, 4.0)]), -1, false);
        check(plan().riverbed(), -1, false);
    }
}

#[test]
fn men_caught_climbing_a_wall_take_one_off() {
    let climbed = || {
        let mut table = plan([holding("regular", "line"), rabble()]).wall("Tall", &[(0.6, -4.0), (0.6, 4.0)]).start();
        table.give(order(WEST, Action::Climb));
        table
    };
    check_table(climbed, 1, false);
}

#[test]
fn horse_add_two_or_one_if_green() {
    for (class, edge) in [("veteran", 2), ("regular", 2), ("green", 1)] {
        check(plan([holding("regular", "skirmish"), charging("horse", class, "skirmish")]), edge, false);
    }
}

#[test]
fn a_bonus_for_position_stacks_with_one_for_a_horse() {
    check(plan([unit(WEST, "horse", (0, 0)).men(3), rabble()]), -3, false);
}

#[test]
fn a_leader_adds_one_on_foot_and_two_mounted_in_place_of_his_horse() {
    for (troops, class, edge) in
        [("foot", "green", 1), ("foot", "veteran", 1), ("horse", "green", 2), ("horse", "veteran", 2)]
    {
        let leader = unit(EAST, troops, (8, 0)).men(1).class(class).formed("skirmish");
        check(plan([holding("regular", "skirmish"), leader]), edge, false);
    }
}

#[test]
fn gunners_of_any_class_defend_as_regulars_do() {
    for class in ["veteran", "regular", "green"] {
        check(plan([unit(WEST, "field-gun", (0, 0)).class(class), rabble()]), -1, false);
        check(plan([unit(WEST, "machine-gun", (0, 0)).class(class), rabble()]).house((0, 0)), -2, false);
    }
}

#[test]
fn a_gap_of_six_wins_whatever_is_rolled() {
    let plan = plan([holding("regular", "skirmish"), charging("horse", "regular", "skirmish")]);
    let table = fought(reached(plan.house_rule("classes.regular.melee.horse", "6").start()), &[1, 6]);
    assert_eq!(first_round(&table).rolls[0].faces[0], (1, true));
}

fn single_combat(troops: &str) -> Table {
    let units = [foot(WEST, 1, (0, 0)).formed("skirmish"), unit(EAST, troops, (8, 0)).men(1).formed("skirmish")];
    reached(plan(units).start())
}

#[test]
fn the_loser_falls_on_a_natural_one_or_two_and_otherwise_runs() {
    for face in 1..=6 {
        let table = fought(single_combat("horse"), &[6, face]);
        let fate = ["killed", "wounded", "driven off"][usize::from(face - 1).min(2)];
        assert!(first_round(&table).text.contains(fate), "{}", table.log());
        assert_eq!(table.men(WEST), u32::from(face > 2));
    }
}

#[test]
fn the_beaten_units_runners_gather_six_inches_back_and_must_rally() {
    let table = fought(single_combat("horse"), &[6, 3]);
    assert_inches(table.path().end().distance((-6, 0).point()), 0);
    assert!(table.is(WEST, Marker::Routed));
}

#[test]
fn after_twenty_re_rolls_a_tie_goes_to_the_defender() {
    for (ties, loser) in [(20, WEST), (21, EAST)] {
        let table = fought(single_combat("foot"), &[vec![3; ties * 2], vec![6, 3]].concat());
        assert!(table.is(loser, Marker::Routed), "after {ties} ties");
    }
}

#[test]
fn survivors_pair_off_again_and_the_winners_runners_rejoin_it() {
    let units = [
        foot(WEST, 2, (0, 0)).formed("skirmish"),
        unit(EAST, "horse", (8, 0)).men(3).class("green").formed("skirmish"),
    ];
    // A rider runs and the west leader dies; then the last west man dies too.
    let table = fought(reached(plan(units).start()), &[3, 6, 6, 1, 6, 2]);
    assert_eq!([table.men(WEST), table.men(EAST)], [0, 3]);
    assert!(!table.is(EAST, Marker::Routed));
}

#[test]
fn stragglers_miss_the_melee_but_one_man_always_arrives() {
    for (men, stragglers, duels) in [(12, 1, 11), (12, 4, 8), (12, 6, 6), (3, 3, 1), (3, 6, 1)] {
        let mut table = plan([foot(WEST, 20, (0, 0)), foot(EAST, men, (8, 0))]).start();
        table.roll(&[6, 6, 6, stragglers]).give(charge(EAST, WEST));
        let table = fought(table, &[]);
        let rolls = first_round(&table).rolls.iter().filter(|roll| roll.label.starts_with(EAST));
        assert_eq!(rolls.map(|roll| roll.faces.len()).sum::<usize>(), duels);
        assert_eq!(table.men(EAST), men);
    }
}

#[test]
fn a_unit_charged_by_two_fights_each_in_turn_and_carries_its_losses_forward() {
    let horse = |name, at| unit(name, "horse", at).men(2).class("green").formed("skirmish");
    let mut table =
        plan([holding("veteran", "skirmish"), horse(EAST, (8, 0)), horse(EAST_2, (-8, 0)).facing(0)]).start();
    table.rest(6).give(charge(EAST, WEST));
    table.rest(6).give(charge(EAST_2, WEST));
    // The first melee costs the defender one man, and the second the other two.
    table.roll(&[1, 1, 6, 1, 1, 6, 1, 6]).roll(&[1, 1, 6, 1, 6, 1]).end_turn();
    assert_eq!([WEST, EAST, EAST_2].map(|name| table.men(name)), [0, 0, 2]);
}

#[test]
fn the_winner_takes_the_losers_house() {
    let plan = plan([holding("regular", "line"), rabble()]).house((0, 0));
    let table = fought(reached(plan.start()), &[6, 3, 6, 3, 6, 1]);
    assert!(table.unit(EAST).inside.is_some() && table.unit(WEST).inside.is_none(), "{}", table.log());
}

#[test]
fn a_charger_whose_target_is_gone_fights_nobody() {
    let mut table =
        reached(plan([holding("regular", "line"), rabble(), unit(EAST_2, "machine-gun", (0, 15)).facing(270)]).start());
    table.shoot(EAST_2, WEST, &[Rank::Five; 3]);
    table.end_turn();
    assert!(table.told(Rule::CloseAndStand).is_empty() && !table.is(EAST, Marker::Charging));
}
