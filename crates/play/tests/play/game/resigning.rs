//! The computer's offer to resign, and the fortunes of a finished battle.

use std::sync::Arc;

use adelante_engine::{Order, Player, Seat};

use super::*;

#[derive(serde::Serialize, serde::Deserialize)]
struct Defeatist(bool);

impl Player for Defeatist {
    fn choose(&mut self, seat: &Seat) -> Order {
        seat.pass()
    }

    fn offers_to_resign(&mut self, _: &Seat) -> bool {
        true
    }
}

fn defeatist() -> adelante_play::Commander {
    let factory = Arc::new(|_: &_, _, _| Box::new(Defeatist(true)) as Box<dyn Player>);
    Computer(adelante_play::Computer { id: "defeatist".into(), label: String::new(), is_offered: true, factory })
}

fn at_the_offer() -> Game {
    let mut game = game([Human, defeatist()]);
    let_computer_finish(&mut game);
    while game.resigning_side().is_none() {
        give(&mut game, "pass");
        let_computer_finish(&mut game);
    }
    game
}

#[test]
fn the_battle_waits_for_an_answer_and_accepting_wins_it() {
    let mut game = at_the_offer();
    assert_eq!(game.resigning_side(), Some(SideId::Second));
    assert!(game.consult().is_none() && game.decision().is_none() && !game.is_over());
    game.accept_resignation().unwrap();
    assert_eq!(game.view().outcome.as_ref().unwrap().winner, Some(SideId::First));
}

#[test]
fn an_offer_that_is_declined_is_not_made_again() {
    let mut game = at_the_offer();
    let steps = game.steps();
    game.decline_resignation();
    let_computer_finish(&mut game);
    assert!(game.steps() > steps && game.resigning_side().is_none());
    assert!(game.accept_resignation().is_err());
}

#[test]
fn between_two_computers_nobody_resigns() {
    let mut game = game([defeatist(), defeatist()]);
    for _ in 0..4 {
        let Some(thinking) = game.consult() else { break };
        game.apply_answer(thinking.think());
        assert!(game.resigning_side().is_none());
    }
    assert!(game.steps() > 2);
}

#[test]
fn fortunes_are_not_told_while_the_battle_lasts() {
    let mut game = at_the_offer();
    assert!(game.for_fortunes().is_none());
    game.accept_resignation().unwrap();
    assert!(game.for_fortunes().is_some());
}
