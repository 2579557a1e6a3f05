//! The mouse on the table.
//!
//! Its events are taken one by one, so that a whole drag inside one slow frame still counts.

use std::time::{Duration, Instant};

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, CursorIcon, MouseWheelUnit, PointerButton, Pos2};

use super::{Labels, Lens};
use crate::computer::Pace;
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::orders::{Desk, Mode, Target};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, follow_mouse.in_set(Pass::Input));
}

/// Degrees for each notch of the wheel or press of a key.
pub const TURN_STEP: f64 = 15.0;
/// How much nearer each notch or press brings the table.
pub const ZOOM_STEP: f64 = 1.2;
/// In points: how far a click may slip, and how far it may miss a base.
const SLIP: f32 = 6.0;
/// A click this soon after one that hurried the computer was meant to hurry it too.
const HURRYING: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct Mouse {
    press: Option<Press>,
    hurried_at: Option<Instant>,
}

struct Press {
    button: PointerButton,
    /// Where it began, or where it last panned to.
    at: Pos2,
    hold: Hold,
}

#[derive(PartialEq)]
enum Hold {
    Still,
    Table,
    Unit,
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
            egui::Event::PointerButton { pos, button, pressed: true, .. } => hand.press(pos, button),
            egui::Event::PointerButton { pos, button, pressed: false, .. } => hand.release(pos, button),
            egui::Event::PointerMoved(pos) => hand.move_to(pos),
            egui::Event::MouseWheel { unit, delta, modifiers, .. } => {
                let notches = if unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                hand.roll_wheel(notches.into(), modifiers.command);
            }
            egui::Event::Zoom(factor) => hand.roll_wheel(f64::from(factor).log(ZOOM_STEP), true),
            _ => {}
        }
    }
    let is_panning = hand.mouse.press.as_ref().is_some_and(|press| press.hold == Hold::Table);
    hand.desk.target = hand.screen.pointer_hover_pos().filter(|_| !is_panning).and_then(|pos| hand.target_at(pos));
    if let Some(icon) = hand.cursor_icon() {
        hand.screen.set_cursor_icon(icon);
    }
}

impl Hand<'_, '_> {
    /// What is at a place on the screen, unless a panel or a dialog is in the way.
    fn target_at(&self, pos: Pos2) -> Option<Target> {
        let is_covered = self.screen.layer_id_at(pos).is_some_and(|layer| layer.order != egui::Order::Background);
        let has_dialog = self.screen.memory(|memory| memory.top_modal_layer().is_some());
        if is_covered || has_dialog || !self.lens.area().contains(pos) {
            return None;
        }
        let mut target = Target::find(self.game.view(), self.lens.to_table(pos), self.lens.inches(SLIP));
        if target.subject().is_none() && !matches!(self.desk.draft.mode(), Mode::Dragging { .. } | Mode::Pivoting) {
            target.unit = self.labels.unit_at(target.at);
        }
        Some(target)
    }

    fn press(&mut self, pos: Pos2, button: PointerButton) {
        let Some(target) = self.target_at(pos) else { return };
        self.desk.resume();
        let is_dragging = self.mouse.press.as_ref().is_some_and(|press| press.hold == Hold::Unit);
        if is_dragging && button == PointerButton::Secondary {
            self.right_click(target);
        } else if !is_dragging || button == PointerButton::Primary {
            self.mouse.press = Some(Press { button, at: pos, hold: Hold::Still });
        }
    }

    fn move_to(&mut self, pos: Pos2) {
        let Some(mut press) = self.mouse.press.take() else { return };
        if press.hold == Hold::Still && press.at.distance(pos) > SLIP {
            let grabbed = self.game.question().zip(self.target_at(press.at));
            let is_unit = press.button == PointerButton::Primary
                && grabbed.is_some_and(|(question, target)| self.desk.draft.grab(question, target));
            press.hold = if is_unit { Hold::Unit } else { Hold::Table };
        }
        if press.hold == Hold::Table {
            self.lens.pan(pos - std::mem::replace(&mut press.at, pos));
        }
        self.mouse.press = Some(press);
    }

    fn release(&mut self, pos: Pos2, button: PointerButton) {
        let Some(press) = self.mouse.press.take_if(|press| press.button == button) else { return };
        match (press.hold, button, self.target_at(pos)) {
            (Hold::Unit, _, target) => {
                let order = self.game.question().and_then(|question| self.desk.draft.release(question, target));
                self.desk.give(&mut self.game, order);
            }
            (Hold::Still, PointerButton::Primary, Some(target)) => self.click(target),
            (Hold::Still, PointerButton::Secondary, Some(target)) => self.right_click(target),
            _ => {}
        }
    }

    fn click(&mut self, target: Target) {
        if self.desk.brief_at(&mut self.game, target) {
            return;
        }
        match self.game.question() {
            Some(_) if self.mouse.hurried_at.is_some_and(|then| then.elapsed() < HURRYING) => {}
            Some(question) => {
                let order = self.desk.draft.click(question, target);
                self.desk.give(&mut self.game, order);
            }
            None => {
                self.desk.draft.select(target.subject());
                self.pace.hurry();
                self.mouse.hurried_at = Some(Instant::now());
            }
        }
    }

    fn right_click(&mut self, target: Target) {
        if self.desk.briefing.is_some()
            || !self.game.question().is_some_and(|question| self.desk.draft.add_waypoint(question, target))
        {
            self.desk.cancel();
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
        if self.mouse.press.as_ref().is_some_and(|press| press.hold != Hold::Still) {
            return Some(CursorIcon::Grabbing);
        }
        let target = self.desk.target?;
        let is_aiming =
            self.game.question().is_some_and(|question| self.desk.draft.choice_at(question, target).is_some());
        if is_aiming { Some(CursorIcon::Crosshair) } else { target.subject().map(|_| CursorIcon::PointingHand) }
    }
}
