//! The battle's log as plain text.

use adelante_engine::{Record, Viewer};

/// Every event that a viewer may know of, with its dice and cards, and the computer's reason for each order.
pub fn log(record: &Record, viewer: Viewer) -> String {
    let mut lines = vec![record.scenario().title.clone()];
    for step in record.steps() {
        if let (Some((side, _)), Some(reason)) = (&step.order, &step.reason)
            && viewer.knows(reason.audience)
        {
            lines.push(format!("[{}: {}]", record.scenario().side(*side).name, reason.text));
        }
        lines.extend(step.events.iter().filter(|event| viewer.knows(event.audience)).map(ToString::to_string));
    }
    lines.join("\n") + "\n"
}
