//! A decision, read by its gestures and the kinds of its fields.

use adelante_engine::{Choice, Decision, Field, FieldKind, Gesture, Subject, UnitView, View};
use adelante_geometry::{Heading, Pose};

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

    /// The choice that moves a unit along a path in the open, once the battle has begun.
    pub fn march_choice(self, subject: Subject) -> Option<&'a Choice> {
        let is_open =
            !self.decision.is_set_up && !self.decision.is_private && !self.view.unit(subject.unit()?)?.is_hidden;
        let has_path = |choice: &&Choice| choice.fields.first().is_some_and(|field| field.kind == FieldKind::Path);
        self.choice(subject, Gesture::Drag).filter(has_path).filter(|_| is_open)
    }

    /// The units that have choices.
    pub fn ready_units(self) -> impl DoubleEndedIterator<Item = &'a UnitView> {
        self.view.scene.units.iter().filter(move |unit| self.can_act(Subject::Unit(unit.id)))
    }

    pub fn can_act(self, subject: Subject) -> bool {
        self.decision.choices_of(subject).next().is_some()
    }

    /// Whether a choice's controls are kept behind its button, where they cannot pass for those of a move.
    pub fn is_folded(self, choice: &Choice) -> bool {
        let dragged = self.choice(choice.subject, Gesture::Drag).map_or(&[][..], |drag| &drag.fields);
        let is_its_own = |field: &Field| dragged.iter().all(|other| other.name != field.name);
        let has_only_controls = choice.fields.iter().any(is_its_own) && table_fields(choice).next().is_none();
        has_only_controls && (self.ready_units().next().is_some() || self.decision.is_umpires())
    }

    /// The choice that names an amount, such as a bid, when the side has nothing to do on the table.
    pub fn amount_choice(self) -> Option<&'a Choice> {
        let is_off_table = !self.decision.is_set_up && self.ready_units().next().is_none();
        self.decision.choices_of(Subject::Side).find(|choice| asks_for_amount(choice)).filter(|_| is_off_table)
    }

    /// Where a subject is, or will enter.
    pub fn pose_of(self, subject: Subject) -> Option<Pose> {
        match subject {
            Subject::Side => None,
            Subject::Unit(id) => self.view.unit(id)?.place(),
            Subject::Token(id) => self.view.token(id).map(|token| Pose::new(token.at, Heading::EAST)),
        }
    }
}

/// The fields that are picked on the table, and not in the panel.
pub fn table_fields(choice: &Choice) -> impl Iterator<Item = &Field> {
    choice.fields.iter().filter(|field| field.kind.usual().is_none())
}

pub fn asks_for_amount(choice: &Choice) -> bool {
    let is_number = |field: &Field| matches!(field.kind, FieldKind::Number { .. });
    choice.fields.iter().any(is_number) && table_fields(choice).next().is_none()
}

pub fn passes_for_side(choice: &Choice) -> bool {
    choice.gesture == Gesture::PassAll || (choice.gesture, choice.subject) == (Gesture::Pass, Subject::Side)
}
