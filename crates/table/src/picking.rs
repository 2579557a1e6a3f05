//! What is on the table at a place on the screen.

use adelante_engine::View;
use adelante_play::{Mode, OrderInput, Target};
use bevy_egui::egui::Pos2;

use crate::overlays::{Labels, shading};
use crate::viewport::Viewport;

/// In points: how far a click may slip, and how far it may miss a base.
pub const SLIP: f32 = 6.0;

/// A figure's body and a label stand for their unit, and a move that ends a hair outside a reach is drawn into it.
pub fn pick(view: &View, viewport: &Viewport, labels: &Labels, order_input: &OrderInput, pos: Pos2) -> Target {
    let slack = viewport.inches(SLIP);
    let mut target = Target::find(view, viewport.to_table(pos), slack);
    let is_dragging = matches!(order_input.draft.mode(), Mode::Dragging { .. } | Mode::Pivoting);
    // A click is for whoever is seen there. A drag is for the ground, and so for whoever stands on it.
    let seen = labels.figure_at(view, target.at);
    target.unit = if is_dragging { target.unit.or(seen) } else { seen.or(target.unit) };
    if target.subject().is_none() && !is_dragging {
        target.unit = labels.unit_at(target.at);
    }
    order_input.draft.snapped(target, shading::reaches(order_input), slack)
}
