//! Single acts: what each does, and what it refuses.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{
    Battle, FieldKind, Happening, Keyed, Order, Scenario, SideId, Subject, TokenKind, UmpireAct, UnitId, Value, Viewer,
};
use adelante_geometry::{Heading, Point, Pose};

use super::{ONE_OF_EACH, act, at_turn, option, text, unit};
use crate::saves::step;
use crate::{library, players, start};

const BLUES: UnitId = UnitId(0);
const REDS: UnitId = UnitId(1);

/// Two companies that are far out of range, and a pond.
fn field() -> Battle {
    let text = r##"Scenario(format: 1, title: "Field", rules: "sword", turns: 6, table: (100, 30),
        terrain: [Pond(shape: Oval(at: (50, 6), radii: (8, 5)))],
        sides: [
            (id: "west", name: "West", colour: "#2f5f9f", home: West,
                units: [(name: "Blues", troops: "foot", figures: 12, at: (5, 20))]),
            (id: "east", name: "East", colour: "#b03f30", home: East,
                units: [(name: "Reds", troops: "foot", figures: 12, at: (95, 20))])])"##;
    let mut battle = library().start(Arc::new(Scenario::parse(text).unwrap()), 1).unwrap();
    while battle.turn() == 0 {
        battle.submit(battle.seat().unwrap().pass()).unwrap();
    }
    battle
}

/// The act as it is on offer, with these values first and the usual ones after.
fn filled(battle: &Battle, kind: UmpireAct, subject: Subject, values: &[Value]) -> Order {
    let decision = battle.umpires_decision(Viewer::Umpire).unwrap();
    let choice = decision.choices_of(subject).find(|choice| choice.action == kind.key()).unwrap();
    let usual = choice.fields.iter().skip(values.len()).map(|field| field.kind.usual().unwrap());
    choice.order(values.iter().cloned().chain(usual).collect())
}

fn give(battle: &mut Battle, kind: UmpireAct, subject: Subject, values: &[Value]) -> Result<String, String> {
    let before = battle.record().clone();
    let result = battle.submit(filled(battle, kind, subject, values)).map(|events| events[0].text.clone());
    assert!(result.is_ok() || *battle.record() == before, "a refusal changes nothing");
    result.map_err(|refusal| refusal.0)
}

fn at(x: f64, y: f64) -> Value {
    Value::Placement(Pose::new(Point::new(x, y), Heading::EAST))
}

fn spot(x: f64, y: f64) -> Value {
    Value::Point(Point::new(x, y))
}

#[test]
fn a_unit_can_be_put_anywhere_that_it_could_stand() {
    let mut battle = field();
    let said = give(&mut battle, UmpireAct::Move, Subject::Unit(BLUES), &[at(70.0, 20.0)]).unwrap();
    assert!(said.starts_with("Umpire: Blues"), "{said}");
    assert_eq!(unit(&battle, BLUES).pose().unwrap().at, Point::new(70.0, 20.0));

    for (place, cause) in [(at(50.0, 6.0), "pond"), (at(96.0, 20.0), "Reds"), (at(120.0, 20.0), "table")] {
        let refusal = give(&mut battle, UmpireAct::Move, Subject::Unit(BLUES), &[place]).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    battle.undo().unwrap();
    assert_eq!(unit(&battle, BLUES).pose().unwrap().at, Point::new(5.0, 20.0));
}

#[test]
fn one_figure_can_be_nudged_but_not_parted_from_its_unit() {
    let mut battle = field();
    let before = unit(&battle, BLUES).figures;
    let foremost = before.iter().map(|figure| figure.base.at()).max_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
    let nudge = |to: Point| [Value::Point(foremost), Value::Point(to)];
    let refusal = give(&mut battle, UmpireAct::Nudge, Subject::Unit(BLUES), &nudge(Point::new(40.0, 20.0)));
    assert_eq!(refusal.unwrap_err(), "That would part the unit. Keep its figures together.");

    give(&mut battle, UmpireAct::Nudge, Subject::Unit(BLUES), &nudge(foremost + Point::new(0.5, 0.0))).unwrap();
    let after = unit(&battle, BLUES).figures;
    assert_eq!(before.iter().zip(&after).filter(|(was, is)| was.base != is.base).count(), 1);
}

#[test]
fn casualties_come_and_go_and_are_counted() {
    let mut battle = field();
    for men in [5, 9] {
        give(&mut battle, UmpireAct::SetStrength, Subject::Unit(REDS), &[Value::Number(men)]).unwrap();
        let reds = unit(&battle, REDS);
        assert_eq!((reds.strength, reds.figures.len()), (men, men as usize));
    }
    let counted = battle.events(Viewer::Public).map(|event| match event.happening {
        Happening::Lost { figures, .. } => i64::from(figures),
        Happening::Rejoined { figures, .. } => -i64::from(figures),
        _ => 0,
    });
    assert_eq!(counted.sum::<i64>(), 12 - 9);
    assert!(give(&mut battle, UmpireAct::SetStrength, Subject::Unit(REDS), &[Value::Number(13)]).is_err());
}

#[test]
fn a_marker_is_laid_and_lifted() {
    let mut battle = field();
    let is_pinned = |battle: &Battle| unit(battle, REDS).markers.iter().any(|marker| marker.key.as_str() == "pinned");
    for expected in [true, false] {
        give(&mut battle, UmpireAct::SwitchMarker, Subject::Unit(REDS), &[option("pinned")]).unwrap();
        assert_eq!(is_pinned(&battle), expected);
    }
}

#[test]
fn terrain_may_not_be_put_on_troops_and_what_is_added_counts() {
    const POND: &str = "6";
    let mut battle = field();
    let refusal = give(&mut battle, UmpireAct::AddTerrain, Subject::Side, &[at(5.0, 20.0), option(POND)]);
    assert_eq!(refusal.unwrap_err(), "Blues could not stay where it is. Move it first.");

    give(&mut battle, UmpireAct::AddTerrain, Subject::Side, &[at(30.0, 20.0), option(POND)]).unwrap();
    assert!(give(&mut battle, UmpireAct::Move, Subject::Unit(BLUES), &[at(30.0, 20.0)]).is_err());
    const HOUSE: &str = "7";
    let refusal = give(&mut battle, UmpireAct::AddTerrain, Subject::Side, &[at(30.0, 20.0), option(HOUSE)]);
    assert!(refusal.unwrap_err().ends_with("pond is in the way."));
    give(&mut battle, UmpireAct::ClearTerrain, Subject::Side, &[spot(30.0, 20.0)]).unwrap();
    give(&mut battle, UmpireAct::Move, Subject::Unit(BLUES), &[at(30.0, 20.0)]).unwrap();
}

#[test]
fn a_house_rule_holds_from_here_on_and_goes_with_an_undo() {
    let mut battle = field();
    let value = |battle: &Battle| battle.charts()["common"]["spot_in_the_open"].as_f64();
    let rule = |typed| [text("common.spot_in_the_open"), text(typed)];
    let refusal = give(&mut battle, UmpireAct::SetHouseRule, Subject::Side, &rule("far")).unwrap_err();
    assert!(refusal.starts_with("The charts cannot take that"), "{refusal}");
    give(&mut battle, UmpireAct::SetHouseRule, Subject::Side, &rule("20")).unwrap();
    assert_eq!(value(&battle), Some(20.0));
    battle.undo().unwrap();
    assert_eq!(value(&battle), Some(12.0));
}

#[test]
fn the_battle_ends_at_the_new_turn_limit() {
    for last_turn in [2, 9] {
        let mut battle = field();
        give(&mut battle, UmpireAct::SetLastTurn, Subject::Side, &[Value::Number(last_turn)]).unwrap();
        battle.play_out(&mut players(&battle, [Level::Idle; 2], 1)).unwrap();
        assert_eq!(battle.turn(), last_turn);
    }
}

#[test]
fn a_note_is_on_the_table_for_all_until_it_is_taken_down() {
    let mut battle = field();
    give(&mut battle, UmpireAct::PinNote, Subject::Side, &[spot(20.0, 20.0), text(" The well  is dry ")]).unwrap();
    let [note] = &battle.view(Viewer::Public).scene.tokens[..] else { panic!("there is not one token") };
    assert_eq!(note.kind, TokenKind::Note);
    assert!([&note.name, &note.summary].contains(&&"The well is dry".to_owned()));
    give(&mut battle, UmpireAct::RemoveNote, Subject::Token(note.id), &[]).unwrap();
    assert!(battle.view(Viewer::Public).scene.tokens.is_empty());
}

#[test]
fn a_declared_result_ends_the_battle() {
    let mut battle = field();
    give(&mut battle, UmpireAct::DeclareResult, Subject::Side, &[option("1"), text("night fell")]).unwrap();
    let outcome = battle.outcome().unwrap();
    assert_eq!(outcome.winner, Some(SideId::Second));
    assert_eq!(outcome.reason, "The umpire has ruled so: night fell.");
}

#[test]
fn the_go_can_be_given_to_the_other_side() {
    let mut battle = field();
    let side = battle.waiting_on().unwrap();
    give(&mut battle, UmpireAct::GiveGo, Subject::Side, &[]).unwrap();
    assert_eq!(battle.waiting_on(), Some(side.enemy()));
}

#[test]
fn the_computer_fights_with_a_unit_that_is_added() {
    let library = library();
    for id in ONE_OF_EACH {
        let mut battle = at_turn(&library, id, 1);
        let added = UnitId(battle.view(Viewer::Umpire).scene.units.len() as u32);
        let middle = battle.scenario().table / 2.0;
        let mut places = (0..12).map(|step| at(middle.x - f64::from(step) * 2.0, middle.y));
        assert!(places.any(|place| {
            give(&mut battle, UmpireAct::AddUnit, Subject::Side, &[place, text("Latecomers")]).is_ok()
        }));
        assert_eq!(unit(&battle, added).name, "Latecomers");
        battle.play_out(&mut players(&battle, [Level::Normal; 2], 1)).unwrap();
        let mut orders = battle.history().iter().filter_map(|step| step.order.as_ref());
        assert!(orders.any(|(_, order)| order.subject == Subject::Unit(added)), "{id}");
    }
}

#[test]
fn the_computer_takes_the_chance_that_the_umpire_gives_it() {
    let library = library();
    for id in ONE_OF_EACH {
        let mut battle = at_turn(&library, id, 2);
        let defenders = battle.view(Viewer::Umpire).scene.units.into_iter().filter(|unit| unit.side == SideId::Second);
        for unit in defenders.filter(|unit| unit.pose().is_some()).skip(1) {
            _ = battle.submit(act(UmpireAct::RemoveUnit, Subject::Unit(unit.id), []));
        }
        let outcome = battle.play_out(&mut players(&battle, [Level::Normal; 2], 1)).unwrap();
        assert_eq!(outcome.winner, Some(SideId::First), "{id}");
    }
}

#[test]
fn the_computers_set_up_leaves_a_unit_where_the_umpire_put_it() {
    let library = library();
    for id in ["camerone", "first-volley", "palo-alto", "kerrville"] {
        let mut battle = start(&library, id, 1);
        let units = battle.view(Viewer::Umpire).scene.units;
        let mut placed = Vec::new();
        for (id, pose) in units.iter().filter_map(|unit| Some((unit.id, unit.pose()?))) {
            if give(&mut battle, UmpireAct::Move, Subject::Unit(id), &[Value::Placement(pose)]).is_ok() {
                placed.push((id, unit(&battle, id).pose()));
            }
        }
        assert!(placed.len() > 2, "{id}");
        let mut players = players(&battle, [Level::Normal; 2], 1);
        while battle.turn() == 0 {
            step(&mut battle, &mut players);
        }
        assert!(placed.into_iter().all(|(id, pose)| unit(&battle, id).pose() == pose), "{id}");
    }
}

#[test]
fn the_hand_offers_nothing_about_the_enemys_secrets() {
    let library = library();
    let battle = at_turn(&library, "national-bridge", 1);
    let units = battle.view(Viewer::Umpire).scene.units;
    let hidden = units.iter().find(|unit| unit.is_hidden).unwrap();
    let reveal = act(UmpireAct::Reveal, Subject::Unit(hidden.id), []);
    assert!(battle.preview_act(Viewer::Side(hidden.side), &reveal).is_ok());

    for viewer in [Viewer::Side(hidden.side.enemy()), Viewer::Public] {
        assert!(battle.preview_act(viewer, &reveal).is_err());
        for choice in battle.umpires_decision(viewer).unwrap().choices {
            assert_ne!(choice.subject, Subject::Unit(hidden.id));
            let names_it = |kind: &FieldKind| match kind {
                FieldKind::Option { options, .. } => options.iter().any(|(_, label)| *label == hidden.name),
                _ => false,
            };
            assert!(!choice.fields.iter().any(|field| names_it(&field.kind)), "{}", choice.label);
        }
    }
}
