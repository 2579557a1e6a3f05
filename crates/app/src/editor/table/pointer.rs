//! The mouse on the table.
//!
//! Its events are taken one by one, so that a whole drag inside one slow frame still counts.

use std::time::Instant;

use adelante_geometry::{Bounds, Point};
use bevy_egui::egui::{self, CursorIcon, PointerButton, Pos2};

use super::Sketch;
use super::grip::{Hold, add_point, pin_units, place_point, pull, select, take_hold};
use super::picking::Surface;
use crate::editor::bench::Bench;
use crate::editor::document::Work;
use crate::editor::footprint::Handle;
use crate::editor::tool::Tool;
use crate::frame::Screen;
use crate::table::{Labels, Lens, Scroll, Scrolling, ZOOM_STEP};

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
    pub fn let_go(&mut self, bench: &mut Bench) -> bool {
        self.press.take().map(|press| bench.document.work = press.before).is_some()
    }

    pub fn follow(&mut self, screen: &Screen, bench: &mut Bench, lens: &mut Lens, sketch: &Sketch, labels: &Labels) {
        let area = lens.area();
        let is_free = |pos: &Pos2| area.contains(*pos) && !screen.is_covered_at(*pos) && !screen.any_popup_open();
        let hover = screen.pointer_hover_pos();
        for event in screen.input(|input| input.events.clone()) {
            let surface = Surface { sketch, labels, scale: lens.points_per_inch() };
            match (event, hover.filter(is_free)) {
                (egui::Event::PointerButton { pos, button, pressed: true, modifiers }, _) if is_free(&pos) => {
                    self.press(bench, surface, lens, pos, button, modifiers.shift);
                }
                (egui::Event::PointerButton { pos, button, pressed: false, .. }, _) => {
                    self.move_to(bench, surface, lens, pos);
                    self.release(bench, surface, lens.to_table(pos), button);
                }
                (egui::Event::PointerMoved(pos), _) => self.move_to(bench, surface, lens, pos),
                (egui::Event::MouseWheel { unit, delta, modifiers, .. }, Some(pos)) => {
                    match self.scrolling.read(unit, delta, modifiers.command || modifiers.ctrl, Instant::now()) {
                        Scroll::Notches(notches) => lens.zoom_at(pos, ZOOM_STEP.powf(notches)),
                        Scroll::Slide(by) => lens.pan(by),
                    }
                }
                (egui::Event::Zoom(factor), Some(pos)) => lens.zoom_at(pos, factor.into()),
                _ => {}
            }
        }
        self.at = hover.filter(|pos| is_free(pos) || self.press.is_some()).map(|pos| lens.to_table(pos));
        if let Some(at) = self.at {
            screen.set_cursor_icon(self.icon(bench, Surface { sketch, labels, scale: lens.points_per_inch() }, at));
        }
    }

    fn press(
        &mut self,
        bench: &mut Bench,
        surface: Surface,
        lens: &Lens,
        pos: Pos2,
        button: PointerButton,
        adds: bool,
    ) {
        // Another button in the middle of a drag calls it off.
        if self.let_go(bench) {
            return;
        }
        bench.document.end_step();
        let from = lens.to_table(pos);
        let hold = if button == PointerButton::Primary { take_hold(bench, surface, from, adds) } else { Hold::Table };
        let before = bench.document.work.clone();
        self.press = Some(Press { button, on_screen: pos, from, has_moved: false, hold, before });
    }

    fn move_to(&mut self, bench: &mut Bench, surface: Surface, lens: &mut Lens, pos: Pos2) {
        let Some(press) = &mut self.press else { return };
        let spot = lens.to_table(pos);
        if !press.has_moved {
            if press.on_screen.distance(pos) <= SLIP {
                return;
            }
            press.has_moved = true;
            if matches!(press.hold, Hold::Selection | Hold::Handle(_)) {
                pin_units(bench, surface.sketch);
                press.before = bench.document.work.clone();
            }
            if press.hold == Hold::Pen {
                add_point(bench, press.from);
            }
        }
        match press.hold {
            Hold::Table => lens.pan(pos - std::mem::replace(&mut press.on_screen, pos)),
            Hold::Selection => {
                bench.document.work.clone_from(&press.before);
                bench.shift(bench.snapped(spot - press.from));
            }
            Hold::Handle(handle) => {
                bench.document.work.clone_from(&press.before);
                pull(bench, handle, spot);
            }
            Hold::Pen if bench.points.last().is_some_and(|last| last.distance(spot) > lens.inches(STRIDE)) => {
                add_point(bench, spot);
            }
            Hold::Pen | Hold::Net { .. } | Hold::Shape => {}
        }
    }

    fn release(&mut self, bench: &mut Bench, surface: Surface, spot: Point, button: PointerButton) {
        let Some(Press { from, has_moved, hold, .. }) = self.press.take_if(|press| press.button == button) else {
            return;
        };
        let is_on = |point: Option<&Point>| {
            point.is_some_and(|it| it.distance(place_point(bench, spot)) * surface.scale <= SLIP.into())
        };
        match hold {
            Hold::Table if !has_moved && button == PointerButton::Secondary => match surface.handle_at(bench, spot) {
                Some(Handle::Point(place)) => bench.reshape(|footprint| footprint.remove_point(place)),
                _ if bench.points.is_empty() => bench.take_up(Tool::Select),
                _ => bench.finish(),
            },
            Hold::Net { adds } => {
                let caught =
                    if has_moved { surface.units_in(Bounds::of([from, spot])) } else { surface.thing_at(bench, from) };
                select(bench, caught, adds);
            }
            Hold::Shape => {
                let to = if has_moved { spot } else { from };
                let drawn = bench.drawn_between(bench.on_table(from), bench.on_table(to));
                drawn.into_iter().for_each(|footprint| bench.lay(&footprint));
            }
            Hold::Pen => {
                let closes = bench.manner_in_use().is_some() && is_on(bench.points.first());
                let is_done = closes || is_on(bench.points.last());
                if !is_done {
                    add_point(bench, spot);
                }
                if bench.can_finish() && (is_done || has_moved) {
                    bench.finish();
                }
            }
            Hold::Table | Hold::Selection | Hold::Handle(_) => {}
        }
        bench.document.end_step();
    }

    fn icon(&self, bench: &Bench, surface: Surface, at: Point) -> CursorIcon {
        match (self.drag(), bench.tool()) {
            (Some((Hold::Table | Hold::Selection | Hold::Handle(_), _)), _) => CursorIcon::Grabbing,
            (None, _) if surface.handle_at(bench, at).is_some() => CursorIcon::Grab,
            (None, Tool::Select) if surface.thing_at(bench, at).is_some() => CursorIcon::PointingHand,
            (_, Tool::Select) => CursorIcon::Default,
            _ => CursorIcon::Crosshair,
        }
    }
}
