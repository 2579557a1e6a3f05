use adelante_engine::Order;
use adelante_play::{March, Next, goal_of, prompt};

use super::*;

const BOTH: [UnitId; 2] = [UnitId(0), UnitId(1)];

fn with_both(game: &Game) -> OrderInput {
    let mut order_input = OrderInput::default();
    order_input.catch_up(game);
    BOTH.into_iter().for_each(|unit| order_input.draft.toggle_member(game.view(), unit));
    order_input
}

fn march_to(game: &mut Game, spot: Point) -> (OrderInput, Vec<String>) {
    let mut order_input = with_both(game);
    let target = at(game.question().unwrap(), spot);
    order_input.click(game, target);
    let reports = (0..4).flat_map(|_| order_input.march_on(game)).collect();
    (order_input, reports)
}

fn goals(orders: &[Order]) -> Vec<Point> {
    orders.iter().map(|order| goal_of(order).unwrap().at).collect()
}

#[test]
fn a_group_keeps_its_shape_sends_its_front_first_and_wheels_about_its_middle() {
    let game = first_go();
    let question = game.question().unwrap();
    let mut draft = with_both(&game).draft;
    assert!(draft.grab(question, at(question, PLACES[0])));
    let step = Point::new(6.0, 3.0);
    let target = at(question, PLACES[0] + Point::new(6.0, 3.0));
    assert_eq!(goals(&draft.orders_at(question, target).unwrap()), [PLACES[1] + step, PLACES[0] + step]);
    assert!(draft.turn(question, target, 90.0));
    let wheeled = draft.orders_at(question, target).unwrap();
    assert_eq!(goals(&wheeled), [Point::new(11.0, 18.0), Point::new(21.0, 18.0)]);
    assert!(goal_of(&wheeled[0]).unwrap().facing.is_within(0.0, Heading::NORTH));
}

#[test]
fn a_selection_holds_one_side_and_falls_back_to_one_unit() {
    let game = first_go();
    let mut draft = with_both(&game).draft;
    draft.toggle_member(game.view(), UnitId(1));
    assert_eq!((draft.selected(), draft.group(game.view())), (Some(OWN), &[][..]));
    draft.toggle_member(game.view(), UnitId(2));
    assert_eq!(draft.selected(), Some(Subject::Unit(UnitId(2))));
}

#[test]
fn a_group_moves_by_ordinary_orders_which_one_undo_takes_back() {
    let mut game = first_go();
    let before = game.log().len();
    let (mut order_input, reports) = march_to(&mut game, Point::new(16.0, 15.0));
    assert_eq!((game.log().len(), reports.len(), order_input.marches.len()), (before + 2, 0, 0));
    order_input.undo(&mut game).unwrap();
    assert_eq!(game.log().len(), before);
}

#[test]
fn a_unit_that_is_refused_is_named_and_the_rest_go() {
    let (_, reports) = march_to(&mut first_go(), Point::new(16.0, 30.0));
    assert_eq!(reports, ["1 unit moved. Unit 1 stayed: The north is a swamp."]);
}

#[test]
fn a_march_waits_out_a_question_and_the_enemys_go() {
    let mut game = first_go();
    let mut order_input = with_both(&game);
    let target = at(game.question().unwrap(), Point::new(16.0, 15.0));
    order_input.click(&mut game, target);
    for action in ["ask", "shrug", "pass", "pass"] {
        game.give(order(action, Subject::Side)).unwrap();
        order_input.march_on(&mut game);
        let left = if action == "ask" { 2 } else { usize::from(game.log().len() < 8) };
        assert_eq!(order_input.marches.iter().map(|march| march.pending.len()).sum::<usize>(), left, "after {action}");
    }
}

#[test]
fn a_unit_that_holds_the_go_is_stopped_so_that_the_next_can_move() {
    let game = first_go();
    let question = game.question().unwrap();
    let mut orders = with_both(&game).draft.orders_at(question, at(question, Point::new(16.0, 15.0))).unwrap();
    orders.retain(|order| order.subject != OWN);
    let stop = Choice::new(Key::new("stop"), OWN, Gesture::Pass, "Stop", "");
    let held = Question { view: game.view(), decision: &offering(vec![stop.clone()]) };
    let mut march = March::new(question, &BOTH[1..], orders);
    assert_eq!(march.next(held, Some(OWN), |_| None), Next::Give(stop.order(Vec::new())));
    assert_eq!(march.next(held, None, |_| None), Next::End);
    assert_eq!(march.report().unwrap(), "Nobody moved. Unit 1 stayed: There is one pair of boots.");
}

#[test]
fn a_group_is_shown_who_must_stay_when_there_is_too_little_for_all() {
    let game = first_go();
    let mut order_input = with_both(&game);
    order_input.target = Some(at(game.question().unwrap(), Point::new(16.0, 16.0)));
    order_input.update_previews(&game, true);
    let preview = order_input.preview().unwrap();
    assert_eq!(preview.lines.last().unwrap().value, "1 of 2");
    assert_eq!(preview.risks[0].label, "Unit 0 cannot go: There is one pair of boots.");
}

#[test]
fn the_prompt_for_a_groups_drag_counts_only_those_who_would_go() {
    let game = first_go();
    let question = game.question().unwrap();
    let mut order_input = with_both(&game);
    assert!(order_input.draft.grab(question, at(question, PLACES[0])));
    for (north, words, is_refused) in [(25.0, "only 1 of 2 units", false), (34.0, "none of them can go", true)] {
        order_input.target = Some(at(question, Point::new(16.0, north)));
        order_input.update_previews(&game, true);
        assert!(prompt(&game, &order_input).contains(words), "{}", prompt(&game, &order_input));
        assert_eq!(order_input.preview().is_none(), is_refused);
    }
}
