//! Scenarios as files, and the built-in ones that a name can stand for in place of a path.

use std::path::Path;
use std::sync::Arc;

use adelante_engine::scenario::read_text;
use adelante_engine::{BuiltIn, Library, Scenario, ScenarioError, words};

use crate::files;

/// The built-in scenario that a typed name means. A file of that name comes before all but the very id.
pub fn find_built_in<'a>(library: &'a Library, name: &Path) -> Option<&'a BuiltIn> {
    let typed = name.to_str()?;
    let is_a_path = typed.contains(std::path::is_separator) || files::is_file(name);
    library.built_in(typed).filter(|built_in| !is_a_path || built_in.id == typed)
}

/// The built-in scenario with this id, or else the file at this path, checked by setting it out.
pub fn open_scenario(library: &Library, id_or_path: &Path) -> Result<Arc<Scenario>, ScenarioError> {
    if let Some(built_in) = find_built_in(library, id_or_path) {
        return Ok(built_in.scenario.clone());
    }
    let name = id_or_path.display().to_string();
    if !files::exists(id_or_path) && id_or_path.extension().is_none() {
        let ids = library.scenarios.iter().map(|built_in| &built_in.id);
        return Err(words::unknown("scenario", &name, ids).into());
    }
    let scenario = read_text_file(id_or_path).and_then(|text| library.parse(&text));
    scenario.map(Arc::new).map_err(|error| error.in_file(name))
}

/// It makes only the checks that hold under any rule set.
pub fn read_scenario(path: &Path) -> Result<Scenario, ScenarioError> {
    Scenario::parse(&read_text_file(path)?)
}

pub fn read_text_file(path: &Path) -> Result<String, ScenarioError> {
    read_text(files::open(path).map_err(|error| format!("cannot read it: {error}"))?)
}
