//! The mouse on the table.
//!
//! Its events are taken one by one, so that a whole drag inside one slow frame still counts.

use std::time::{Duration, Instant};

use adelante_geometry::Bounds;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, CursorIcon, PointerButton, Pos2};

use super::{Labels, Lens, Scroll, Scrolling, TURN_STEP, ZOOM_STEP, shading};
use crate::computer::Pace;
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::measuring::{Anchor, Tool};
use crate::orders::{Desk, Mode, Target};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, follow_mouse.in_set(Pass::Input));
}

/// In points: how far a click may slip, and how far it may miss a base.
const SLIP: f32 = 6.0;
/// A click this soon after one that hurried the computer was meant to hurry it too.
const HURRYING: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Mouse {
    press: Option<Press>,
    hurried_at: Option<Instant>,
    scrolling: Scrolling,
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
pub struct Hand<'w, 's> {
    screen: Res<'w, Screen>,
    labels: Res<'w, Labels>,
    game: ResMut<'w, Game>,
    desk: ResMut<'w, Desk>,
    lens: ResMut<'w, Lens>,
    pace: ResMut<'w, Pace>,
    mouse: Local<'s, Mouse>,
}

pub fn follow_mouse(mut hand: Hand) {
    for event in hand.screen.input(|input| input.events.clone()) {
        match event {
            egui::Event::PointerButton { pos, button, pressed: true, modifiers } => {
                hand.press(pos, button, modifiers.shift)
            }
            egui::Event::PointerButton { pos, button, pressed: false, modifiers } => {
                hand.release(pos, button, modifiers.shift)
            }
            egui::Event::PointerMoved(pos) => hand.move_to(pos),
            egui::Event::MouseWheel { unit, delta, modifiers, .. } => {
                let must_zoom = modifiers.command || modifiers.ctrl;
                match hand.mouse.scrolling.read(unit, delta, must_zoom, Instant::now()) {
                    Scroll::Notches(notches) => hand.roll_wheel(notches, must_zoom),
                    Scroll::Slide(by) => hand.slide(by),
                }
            }
            egui::Event::Zoom(factor) => hand.roll_wheel(f64::from(factor).log(ZOOM_STEP), true),
            _ => {}
        }
    }
    let is_busy = hand.mouse.press.as_ref().is_some_and(|press| matches!(press.hold, Hold::Table | Hold::Lasso));
    let target = hand.screen.pointer_hover_pos().filter(|_| !is_busy).and_then(|pos| hand.target_at(pos));
    let (is_measuring, has_shift) =
        (hand.desk.measuring.tool.is_some(), hand.screen.input(|input| input.modifiers.shift));
    hand.desk.measuring.cursor = target.filter(|_| is_measuring).map(|target| hand.anchor(target, has_shift));
    hand.desk.point_at(target.filter(|_| !is_measuring));
    if let Some(icon) = hand.cursor_icon() {
        hand.screen.set_cursor_icon(icon);
    }
}

impl Hand<'_, '_> {
    /// What is at a place on the screen, unless a panel or a dialog is in the way.
    fn target_at(&self, pos: Pos2) -> Option<Target> {
        if self.screen.is_covered_at(pos) || !self.lens.area().contains(pos) {
            return None;
        }
        let mut target = Target::find(self.game.view(), self.lens.to_table(pos), self.lens.inches(SLIP));
        if target.subject().is_none() && !matches!(self.desk.draft.mode(), Mode::Dragging { .. } | Mode::Pivoting) {
            target.unit = self.labels.unit_at(target.at);
        }
        Some(self.desk.draft.snapped(target, shading::reaches(&self.desk), self.lens.inches(SLIP)))
    }

    /// Shift keeps a tool from snapping to troops.
    fn anchor(&self, target: Target, has_shift: bool) -> Anchor {
        Anchor::at(self.game.view(), target.at, self.lens.inches(SLIP), !has_shift)
    }

    fn press(&mut self, pos: Pos2, button: PointerButton, has_shift: bool) {
        let Some(target) = self.target_at(pos) else { return };
        self.desk.resume();
        let is_dragging = self.mouse.press.as_ref().is_some_and(|press| press.hold == Hold::Unit);
        if is_dragging && button == PointerButton::Secondary {
            self.right_click(target);
        } else if !is_dragging || button == PointerButton::Primary {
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
            Hold::Table => self.lens.pan(pos - std::mem::replace(&mut press.at, pos)),
            Hold::Lasso => self.desk.lasso = Some(Bounds::of([press.at, pos].map(|pos| self.lens.to_table(pos)))),
            _ => {}
        }
        self.mouse.press = Some(press);
    }

    /// What a drag that begins here takes hold of.
    fn take_hold(&mut self, target: Target, has_shift: bool) -> Hold {
        match (self.desk.measuring.tool, self.game.question()) {
            (Some(Tool::Ruler), _) => {
                let anchor = self.anchor(target, has_shift);
                self.desk.measuring.begin_at(anchor);
                Hold::Ruler
            }
            (None, _) if has_shift => Hold::Lasso,
            (None, Some(question)) if self.desk.draft.grab(question, target) => Hold::Unit,
            _ => Hold::Table,
        }
    }

    fn release(&mut self, pos: Pos2, button: PointerButton, has_shift: bool) {
        let target = self.target_at(pos);
        let Some(press) = self.mouse.press.take_if(|press| press.button == button) else {
            // A command's bar is dragged from the panel.
            if button == PointerButton::Primary {
                self.desk.release(&mut self.game, target);
            }
            return;
        };
        match (press.hold, button, target) {
            (Hold::Unit, _, target) => self.desk.release(&mut self.game, target),
            (Hold::Lasso, ..) => self.close_lasso(),
            (Hold::Ruler | Hold::Still, PointerButton::Primary, Some(target)) if self.desk.measuring.tool.is_some() => {
                let anchor = self.anchor(target, has_shift);
                self.desk.measuring.click(anchor);
            }
            // A click that misses while units are being gathered must not send them there.
            (Hold::Still, PointerButton::Primary, Some(target)) if press.has_shift => {
                target.unit.into_iter().for_each(|unit| self.desk.draft.toggle_member(self.game.view(), unit));
            }
            (Hold::Still, PointerButton::Primary, Some(target)) => self.click(target),
            (Hold::Still, PointerButton::Secondary, Some(target)) => self.right_click(target),
            _ => {}
        }
    }

    fn close_lasso(&mut self) {
        let view = self.game.view();
        if let Some((bounds, side)) = self.desk.lasso.take().zip(view.own_side()) {
            self.desk.draft.select_within(view, side, bounds);
        }
    }

    fn click(&mut self, target: Target) {
        if self.desk.brief_at(&mut self.game, target) {
            return;
        }
        match self.game.question() {
            Some(_) if self.mouse.hurried_at.is_some_and(|then| then.elapsed() < HURRYING) => {}
            Some(_) => self.desk.click(&mut self.game, target),
            None => {
                self.desk.draft.select(target.subject());
                self.pace.hurry();
                self.mouse.hurried_at = Some(Instant::now());
            }
        }
    }

    fn right_click(&mut self, target: Target) {
        if self.desk.briefing.is_some()
            || self.desk.measuring.tool.is_some()
            || !self.game.question().is_some_and(|question| self.desk.draft.add_waypoint(question, target))
        {
            self.desk.cancel();
        }
    }

    fn slide(&mut self, by: egui::Vec2) {
        if self.screen.pointer_hover_pos().is_some_and(|pos| self.target_at(pos).is_some()) {
            self.lens.pan(by);
        }
    }

    /// The wheel zooms, except while something with a facing is being aimed.
    fn roll_wheel(&mut self, notches: f64, must_zoom: bool) {
        let Some(pos) = self.screen.pointer_hover_pos() else { return };
        let Some(target) = self.target_at(pos) else { return };
        let aiming = self.game.question().filter(|_| !must_zoom && self.desk.draft.is_under_way());
        if !aiming.is_some_and(|question| self.desk.draft.turn(question, target, notches * TURN_STEP)) {
            self.lens.zoom_at(pos, ZOOM_STEP.powf(notches));
        }
    }

    fn cursor_icon(&self) -> Option<CursorIcon> {
        if self.mouse.press.as_ref().is_some_and(|press| matches!(press.hold, Hold::Table | Hold::Unit)) {
            return Some(CursorIcon::Grabbing);
        }
        if self.desk.measuring.cursor.is_some() || self.desk.lasso.is_some() {
            return Some(CursorIcon::Crosshair);
        }
        let target = self.desk.target?;
        let is_aiming =
            self.game.question().is_some_and(|question| self.desk.draft.choice_at(question, target).is_some());
        if is_aiming { Some(CursorIcon::Crosshair) } else { target.subject().map(|_| CursorIcon::PointingHand) }
    }
}

#[cfg(test)]
mod tests;
