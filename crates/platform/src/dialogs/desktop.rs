//! The desktop's own dialogs.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use rfd::{FileDialog, MessageDialog, MessageLevel};

use crate::tasks::Task;

/// A dialog that knows the window, to copy. With no parent, one may open behind it.
static PARENTED: OnceLock<FileDialog> = OnceLock::new();

pub fn set_dialog_parent(window: &winit::window::Window) {
    _ = PARENTED.set(FileDialog::new().set_parent(window));
}

/// Asks for a file to open, beginning near a path. The task gives nothing if none is chosen, or there is no dialog.
pub fn ask_file_to_open(near: PathBuf, endings: Vec<&'static str>) -> Task<Option<PathBuf>> {
    Task::on_own_thread(move || file_dialog(&near, &endings).pick_file())
}

/// The same, for a file to write.
pub fn ask_file_to_save(suggested: PathBuf, endings: Vec<&'static str>) -> Task<Option<PathBuf>> {
    Task::on_own_thread(move || {
        let name = suggested.file_name().unwrap_or_default().to_string_lossy();
        file_dialog(&suggested, &endings).set_file_name(name).save_file()
    })
}

pub fn open_in_own_program(path: &Path) -> std::io::Result<()> {
    open::that_detached(path)
}

/// A dialog that shows files with these endings, in any letter case.
fn file_dialog(near: &Path, endings: &[&str]) -> FileDialog {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let patterns: Vec<String> =
        endings.iter().map(|ending| if ignores_case { ending.to_string() } else { any_case(ending) }).collect();
    let folder = near.ancestors().find(|folder| folder.is_dir()).unwrap_or(Path::new("."));
    PARENTED.get().cloned().unwrap_or_default().add_filter(endings.join(", "), &patterns).set_directory(folder)
}

/// `jpg` as the pattern `[jJ][pP][gG]`.
fn any_case(ending: &str) -> String {
    ending.chars().map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase())).collect()
}

/// Tells of a failure when there is no window to show it in, and waits until it has been read.
pub fn show_message_box(text: &str) {
    MessageDialog::new().set_level(MessageLevel::Error).set_title("Adelante").set_description(text).show();
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_filter_takes_its_ending_in_any_letter_case() {
        assert_eq!(super::any_case("jpg"), "[jJ][pP][gG]");
    }
}
