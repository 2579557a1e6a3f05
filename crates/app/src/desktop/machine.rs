//! Finding out whether this machine can show a window, since Bevy panics if it cannot.

use std::panic::{self, AssertUnwindSafe};

use bevy::prelude::*;

use crate::error::LaunchError;

/// Checks that a display is named and that something can draw on it.
pub fn inspect() -> Result<(), LaunchError> {
    if cfg!(all(unix, not(target_os = "macos"))) && display().is_none() {
        return Err(LaunchError::NoDisplay);
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
    let request = instance.request_adapter(&wgpu::RequestAdapterOptions { power_preference, ..default() });
    bevy::tasks::block_on(request).map(drop).map_err(|_| LaunchError::NoAdapter)
}

/// Runs the step that connects to the display. Bevy and winit report its failures only by panicking.
pub fn connect(step: impl FnOnce()) -> Result<(), LaunchError> {
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let result = panic::catch_unwind(AssertUnwindSafe(step));
    panic::set_hook(usual_hook);
    result.map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref::<&str>().copied());
        explain(message.unwrap_or("no reason was given"), display())
    })
}

/// The display that winit will try.
fn display() -> Option<String> {
    ["WAYLAND_DISPLAY", "WAYLAND_SOCKET", "DISPLAY"].into_iter().find_map(variable)
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

fn explain(message: &str, display: Option<String>) -> LaunchError {
    if message.contains("NoWaylandLib") {
        return LaunchError::MissingLibrary("libwayland-client.so.0".into());
    }
    let mut words = message.split(|letter: char| !letter.is_alphanumeric() && !"-_.".contains(letter));
    match (words.find(|word| word.starts_with("lib") && word.contains(".so")), display) {
        (Some(library), _) => LaunchError::MissingLibrary(library.to_owned()),
        (None, Some(display)) if message.contains("event loop") => LaunchError::DeadDisplay(display),
        _ => LaunchError::Failed(message.to_owned()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_connecting_is_put_in_plain_words() {
        let said = |message| explain(message, Some(":7".into())).to_string();
        assert!(said("Library libxkbcommon-x11.so could not be loaded.").ends_with("libxkbcommon-x11.so is missing"));
        assert!(said("Failed to build event loop: Os(XOpenDisplayFailed)").ends_with("\":7\" does not answer"));
        assert!(said("something new").ends_with("something new"));
    }
}
