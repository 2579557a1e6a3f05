use adelante_engine::{Order, Value};
use adelante_play::{Opening, Start};
use adelante_toy::{counting_computer, lobby};

use super::*;

fn bid(points: u32) -> Order {
    Order { values: vec![Value::Number(points)], ..order("bid", Subject::Side) }
}

fn last_given(game: &Game) -> Order {
    game.save().record.steps().last().unwrap().order.clone().unwrap().1
}

#[test]
fn an_only_answer_is_given_unless_the_player_would_rather_not_and_is_undone_with_its_cause() {
    let mut game = solo();
    let before = game.save();
    assert!(!game.answer_unasked(true));
    give(&mut game, "tell");
    assert!(!game.answer_unasked(false) && game.answer_unasked(true));
    assert_eq!(texts(game.last_order()), ["tell", "shrug"]);
    let after = game.save();
    game.undo().unwrap();
    assert_eq!(game.save(), before);
    game.redo().unwrap();
    assert_eq!((game.save(), texts(game.last_order())), (after, vec!["tell", "shrug"]));
    give(&mut game, "ask");
    assert!(!game.answer_unasked(true));
}

#[test]
fn on_a_shared_screen_a_side_that_could_have_secrets_is_always_asked() {
    let mut game = game([Human, Human]);
    game.hand_over();
    ["pass", "pass", "tell"].into_iter().for_each(|action| give(&mut game, action));
    assert!(game.answer_unasked(true));
    ["pass", "tell"].into_iter().for_each(|action| give(&mut game, action));
    assert!(!game.answer_unasked(true));
}

#[test]
fn a_standing_answer_is_given_again_survives_a_save_and_can_be_withdrawn() {
    let mut game = solo();
    give(&mut game, "ask");
    assert_eq!(game.recurring_question(), Some("Auctions"));
    game.give_for_good(bid(7)).unwrap();
    let start = Start::new(Opening::Save(Box::new(game.save())), [Human, Computer(counting_computer())]);
    let mut game = Game::new(&lobby(), start).unwrap();
    give(&mut game, "ask");
    assert!(game.answer_unasked(false));
    assert_eq!(last_given(&game), bid(7));
    game.withdraw_answer("Auctions");
    give(&mut game, "ask");
    assert!(!game.answer_unasked(true) && game.save().players[0].memory.is_null());
}

#[test]
fn a_standing_answer_waits_while_its_giver_thinks_again_and_is_no_answer_for_the_enemy() {
    let mut game = hot_seat_at_second_go();
    give(&mut game, "ask");
    game.give_for_good(bid(3)).unwrap();
    game.undo().unwrap();
    assert!(!game.answer_unasked(true));
    ["shrug", "pass", "ask"].into_iter().for_each(|action| give(&mut game, action));
    assert!(!game.answer_unasked(true));
}
