//! Whether the moment for one of a scenario's lessons has come.

use crate::scenario::Cue;
use crate::{Event, FieldKind, Subject, UnitId, View};

impl View {
    /// The units that a cue is about, if its moment has come. `news` is what the viewer has lately seen happen.
    pub fn meets(&self, cue: &Cue, news: &[Event], selected: Option<Subject>) -> Option<Vec<UnitId>> {
        match cue {
            Cue::Start => (self.turn <= 1).then(Vec::new),
            Cue::Turn(turn) => (self.turn >= *turn).then(Vec::new),
            Cue::Offered(action) => offered(self, action, None),
            Cue::Selected(action) => offered(self, action, Some(selected?)),
            Cue::Rule(rule) => {
                let mut events = news.iter().filter(|event| event.rule.as_str() == rule).peekable();
                events.peek()?;
                Some(events.filter_map(|event| event.actor).collect())
            }
            Cue::Marker(marker) => {
                let bearers =
                    self.scene.units.iter().filter(|it| it.markers.iter().any(|it| it.key.as_str() == marker));
                Some(bearers.map(|unit| unit.id).collect()).filter(|units: &Vec<_>| !units.is_empty())
            }
        }
    }
}

/// The units that may take an action, and those that it may be aimed at.
fn offered(view: &View, action: &str, only: Option<Subject>) -> Option<Vec<UnitId>> {
    let choices = view.decision.as_ref()?.choices.iter().filter(|choice| choice.action.as_str() == action);
    let mut choices = choices.filter(|choice| only.is_none_or(|subject| subject == choice.subject)).peekable();
    choices.peek()?;
    let mut units = Vec::new();
    for choice in choices {
        if let Subject::Unit(unit) = choice.subject {
            units.push(unit);
        }
        for field in &choice.fields {
            if let FieldKind::Unit(targets) = &field.kind {
                units.extend(targets);
            }
        }
    }
    Some(units)
}
