//! Units handed to the computer, and its hints.

use std::collections::BTreeMap;
use std::sync::Arc;

use adelante_engine::{Mission, Order, Player, Seat, UnitId, Value};
use adelante_geometry::Point;
use adelante_play::{Briefing, Lobby, MissionKind, Opening, PackedConsultation, Start, Target};
use adelante_toy::{counting_computer, lobby};

use super::*;

const THERE: Point = Point::new(20.0, 12.0);

/// It moves each unit that it is given to its mission's place, once.
#[derive(Default, serde::Serialize, serde::Deserialize)]
struct Aide(Vec<UnitId>);

impl Player for Aide {
    fn choose(&mut self, seat: &Seat) -> Order {
        seat.pass()
    }

    fn choose_for(&mut self, _: &Seat, missions: &BTreeMap<UnitId, Mission>) -> Option<Order> {
        let (&unit, &Mission::Take(at)) = missions.iter().find(|(unit, _)| !self.0.contains(unit))? else {
            return None;
        };
        self.0.push(unit);
        let values =
            vec![Value::Path { waypoints: vec![at], facing: None }, Value::Option(adelante_engine::Key::new("line"))];
        Some(Order { values, ..order("move", Subject::Unit(unit)) })
    }
}

fn lobby_with_aide() -> Lobby {
    let factory = Arc::new(|_: &_, _, _| Box::new(Aide::default()) as Box<dyn Player>);
    let aide = adelante_play::Computer { id: "aide".into(), label: String::new(), is_offered: true, factory };
    Lobby { computers: vec![aide], ..lobby() }
}

/// A lone player's battle, taken up with an aide that can carry out missions.
fn with_aide(game: &Game) -> Game {
    let start = Start::new(Opening::Save(Box::new(game.save())), [Human, Computer(counting_computer())]);
    Game::new(&lobby_with_aide(), start).unwrap()
}

#[test]
fn a_unit_that_is_handed_over_acts_first_and_then_the_player_is_asked() {
    let mut game = with_aide(&solo());
    let mut order_input = OrderInput::default();
    order_input.briefing = Some(Briefing { units: vec![UnitId(0)], mission_kind: Some(MissionKind::Take) });
    assert!(order_input.brief_at(&mut game, Target { at: THERE, unit: None, token: None }));
    assert_eq!(game.mission_of(UnitId(0)), Some(Mission::Take(THERE)));
    assert!(game.decision().is_none());
    let_computer_finish(&mut game);
    assert_eq!(texts(game.log()).last(), Some(&"move"));
    assert!(game.decision().is_some());
    game.assign(&[UnitId(0)], None);
    assert!(game.mission_of(UnitId(0)).is_none() && game.decision().is_some());
}

#[test]
fn the_side_passes_once_every_unit_that_could_act_is_in_the_computers_hands() {
    let mut game = with_aide(&solo());
    let before = game.log().len();
    game.assign(&[UnitId(0), UnitId(1)], Some(Mission::Take(THERE)));
    for _ in 0..3 {
        let thinking = game.consult().unwrap();
        game.apply_answer(thinking.think());
    }
    assert_eq!(texts(&game.log()[before..]), ["move", "move", "pass"]);
}

#[test]
fn missions_and_memory_go_with_a_consultation_that_is_sent_away_as_text() {
    let mut game = with_aide(&solo());
    let before = game.log().len();
    game.assign(&[UnitId(0), UnitId(1)], Some(Mission::Take(THERE)));
    for _ in 0..3 {
        let sent = serde_json::to_string(&game.consult().unwrap().pack()).unwrap();
        let answer = serde_json::from_str::<PackedConsultation>(&sent).unwrap().think(&lobby_with_aide());
        game.apply_answer(serde_json::from_str(&serde_json::to_string(&answer).unwrap()).unwrap());
    }
    assert_eq!(texts(&game.log()[before..]), ["move", "move", "pass"]);
}

#[test]
fn missions_and_what_the_aide_has_done_are_saved() {
    let mut game = with_aide(&solo());
    game.assign(&[UnitId(0)], Some(Mission::Take(THERE)));
    let_computer_finish(&mut game);
    let mut loaded = with_aide(&game);
    let_computer_finish(&mut loaded);
    assert_eq!((loaded.mission_of(UnitId(0)), loaded.log().len()), (Some(Mission::Take(THERE)), game.log().len()));
}

#[test]
fn only_a_lone_players_own_units_can_be_handed_over() {
    let mut alone = solo();
    alone.assign(&[UnitId(2)], Some(Mission::Take(THERE)));
    let mut shared = hot_seat_at_second_go();
    shared.assign(&[UnitId(2)], Some(Mission::Take(THERE)));
    assert!(
        alone.mission_of(UnitId(2)).is_none() && shared.mission_of(UnitId(2)).is_none() && !shared.can_ask_for_hint()
    );
}

#[test]
fn a_hint_changes_nothing_and_goes_when_an_order_is_given() {
    let mut game = solo();
    let before = game.save();
    game.ask_for_hint();
    let_computer_finish(&mut game);
    assert_eq!(game.hint().map(|hint| &hint.order), Some(&order("pass", Subject::Side)));
    assert!(game.save() == before && game.decision().is_some());
    give(&mut game, "pass");
    assert!(game.hint().is_none());
}

#[test]
fn the_aide_remembers_a_hint_that_is_followed() {
    let mut game = with_aide(&solo());
    game.ask_for_hint();
    let_computer_finish(&mut game);
    let memory = game.hint().unwrap().memory.clone();
    assert_ne!(game.slot(game.aided_side().unwrap()).memory, memory);
    assert_eq!(game.follow_hint(), Some(order("pass", Subject::Side)));
    assert_eq!(game.slot(game.aided_side().unwrap()).memory, memory);
}
