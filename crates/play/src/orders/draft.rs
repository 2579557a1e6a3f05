//! The order that a player is putting together. It goes by gestures and field kinds, never by an action's key.

use std::collections::HashMap;

use adelante_engine::{Choice, Field, FieldKind, Gesture, Key, Order, Subject, UnitId, Value};
use adelante_geometry::{Heading, Point, Pose};

use super::laying::Laying;
use crate::question::{Question, asks_for_amount, table_fields};
use crate::target::Target;

/// What a click on the table will do.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Mode {
    /// Select something, or move or attack with what is selected.
    #[default]
    Pointing,
    /// The selected unit, or the middle of the group, follows the cursor, this far from it.
    Dragging { offset: Point },
    /// The selected unit turns on the spot to face the cursor.
    Pivoting,
    /// Fill in the next table field of a choice whose button was pressed.
    Armed { subject: Subject, action: Key, picked: Vec<Value> },
}

#[derive(Clone, Debug, Default)]
pub struct Draft {
    pub(super) selected: Option<Subject>,
    /// The place among the commands of the one whose units are picked out.
    pub(super) command: Option<usize>,
    /// Units that are selected together: none, or at least two.
    pub(super) group: Vec<UnitId>,
    /// Whether the player made the selection, and was not merely handed it.
    pub(super) is_deliberate: bool,
    pub(super) mode: Mode,
    pub(super) laying: Option<Laying>,
    pub(super) waypoints: Vec<Point>,
    /// Absent until the player turns it.
    pub(super) facing: Option<Heading>,
    /// The choice whose folded controls are on show.
    pub(super) unfolded: Option<(Subject, Key)>,
    /// The panel's controls, shared by label among a subject's choices.
    pub(super) settings: HashMap<(Subject, &'static str), Value>,
}

impl Draft {
    pub fn selected(&self) -> Option<Subject> {
        self.selected
    }

    pub fn command(&self) -> Option<usize> {
        self.command
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn waypoints(&self) -> &[Point] {
        &self.waypoints
    }

    /// The value that a panel's control stands at.
    pub fn setting(&self, subject: Subject, field: &Field) -> Option<Value> {
        let kept = self.settings.get(&(subject, field.name)).filter(|value| fits(&field.kind, value));
        kept.cloned().or_else(|| field.kind.usual())
    }

    pub fn set(&mut self, subject: Subject, field: &Field, value: Value) {
        // A front that suits one formation does not suit the next.
        if matches!(value, Value::Option(_)) {
            self.settings.retain(|(owner, _), kept| *owner != subject || !matches!(kept, Value::Frontage(_)));
        }
        self.settings.insert((subject, field.name), value);
    }

    pub fn armed<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let Mode::Armed { subject, action, .. } = &self.mode else { return None };
        question.decision.choices_of(*subject).find(|choice| choice.action == *action)
    }

    /// The choice whose controls are on show. A unit that can do nothing but name an amount needs no press first.
    pub fn unfolded<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let Some((subject, action)) = &self.unfolded else {
            let mut actions = question.decision.choices_of(self.selected?).filter(|own| own.gesture != Gesture::Pass);
            return actions.next().filter(|only| asks_for_amount(only) && actions.next().is_none());
        };
        question.decision.choices_of(*subject).find(|choice| choice.action == *action)
    }

    /// The choice that a click on this target would go towards.
    pub fn choice_at<'a>(&self, question: Question<'a>, target: Target) -> Option<&'a Choice> {
        let with = |gesture| question.choice(self.selected?, gesture);
        let is_attackable = |choice: &&Choice| {
            let Some(unit) = target.unit.and_then(|id| question.view.unit(id)) else { return false };
            let is_listed = matches!(choice.fields.first(), Some(Field { kind: FieldKind::Unit(legal), .. }) if legal.contains(&unit.id));
            // Pointing at any enemy tells why it cannot be attacked. Dragging onto one just heads that way.
            is_listed || (unit.side != question.decision.side && self.mode == Mode::Pointing)
        };
        let attack = || with(Gesture::Attack).filter(is_attackable);
        let is_ground = target.unit.is_none_or(|unit| self.is_in_the_way(question, unit))
            && !target.token.is_some_and(|id| question.can_act(Subject::Token(id)));
        match self.mode {
            Mode::Armed { .. } => self.armed(question),
            Mode::Pivoting => with(Gesture::Drag),
            Mode::Dragging { .. } => attack().or_else(|| with(Gesture::Drag)),
            Mode::Pointing => attack().or_else(|| with(Gesture::Drag).filter(|_| is_ground)),
        }
    }

    /// Whether a click on a friend means the ground that it stands on: if it could not act anyway, or a move is in hand.
    fn is_in_the_way(&self, question: Question, unit: UnitId) -> bool {
        let is_friend = question.view.unit(unit).is_some_and(|unit| unit.side == question.decision.side);
        let is_meant = self.is_under_way() || self.is_deliberate && !question.can_act(Subject::Unit(unit));
        is_friend && is_meant && self.selected != Some(Subject::Unit(unit)) && !question.decision.is_set_up
    }

    /// The table field of a choice that the cursor is filling in.
    pub fn field_of<'a>(&self, choice: &'a Choice) -> Option<&'a Field> {
        table_fields(choice).nth(self.picked().len())
    }

    /// The order under the cursor. Table fields yet to be picked all take the cursor's value.
    pub fn order_at(&self, question: Question, target: Target) -> Option<Order> {
        let choice = self.choice_at(question, target)?;
        let mut picked = self.picked().iter().cloned();
        let values = choice.fields.iter().map(|field| {
            let from_table = || picked.next().or_else(|| self.value_at(question, choice, &field.kind, target));
            self.setting(choice.subject, field).or_else(from_table)
        });
        Some(choice.order(values.collect::<Option<_>>()?))
    }

    /// The order for a choice that needs nothing from the table.
    pub fn order_of(&self, choice: &Choice) -> Option<Order> {
        let values = choice.fields.iter().map(|field| self.setting(choice.subject, field));
        Some(choice.order(values.collect::<Option<_>>()?))
    }

    /// Whether a click on this target would only fill in one field, with more to come.
    pub fn is_part_way(&self, question: Question, target: Target) -> bool {
        let Some(choice) = self.choice_at(question, target) else { return false };
        let is_legal = match self.field_of(choice).map(|field| &field.kind) {
            Some(FieldKind::Unit(legal)) => target.unit.is_some_and(|unit| legal.contains(&unit)),
            _ => true,
        };
        is_legal && table_fields(choice).count() > self.picked().len() + 1
    }

    pub(super) fn picked(&self) -> &[Value] {
        match &self.mode {
            Mode::Armed { picked, .. } => picked,
            _ => &[],
        }
    }

    /// Where the cursor is taking things, allowing for where they were grabbed.
    pub(super) fn spot(&self, target: Target) -> Point {
        adelante_geometry::rounded(match (&self.mode, &self.laying) {
            (Mode::Dragging { offset }, _) | (_, Some(Laying::Carrying { offset, .. })) => target.at + *offset,
            _ => target.at,
        })
    }

    pub(super) fn value_at(
        &self,
        question: Question,
        choice: &Choice,
        kind: &FieldKind,
        target: Target,
    ) -> Option<Value> {
        let (at, facing) = match question.pose_of(choice.subject) {
            Some(pose) if self.mode == Mode::Pivoting => {
                // On the unit itself it keeps its facing, which is how to change formation and nothing else.
                let is_on_itself = target.unit.map(Subject::Unit) == Some(choice.subject);
                let towards = Heading::between(pose.at, target.at).filter(|_| !is_on_itself);
                (pose.at, Some(towards.unwrap_or(pose.facing)))
            }
            _ => (self.spot(target), self.facing),
        };
        match kind {
            FieldKind::Unit(_) => target.unit.map(Value::Unit),
            FieldKind::Point => Some(Value::Point(at)),
            FieldKind::Path => Some(Value::Path { waypoints: [&self.waypoints[..], &[at]].concat(), facing }),
            FieldKind::Placement(usual) => Some(Value::Placement(Pose::new(at, facing.unwrap_or(*usual)))),
            FieldKind::UnitOrder(_)
            | FieldKind::Number { .. }
            | FieldKind::Option { .. }
            | FieldKind::Frontage(_)
            | FieldKind::Text => None,
        }
    }
}

/// Whether a value kept from one choice is an answer to another with the same label.
fn fits(kind: &FieldKind, value: &Value) -> bool {
    match (kind, value) {
        (FieldKind::Number { min, max, .. }, Value::Number(number)) => (min..=max).contains(&number),
        (FieldKind::Option { options, .. }, Value::Option(key)) => options.iter().any(|(option, _)| option == key),
        (FieldKind::Frontage(_), Value::Frontage(_)) | (FieldKind::Text, Value::Text(_)) => true,
        (FieldKind::UnitOrder(all), Value::Units(kept)) => {
            all.len() == kept.len() && all.iter().all(|unit| kept.contains(unit))
        }
        _ => false,
    }
}
