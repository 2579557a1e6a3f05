//! Objectives, and how a battle ends.

use crate::table::*;

const ATTACKER: Option<SideId> = Some(SideId::First);
const DEFENDER: Option<SideId> = Some(SideId::Second);

/// A village 10″ square in the middle of the table, which the west side must hold.
fn village(units: impl IntoIterator<Item = TestUnit>, capture: &[&str]) -> Plan {
    plan(units).patch("Village", (-5, -5), (5, 5)).objectives(&["Village"], capture)
}

fn result(table: &Table) -> Option<(Option<SideId>, &str)> {
    table.battle.outcome().map(|outcome| (outcome.winner, outcome.grade.as_str()))
}

fn holder(table: &Table) -> Option<SideId> {
    table.view().scene.objectives[0].holder
}

#[track_caller]
fn check(plan: Plan, is_taken: bool) {
    let mut table = plan.start();
    assert_eq!(holder(&table), DEFENDER);
    table.end_turn();
    assert_eq!(result(&table), is_taken.then_some((ATTACKER, "Victory")));
}

fn attacker(action: Action) -> TestOrder {
    by(Actor::Side(SideId::First), action)
}

#[test]
fn a_village_is_taken_from_inside_its_outline() {
    check(village([foot(WEST, 2, (-4.9, 0))], &[]), true);
    check(village([foot(WEST, 2, (-5.5, 0))], &[]), false);
}

#[test]
fn a_bridge_or_a_building_is_taken_by_touching_it() {
    for kind in ["Bridge", "House"] {
        for (gap, is_taken) in [(0.0, true), (0.5, true), (0.51, false)] {
            check(
                plan([foot(WEST, 2, (-2.375 - gap, 0))]).block(kind, (0, 0), (4, 4)).objectives(&[kind], &[]),
                is_taken,
            );
        }
    }
}

#[test]
fn an_enemy_within_three_inches_keeps_a_place_from_changing_hands() {
    for (gap, is_taken) in [(2.99, false), (3.0, false), (3.01, true)] {
        check(village([foot(WEST, 2, (-4, 0)), foot(EAST, 2, (5.375 + gap, 0))], &[]), is_taken);
    }
}

#[test]
fn a_unit_that_has_just_routed_takes_nothing() {
    let mut table = village([foot(WEST, 12, (0, 0)), unit(EAST, "machine-gun", (15, 0))], &[]).start();
    table.shoot(EAST, WEST, &[Rank::Five; 7]);
    table.rest(6).end_turn();
    assert_eq!(holder(&table), DEFENDER);
}

#[test]
fn every_place_is_needed_and_each_stays_with_whoever_last_held_it() {
    let mut table = plan([foot(WEST, 3, (0, 0)), foot(EAST, 3, (12, 0))])
        .patch("Village", (-5, -5), (5, 5))
        .house((0, 30))
        .objectives(&["Village", "House"], &[])
        .start();
    table.end_turn();
    table.rest(6).give(go(WEST, (-12, 0)));
    table.end_turn();
    assert_eq!((holder(&table), result(&table)), (ATTACKER, None));
    table.rest(6).give(go(EAST, (0, 0)));
    table.end_turn();
    assert_eq!(holder(&table), DEFENDER);
}

#[test]
fn the_ruin_of_a_building_is_still_the_objective() {
    let units = [unit(WEST, "field-gun", (-20, 0)), foot(WEST_2, 3, (0, 8))];
    let mut table = plan(units).house((0, 0)).objectives(&["House"], &[]).start();
    for _ in 0..3 {
        table.fire_phase();
        table.roll(&[1]).give(order(WEST, Action::Bombard).at((0, 0)));
        table.end_turn();
    }
    table.rest(6).give(go(WEST_2, (0, 0)).formed(Formation::Column));
    table.end_turn();
    assert_eq!(result(&table), Some((ATTACKER, "Victory")));
}

/// The village is held, and an east gun and truck are still to be taken.
fn with_prizes() -> Table {
    let units = [
        foot(WEST, 3, (0, 0)),
        unit(WEST_2, "armoured-car", (44, 20)),
        foot(WEST_3, 12, (12, 20)),
        unit(EAST, "field-gun", (20, 20)),
        unit(EAST_2, "truck", (40, 0)).facing(0).with("escapes_by", "Road"),
    ];
    village(units, &[EAST, EAST_2]).road().start()
}

#[test]
fn the_attacker_may_stop_with_a_plain_victory() {
    let mut table = with_prizes();
    table.end_turn();
    assert_eq!(result(&table), None);
    table.give(attacker(Action::ClaimVictory));
    assert_eq!(result(&table), Some((ATTACKER, "Victory")));
}

#[test]
fn the_attacker_may_play_on_and_make_it_total_with_every_prize() {
    let mut table = with_prizes();
    table.rest(6).give(charge(WEST_3, EAST));
    table.give(order(EAST_2, Action::Leave));
    table.roll(&[1, 6]).end_turn();
    assert_eq!((table.unit(EAST).side, result(&table)), (SideId::First, None), "one prize is not enough");
    table.give(attacker(Action::PlayOn));
    table.roll(&[2]).give(go(WEST_2, (50, 20)));
    table.end_turn();
    assert_eq!(result(&table), Some((ATTACKER, "Total victory")));
}

#[test]
fn a_wrecked_prize_leaves_only_a_plain_victory() {
    let mut table = with_prizes();
    table.damage(WEST_2, EAST_2, &[Rank::Ace, Rank::King]);
    table.end_turn();
    assert_eq!(result(&table), Some((ATTACKER, "Victory")));
}

#[test]
fn when_time_runs_out_the_defender_wins_or_with_no_objectives_it_is_a_draw() {
    for (plan, expected) in [(village([], &[]), (DEFENDER, "Victory")), (plan([]), (None, "Draw"))] {
        let mut table = plan.turns(2).start();
        table.end_turn();
        assert_eq!(result(&table), None);
        table.end_turn();
        assert_eq!(result(&table), Some(expected));
    }
}

#[test]
fn ten_turns_without_a_move_or_a_loss_end_the_battle() {
    let mut table = plan([foot(WEST, 3, (0, 0))]).start();
    table.rest(1).give(go(WEST, (1, 0)));
    while result(&table).is_none() {
        table.end_turn();
    }
    assert_eq!((table.battle.turn(), result(&table)), (11, Some((None, "Draw"))));
}

#[test]
fn wiping_out_the_enemy_wins_and_both_sides_falling_together_is_a_draw() {
    for (gun_at, expected) in [(-20, (ATTACKER, "Victory")), (-13, (None, "Draw"))] {
        // A shell that falls 6″ short of 12″ catches the gunners in a widened ring.
        let mut table = plan([unit(WEST, "howitzer", (gun_at, 0)), foot(EAST, 1, (-6, 1))])
            .house_rule("explosives.small_mine.ring", "8")
            .reserves(0)
            .firing();
        table.roll(&[6]).rest(6).give(order(WEST, Action::FireIndirect).at((0, 0)));
        assert_eq!(result(&table), Some(expected), "{}", table.log());
    }
}
