//! What the other end of a link is shown of the player's pointer and ruler.

use adelante_engine::Subject;
use adelante_geometry::rounded;
use adelante_net::Pointer;

use super::{Mode, OrderInput};
use crate::game::Game;
use crate::measuring::Tool;

impl OrderInput {
    pub fn shared_pointer(&self, game: &Game) -> Pointer {
        let view = game.view();
        let is_private = view.decision.as_ref().is_some_and(|decision| decision.is_private);
        let is_hidden = |unit| view.unit(unit).is_none_or(|unit| unit.is_hidden);
        let has_secret_in_hand = matches!(self.draft.selected(), Some(Subject::Token(_)))
            || self.picked_units(game).into_iter().any(is_hidden);
        if is_private || has_secret_in_hand || game.review().is_some() {
            return Pointer::default();
        }
        let at = self.target.map(|target| rounded(target.at));
        if !game.shares_pointer() {
            // Both are about to see where troops in the open are dragged.
            return Pointer { at: at.filter(|_| matches!(self.draft.mode(), Mode::Dragging { .. })), ruler: None };
        }
        let ends = self.measuring.ends().filter(|_| self.measuring.tool == Some(Tool::Ruler));
        let in_the_open = ends.filter(|(from, to)| !from.unit().into_iter().chain(to.unit()).any(is_hidden));
        let ruler = in_the_open.and_then(|(from, to)| from.line_to(to, view));
        Pointer { at: at.or(ruler.map(|ruler| ruler.to)), ruler }
    }
}
