//! Laying walls by drawing a line, and dragging one that has been laid.

use adelante_engine::words::counted;
use adelante_engine::{Choice, Mark, Odds, Order, Preview, Role, Subject, Tone, Value};
use adelante_geometry::{Heading, Inches, Outline, Point, Pose, min_by_score, rounded};

use super::OrderInput;
use super::draft::{Draft, Mode};
use super::proposal::Proposal;
use crate::game::Game;
use crate::question::Question;
use crate::target::Target;

/// How near a piece a drag must begin to take hold of it.
const GRIP: Inches = 0.7;
/// How wide a piece is drawn where it may not go.
const REFUSED_WIDTH: Inches = 0.6;

/// A drag that lays pieces.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Laying {
    Line {
        from: Point,
    },
    /// One that has been picked up follows the cursor, this far from it.
    Carrying {
        offset: Point,
        from: Pose,
    },
}

impl Draft {
    /// An order for each whole piece from where the line began to the cursor, as far as there are pieces.
    pub(super) fn orders_along_line(&self, question: Question, target: Target) -> Option<Vec<Order>> {
        let Some(Laying::Line { from }) = self.laying else { return None };
        let choice = self.armed(question)?;
        let Role::Lay(length) = choice.role else { return None };
        let along = Heading::between(from, target.at)?;
        let in_stock = choice.ration.as_ref().map_or(1, |ration| ration.left);
        let count = ((from.distance(target.at) / length).round() as usize).clamp(1, in_stock.max(1));
        let piece = |number: usize| {
            let middle = rounded(from + along.vector() * length * (number as f64 + 0.5));
            choice.order(vec![Value::Placement(Pose::new(middle, along.right()))])
        };
        Some((0..count).map(piece).collect())
    }
}

/// Where a piece would have gone, for one that is refused.
pub fn refused_piece(choice: &Choice, order: &Order) -> Option<Mark> {
    let Role::Lay(length) = choice.role else { return None };
    Some(Mark::Area(Outline::rectangle(order.placement().ok()?, REFUSED_WIDTH, length), Tone::Danger))
}

impl Proposal {
    /// One preview for a line of pieces. Those that are refused leave gaps in it.
    pub(super) fn of_line(game: &Game, orders: Vec<Order>) -> Option<Self> {
        let choice = game.decision()?.choice_for(orders.first()?)?;
        let mut whole = Preview::default();
        let mut going = 0;
        for order in &orders {
            match game.preview(order) {
                Ok(preview) => {
                    going += 1;
                    whole.lines = preview.lines;
                    whole.marks.extend(preview.marks);
                }
                Err(refusal) => {
                    whole.risks = vec![Odds::new(format!("A gap is left. {refusal}"), 1.0)];
                    whole.marks.extend(refused_piece(choice, order));
                }
            }
        }
        whole.headline = format!("Build {}", counted(going, "length"));
        let verdict = if going == 0 { game.preview(&orders[0]) } else { Ok(whole) };
        Some(Self { order: orders[0].clone(), together: orders, going, verdict })
    }
}

impl OrderInput {
    /// Begins a line, or picks up the piece under the cursor. It says whether it did either.
    pub(super) fn begin_laying(&mut self, game: &mut Game, target: Target) -> bool {
        let Some(question) = game.question() else { return false };
        if self.draft.armed(question).is_some_and(|choice| matches!(choice.role, Role::Lay(_))) {
            self.draft.laying = Some(Laying::Line { from: target.at });
            return true;
        }
        let laid = question.decision.choices.iter().flat_map(|choice| match &choice.role {
            Role::PickUp(pieces) => pieces.iter().map(|piece| (choice, piece)).collect(),
            _ => Vec::new(),
        });
        let near = laid.filter(|(_, piece)| piece.line.distance_to_point(target.at) <= GRIP);
        let Some((choice, piece)) = min_by_score(near, |(_, piece)| piece.line.distance_to_point(target.at)) else {
            return false;
        };
        let piece = piece.clone();
        // A mine that lies by the spot would be picked up instead.
        let grips = [0.5, 0.1, 0.9].map(|share| piece.line.at(share));
        let is_clear = |at: &Point| question.view.scene.tokens.iter().all(|token| token.at.distance(*at) > 2.0 * GRIP);
        let pick_up = grips.into_iter().find(is_clear).map(|at| choice.order(vec![Value::Point(at)]));
        if *self.draft.mode() != Mode::Pointing || pick_up.is_none_or(|order| game.give(order).is_err()) {
            return false;
        }
        self.catch_up(game);
        self.draft.select(None);
        self.draft.mode = Mode::Armed { subject: Subject::Side, action: piece.laid_by, picked: Vec::new() };
        let from = Pose::new(piece.line.middle(), piece.line.heading().right());
        self.draft.facing = Some(from.facing);
        self.draft.laying = Some(Laying::Carrying { offset: from.at - target.at, from });
        true
    }

    /// Ends such a drag, perhaps away from the table. A piece that cannot be put down goes back where it was.
    pub(super) fn end_laying(&mut self, game: &mut Game, target: Option<Target>) {
        let aim = game.question().zip(target);
        let result = match self.draft.laying {
            Some(Laying::Line { .. }) => {
                let orders = aim.and_then(|(question, target)| self.draft.orders_along_line(question, target));
                orders.map(|orders| game.give_all(orders))
            }
            _ => {
                let order = aim.and_then(|(question, target)| self.draft.order_at(question, target));
                let result = order.map(|order| game.follow_on(order));
                if result.as_ref().is_none_or(Result::is_err) {
                    self.put_back(game);
                }
                self.draft.select(None);
                result
            }
        };
        self.draft.laying = None;
        self.catch_up(game);
        self.refusal = result.and_then(Result::err);
    }

    fn put_back(&self, game: &mut Game) {
        match (self.draft.laying, self.draft.mode()) {
            // There an undo would have to be asked for.
            (Some(Laying::Carrying { from, .. }), Mode::Armed { subject, action, .. }) if game.is_remote() => {
                _ = game.follow_on(Order {
                    action: action.clone(),
                    subject: *subject,
                    values: vec![Value::Placement(from)],
                });
            }
            _ => _ = game.undo(),
        }
    }
}
