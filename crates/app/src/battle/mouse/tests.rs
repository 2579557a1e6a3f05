use adelante_engine::{Subject, UnitId};
use adelante_geometry::Point;
use adelante_play::Commander::Human;
use adelante_play::{Anchor, Game, OrderInput, Tool};
use adelante_table::{Labels, Viewport};
use adelante_toy::{PLACES, game, solo};
use adelante_ui::frame::Screen;
use bevy::prelude::*;
use bevy_egui::egui::{
    self, Event, Modifiers, MouseWheelUnit, PointerButton, Pos2, RawInput, Rect, TouchDeviceId, TouchId, TouchPhase,
    vec2,
};

use super::{FingerAim, follow_mouse};
use crate::battle::computer::Pace;

/// The table with no display, in the first side's go.
struct Table(World);

impl Table {
    fn new() -> Self {
        let mut world = World::new();
        let game = solo();
        world.insert_resource(Screen(egui::Context::default()));
        world.insert_resource(Viewport::new(game.view().ground.size));
        world.insert_resource(Pace::new(&game));
        world.insert_resource(game);
        world.init_resource::<Labels>();
        world.init_resource::<FingerAim>();
        world.init_resource::<OrderInput>();
        Self(world)
    }

    fn send(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)));
        let screen = self.0.resource::<Screen>().clone();
        let input = RawInput { events, screen_rect, ..default() };
        screen.run_ui(input, |_| self.0.run_system_cached(follow_mouse).unwrap()).textures_delta.clear();
    }

    fn drag(&mut self, from: Point, to: Point, modifiers: Modifiers) {
        let [from, to] = [from, to].map(|spot| self.0.resource::<Viewport>().to_screen(spot));
        let button = |pos, pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
        self.send(vec![Event::PointerMoved(from), button(from, true), Event::PointerMoved(to), button(to, false)]);
    }

    fn click(&mut self, at: Point, modifiers: Modifiers) {
        self.drag(at, at, modifiers);
    }

    fn drag_finger(&mut self, from: Point, to: Point) {
        let touch =
            |phase| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(0), phase, pos: Pos2::ZERO, force: None };
        self.send(vec![touch(TouchPhase::Start)]);
        self.drag(from, to, Modifiers::NONE);
        self.send(vec![touch(TouchPhase::End), Event::PointerGone]);
    }

    fn tap(&mut self, at: Point) {
        self.drag_finger(at, at);
    }

    fn order_input(&mut self) -> Mut<'_, OrderInput> {
        self.0.resource_mut()
    }

    fn picked(&self) -> Vec<UnitId> {
        self.0.resource::<OrderInput>().picked_units(self.0.resource())
    }

    fn orders_given(&self) -> usize {
        self.0.resource::<Game>().log().len() - 2
    }
}

#[test]
fn a_move_and_a_shot_take_two_clicks_each() {
    for second in [Point::new(20.0, 20.0), PLACES[2]] {
        let mut table = Table::new();
        [PLACES[0], second].into_iter().for_each(|at| table.click(at, Modifiers::NONE));
        assert_eq!(table.orders_given(), 1);
    }
}

#[test]
fn shift_gathers_own_units_by_box_or_by_click_and_never_gives_an_order() {
    let mut table = Table::new();
    table.drag(Point::new(5.0, 5.0), Point::new(35.0, 25.0), Modifiers::SHIFT);
    assert_eq!(table.picked(), [UnitId(0), UnitId(1)]);
    table.click(PLACES[0], Modifiers::SHIFT);
    table.click(Point::new(20.0, 20.0), Modifiers::SHIFT);
    assert_eq!((table.picked(), table.orders_given()), (vec![UnitId(1)], 0));
    table.click(PLACES[0], Modifiers::SHIFT);
    table.drag(PLACES[1], Point::new(16.0, 20.0), Modifiers::NONE);
    assert_eq!(table.order_input().marches[0].pending.len(), 2);
}

#[test]
fn the_ruler_takes_drags_and_clicks_that_would_have_been_orders() {
    let mut table = Table::new();
    let [own, enemy] = [0, 2].map(|number| Anchor::Unit(UnitId(number)));
    table.order_input().draft.select(Some(Subject::Unit(UnitId(0))));
    table.order_input().measuring.toggle(Tool::Ruler, None);
    table.drag(PLACES[0], PLACES[2], Modifiers::NONE);
    assert_eq!(table.order_input().measuring.ends(), Some((own, enemy)));
    [PLACES[2], PLACES[0]].into_iter().for_each(|at| table.click(at, Modifiers::NONE));
    assert_eq!((table.order_input().measuring.ends(), table.orders_given()), (Some((enemy, own)), 0));
    table.order_input().cancel();
    assert_eq!((table.order_input().measuring.tool, table.picked()), (None, vec![UnitId(0)]));
}

#[test]
fn two_fingers_slide_the_table_and_a_pinch_zooms_it() {
    let mut table = Table::new();
    let spot = Point::new(24.0, 18.0);
    let before = *table.0.resource::<Viewport>();
    let delta = vec2(30.0, -20.0);
    let unit = MouseWheelUnit::Point;
    let modifiers = Modifiers::NONE;
    table.send(vec![Event::PointerMoved(before.to_screen(spot))]);
    table.send(vec![Event::MouseWheel { unit, delta, modifiers, phase: TouchPhase::Move }]);
    assert!(table.0.resource::<Viewport>().to_screen(spot).distance(before.to_screen(spot) + delta) < 0.01);
    table.send(vec![Event::Zoom(1.5)]);
    assert!((table.0.resource::<Viewport>().points_per_inch() / before.points_per_inch() - 1.5).abs() < 1e-6);
}

#[test]
fn a_finger_aims_with_one_tap_and_gives_the_order_with_a_second_on_the_same_spot() {
    for second in [Point::new(20.0, 20.0), PLACES[2]] {
        let mut table = Table::new();
        [PLACES[0], Point::new(16.0, 6.0), second].into_iter().for_each(|at| table.tap(at));
        assert_eq!(table.orders_given(), 0);
        assert!(table.order_input().target.is_some_and(|target| target.at.distance(second) < 0.01));
        table.tap(second);
        assert_eq!(table.orders_given(), 1);
    }
}

#[test]
fn a_unit_that_a_finger_drags_can_be_dragged_on_and_moves_only_when_confirmed() {
    let mut table = Table::new();
    let [first, second] = [Point::new(16.0, 6.0), Point::new(20.0, 20.0)];
    table.drag_finger(PLACES[0], first);
    table.drag_finger(first, second);
    assert_eq!(table.orders_given(), 0);
    table.tap(second);
    assert_eq!(table.orders_given(), 1);
}

#[test]
fn a_march_can_be_halted_only_while_nobody_else_shares_the_screen() {
    let mut table = Table::new();
    table.drag(Point::new(5.0, 5.0), Point::new(35.0, 25.0), Modifiers::SHIFT);
    table.drag(PLACES[1], Point::new(16.0, 20.0), Modifiers::NONE);
    let order_input = table.0.resource::<OrderInput>();
    assert!(order_input.can_halt_marches(table.0.resource()));
    assert!(!order_input.can_halt_marches(&game([Human, Human])));
}
