//! Whether the moment for one of a scenario's lessons has come.

use crate::scenario::Cue;
use crate::{Event, FieldKind, Subject, UnitId, View};

impl Cue {
    /// The units that it is about, if its moment has come. `news` is what the viewer has lately seen happen.
    pub fn met(&self, view: &View, news: &[Event], selected: Option<Subject>) -> Option<Vec<UnitId>> {
        match self {
            Self::Start => (view.turn <= 1).then(Vec::new),
            Self::Turn(turn) => (view.turn >= *turn).then(Vec::new),
            Self::Offered(action) => offered(view, action, None),
            Self::Selected(action) => offered(view, action, Some(selected?)),
            Self::Rule(rule) => {
                let mut events = news.iter().filter(|event| event.rule.as_str() == rule).peekable();
                events.peek()?;
                Some(events.filter_map(|event| event.actor).collect())
            }
            Self::Marker(marker) => {
                let bearers =
                    view.scene.units.iter().filter(|it| it.markers.iter().any(|it| it.key.as_str() == marker));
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
