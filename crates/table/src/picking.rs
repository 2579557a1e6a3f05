//! What is on the table at a place on the screen.

use adelante_engine::View;
use adelante_play::{Mode, OrderInput, Target};
use bevy_egui::egui::Pos2;

use crate::overlays::{Labels, shading};
use crate::viewport::Viewport;

/// In points: how far a click may slip, and how far it may miss a base.
pub const SLIP: f32 = 6.0;

/// A label stands for its unit, and a move that ends a hair outside a reach is drawn into it.
pub fn pick(view: &View, viewport: &Viewport, labels: &Labels, order_input: &OrderInput, pos: Pos2) -> Target {
    let slack = viewport.inches(SLIP);
    let mut target = Target::find(view, viewport.to_table(pos), slack);
    if target.subject().is_none() && !matches!(order_input.draft.mode(), Mode::Dragging { .. } | Mode::Pivoting) {
        target.unit = labels.unit_at(target.at);
    }
    order_input.draft.snapped(target, shading::reaches(order_input), slack)
}
