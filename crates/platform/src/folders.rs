//! Where files go, and what they are called.

use std::path::{Path, PathBuf};

use bevy::prelude::Resource;
use directories::{BaseDirs, UserDirs};

use crate::browser::IS_BROWSER;
use crate::browser::storage::DOWNLOADS;
use crate::files;
use crate::user_folders::{SERVER_FOLDER, data_folder, project};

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
    /// The links of the battles that have been joined.
    pub links: PathBuf,
    /// The battles that this computer serves.
    pub server: PathBuf,
    /// The file of preferences.
    pub preferences: PathBuf,
}

impl Folders {
    /// The user's data folder, and their documents for exports.
    pub fn of_user() -> Self {
        if IS_BROWSER {
            return Self { exports: DOWNLOADS.into(), ..Self::under(Path::new("")) };
        }
        let usual = Self::under(&data_folder());
        let documents = UserDirs::new().and_then(|user| Some(user.document_dir()?.to_owned()));
        Self {
            exports: documents.filter(|folder| folder.is_dir()).unwrap_or_else(|| usual.exports.clone()),
            preferences: project()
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
            links: data.join("links"),
            server: data.join(SERVER_FOLDER),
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
    let typed = typed.trim().trim_matches('"');
    if IS_BROWSER {
        return folder.join(sanitize_filename::sanitize(typed));
    }
    let typed = Path::new(typed);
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

/// A file as the player knows it. In a browser he sees no folders.
pub fn shown_name(path: &Path) -> String {
    if IS_BROWSER { path.file_name().unwrap_or_default().display().to_string() } else { path.display().to_string() }
}

/// What has become of a file that was written: "saved as …".
pub fn saved_as(path: &Path) -> String {
    let how = match IS_BROWSER {
        true if files::is_download(path) => "downloaded",
        true => "saved in this browser",
        false => "saved",
    };
    format!("{how} as {}", shown_name(path))
}
