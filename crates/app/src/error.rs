//! Why the window may fail to open.

use adelante_play::StartError;

/// Why the window did not open, or did not close cleanly.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// No display is named.
    #[error("cannot open a window: there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")]
    NoDisplay,
    /// The display that is named does not answer.
    #[error("cannot open a window: the display \"{0}\" does not answer")]
    DeadDisplay(String),
    /// A library that is loaded at run time is not installed.
    #[error("cannot open a window: the system library {0} is missing")]
    MissingLibrary(String),
    /// Nothing can draw.
    #[error(
        "cannot open a window: no graphics driver was found \
         (on Linux, install a Vulkan driver, such as the package mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// The graphics driver failed while the window was open.
    #[error("{0}")]
    Graphics(String),
    /// The window system failed in some other way.
    #[error("the window failed: {0}")]
    Failed(String),
    /// The battle or the scenario to open at once cannot be set out.
    #[error(transparent)]
    Start(#[from] StartError),
}
