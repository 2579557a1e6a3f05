//! The desktop's own dialogs.

use std::sync::OnceLock;

use rfd::{FileDialog, MessageDialog, MessageLevel};

/// A dialog that knows the window, to copy. With no parent, one may open behind it.
static PARENTED: OnceLock<FileDialog> = OnceLock::new();

pub fn set_parent(window: &winit::window::Window) {
    _ = PARENTED.set(FileDialog::new().set_parent(window));
}

/// A dialog that shows files with these endings, in any letter case.
pub fn file_dialog(endings: &[&str]) -> FileDialog {
    let ignores_case = cfg!(any(windows, target_os = "macos"));
    let patterns: Vec<String> =
        endings.iter().map(|ending| if ignores_case { ending.to_string() } else { any_case(ending) }).collect();
    PARENTED.get().cloned().unwrap_or_default().add_filter(endings.join(", "), &patterns)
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
