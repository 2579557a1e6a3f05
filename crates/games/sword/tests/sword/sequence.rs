//! The turn, and the cards that say whose go it is.

use crate::table::*;

fn two_a_side() -> Table {
    plan([foot(WEST, 3, (0, 0)), foot(WEST_2, 3, (0, 5)), foot(EAST, 3, (15, 0)), foot(EAST_2, 3, (15, 5))])
        .reserves(0)
        .start()
}

#[test]
fn a_red_card_gives_the_go_to_the_first_side_and_a_black_to_the_second() {
    use {SideId::*, Suit::*};
    for (suit, side) in [(Hearts, First), (Diamonds, First), (Spades, Second), (Clubs, Second)] {
        for is_firing in [false, true] {
            let mut table = two_a_side();
            if is_firing {
                table.fire_phase();
            }
            table.draw(&[ace_of(suit)]).give(order(WEST, Action::Hold));
            assert_eq!((table.view().waiting_on, table.view().scene.card), (Some(side), Some(ace_of(suit))));
        }
    }
}

#[test]
fn a_unit_moves_once_and_then_fires_once_in_a_turn() {
    let mut table = two_a_side();
    assert!(!table.allows(fire(WEST, EAST)));
    table.rest(1).give(go(WEST, (1, 0)));
    assert!(!table.allows(go(WEST, (2, 0))));
    table.shoot(WEST, EAST, &[]);
    assert!(!table.allows(fire(WEST, EAST)));
    assert!(!table.allows(go(WEST_2, (2, 5))));
    table.end_turn();
    assert!(table.allows(go(WEST, (2, 0))));
}

#[test]
fn the_cards_of_a_side_with_nobody_left_to_act_are_skipped() {
    let mut table = two_a_side();
    table.give(order(WEST, Action::Hold));
    table.give(order(WEST_2, Action::Hold));
    table.give(order(EAST, Action::Hold));
    assert_eq!((table.view().waiting_on, table.view().scene.phase), (Some(SideId::Second), Some(0)));
    table.give(order(EAST_2, Action::Hold));
    assert_eq!(table.view().scene.phase, Some(1));
}

#[test]
fn losses_apply_before_the_victim_fires_back() {
    let mut table = plan([foot(WEST, 5, (0, 0)), foot(EAST, 5, (15, 0))]).start();
    table.shoot(WEST, EAST, &[Rank::Five, Rank::Six]);
    table.check_volley(fire(EAST, WEST), 2, 6);
}
