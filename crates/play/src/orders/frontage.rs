//! Setting how many of a unit stand abreast, within what the formation picked for it allows.

use adelante_engine::{Choice, Field, FieldKind, FrontageLimits, Gesture, Value};

use super::draft::Draft;
use crate::question::Question;

/// A choice's field for its front, as it stands with the formation that is picked.
pub struct Abreast<'a> {
    pub field: &'a Field,
    pub limits: &'a FrontageLimits,
    pub files: u32,
}

impl Draft {
    /// `None` if the choice has no such field, or the formation leaves nothing to choose.
    pub fn abreast<'a>(&self, choice: &'a Choice) -> Option<Abreast<'a>> {
        let mut formation = None;
        for field in &choice.fields {
            match (&field.kind, self.setting(choice.subject, field)) {
                (_, Some(Value::Option(picked))) => formation = Some(picked),
                (FieldKind::Frontage(all), Some(Value::Frontage(wanted))) => {
                    let limits =
                        all.iter().find(|it| formation.as_ref().is_none_or(|picked| *picked == it.formation))?;
                    let files = wanted.unwrap_or(limits.usual).min(limits.max).max(limits.min);
                    return Some(Abreast { field, limits, files });
                }
                _ => {}
            }
        }
        None
    }

    /// Widens the front that the selected unit will take, or narrows it.
    pub fn widen(&mut self, question: Question, more_files: i32) {
        let Some(choice) = self.selected().and_then(|subject| question.choice(subject, Gesture::Drag)) else { return };
        if let Some(Abreast { field, limits, files }) = self.abreast(choice) {
            let files = files.saturating_add_signed(more_files).min(limits.max).max(limits.min);
            self.set(choice.subject, field, Value::Frontage(Some(files)));
        }
    }
}
