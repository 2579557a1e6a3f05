//! Where a document comes from.

use std::path::Path;

use adelante_engine::catalogue::Catalogue;
use adelante_engine::{Library, Scenario, ScenarioError, words};
use adelante_platform::find_built_in;
use adelante_platform::read_text_file;
use adelante_platform::{files, is_scenario, shown_name};

use crate::model::{Document, DocumentFile};

impl Document {
    /// A bare table under the first rule set.
    pub fn blank(library: &Library, home: Option<DocumentFile>) -> Self {
        let catalogue = library.rule_sets.first().map(|rules| rules.catalogue(None));
        Self::new(catalogue.unwrap_or_default().blank(), home)
    }

    /// A copy of a built-in scenario, any file that parses, or a blank for a file that is not there yet.
    pub fn open(library: &Library, id_or_path: &Path) -> Result<Self, ScenarioError> {
        if let Some(built_in) = find_built_in(library, id_or_path) {
            return Ok(Self::new(Scenario::clone(&built_in.scenario), None));
        }
        let name = shown_name(id_or_path);
        let path = std::path::absolute(id_or_path).unwrap_or_else(|_| id_or_path.into());
        if !files::exists(&path) {
            let ids = library.scenarios.iter().map(|built_in| &built_in.id);
            return match is_scenario(&path) {
                true => Ok(Self::blank(library, Some(DocumentFile { path, text: None }))),
                false => {
                    Err(format!("{} (a new file's name must end in .ron)", words::unknown("scenario", &name, ids))
                        .into())
                }
            };
        }
        // Saving could not replace a pipe, and reading one would hold up the window.
        if !files::is_file(&path) {
            return Err(ScenarioError::from("it is not a file".to_owned()).in_file(name));
        }
        let text = read_text_file(&path).map_err(|error| error.in_file(&name))?;
        if text.trim().is_empty() {
            return Ok(Self::blank(library, Some(DocumentFile { path, text: Some(text) })));
        }
        let scenario = library.parse_unchecked(&text).map_err(|error| error.in_file(name))?;
        Ok(Self::new(with_two_sides(scenario), Some(DocumentFile { path, text: Some(text) })))
    }
}

/// A file that lacks a side is given an empty one, so that there is somewhere to put its troops.
pub fn with_two_sides(mut scenario: Scenario) -> Scenario {
    let mut spare = Catalogue::default().blank().sides;
    spare.retain(|spare| scenario.sides.iter().all(|side| side.id != spare.id));
    let lacking = 2_usize.saturating_sub(scenario.sides.len());
    scenario.sides.extend(spare.split_off(spare.len().saturating_sub(lacking)));
    scenario
}
