//! What a scenario teaches as it is played.

use serde::{Deserialize, Serialize};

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
