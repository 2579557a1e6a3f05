//! The folders that the system gives the program for this user.

use std::path::PathBuf;

use directories::ProjectDirs;

/// Under the data folder, where a server keeps its battles unless it is told otherwise.
pub const SERVER_FOLDER: &str = "server";

pub(crate) fn project() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "Adelante")
}

/// A user with no home has one under the current folder.
pub fn data_folder() -> PathBuf {
    project().map_or("adelante-data".into(), |project| project.data_dir().into())
}
