//! The sequence of play, action dice and defensive dice.

use adelante_engine::SideId::{First, Second};

use crate::table::*;

/// Two whole brigades, each unit 8″ from its opposite number.
pub fn brigades() -> Plan {
    let west = [foot(WEST, (0, 0)), foot(WEST_2, (0, 8)), foot(WEST_3, (0, -8)), guns(WEST_GUNS, (0, 15))];
    let east = [foot(EAST, (8.75, 0)), foot(EAST_2, (8.75, 8)), foot("East 3", (8.75, -8)), guns(EAST_GUNS, (10, 15))];
    plan(west.into_iter().chain(east))
}

const PAIRS: [(&str, &str); 4] = [(WEST, EAST), (WEST_2, EAST_2), (WEST_3, "East 3"), (WEST_GUNS, EAST_GUNS)];

/// Every way that so many dice can fall low or high, the faces being those on either side of the line.
fn every_fall(dice: u32) -> impl Iterator<Item = Vec<u8>> {
    (0..1 << dice).map(move |bits: u32| (0..dice).map(|die| if bits >> die & 1 == 0 { 5 } else { 6 }).collect())
}

/// How many of these orders can be given, one after another.
fn given(table: &mut Table, deeds: impl IntoIterator<Item = TestOrder>) -> usize {
    deeds.into_iter().filter(|deed| table.allows(deed.clone()).then(|| _ = table.give(deed.clone())).is_some()).count()
}

fn step(table: &Table, unit: &'static str) -> TestOrder {
    go(unit, table.at(unit) + Point::X)
}

#[test]
fn a_brigade_rolls_one_die_more_than_it_has_units() {
    let count = |plan: Plan| plan.start(&[]).brigade("West").dice.len();
    let far = foot(EAST, (60, 0));
    assert_eq!(count(brigades()), 5);
    assert_eq!(count(plan([foot(WEST, (0, 0)), foot(WEST_2, (0, 8)), foot(WEST_3, (0, -8)), far.clone()])), 4);
    assert_eq!(count(plan([horse(WEST, (0, 0)), horse(WEST_2, (0, 8)), far])), 3);
}

#[test]
fn one_to_five_moves_and_six_to_ten_fires() {
    for face in 1..=10 {
        let mut table = duel(8.0).start(&[face; 2]);
        assert_eq!([table.allows(go(WEST, (1, 0))), table.allows(fire(WEST, EAST))], [face <= 5, face >= 6], "{face}");
        assert!(table.brigade("West").dice.iter().all(|die| die.face == Some(face) && die.is_red == (face >= 6)));
    }
}

#[test]
fn five_dice_move_nobody_once_in_32_and_everybody_3_times_in_16() {
    let moves = every_fall(5).map(|dice| {
        let mut table = brigades().start(&dice);
        let steps = PAIRS.map(|(unit, _)| step(&table, unit));
        given(&mut table, steps)
    });
    let moves: Vec<usize> = moves.collect();
    assert_eq!([0, 4].map(|count| moves.iter().filter(|it| **it == count).count()), [1, 6]);
}

#[test]
fn four_dice_move_nobody_once_in_16_and_three_regiments_5_times_of_which_4_leave_a_shot() {
    let results = every_fall(4).map(|dice| {
        let mut table = brigades().house_rule("earlier.free_guns", "true").start(&dice);
        assert_eq!(table.brigade("West").dice.len(), 4);
        let steps = [WEST, WEST_2, WEST_3].map(|unit| step(&table, unit));
        (given(&mut table, steps), table.allows(fire(WEST, EAST)))
    });
    let results: Vec<(usize, bool)> = results.collect();
    let count = |is_sought: fn(&&(usize, bool)) -> bool| results.iter().filter(is_sought).count();
    assert_eq!([count(|it| it.0 == 0), count(|it| it.0 == 3), count(|it| **it == (3, true))], [1, 5, 4]);
}

#[test]
fn a_unit_moves_once_and_fires_once_and_never_moves_after_firing() {
    let mut table = brigades().start(&[LOW, LOW, LOW, HIGH, HIGH]);
    table.give(go(WEST, (1, 0))).give(fire(WEST_2, EAST_2));
    assert!(
        !table.allows(go(WEST, (2, 0))) && !table.allows(fire(WEST_2, EAST_2)) && !table.allows(go(WEST_2, (1, 8)))
    );
    assert_eq!(table.brigade("West").dice.len(), 3);
}

#[test]
fn only_one_unit_that_moved_may_fire_but_any_that_stood_may() {
    let mut table = brigades().start(&[LOW, LOW, HIGH, HIGH, HIGH]);
    table.give(go(WEST, (1, 0))).give(go(WEST_2, (1, 8))).give(fire(WEST, EAST));
    assert!(table.refusal(fire(WEST_2, EAST_2)).contains("Only 1 unit"));
    table.give(fire(WEST_3, "East 3")).give(fire(WEST_GUNS, EAST_GUNS));
}

#[test]
fn guns_need_dice_except_in_the_earlier_version() {
    assert!(!brigades().start(&[LOW; 5]).allows(fire(WEST_GUNS, EAST_GUNS)));
    assert!(!brigades().start(&[HIGH; 5]).allows(go(WEST_GUNS, (1, 15))));

    let mut table = brigades().house_rule("earlier.free_guns", "true").start(&[LOW, HIGH, HIGH, HIGH]);
    table.give(go(WEST_GUNS, (1, 15))).roll(&[GRAZE]).give(fire(WEST_GUNS, EAST_GUNS));
    assert_eq!(table.brigade("West").dice.len(), 4);
    table.give(go(WEST, (1, 0))).roll(&[GRAZE]).give(fire(WEST, EAST)).give(done());
    assert_eq!(table.phase(), "Defensive fire");
    assert!(table.allows(fire(EAST_GUNS, WEST_GUNS)) && !table.allows(fire(EAST, WEST)));
}

#[test]
fn four_defensive_dice_give_two_shots_on_average_and_none_or_all_once_in_16() {
    let shots = every_fall(4).map(|dice| {
        let mut table = brigades().start(&[]);
        table.roll(&dice).give(done());
        assert_eq!(table.history_under(Rule::DefensiveFire)[0].rolls[0].faces.len(), 4);
        assert!(!table.allows(go(EAST, (12, 0))));
        given(&mut table, PAIRS.map(|(target, firer)| fire(firer, target)))
    });
    let shots: Vec<usize> = shots.collect();
    assert_eq!(shots.iter().sum::<usize>(), 2 * 16);
    assert_eq!([0, 4].map(|count| shots.iter().filter(|it| **it == count).count()), [1, 1]);
}

#[test]
fn a_small_brigade_still_rolls_four_defensive_dice() {
    let mut table = plan([foot(WEST, (0, 0)), horse(EAST, (12, 0))]).start(&[]);
    assert!(table.roll(&[5, 5, 5, 6]).give(done()).allows(fire(EAST, WEST)));
}

#[test]
fn the_phases_come_in_order_and_the_sides_take_turns() {
    let mut table = duel(8.0).and(foot(WEST_2, (0, 20))).and(foot(EAST_2, (8.75, 20))).start(&[]);
    table.give(charge(WEST, EAST)).roll(&[HIGH]);
    let mut asked = Vec::new();
    while table.battle.turn() == 1 {
        asked.push((table.phase(), table.battle.decision().unwrap().side));
        table.give(done());
    }
    let west = [
        ("Action", First),
        ("Defensive fire", Second),
        ("Exhaustion fire", First),
        ("Melee", First),
        ("Melee", Second),
    ];
    assert_eq!(asked, [&west[..], &[("Action", Second), ("Exhaustion fire", Second)]].concat());
}

#[test]
fn spare_dice_are_lost_and_a_phase_with_nothing_left_to_do_ends_by_itself() {
    let mut table = duel(60.0).without_reserves().start(&[LOW, HIGH]);
    table.give(go(WEST, (1, 0)));
    assert!(table.asks(Second, Action::Move) && table.brigade("West").dice.is_empty());
}

#[test]
fn fire_at_will_gives_the_dice_to_the_best_shots() {
    let mut table = brigades().patch("Rough", (-2, 4), (2, 12)).start(&[]);
    table.give(charge(WEST_3, "East 3")).roll(&[HIGH, HIGH]).give(done());
    table.roll(&[GRAZE, GRAZE]).give(side_order(Action::FireAtWill));
    let shots = table.history_under(Rule::Fire);
    assert_eq!(shots.len(), 2);
    let id = |name| Some(table.unit(name).id);
    assert_eq!([shots[0].actor, shots[0].target], [id(EAST_3), id(WEST_3)]);
    assert_ne!(shots[1].target, id(WEST_2));
    assert_eq!((table.losses("West"), table.phase()), ([0, 2], "Exhaustion fire"));
}
