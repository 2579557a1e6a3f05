//! The human bomb.

use adelante_engine::Value;

use crate::table::*;

fn setting_up(west: TestUnit) -> Table {
    let mut table = plan([west, foot(EAST, 3, (30, 20))]).entered_by_a_pass().defended().start();
    table.deal(EAST, &[ace_of(Suit::Spades)]);
    table
}

fn waiting_for(west: TestUnit) -> Table {
    let mut table = setting_up(west);
    table.give(defender(Action::Ready));
    table
}

fn send(at: impl Spot) -> TestOrder {
    defender(Action::SendBomb).at(at)
}

#[test]
fn he_explodes_at_once_on_anything_but_a_six_and_is_spent_either_way() {
    for face in 1..=6 {
        let mut table = waiting_for(foot(WEST, 3, (-44, 0)));
        assert_chance(table.chance(send((-44, 0))), 5, 6);
        table.roll(&[face]).give(send((-44, 0)));
        assert_eq!(table.men(WEST), if face == 6 { 3 } else { 0 });
        assert!(!table.allows(send((-44, 0))));
    }
}

#[test]
fn his_blast_is_that_of_a_small_mine() {
    for (gap, face, left) in [(1.5, 1, 0), (1.51, 4, 1), (4.5, 5, 0), (4.51, 6, 1)] {
        let mut table = waiting_for(foot(WEST, 1, (-46.0 + gap + 0.375, 0)));
        table.roll(&[1]).rest(face).give(send((-46, 0)));
        assert_eq!(table.men(WEST), left, "at {gap}″ rolling {face}");
    }
}

#[test]
fn he_appears_only_on_the_enemys_road_through_the_mountains() {
    let mut table = waiting_for(unplaced(WEST, "foot"));
    for (at, is_allowed) in [((-49, 0), true), ((-39, 1), true), ((-35, 0), false), ((-44, 5), false)] {
        assert_eq!(table.allows(send(at)), is_allowed, "{at:?}");
    }
}

#[test]
fn he_cannot_hurt_those_still_off_the_table() {
    let mut table = waiting_for(unplaced(WEST, "foot"));
    table.roll(&[1]).give(send((-49.5, 0)));
    assert_eq!(table.men(WEST), 20);
}

#[test]
fn a_standing_order_sends_him_after_an_enemy_move() {
    let mut table = setting_up(unplaced(WEST, "armoured-car"));
    let watch = defender(Action::WatchBomb).option(Trigger::Vehicle.key());
    table.give(watch.value(Value::Number(1)).value(Value::Number(2)));
    table.give(defender(Action::Ready));
    table.roll(&[5]).give(go(WEST, (-42, 0)));
    assert!(table.is(WEST, Marker::Wrecked));
}

#[test]
fn of_two_bombs_the_one_with_a_standing_order_goes_first() {
    let mut table =
        plan([unplaced(WEST, "armoured-car"), foot(EAST, 3, (30, 20))]).entered_by_a_pass().defended().start();
    table.deal(EAST, &[ace_of(Suit::Spades); 2]);
    let watch = defender(Action::WatchBomb).option(Trigger::Vehicle.key());
    table.give(watch.value(Value::Number(1)).value(Value::Number(2)));
    table.give(defender(Action::Ready));
    table.roll(&[5]).give(go(WEST, (-42, 0)));
    assert!(table.is(WEST, Marker::Wrecked));
    assert_eq!(table.history_of("bomb-exploded").len(), 1);
}
