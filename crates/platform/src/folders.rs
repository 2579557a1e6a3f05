//! Where files go, and what they are called.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use directories::{BaseDirs, ProjectDirs, UserDirs};

const LONGEST_SLUG: usize = 40;
const PREFERENCES: &str = "settings.json";

/// Each is made when the first file is put in it.
#[derive(Resource, Clone, Debug)]
pub struct Folders {
    pub saves: PathBuf,
    pub autosaves: PathBuf,
    pub exports: PathBuf,
    /// The player's own scenarios.
    pub scenarios: PathBuf,
    /// Copies of the editor's unsaved work.
    pub recovery: PathBuf,
    /// The file of preferences.
    pub preferences: PathBuf,
}

impl Folders {
    /// The user's data folder, and their documents for exports. A user with no home has the current folder.
    pub fn of_user() -> Self {
        let project = ProjectDirs::from("", "", "Adelante");
        let usual = Self::under(project.as_ref().map_or(Path::new("adelante-data"), ProjectDirs::data_dir));
        let documents = UserDirs::new().and_then(|user| Some(user.document_dir()?.to_owned()));
        Self {
            exports: documents.filter(|folder| folder.is_dir()).unwrap_or_else(|| usual.exports.clone()),
            preferences: project
                .map_or_else(|| usual.preferences.clone(), |project| project.config_dir().join(PREFERENCES)),
            ..usual
        }
    }

    pub fn under(data: &Path) -> Self {
        Self {
            saves: data.join("saves"),
            autosaves: data.join("autosaves"),
            exports: data.join("exports"),
            scenarios: data.join("scenarios"),
            recovery: data.join("recovery"),
            preferences: data.join(PREFERENCES),
        }
    }
}

/// A title as part of a file's name.
pub fn slug(title: &str) -> String {
    let short = title.chars().take(LONGEST_SLUG).collect::<String>().to_lowercase();
    let words: Vec<&str> =
        short.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "battle".into() } else { words.join("-") }
}

/// What a typed name stands for. A bare one is in `folder`, and a path means what it would in a shell.
pub fn resolve(typed: &str, folder: &Path) -> PathBuf {
    let typed = Path::new(typed.trim().trim_matches('"'));
    match (typed.strip_prefix("~"), BaseDirs::new()) {
        (Ok(rest), Some(user)) => user.home_dir().join(rest),
        _ if typed.components().count() > 1 => std::path::absolute(typed).unwrap_or_else(|_| typed.into()),
        _ => folder.join(typed),
    }
}

pub fn is_scenario(path: &Path) -> bool {
    ends_in(path, "ron")
}

pub fn ends_in(path: &Path, ending: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending))
}

pub fn home_folder() -> Option<PathBuf> {
    BaseDirs::new().map(|user| user.home_dir().to_owned())
}

/// The user's pictures, or else their home.
pub fn pictures_folder() -> Option<PathBuf> {
    let user = UserDirs::new()?;
    let pictures = user.picture_dir().filter(|folder| folder.is_dir());
    Some(pictures.unwrap_or(user.home_dir()).to_owned())
}
