mod group;

use adelante_engine::{Choice, Decision, FieldKind, FrontageLimits, Gesture, Key, SideId, Subject, UnitId, Value};
use adelante_geometry::{Heading, Point, Pose};
use adelante_play::Commander::Human;
use adelante_play::{Draft, Game, OrderInput, Question, Target};
use adelante_toy::{PLACES, game, order};

const OWN: Subject = Subject::Unit(UnitId(0));
const GROUND: Point = Point::new(20.0, 10.0);

fn setting_up() -> Game {
    let mut game = game([Human, Human]);
    game.hand_over();
    game
}

fn first_go() -> Game {
    let mut game = setting_up();
    (0..2).for_each(|_| game.give(order("pass", Subject::Side)).unwrap());
    game
}

fn at(question: Question, spot: Point) -> Target {
    Target::find(question.view, spot, 0.2)
}

fn with_own_unit() -> Draft {
    let mut draft = Draft::default();
    draft.select(Some(OWN));
    draft
}

fn choice<'a>(question: Question<'a>, action: &str) -> &'a Choice {
    question.decision.choices.iter().find(|choice| choice.action.as_str() == action).unwrap()
}

fn path(waypoints: &[Point], facing: Option<Heading>) -> Value {
    Value::Path { waypoints: waypoints.to_vec(), facing }
}

#[test]
fn a_drag_keeps_its_grip_and_leaves_the_facing_to_the_umpire() {
    let game = first_go();
    let mut draft = Draft::default();
    let question = game.question().unwrap();
    let grip = PLACES[0] + Point::new(0.5, -0.5);
    assert!(!draft.grab(question, at(question, PLACES[2])) && !draft.grab(question, at(question, GROUND)));
    assert!(draft.grab(question, at(question, grip)));
    let order = draft.release(question, Some(at(question, grip + Point::X * 6.0))).unwrap();
    assert_eq!(order.values, [path(&[PLACES[0] + Point::X * 6.0], None), Value::Option(Key::new("line"))]);
}

#[test]
fn a_drag_that_is_cancelled_or_ends_off_the_table_gives_no_order() {
    let game = first_go();
    let mut draft = Draft::default();
    let question = game.question().unwrap();
    draft.grab(question, at(question, PLACES[0]));
    assert_eq!(draft.release(question, None), None);
    draft.grab(question, at(question, PLACES[0]));
    draft.cancel();
    assert_eq!(draft.release(question, Some(at(question, GROUND))), None);
}

#[test]
fn waypoints_come_first_and_turning_starts_from_the_last_leg() {
    let game = first_go();
    let mut draft = with_own_unit();
    let question = game.question().unwrap();
    let end = GROUND + Point::Y * 4.0;
    assert!(draft.add_waypoint(question, at(question, GROUND)));
    assert!(draft.turn(question, at(question, end), 90.0));
    let order = draft.click(question, at(question, end)).unwrap();
    assert_eq!(order.values[0], path(&[GROUND, end], Some(Heading::NORTH.turned(90.0))));
}

#[test]
fn turning_on_the_spot_goes_nowhere() {
    let game = first_go();
    let mut draft = with_own_unit();
    let question = game.question().unwrap();
    draft.toggle_pivot(question);
    let order = draft.click(question, at(question, PLACES[1])).unwrap();
    assert_eq!(order.values[0], path(&[PLACES[0]], Some(Heading::NORTH)));
}

#[test]
fn a_click_attacks_an_enemy_and_selects_a_friend() {
    let game = first_go();
    let mut draft = with_own_unit();
    let question = game.question().unwrap();
    let order = draft.click(question, at(question, PLACES[2])).unwrap();
    assert_eq!((order.action.as_str(), &order.values[..]), ("fire", &[Value::Unit(UnitId(2))][..]));
    assert_eq!(draft.click(question, at(question, PLACES[1])), None);
    assert_eq!(draft.selected(), Some(Subject::Unit(UnitId(1))));
    draft.select_next(question);
    assert_eq!(draft.selected(), Some(OWN));
}

#[test]
fn a_setting_is_shared_by_label_and_kept_while_its_unit_is_selected() {
    let game = first_go();
    let mut draft = with_own_unit();
    let question = game.question().unwrap();
    let [line, column] = ["line", "column"].map(|name| Value::Option(Key::new(name)));
    draft.set(OWN, &choice(question, "move").fields[1], column.clone());
    draft.grab(question, at(question, PLACES[0]));
    assert_eq!(draft.press(choice(question, "roll")).unwrap().values, [column]);
    draft.select(None);
    assert_eq!(draft.press(choice(question, "roll")).unwrap().values, [line]);
}

#[test]
fn an_armed_choice_takes_its_table_fields_in_turn() {
    let game = first_go();
    let mut draft = with_own_unit();
    let question = game.question().unwrap();
    assert_eq!(draft.press(choice(question, "lead")), None);
    assert_eq!(draft.click(question, at(question, GROUND)), None);
    assert_eq!(draft.click(question, at(question, PLACES[2])), None);
    let order = draft.click(question, at(question, GROUND)).unwrap();
    assert_eq!(order.values, [Value::Unit(UnitId(2)), Value::Point(GROUND)]);
}

#[test]
fn a_set_up_choice_stays_armed_and_turned() {
    let mut game = setting_up();
    let mut order_input = OrderInput::default();
    order_input.catch_up(&game);
    let question = game.question().unwrap();
    order_input.draft.press(choice(question, "wall"));
    order_input.draft.turn(question, at(question, GROUND), 30.0);
    for _ in 0..2 {
        let question = game.question().unwrap();
        let order = order_input.draft.click(question, at(question, GROUND)).unwrap();
        assert_eq!(order.values, [Value::Placement(Pose::new(GROUND, Heading::NORTH.turned(30.0)))]);
        order_input.give(&mut game, Some(order));
    }
    assert_eq!(game.log().len(), 2);
}

#[test]
fn a_risky_pass_waits_for_a_yes_and_a_lone_unit_is_selected() {
    let mut game = first_go();
    let mut order_input = OrderInput::default();
    order_input.give(&mut game, Some(order("pass", Subject::Side)));
    let (pass, _) = order_input.unconfirmed.clone().unwrap();
    assert_eq!(game.log().len(), 2);
    order_input.give_at_once(&mut game, pass);
    assert_eq!((game.log().len(), order_input.draft.selected()), (3, Some(Subject::Unit(UnitId(2)))));
}

/// A decision that offers a side these choices and nothing else.
fn offering(choices: Vec<Choice>) -> Decision {
    Decision { side: SideId::First, prompt: String::new(), is_set_up: false, is_private: false, choices }
}

fn side_choice(action: &'static str, gesture: Gesture) -> Choice {
    Choice::new(Key::new(action), Subject::Side, gesture, action, "")
}

#[test]
fn enter_gives_what_was_set_in_the_panel_rather_than_passing_over_it() {
    let march = side_choice("march", Gesture::Button).asking("order", FieldKind::UnitOrder(vec![UnitId(0), UnitId(1)]));
    let game = first_go();
    let mut draft = Draft::default();
    let decision = offering(vec![march.clone(), side_choice("keep", Gesture::PassAll)]);
    let question = Question { view: game.view(), decision: &decision };
    assert_eq!(draft.on_enter_key(question), Some(&decision.choices[1]));
    draft.set(Subject::Side, &march.fields[0], Value::Units(vec![UnitId(1), UnitId(0)]));
    assert_eq!(draft.on_enter_key(question), Some(&march));
    draft.settle(question);
    assert_eq!(draft.on_enter_key(question), Some(&decision.choices[1]));
}

#[test]
fn a_sides_pass_answers_to_h_and_to_enter_unless_it_can_pass_for_good() {
    let game = first_go();
    let draft = with_own_unit();
    let [pass, pass_all] = [side_choice("wait", Gesture::Pass), side_choice("end", Gesture::PassAll)];
    for (choices, entered) in [(vec![pass.clone()], &pass), (vec![pass.clone(), pass_all.clone()], &pass_all)] {
        let question = Question { view: game.view(), decision: &offering(choices) };
        assert_eq!((draft.on_hold_key(question), draft.on_enter_key(question)), (Some(&pass), Some(entered)));
    }
}

#[test]
fn enter_gives_a_sum_and_h_passes_and_neither_carries_to_the_next() {
    let game = first_go();
    let points = FieldKind::Number { min: 1, max: 50, usual: 10 };
    for subject in [Subject::Side, OWN] {
        let bid = Choice::new(Key::new("bid"), subject, Gesture::Button, "Bid", "").asking("points", points.clone());
        let pass = Choice::new(Key::new("pass"), subject, Gesture::Pass, "Bid nothing", "");
        let decision = Decision { choices: vec![pass.clone(), bid.clone()], ..game.decision().unwrap().clone() };
        let question = Question { view: game.view(), decision: &decision };
        let mut draft = Draft::default();
        let on_enter = |draft: &Draft| draft.order_of(draft.on_enter_key(question).unwrap()).unwrap().values;
        draft.settle(question);
        draft.set(subject, &bid.fields[0], Value::Number(23));
        assert_eq!((on_enter(&draft), draft.on_hold_key(question)), (vec![Value::Number(23)], Some(&pass)));
        draft.settle(question);
        assert_eq!(on_enter(&draft), [Value::Number(10)]);
    }
}

#[test]
fn enter_names_the_key_to_press_while_a_unit_holds_the_go() {
    let game = first_go();
    let draft = with_own_unit();
    let decision = offering(vec![Choice::new(Key::new("done"), OWN, Gesture::Pass, "Stop here", "")]);
    let question = Question { view: game.view(), decision: &decision };
    assert_eq!(draft.on_enter_key(question), None);
    assert!(draft.instead_of_enter(question).0.contains("H for “Stop here”"));
    assert_eq!(Draft::default().instead_of_enter(question).0, "Give Unit 0 an order first. Tab selects it.");
}

#[test]
fn a_cursor_left_on_forbidden_ground_is_refused_only_once_it_moves() {
    let mut game = first_go();
    let mut order_input = OrderInput::default();
    let [swamp, further] = [33.0, 35.0].map(|north| Some(at(game.question().unwrap(), Point::new(10.0, north))));
    order_input.point_at(swamp);
    order_input.give(&mut game, Some(order("wait", Subject::Side)));
    order_input.draft.select(Some(OWN));
    order_input.update_previews(&game, true);
    for (target, is_refused) in [(swamp, false), (further, true)] {
        order_input.point_at(target);
        order_input.update_previews(&game, true);
        assert_eq!(order_input.proposal.as_ref().is_some_and(|proposal| proposal.verdict.is_err()), is_refused);
    }
}

#[test]
fn a_front_is_set_within_the_limits_of_the_formation_picked_and_lapses_with_it() {
    let game = first_go();
    let limits = FrontageLimits { formation: Key::new("line"), min: 3, max: 6, usual: 5 };
    let mut decision = game.question().unwrap().decision.clone();
    let place = decision.choices.iter().position(|it| it.subject == OWN && it.gesture == Gesture::Drag).unwrap();
    decision.choices[place] = decision.choices[place].clone().asking("abreast", FieldKind::Frontage(vec![limits]));
    let question = Question { decision: &decision, ..game.question().unwrap() };
    let moving = &decision.choices[place];
    let mut draft = with_own_unit();
    let front_ordered = |draft: &Draft| draft.order_at(question, at(question, GROUND)).unwrap().frontage();

    assert_eq!(front_ordered(&draft), None);
    for (step, files) in [(1, 6), (1, 6), (-1, 5), (-9, 3)] {
        draft.widen(question, step);
        assert_eq!(front_ordered(&draft), Some(files));
    }
    draft.set(OWN, &moving.fields[1], Value::Option(Key::new("column")));
    assert!(front_ordered(&draft).is_none() && draft.abreast(moving).is_none());
}
