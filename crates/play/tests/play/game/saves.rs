use adelante_engine::Save;
use adelante_play::{Commander, Opening, PlayerSlot, PrivacyReason, Start};
use adelante_toy::{counting_computer, lobby};

use super::*;

fn reopened(game: &Game, commanders: [Commander; 2]) -> Game {
    let save = Save::from_bytes(&game.save().to_bytes().unwrap()[..]).unwrap();
    Game::new(&lobby(), Start::new(Opening::Save(Box::new(save)), commanders)).unwrap()
}

fn last_reason(game: &Game) -> Option<String> {
    game.save().record.steps().last()?.reason.as_ref().map(|reason| reason.text.clone())
}

#[test]
fn loading_changes_nothing_that_follows_even_if_the_computer_was_thinking() {
    let mut game = solo();
    give(&mut game, "pass");
    let thinking = game.consult().unwrap();
    let mut loaded = reopened(&game, [Human, Computer(counting_computer())]);
    game.apply_answer(thinking.think());
    let_computer_finish(&mut loaded);
    assert_eq!(last_reason(&loaded).as_deref(), Some("pass 3"));
    assert_eq!(loaded.save(), game.save());
}

#[test]
fn a_computer_of_another_kind_starts_with_a_fresh_memory() {
    let other = adelante_play::Computer { id: "other".into(), ..counting_computer() };
    let mut loaded = reopened(&solo(), [Human, Computer(other)]);
    give(&mut loaded, "pass");
    let_computer_finish(&mut loaded);
    assert_eq!(last_reason(&loaded).as_deref(), Some("pass 1"));
    assert_eq!(loaded.save().players.map(|player| player.who), ["human", "other"]);
}

/// The kept saves have no human in them, so this text stands in for one. It is never rewritten.
#[test]
fn a_humans_memory_in_format_1_is_read_whole() {
    let memory = serde_json::json!({
        "missions": {"0": {"Hold": [4.0, 5.5]}, "1": {"Escort": 0}},
        "aide": {"its": "own"},
        "standing": {"When charged": {"action": "fire", "words": "Fire", "numbers": [3]}},
    });
    let saved = adelante_engine::SavedPlayer { who: "human".into(), memory };
    assert_eq!(PlayerSlot::new(&lobby(), Human, Some(saved.clone())).saved(), saved);
}

#[test]
fn the_log_gives_only_the_reasons_that_its_reader_may_know() {
    let mut game = solo();
    assert_eq!([game.reason_at(0), game.reason_at(1)], [None, Some("pass 2")]);
    give(&mut game, "quit");
    assert_eq!(game.reason_at(0), Some("pass 1"));
}

#[test]
fn a_passed_file_opens_hidden_recaps_and_stops_at_the_other_sides_go() {
    let mut sent = hot_seat_at_second_go();
    light_fuse_in_private(&mut sent);
    ["pass", "wait", "pass"].into_iter().for_each(|action| give(&mut sent, action));

    let mut game = reopened(&sent, [Human, Human]);
    assert_eq!(game.privacy_screen(), PrivacyScreen::HandingOver(SideId::Second, PrivacyReason::File));
    assert!(game.decision().is_none() && !shows_secrets(&game));
    game.hand_over();
    assert_eq!(texts(game.news()), ["wait", "pass"]);
    assert!(shows_secrets(&game) && game.undoable().is_err());

    give(&mut game, "pass");
    assert_eq!((game.awaits_file(), game.decision()), (Some(SideId::First), None));
    game.pass_screen();
    assert!(!shows_secrets(&game));
    game.hand_over();
    assert_eq!(texts(game.news()), ["pass"]);
    assert!(!shows_secrets(&game) && game.decision().is_some());
}

#[test]
fn two_players_who_open_a_save_together_still_hand_over_for_a_private_decision() {
    let mut game = reopened(&game([Human, Human]), [Human, Human]);
    game.share_screen();
    assert_eq!(game.privacy_screen(), PrivacyScreen::HandingOver(SideId::Second, PrivacyReason::Decision));
}

#[test]
fn a_viewer_takes_over_while_the_computer_thinks_and_hands_back() {
    let mut game = game([Computer(counting_computer()), Computer(counting_computer())]);
    game.apply_answer(game.consult().unwrap().think());
    let thinking = game.consult().unwrap();
    game.appoint(SideId::Second, Human);
    game.apply_answer(thinking.think());
    assert!(game.log().len() == 1 && shows_secrets(&game) && game.undoable().is_err());
    give(&mut game, "pass");

    game.appoint(SideId::Second, Computer(counting_computer()));
    assert!(!shows_secrets(&game));
    (0..2).for_each(|_| _ = game.apply_answer(game.consult().unwrap().think()));
    assert_eq!(last_reason(&game).as_deref(), Some("pass 2"));
}
