//! Checking a scenario's lessons against a rule set's keys. One that was misspelt would simply never be shown.

use adelante_engine::scenario::{Cue, Problems};
use adelante_engine::{Problem, Scenario};

/// What a rule set's lessons may name.
pub struct Keys {
    pub actions: Vec<&'static str>,
    pub markers: Vec<&'static str>,
    pub rules: Vec<&'static str>,
}

pub fn problems(scenario: &Scenario, keys: &Keys) -> Vec<Problem> {
    let unknown =
        |what, name: &str, known: &[&str]| (!known.contains(&name)).then(|| Problem::unknown(what, name, known));
    let mut found = Problems::of(scenario);
    for (item, lesson) in scenario.lessons.iter().enumerate() {
        let of_cue = match &lesson.when {
            Cue::Start | Cue::Turn(_) => None,
            Cue::Offered(action) | Cue::Selected(action) => unknown("action", action, &keys.actions),
            Cue::Rule(rule) => unknown("rule", rule, &keys.rules),
            Cue::Marker(marker) => unknown("marker", marker, &keys.markers),
        };
        let of_link = lesson.rule.as_ref().and_then(|rule| unknown("rule", rule, &keys.rules));
        of_cue.into_iter().chain(of_link).for_each(|problem| found.add(problem.under("lessons").item(item)));
    }
    found.all()
}
