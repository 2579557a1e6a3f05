//! What a scenario teaches as it is played.

use serde::{Deserialize, Serialize};

use crate::{Event, FieldKind, Happening, Subject, UnitId, View};

/// A few words for a new player, and the moment for them. It bears on no rule.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lesson {
    /// When it is due.
    pub when: Cue,
    /// Its heading.
    pub title: String,
    /// What it says.
    pub text: String,
    /// The key of the section of the manual that says more.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<String>,
}

/// A moment in a battle. Actions, rules and markers go by their rule set's keys.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Cue {
    /// Until the first turn is over.
    Start,
    /// From this turn on.
    Turn(u32),
    /// While the player is offered this action.
    Offered(String),
    /// While the selected unit is offered this action.
    Selected(String),
    /// Just after something has happened under this rule.
    Rule(String),
    /// While any unit bears this marker.
    Marker(String),
}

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
                Some(events.filter_map(|event| doer(&event.happening)).collect())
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

fn doer(happening: &Happening) -> Option<UnitId> {
    use Happening::{Fired, Lost, Moved, Rejoined};
    match happening {
        Moved { unit, .. } | Fired { unit, .. } | Lost { unit, .. } | Rejoined { unit, .. } => Some(*unit),
        _ => None,
    }
}
