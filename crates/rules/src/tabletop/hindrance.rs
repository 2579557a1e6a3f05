//! Saying why a move was cut short or changed its front: in the preview before it, and in the log after.

use adelante_engine::Key;

use super::going::{Route, Surface};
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

/// For a move that ran out `reach` along its route: ", slowed by the riverbed". Empty if the going cost it nothing.
pub fn slowed_by(route: &Route, reach: Inches) -> &'static str {
    let met = |is_sought: fn(Surface) -> bool| route.distance_to(is_sought).is_some_and(|at| !within(reach, at));
    if within(route.path.length(), reach) {
        ""
    } else if met(|surface| matches!(surface, Surface::Riverbed(_))) {
        ", slowed by the riverbed"
    } else if met(|surface| surface == Surface::Slope) {
        ", slowed by the slope"
    } else {
        ""
    }
}
