//! The size of the interface. It is egui's zoom factor, so panels, clicks and the table all go by the same points.

use bevy::prelude::{Query, Res, ResMut};
use bevy_egui::EguiInput;
use bevy_egui::egui::{self, Key, Modifiers, Vec2, vec2};
use bevy_egui::input::EguiContextPointerPosition;
use serde::{Deserialize, Serialize};

use super::Preferences;
use crate::frame::Screen;

const STEPS: [u16; 11] = [80, 90, 100, 110, 120, 135, 150, 175, 200, 250, 300];
/// In points: the least that the panels can be laid out in.
const MIN_ROOM: Vec2 = vec2(960.0, 600.0);
/// A window with less room than that has a smaller interface, down to this percentage.
const MIN_PERCENT: f32 = 50.0;
/// The least size of the window. Even a small screen at a large display scale has room for it.
pub const MIN_WINDOW: Vec2 = vec2(MIN_ROOM.x * MIN_PERCENT / 100.0, MIN_ROOM.y * MIN_PERCENT / 100.0);
/// In points: a window with half as much again has a larger interface.
const AMPLE_ROOM: Vec2 = vec2(1600.0, 900.0);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Scale {
    /// Larger in a very large window, as on a 4K screen that asks for no scaling itself.
    #[default]
    Automatic,
    Percent(u16),
}

impl Scale {
    /// The zoom in a window of this size before zooming, never so large that the panels would not fit.
    pub fn factor(self, window: impl Into<Vec2>) -> f32 {
        let window = window.into();
        let percent = match self {
            Self::Automatic => ((window / AMPLE_ROOM).min_elem() * 2.0 + 0.01).floor().max(2.0) * 50.0,
            Self::Percent(percent) => percent.clamp(STEPS[0], STEPS[STEPS.len() - 1]).into(),
        };
        percent.min(((window / MIN_ROOM).min_elem() * 100.0 + 0.01).floor().max(MIN_PERCENT)) / 100.0
    }

    /// The next larger scale, if the window has room for it.
    pub fn larger(self, window: Vec2) -> Option<Self> {
        STEPS.into_iter().map(Self::Percent).find(|next| next.factor(window) > self.factor(window))
    }

    pub fn smaller(self, window: Vec2) -> Option<Self> {
        STEPS.into_iter().map(Self::Percent).rfind(|next| next.factor(window) < self.factor(window))
    }
}

/// The window's size before zooming. Rounded, or the zoom would chase its own rounding errors.
pub fn window_size(context: &egui::Context) -> Vec2 {
    (context.viewport_rect().size() * context.zoom_factor()).round()
}

/// It takes its keys from the table, which zooms without Ctrl.
pub fn scale_by_keys(screen: Res<Screen>, mut preferences: ResMut<Preferences>) {
    let window = window_size(&screen);
    for key in [Key::Plus, Key::Equals, Key::Minus, Key::Num0] {
        for _ in 0..screen.input_mut(|input| input.count_and_consume_key(Modifiers::COMMAND, key)) {
            let now = preferences.scale;
            preferences.scale = match key {
                Key::Num0 => Scale::Automatic,
                Key::Minus => now.smaller(window).unwrap_or(now),
                _ => now.larger(window).unwrap_or(now),
            };
        }
    }
}

pub fn apply_scale(
    screen: Res<Screen>,
    preferences: Res<Preferences>,
    mut pointers: Query<(&mut EguiContextPointerPosition, &mut EguiInput)>,
) {
    let before = screen.zoom_factor();
    let after = preferences.scale.factor(window_size(&screen));
    // In the first frame bevy_egui gives the window's size in pixels, whatever the display scale.
    if before == after || screen.cumulative_frame_nr() == 0 {
        return;
    }
    screen.set_zoom_factor(after);
    // bevy_egui keeps the pointer in points, and would put the next click at the old ones unless the mouse moved first.
    for (mut pointer, mut input) in &mut pointers {
        pointer.position *= before / after;
        input.events.extend(screen.pointer_hover_pos().map(|_| egui::Event::PointerMoved(pointer.position)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_automatic_scale_grows_only_on_very_large_screens() {
        let windows = [[960.0, 600.0], [1280.0, 720.0], [1920.0, 1080.0], [2560.0, 1440.0], [3840.0, 2160.0]];
        assert_eq!(windows.map(|window| Scale::Automatic.factor(window)), [1.0, 1.0, 1.0, 1.5, 2.0]);
    }

    #[test]
    fn a_window_with_too_little_room_has_a_smaller_interface() {
        let windows = [vec2(780.0, 390.0), MIN_WINDOW, vec2(1.0, 1.0)];
        assert_eq!(windows.map(|window| Scale::Automatic.factor(window)), [0.65, 0.5, 0.5]);
    }

    #[test]
    fn no_scale_leaves_the_panels_too_little_room_or_the_keys_stuck() {
        let window = vec2(1280.0, 720.0);
        assert_eq!([0, 300, u16::MAX].map(|percent| Scale::Percent(percent).factor(window)), [0.8, 1.2, 1.2]);
        assert_eq!(Scale::Percent(120).larger(window), None);
        assert_eq!(Scale::Percent(300).smaller(window), Some(Scale::Percent(110)));
        assert_eq!(Scale::Automatic.larger(window), Some(Scale::Percent(110)));
    }
}
