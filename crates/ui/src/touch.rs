//! Whether the player is using fingers. If so, buttons are larger, and nothing may rest on a key or a hover.

use bevy_egui::egui::{Context, Id};

/// In points: how far a tap may miss a button, and how far a click may.
const FINGER_REACH: f32 = 12.0;
const MOUSE_REACH: f32 = 5.0;

pub fn is_in_use(context: &Context) -> bool {
    context.data(|data| data.get_temp(Id::new("touch"))).unwrap_or(false)
}

pub fn set_in_use(context: &Context, is_wanted: bool) {
    if is_in_use(context) == is_wanted {
        return;
    }
    context.data_mut(|data| _ = data.insert_temp(Id::new("touch"), is_wanted));
    context
        .all_styles_mut(|style| style.interaction.interact_radius = if is_wanted { FINGER_REACH } else { MOUSE_REACH });
    context.request_repaint();
}

/// Advice that is worded for a mouse and keys, as it goes for fingers.
pub fn reworded(context: &Context, advice: &str) -> String {
    const CHANGES: &[(&str, &str)] = &[
        ("let go to", "confirm to"),
        ("; Q and E wheel them", ""),
        ("Esc stops", "“Halt” stops"),
        (" Hold Shift to measure to any spot.", ""),
        ("Click or press Space", "Tap"),
        ("; the wheel or Q and E turn it", ""),
        ("Right-drag pans, the wheel zooms", "Two fingers pan and zoom"),
        ("Right-click", "A long press"),
        (" Esc leaves.", ""),
        ("Click", "Tap"),
        ("click", "tap"),
    ];
    if !is_in_use(context) {
        return advice.into();
    }
    CHANGES.iter().fold(advice.into(), |advice: String, (mouse, finger)| advice.replace(mouse, finger))
}
