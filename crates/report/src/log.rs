//! The battle's log as plain text.

use adelante_engine::{Event, Record, Viewer};

/// Every event that a viewer may know of, with its dice and cards, and the computer's reason for each order.
pub fn log(record: &Record, viewer: Viewer) -> String {
    let mut lines = vec![one_line(&record.scenario().title)];
    // The seed of a battle in progress would give away every card and die to come.
    if record.outcome().is_some() {
        lines[0] += &format!(", seed {}", record.seed());
    }
    lines.push(String::new());
    for step in record.steps() {
        if let Some(reason) = &step.reason
            && viewer.knows(reason.audience)
        {
            lines.push(one_line(&format!("[{}]", reason.text)));
        }
        lines.extend(step.events.iter().filter(|event| viewer.knows(event.audience)).map(entry));
    }
    lines.extend([String::new(), adelante_story::provenance(record)]);
    (lines.join("\n") + "\n").replace("\n\n\n", "\n\n")
}

/// One event with its dice and cards, and no character that would command a terminal.
pub fn entry(event: &Event) -> String {
    let event = Event { text: one_line(&event.text), ..event.clone() };
    event.to_string().split('\n').map(one_line).collect::<Vec<_>>().join("\n")
}

fn one_line(text: &str) -> String {
    text.replace(['\n', '\r', '\t'], " ").replace(char::is_control, "")
}
