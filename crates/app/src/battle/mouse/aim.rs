//! A finger cannot hover. So where it would give an order it only aims, and the order is measured and then confirmed.

use adelante_engine::Subject;
use adelante_geometry::Point;
use adelante_play::{Game, Mode, OrderInput, Target};
use bevy::prelude::Resource;

#[derive(Resource, Default)]
pub struct FingerAim {
    aimed: Option<Aimed>,
    /// It stands for the Shift key.
    pub is_gathering: bool,
}

struct Aimed {
    at: Point,
    /// It lapses when either of these changes.
    revision: u64,
    selected: Option<Subject>,
}

impl FingerAim {
    pub fn spot(&self) -> Option<Point> {
        self.aimed.as_ref().map(|aimed| aimed.at)
    }

    pub fn aim_at(&mut self, at: Point, game: &Game, order_input: &OrderInput) {
        self.aimed = Some(Aimed { at, revision: game.revision(), selected: order_input.draft.selected() });
    }

    pub fn clear(&mut self) {
        self.aimed = None;
    }

    pub fn catch_up(&mut self, game: &Game, order_input: &OrderInput) {
        self.aimed.take_if(|aimed| aimed.revision != game.revision() || aimed.selected != order_input.draft.selected());
    }

    /// Does what letting go of the mouse there would have done.
    pub fn confirm(&mut self, game: &mut Game, order_input: &mut OrderInput, target: Target) {
        self.clear();
        if is_dragging(order_input) { order_input.release(game, Some(target)) } else { order_input.click(game, target) }
    }
}

/// A unit that a finger has dragged stays in hand until its move is confirmed.
pub fn is_dragging(order_input: &OrderInput) -> bool {
    matches!(order_input.draft.mode(), Mode::Dragging { .. })
}

pub fn would_give_order(game: &Game, order_input: &OrderInput, target: Target) -> bool {
    let Some(question) = game.question() else { return false };
    let draft = &order_input.draft;
    let is_whole = draft.choice_at(question, target).is_some() && !draft.is_part_way(question, target);
    let is_pointing_out = order_input.briefing.is_some() || order_input.picking.is_some();
    !is_pointing_out && (is_whole || draft.orders_at(question, target).is_some())
}
