//! The mouse on the table.
//!
//! Its events are taken one by one, so that a whole drag inside one slow frame still counts.

use adelante_geometry::{Bounds, Point};
use adelante_table::{Labels, Scroll, Scrolling, Viewport, ZOOM_STEP};
use adelante_ui::frame::Screen;
use bevy::platform::time::Instant;
use bevy_egui::egui::{self, CursorIcon, PointerButton, Pos2};

use super::grip::{Hold, add_point, pin_units, place_point, pull, select, take_hold};
use super::picking::Picking;
use super::sketch::Sketch;
use crate::model::{EditorState, Handle, Tool, Work};

/// In points: how far a click may slip, and how near it must be to a point to fall on it.
const SLIP: f32 = 6.0;
/// In points, between the points of a line that is drawn freehand.
const STRIDE: f32 = 30.0;

#[derive(Default)]
pub struct Pointer {
    press: Option<Press>,
    scrolling: Scrolling,
    /// Where it is on the table, unless something is in the way.
    pub at: Option<Point>,
}

struct Press {
    button: PointerButton,
    /// Where it began, or where it last panned to.
    on_screen: Pos2,
    from: Point,
    has_moved: bool,
    hold: Hold,
    /// Each move of a drag is made afresh from this, so that rounding never adds up.
    before: Work,
}

impl Pointer {
    /// What a drag has hold of, and where it began.
    pub fn drag(&self) -> Option<(Hold, Point)> {
        self.press.as_ref().map(|press| (press.hold, press.from))
    }

    /// Puts back whatever a drag has changed. Says whether there was one.
    pub fn let_go(&mut self, state: &mut EditorState) -> bool {
        self.press.take().map(|press| state.document.work = press.before).is_some()
    }

    pub fn follow(
        &mut self,
        screen: &Screen,
        state: &mut EditorState,
        viewport: &mut Viewport,
        sketch: &Sketch,
        labels: &Labels,
    ) {
        let area = viewport.area();
        let is_free = |pos: &Pos2| area.contains(*pos) && !screen.is_covered_at(*pos) && !screen.any_popup_open();
        let hover = screen.pointer_hover_pos();
        for event in screen.input(|input| input.events.clone()) {
            let picking = Picking { sketch, labels, scale: viewport.points_per_inch() };
            match (event, hover.filter(is_free)) {
                (egui::Event::PointerButton { pos, button, pressed: true, modifiers }, _) if is_free(&pos) => {
                    self.press(state, picking, viewport, pos, button, modifiers.shift);
                }
                (egui::Event::PointerButton { pos, button, pressed: false, .. }, _) => {
                    self.move_to(state, picking, viewport, pos);
                    self.release(state, picking, viewport.to_table(pos), button);
                }
                (egui::Event::PointerMoved(pos), _) => self.move_to(state, picking, viewport, pos),
                (egui::Event::MouseWheel { unit, delta, modifiers, .. }, Some(pos)) => {
                    match self.scrolling.read(unit, delta, modifiers.command || modifiers.ctrl, Instant::now()) {
                        Scroll::Notches(notches) => viewport.zoom_at(pos, ZOOM_STEP.powf(notches)),
                        Scroll::Slide(by) => viewport.pan(by),
                    }
                }
                (egui::Event::Zoom(factor), Some(pos)) => viewport.zoom_at(pos, factor.into()),
                _ => {}
            }
        }
        self.at = hover.filter(|pos| is_free(pos) || self.press.is_some()).map(|pos| viewport.to_table(pos));
        if let Some(at) = self.at {
            screen.set_cursor_icon(self.icon(state, Picking { sketch, labels, scale: viewport.points_per_inch() }, at));
        }
    }

    fn press(
        &mut self,
        state: &mut EditorState,
        picking: Picking,
        viewport: &Viewport,
        pos: Pos2,
        button: PointerButton,
        adds: bool,
    ) {
        // Another button in the middle of a drag calls it off.
        if self.let_go(state) {
            return;
        }
        state.document.end_step();
        let from = viewport.to_table(pos);
        let hold = if button == PointerButton::Primary { take_hold(state, picking, from, adds) } else { Hold::Table };
        let before = state.document.work.clone();
        self.press = Some(Press { button, on_screen: pos, from, has_moved: false, hold, before });
    }

    fn move_to(&mut self, state: &mut EditorState, picking: Picking, viewport: &mut Viewport, pos: Pos2) {
        let Some(press) = &mut self.press else { return };
        let spot = viewport.to_table(pos);
        if !press.has_moved {
            if press.on_screen.distance(pos) <= SLIP {
                return;
            }
            press.has_moved = true;
            if matches!(press.hold, Hold::Selection | Hold::Handle(_)) {
                pin_units(state, picking.sketch);
                press.before = state.document.work.clone();
            }
            if press.hold == Hold::Pen {
                add_point(state, press.from);
            }
        }
        match press.hold {
            Hold::Table => viewport.pan(pos - std::mem::replace(&mut press.on_screen, pos)),
            Hold::Selection => {
                state.document.work.clone_from(&press.before);
                state.shift(state.snapped(spot - press.from));
            }
            Hold::Handle(handle) => {
                state.document.work.clone_from(&press.before);
                pull(state, handle, spot);
            }
            Hold::Pen if state.points.last().is_some_and(|last| last.distance(spot) > viewport.inches(STRIDE)) => {
                add_point(state, spot);
            }
            Hold::Pen | Hold::Lasso { .. } | Hold::Shape => {}
        }
    }

    fn release(&mut self, state: &mut EditorState, picking: Picking, spot: Point, button: PointerButton) {
        let Some(Press { from, has_moved, hold, .. }) = self.press.take_if(|press| press.button == button) else {
            return;
        };
        let is_on = |point: Option<&Point>| {
            point.is_some_and(|it| it.distance(place_point(state, spot)) * picking.scale <= SLIP.into())
        };
        match hold {
            Hold::Table if !has_moved && button == PointerButton::Secondary => match picking.handle_at(state, spot) {
                Some(Handle::Point(place)) => state.reshape(|footprint| footprint.remove_point(place)),
                _ if state.points.is_empty() => state.select_tool(Tool::Select),
                _ => state.finish(),
            },
            Hold::Lasso { adds } => {
                let caught =
                    if has_moved { picking.units_in(Bounds::of([from, spot])) } else { picking.thing_at(state, from) };
                select(state, caught, adds);
            }
            Hold::Shape => {
                let to = if has_moved { spot } else { from };
                let drawn = state.drawn_between(state.on_table(from), state.on_table(to));
                drawn.into_iter().for_each(|footprint| state.lay(&footprint));
            }
            Hold::Pen => {
                let closes = state.draw_mode_in_use().is_some() && is_on(state.points.first());
                let is_done = closes || is_on(state.points.last());
                if !is_done {
                    add_point(state, spot);
                }
                if state.can_finish() && (is_done || has_moved) {
                    state.finish();
                }
            }
            Hold::Table | Hold::Selection | Hold::Handle(_) => {}
        }
        state.document.end_step();
    }

    fn icon(&self, state: &EditorState, picking: Picking, at: Point) -> CursorIcon {
        match (self.drag(), state.tool()) {
            (Some((Hold::Table | Hold::Selection | Hold::Handle(_), _)), _) => CursorIcon::Grabbing,
            (None, _) if picking.handle_at(state, at).is_some() => CursorIcon::Grab,
            (None, Tool::Select) if picking.thing_at(state, at).is_some() => CursorIcon::PointingHand,
            (_, Tool::Select) => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }
}
