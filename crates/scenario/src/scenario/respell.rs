//! Putting what a file names into its one right spelling, so that nothing later need allow for another.
//!
//! A name that means nothing, or either of two things, is left as it is for the checks to report.

use super::{Area, Cue, Scenario, SideSpec};
use crate::spelling::find_name;

impl Scenario {
    /// The file's mentions of its own sides, terrain, commands and units.
    pub(super) fn respell_references(&mut self) {
        if self.check_size().is_err() {
            return;
        }
        let terrain: Vec<String> = self.terrain.iter().filter_map(|it| it.given_name()).map(String::from).collect();
        let units: Vec<String> = self.units().map(|(.., unit)| unit.name.clone()).collect();
        if let Some(mut victory) = self.victory.take() {
            if let Ok(attacker) = self.side_named(&victory.attacker) {
                victory.attacker = self.side(attacker).id.clone();
            }
            respell_names(&mut victory.hold, &terrain);
            respell_names(&mut victory.capture, &units);
            self.victory = Some(victory);
        }
        for side in &mut self.sides {
            respell_side_references(side, &terrain);
        }
        for lesson in &mut self.lessons {
            if let Cue::Offered(key) | Cue::Selected(key) | Cue::Rule(key) | Cue::Marker(key) = &mut lesson.when {
                *key = as_key(key);
            }
            lesson.rule = lesson.rule.as_deref().map(as_key);
        }
    }
}

/// "Morale Tests" as `morale-tests`.
fn as_key(typed: &str) -> String {
    typed.to_lowercase().replace([' ', '_'], "-")
}

fn respell_side_references(side: &mut SideSpec, terrain: &[String]) {
    respell_names(&mut side.enters_by, terrain);
    for area in side.zone.iter_mut().chain(side.areas.values_mut().flatten()) {
        if let Area::Within(_, name) | Area::Beside(name, _) = area {
            respell_names([name], terrain);
        }
    }
    let commands: Vec<String> = side.commands.iter().map(|command| command.name.clone()).collect();
    let units: Vec<String> = side.units.iter().map(|unit| unit.name.clone()).collect();
    for unit in &mut side.units {
        respell_names(&mut unit.command, &commands);
        respell_names(&mut unit.tows, &units);
        respell_names(&mut unit.escapes_by, terrain);
    }
}

fn respell_names<'a>(typed: impl IntoIterator<Item = &'a mut String>, known: &[String]) {
    for name in typed {
        if let Some(found) = find_name(name, known) {
            name.clone_from(&known[found]);
        }
    }
}
