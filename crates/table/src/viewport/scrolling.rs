//! Telling two fingers on a trackpad, which pan, from a mouse's wheel, which zooms.

use std::time::Duration;

use bevy::platform::time::Instant;
use bevy_egui::egui::{MouseWheelUnit, Vec2};

/// How far a line of scrolling slides the table, in points.
const LINE: f32 = 40.0;
/// Scrolling that follows a trackpad's this closely is part of the same stroke.
const STROKE: Duration = Duration::from_millis(400);

#[derive(Debug, PartialEq)]
pub enum Scroll {
    /// In points.
    Slide(Vec2),
    Notches(f64),
}

/// Some systems report a trackpad in lines, like a wheel. It gives itself away by wandering sideways.
#[derive(Default)]
pub struct Scrolling {
    /// When a trackpad last scrolled, unless a wheel has since.
    slid_at: Option<Instant>,
}

impl Scrolling {
    /// A pinch comes on some systems as scrolling with Ctrl held, so that `must_zoom`.
    pub fn read(&mut self, unit: MouseWheelUnit, delta: Vec2, must_zoom: bool, now: Instant) -> Scroll {
        let lines = if unit == MouseWheelUnit::Point { delta / LINE } else { delta };
        let is_same_stroke = self.slid_at.is_some_and(|then| now.duration_since(then) < STROKE);
        let is_trackpad = unit == MouseWheelUnit::Point || lines.x != 0.0 || is_same_stroke;
        self.slid_at = is_trackpad.then_some(now);
        if is_trackpad && !must_zoom { Scroll::Slide(lines * LINE) } else { Scroll::Notches(lines.y.into()) }
    }
}

#[cfg(test)]
mod tests {
    use bevy_egui::egui::vec2;

    use super::*;

    #[test]
    fn fingers_pan_and_pinch_and_a_wheel_zooms_again_afterwards() {
        let mut scrolling = Scrolling::default();
        let start = Instant::now();
        let mut read = |unit, (x, y), must_zoom, seconds| {
            scrolling.read(unit, vec2(x, y), must_zoom, start + Duration::from_secs(seconds))
        };
        assert_eq!(read(MouseWheelUnit::Line, (0.0, 1.0), false, 0), Scroll::Notches(1.0));
        assert_eq!(read(MouseWheelUnit::Line, (0.0, 0.25), false, 0), Scroll::Notches(0.25));
        assert_eq!(read(MouseWheelUnit::Line, (0.25, 0.5), false, 1), Scroll::Slide(vec2(10.0, 20.0)));
        assert_eq!(read(MouseWheelUnit::Line, (0.0, 1.0), false, 1), Scroll::Slide(vec2(0.0, 40.0)));
        assert_eq!(read(MouseWheelUnit::Line, (0.0, 0.5), false, 5), Scroll::Notches(0.5), "a fine wheel");
        assert_eq!(read(MouseWheelUnit::Line, (0.0, -1.0), false, 9), Scroll::Notches(-1.0));
        assert_eq!(read(MouseWheelUnit::Point, (0.0, 10.0), false, 9), Scroll::Slide(vec2(0.0, 10.0)));
        assert_eq!(read(MouseWheelUnit::Point, (0.0, 20.0), true, 9), Scroll::Notches(0.5));
    }
}
