//! The order that a player is putting together. It goes by gestures and field kinds, never by an action's key.

use std::collections::HashMap;

use adelante_engine::{
    Choice, Decision, Field, FieldKind, Gesture, Key, Order, Presence, Refusal, Subject, UnitId, UnitView, Value, View,
};
use adelante_geometry::{Heading, Point, Pose};

use super::target::Target;

/// What a side has to decide, and the table that it sees.
#[derive(Clone, Copy)]
pub struct Question<'a> {
    pub view: &'a View,
    pub decision: &'a Decision,
}

impl<'a> Question<'a> {
    pub fn choice(self, subject: Subject, gesture: Gesture) -> Option<&'a Choice> {
        self.decision.choices_of(subject).find(|choice| choice.gesture == gesture)
    }

    /// The units that have choices.
    pub fn ready_units(self) -> impl Iterator<Item = &'a UnitView> {
        self.view.scene.units.iter().filter(move |unit| self.can_act(Subject::Unit(unit.id)))
    }

    pub fn can_act(self, subject: Subject) -> bool {
        self.decision.choices_of(subject).next().is_some()
    }

    /// Whether a choice's controls are kept behind its button, where they cannot pass for those of a move.
    pub fn is_folded(self, choice: &Choice) -> bool {
        let dragged = self.choice(choice.subject, Gesture::Drag).map_or(&[][..], |drag| &drag.fields);
        let is_its_own = |field: &Field| dragged.iter().all(|other| other.label != field.label);
        let has_only_controls = choice.fields.iter().any(is_its_own) && table_fields(choice).next().is_none();
        has_only_controls && self.ready_units().next().is_some()
    }

    /// The choice that names a sum, such as a bid, when the side has nothing to do on the table.
    pub fn sum(self) -> Option<&'a Choice> {
        let is_off_table = !self.decision.is_set_up && self.ready_units().next().is_none();
        self.decision.choices_of(Subject::Side).find(|choice| is_sum(choice)).filter(|_| is_off_table)
    }

    /// Where a subject is, or will enter.
    pub fn pose_of(self, subject: Subject) -> Option<Pose> {
        match subject {
            Subject::Side => None,
            Subject::Unit(id) => match self.view.unit(id)?.presence {
                Presence::OnTable(pose) | Presence::Waiting(pose) => Some(pose),
                Presence::Left | Presence::Lost => None,
            },
            Subject::Token(id) => self
                .view
                .scene
                .tokens
                .iter()
                .find(|token| token.id == id)
                .map(|token| Pose::new(token.at, Heading::EAST)),
        }
    }
}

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
    pub(super) mode: Mode,
    pub(super) waypoints: Vec<Point>,
    /// Absent until the player turns it.
    pub(super) facing: Option<Heading>,
    /// The choice whose folded controls are on show.
    pub(super) unfolded: Option<(Subject, Key)>,
    /// The panel's controls, shared by label among a subject's choices.
    pub(super) settings: HashMap<(Subject, &'static str), Value>,
}

pub fn table_fields(choice: &Choice) -> impl Iterator<Item = &Field> {
    choice.fields.iter().filter(|field| field.kind.usual().is_none())
}

fn is_sum(choice: &Choice) -> bool {
    let is_number = |field: &Field| matches!(field.kind, FieldKind::Number { .. });
    choice.fields.iter().any(is_number) && table_fields(choice).next().is_none()
}

pub fn passes_for_side(choice: &Choice) -> bool {
    choice.gesture == Gesture::PassAll || (choice.gesture, choice.subject) == (Gesture::Pass, Subject::Side)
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
        let kept = self.settings.get(&(subject, field.label)).filter(|value| fits(&field.kind, value));
        kept.cloned().or_else(|| field.kind.usual())
    }

    pub fn set(&mut self, subject: Subject, field: &Field, value: Value) {
        self.settings.insert((subject, field.label), value);
    }

    pub fn armed<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let Mode::Armed { subject, action, .. } = &self.mode else { return None };
        question.decision.choices_of(*subject).find(|choice| choice.action == *action)
    }

    /// The choice whose controls are on show. A unit that can do nothing but name a sum needs no press first.
    pub fn unfolded<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let Some((subject, action)) = &self.unfolded else {
            let mut deeds = question.decision.choices_of(self.selected?).filter(|own| own.gesture != Gesture::Pass);
            return deeds.next().filter(|only| is_sum(only) && deeds.next().is_none());
        };
        question.decision.choices_of(*subject).find(|choice| choice.action == *action)
    }

    /// What H gives: the selected unit's pass, or else the side's.
    pub fn on_hold_key<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let mut subjects = self.selected.into_iter().chain([Subject::Side]);
        let is_naming = question.sum().or(self.unfolded(question)).is_some_and(is_sum);
        let naming_nothing = || question.choice(Subject::Side, Gesture::PassAll).filter(|_| is_naming);
        subjects.find_map(|subject| question.choice(subject, Gesture::Pass)).or_else(naming_nothing)
    }

    /// What Enter gives: the side's pass, unless that would throw away what has been set in the panel.
    pub fn on_enter_key<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        let is_changed = |field: &Field| self.setting(Subject::Side, field) != field.kind.usual();
        let is_waiting = |choice: &&Choice| {
            !question.is_folded(choice) && table_fields(choice).next().is_none() && choice.fields.iter().any(is_changed)
        };
        let pass_all = || question.decision.choices.iter().find(|choice| choice.gesture == Gesture::PassAll);
        let in_hand = self.unfolded(question).or_else(|| question.decision.choices_of(Subject::Side).find(is_waiting));
        in_hand.or(question.sum()).or_else(pass_all).or_else(|| question.choice(Subject::Side, Gesture::Pass))
    }

    /// What to do when Enter gives nothing.
    pub fn instead_of_enter(&self, question: Question) -> Refusal {
        let waiting = question.ready_units().next().filter(|_| !self.selected.is_some_and(|it| question.can_act(it)));
        Refusal(match (self.on_hold_key(question), waiting) {
            (Some(pass), _) => format!("Give an order first, or press H for “{}”.", pass.label),
            (None, Some(unit)) => format!("Give {} an order first. Tab selects it.", unit.name),
            (None, None) => "Give an order first. The top bar says what is wanted.".into(),
        })
    }

    /// What A gives: the usual way to engage.
    pub fn on_engage_key<'a>(&self, question: Question<'a>) -> Option<&'a Choice> {
        question.decision.choices.iter().find(|choice| choice.is_foremost)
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
        let is_ground = target.unit.is_none() && !target.token.is_some_and(|id| question.can_act(Subject::Token(id)));
        match self.mode {
            Mode::Armed { .. } => self.armed(question),
            Mode::Pivoting => with(Gesture::Drag),
            Mode::Dragging { .. } => attack().or_else(|| with(Gesture::Drag)),
            Mode::Pointing => attack().or_else(|| with(Gesture::Drag).filter(|_| is_ground)),
        }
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
        adelante_geometry::rounded(match self.mode {
            Mode::Dragging { offset } => target.at + offset,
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
            FieldKind::UnitOrder(_) | FieldKind::Number { .. } | FieldKind::Option { .. } => None,
        }
    }
}

/// Whether a value kept from one choice is an answer to another with the same label.
fn fits(kind: &FieldKind, value: &Value) -> bool {
    match (kind, value) {
        (FieldKind::Number { min, max, .. }, Value::Number(number)) => (min..=max).contains(&number),
        (FieldKind::Option { options, .. }, Value::Option(key)) => options.iter().any(|(option, _)| option == key),
        (FieldKind::UnitOrder(all), Value::Units(kept)) => {
            all.len() == kept.len() && all.iter().all(|unit| kept.contains(unit))
        }
        _ => false,
    }
}
