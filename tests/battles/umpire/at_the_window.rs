//! The hand as the players meet it: who must agree, and what it shows.

use std::sync::Arc;

use adelante_engine::{Order, Save, SavedPlayer, Subject, UmpireAct, Value, Viewer};
use adelante_play::{Commander, Game, Lobby, Opening, Start};

use super::{act, at_turn, option};
use crate::library;

/// Two players at one screen, with troops hidden and the hand raised.
fn hot_seat() -> Game {
    let library = Arc::new(library());
    let record = at_turn(&library, "national-bridge", 1).record().clone();
    let human = || SavedPlayer { who: "human".into(), memory: serde_json::Value::Null };
    let opening = Opening::Save(Box::new(Save { players: [human(), human()], record }));
    let lobby = Lobby { library, computers: Vec::new(), usual: 0, chance_of_winning: |_, _| None };
    let mut game = Game::new(&lobby, Start::new(opening, [Commander::Human, Commander::Human])).unwrap();
    game.share_screen();
    game.raise_hand().unwrap();
    game
}

fn last_turn(turn: u32) -> Order {
    act(UmpireAct::SetLastTurn, Subject::Side, [Value::Number(turn)])
}

fn sees_hidden_troops(game: &Game) -> bool {
    game.view().scene.units.iter().any(|unit| unit.is_hidden)
}

#[test]
fn nothing_is_done_until_both_players_agree() {
    let mut game = hot_seat();
    assert_eq!(game.provenance(), "The umpire's hand was never used.");
    game.give(last_turn(5)).unwrap();
    assert!(game.proposed_act().unwrap().starts_with("The turn limit is 5"));
    game.decline_act();
    assert_eq!(game.save().record.umpires_acts(), 0);

    game.give(last_turn(5)).unwrap();
    game.agree_to_act().unwrap();
    assert_eq!(game.save().record.last_turn(), 5);
    assert_eq!(game.provenance(), "The umpire's hand was used once.");
}

#[test]
fn a_general_agreement_lasts_until_the_hand_is_lowered() {
    let mut game = hot_seat();
    game.give(last_turn(5)).unwrap();
    game.agree_to_all_acts().unwrap();
    game.give(last_turn(6)).unwrap();
    assert_eq!(game.save().record.last_turn(), 6);

    game.lower_hand();
    game.raise_hand().unwrap();
    game.give(last_turn(7)).unwrap();
    assert_eq!(game.save().record.last_turn(), 6);
}

#[test]
fn secrets_are_shown_only_when_both_ask_for_just_that() {
    let mut game = hot_seat();
    assert!(game.view().viewer == Viewer::Public && !sees_hidden_troops(&game));
    game.give(last_turn(5)).unwrap();
    game.agree_to_all_acts().unwrap();

    game.give(act(UmpireAct::ShowSecrets, Subject::Side, [option("0")])).unwrap();
    assert!(game.proposed_act().is_some() && !sees_hidden_troops(&game));
    game.agree_to_act().unwrap();
    assert!(sees_hidden_troops(&game));
    assert!(game.undoable().is_err());
}

#[test]
fn no_act_is_taken_while_the_hand_is_down() {
    let mut game = hot_seat();
    game.lower_hand();
    assert!(game.give(last_turn(5)).is_err());
    assert_eq!(game.save().record.umpires_acts(), 0);
}
