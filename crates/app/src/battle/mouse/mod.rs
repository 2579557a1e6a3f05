//! The mouse or a finger on the table.
//!
//! Its events are taken one by one, so that a whole drag inside one slow frame still counts.

mod aim;
#[cfg(test)]
mod tests;

use std::time::Duration;

use adelante_geometry::{Bounds, Point};
use adelante_play::{Anchor, Game, OrderInput, Target, Tool};
use adelante_table::{Labels, SLIP, Scroll, Scrolling, TURN_STEP, Viewport, ZOOM_STEP, pick};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::touch;
use bevy::ecs::system::SystemParam;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, CursorIcon, PointerButton, Pos2};

use super::computer::Pace;
pub use aim::FingerAim;
use aim::{is_dragging, would_give_order};

pub fn plugin(app: &mut App) {
    app.init_resource::<FingerAim>().add_systems(EguiPrimaryContextPass, follow_mouse.in_set(Pass::Input));
}

/// A click this soon after one that hurried the computer was meant to hurry it too.
const HURRYING: Duration = Duration::from_millis(500);

/// In points: how near a finger must be to where it has aimed, to mean that spot.
const FINGER_WIDTH: f32 = 22.0;

#[derive(Default)]
pub struct Mouse {
    press: Option<Press>,
    hurried_at: Option<Instant>,
    scrolling: Scrolling,
    /// Whether the button that is down is a finger.
    is_finger: bool,
}

struct Press {
    button: PointerButton,
    /// Where it began, or where it last panned to.
    at: Pos2,
    hold: Hold,
    has_shift: bool,
}

#[derive(PartialEq)]
enum Hold {
    Still,
    Table,
    Unit,
    /// A box round units.
    Lasso,
    Ruler,
}

#[derive(SystemParam)]
pub struct TableMouse<'w, 's> {
    screen: Res<'w, Screen>,
    labels: Res<'w, Labels>,
    game: ResMut<'w, Game>,
    order_input: ResMut<'w, OrderInput>,
    viewport: ResMut<'w, Viewport>,
    pace: ResMut<'w, Pace>,
    aim: ResMut<'w, FingerAim>,
    mouse: Local<'s, Mouse>,
}

pub fn follow_mouse(mut table_mouse: TableMouse) {
    table_mouse.aim.catch_up(&table_mouse.game, &table_mouse.order_input);
    for event in table_mouse.screen.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, modifiers } => {
                table_mouse.press(pos, button, modifiers.shift)
            }
            egui::Event::PointerButton { pos, button, pressed: false, modifiers } => {
                table_mouse.release(pos, button, modifiers.shift)
            }
            egui::Event::PointerMoved(pos) => table_mouse.move_to(pos),
            egui::Event::MouseWheel { unit, delta, modifiers, .. } => {
                let must_zoom = modifiers.command || modifiers.ctrl;
                match table_mouse.mouse.scrolling.read(unit, delta, must_zoom, Instant::now()) {
                    Scroll::Notches(notches) => table_mouse.roll_wheel(notches, must_zoom),
                    Scroll::Slide(by) => table_mouse.slide(by),
                }
            }
            egui::Event::Zoom(factor) => table_mouse.roll_wheel(f64::from(factor).log(ZOOM_STEP), true),
            egui::Event::Touch { phase, .. } => table_mouse.mouse.is_finger = phase == egui::TouchPhase::Start,
            _ => {}
        }
    }
    let target = table_mouse.pointed_at();
    let is_measuring = table_mouse.order_input.measuring.tool.is_some();
    let has_shift = table_mouse.screen.input(|input| input.modifiers.shift);
    table_mouse.order_input.measuring.cursor =
        target.filter(|_| is_measuring).map(|target| table_mouse.anchor(target, has_shift));
    table_mouse.order_input.point_at(target.filter(|_| !is_measuring));
    if let Some(icon) = table_mouse.cursor_icon() {
        table_mouse.screen.set_cursor_icon(icon);
    }
}

impl TableMouse<'_, '_> {
    /// What is at a place on the screen, unless a panel or a dialog is in the way.
    fn target_at(&self, pos: Pos2) -> Option<Target> {
        if self.screen.is_covered_at(pos) || !self.viewport.area().contains(pos) {
            return None;
        }
        Some(pick(self.game.view(), &self.viewport, &self.labels, &self.order_input, pos))
    }

    /// What is to be measured in this frame.
    fn pointed_at(&self) -> Option<Target> {
        let hold = self.mouse.press.as_ref().map(|press| &press.hold);
        let is_busy = matches!(hold, Some(Hold::Table | Hold::Lasso));
        let under_pointer = self.screen.pointer_hover_pos().filter(|_| !is_busy).and_then(|pos| self.target_at(pos));
        if !touch::is_in_use(&self.screen) {
            return under_pointer.or_else(|| self.aimed_at());
        }
        let is_carrying = self.mouse.is_finger && (matches!(hold, Some(Hold::Unit)) || is_dragging(&self.order_input));
        let follows_finger = is_carrying || self.order_input.measuring.tool.is_some();
        under_pointer.filter(|_| follows_finger).or_else(|| self.aimed_at())
    }

    fn aimed_at(&self) -> Option<Target> {
        let pos = self.viewport.to_screen(self.aim.spot()?);
        Some(pick(self.game.view(), &self.viewport, &self.labels, &self.order_input, pos))
    }

    fn is_on_aim(&self, spot: Point) -> bool {
        self.aim.spot().is_some_and(|aimed| aimed.distance(spot) < self.viewport.inches(FINGER_WIDTH))
    }

    /// Shift keeps a tool from snapping to troops.
    fn anchor(&self, target: Target, has_shift: bool) -> Anchor {
        Anchor::at(self.game.view(), target.at, self.viewport.inches(SLIP), !has_shift)
    }

    fn press(&mut self, pos: Pos2, button: PointerButton, has_shift: bool) {
        let Some(target) = self.target_at(pos) else { return };
        self.order_input.resume();
        let has_shift = has_shift || self.mouse.is_finger && self.aim.is_gathering;
        if !self.mouse.is_finger {
            self.aim.clear();
        }
        let holds_unit = self.mouse.press.as_ref().is_some_and(|press| press.hold == Hold::Unit);
        if holds_unit && button == PointerButton::Secondary {
            self.right_click(target);
        } else if !holds_unit || button == PointerButton::Primary {
            self.mouse.press = Some(Press { button, at: pos, hold: Hold::Still, has_shift });
        }
    }

    fn move_to(&mut self, pos: Pos2) {
        let Some(mut press) = self.mouse.press.take() else { return };
        if press.hold == Hold::Still && press.at.distance(pos) > SLIP {
            let target = self.target_at(press.at).filter(|_| press.button == PointerButton::Primary);
            press.hold = target.map_or(Hold::Table, |target| self.take_hold(target, press.has_shift));
        }
        match press.hold {
            Hold::Table => self.viewport.pan(pos - std::mem::replace(&mut press.at, pos)),
            Hold::Lasso => {
                self.order_input.lasso = Some(Bounds::of([press.at, pos].map(|pos| self.viewport.to_table(pos))))
            }
            _ => {}
        }
        self.mouse.press = Some(press);
    }

    /// What a drag that begins here takes hold of.
    fn take_hold(&mut self, target: Target, has_shift: bool) -> Hold {
        let tool = self.order_input.measuring.tool;
        match tool {
            Some(Tool::Ruler) => {
                let anchor = self.anchor(target, has_shift);
                self.order_input.measuring.begin_at(anchor);
                Hold::Ruler
            }
            None if has_shift => Hold::Lasso,
            None if self.is_on_aim(target.at) && is_dragging(&self.order_input) => Hold::Unit,
            None if self.order_input.grab(&mut self.game, target) => Hold::Unit,
            _ => Hold::Table,
        }
    }

    fn release(&mut self, pos: Pos2, button: PointerButton, has_shift: bool) {
        let target = self.target_at(pos);
        let Some(press) = self.mouse.press.take_if(|press| press.button == button) else {
            // A command's bar is dragged from the panel.
            if button == PointerButton::Primary && self.aim.spot().is_none() {
                self.let_go(target);
            }
            return;
        };
        match (press.hold, button, target) {
            (Hold::Unit, _, target) => self.let_go(target),
            (Hold::Lasso, ..) => self.close_lasso(),
            (Hold::Ruler | Hold::Still, PointerButton::Primary, Some(target))
                if self.order_input.measuring.tool.is_some() =>
            {
                let anchor = self.anchor(target, has_shift);
                self.order_input.measuring.click(anchor);
            }
            // A click that misses while units are being gathered must not send them there.
            (Hold::Still, PointerButton::Primary, Some(target)) if press.has_shift => {
                target.unit.into_iter().for_each(|unit| self.order_input.draft.toggle_member(self.game.view(), unit));
            }
            (Hold::Still, PointerButton::Primary, Some(target)) if self.mouse.is_finger => self.tap(target),
            (Hold::Still, PointerButton::Primary, Some(target)) => self.click(target),
            (Hold::Still, PointerButton::Secondary, Some(target)) => self.right_click(target),
            _ => {}
        }
    }

    fn let_go(&mut self, target: Option<Target>) {
        match target {
            Some(target) if self.mouse.is_finger && is_dragging(&self.order_input) => {
                self.aim.aim_at(target.at, &self.game, &self.order_input);
            }
            _ => {
                self.aim.clear();
                self.order_input.release(&mut self.game, target);
            }
        }
    }

    /// A second tap on the same spot confirms the first.
    fn tap(&mut self, target: Target) {
        match self.aimed_at() {
            Some(aimed) if self.is_on_aim(target.at) && aimed.unit == target.unit => {
                self.aim.confirm(&mut self.game, &mut self.order_input, aimed);
            }
            _ if would_give_order(&self.game, &self.order_input, target) => {
                self.aim.aim_at(target.at, &self.game, &self.order_input);
            }
            _ => {
                self.aim.clear();
                self.click(target);
            }
        }
    }

    fn close_lasso(&mut self) {
        self.aim.is_gathering = false;
        let view = self.game.view();
        if let Some((bounds, side)) = self.order_input.lasso.take().zip(view.own_side()) {
            self.order_input.draft.select_within(view, side, bounds);
        }
    }

    fn click(&mut self, target: Target) {
        if self.order_input.brief_at(&mut self.game, target) {
            return;
        }
        match self.game.question() {
            Some(_) if self.mouse.hurried_at.is_some_and(|then| then.elapsed() < HURRYING) => {}
            Some(_) => self.order_input.click(&mut self.game, target),
            None => {
                self.order_input.draft.select(target.subject());
                self.pace.hurry();
                self.mouse.hurried_at = Some(Instant::now());
            }
        }
    }

    fn right_click(&mut self, target: Target) {
        self.aim.clear();
        if self.order_input.briefing.is_some()
            || self.order_input.measuring.tool.is_some()
            || !self.game.question().is_some_and(|question| self.order_input.draft.add_waypoint(question, target))
        {
            self.order_input.cancel();
        }
    }

    fn slide(&mut self, by: egui::Vec2) {
        if self.screen.pointer_hover_pos().is_some_and(|pos| self.target_at(pos).is_some()) {
            self.viewport.pan(by);
        }
    }

    /// The wheel zooms, except while something with a facing is being aimed.
    fn roll_wheel(&mut self, notches: f64, must_zoom: bool) {
        let Some(pos) = self.screen.pointer_hover_pos() else { return };
        let Some(target) = self.target_at(pos) else { return };
        let aiming = self.game.question().filter(|_| !must_zoom && self.order_input.draft.is_under_way());
        if !aiming.is_some_and(|question| self.order_input.draft.turn(question, target, notches * TURN_STEP)) {
            self.viewport.zoom_at(pos, ZOOM_STEP.powf(notches));
        }
    }

    fn cursor_icon(&self) -> Option<CursorIcon> {
        if self.mouse.press.as_ref().is_some_and(|press| matches!(press.hold, Hold::Table | Hold::Unit)) {
            return Some(CursorIcon::Grabbing);
        }
        if self.order_input.measuring.cursor.is_some() || self.order_input.lasso.is_some() {
            return Some(CursorIcon::Crosshair);
        }
        let target = self.order_input.target?;
        let is_aiming =
            self.game.question().is_some_and(|question| self.order_input.draft.choice_at(question, target).is_some());
        if is_aiming { Some(CursorIcon::Crosshair) } else { target.subject().map(|_| CursorIcon::PointingHand) }
    }
}
