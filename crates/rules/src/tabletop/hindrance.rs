//! Saying why a move was cut short or changed its front: in the preview before it, and in the log after.

use adelante_engine::Key;

use super::journey::Stop;
use super::placing::Squeeze;
use super::prelude::*;

impl Stop {
    /// For a charge that reaches, which ends short of its target as a matter of course.
    pub fn reached(&self) -> Self {
        Self { distance: self.distance, placing: self.placing.clone(), stopped_by: None }
    }

    fn squeeze(&self) -> Option<Squeeze> {
        self.placing.as_ref()?.squeeze
    }

    /// Adds a line for each thing that hindered the move.
    pub fn explain(&self, table: &Board<impl Mustered>, rule: Key, preview: &mut Preview) {
        if let Some(obstacle) = self.stopped_by {
            preview.line(format!("Stopped short by {}", obstacle.name(table)), inches(self.distance), rule.clone());
        }
        if let Some(Squeeze { files, wanted, by }) = self.squeeze() {
            let change = if files < wanted { "Narrowed" } else { "Closed up" };
            preview.line(format!("{change} by {}", by.name(table)), format!("{files} abreast"), rule);
        }
    }

    /// The same, to follow the account of the move: ", stopped short by the pond". Empty if nothing hindered it.
    pub fn hindrances(&self, table: &Board<impl Mustered>) -> String {
        let mut words = String::new();
        if let Some(Squeeze { files, wanted, by }) = self.squeeze() {
            let change = if files < wanted { "narrowed" } else { "closed up" };
            words += &format!(", {change} to {files} abreast by {}", by.name(table));
        }
        if let Some(obstacle) = self.stopped_by {
            words += &format!(", stopped short by {}", obstacle.name(table));
        }
        words
    }
}
