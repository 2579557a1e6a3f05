//! The window's dealings with the desktop round it: its place on a monitor, its icon and the graphics driver.

mod bevy_plugins;
mod graphics_fault;
mod machine;
mod placement;

use adelante_platform::{IS_BROWSER, tasks};
use bevy::ecs::system::NonSendMarker;
use bevy::prelude::*;
use bevy::winit::WINIT_WINDOWS;
use winit::window::Icon;

use crate::error::LaunchError;
pub use graphics_fault::GraphicsFault;

/// The window's icon, as a PNG file.
#[derive(Resource)]
pub struct WindowIcon(pub &'static [u8]);

/// An app with Bevy's own plugins, connected to the display.
pub fn open() -> Result<App, LaunchError> {
    let mut app = App::new();
    // There the page has looked for WebGL2 already.
    if IS_BROWSER {
        app.add_plugins(bevy_plugins::plugin);
        return Ok(app);
    }
    machine::inspect()?;
    tasks::create_pools();
    machine::connect(|| {
        app.add_plugins(bevy_plugins::plugin);
    })?;
    Ok(app)
}

pub fn plugin(app: &mut App) {
    app.add_plugins(graphics_fault::plugin);
    if !IS_BROWSER {
        app.add_plugins(placement::plugin).add_systems(Update, introduce_window);
    }
}

/// Does what needs the system's own window, once there is one. Only the main thread may touch that.
fn introduce_window(
    window: Single<Entity, With<Window>>,
    png: Res<WindowIcon>,
    mut is_done: Local<bool>,
    _main_thread: NonSendMarker,
) {
    if *is_done {
        return;
    }
    WINIT_WINDOWS.with_borrow(|windows| {
        let Some(window) = windows.get_window(*window) else { return };
        window.set_window_icon(icon(png.0));
        #[cfg(not(target_family = "wasm"))]
        adelante_platform::set_dialog_parent(window);
        #[cfg(target_os = "macos")]
        remove_quit_from_menu();
        *is_done = true;
    });
}

fn icon(png: &[u8]) -> Option<Icon> {
    let picture = image::load_from_memory(png).ok()?.into_rgba8();
    let (width, height) = picture.dimensions();
    Icon::from_rgba(picture.into_raw(), width, height).ok()
}

/// The item that winit puts there ends the program unasked. Without it, Cmd+Q reaches the window as any key does.
#[cfg(target_os = "macos")]
fn remove_quit_from_menu() {
    let Some(main_thread) = objc2::MainThreadMarker::new() else { return };
    let bar = objc2_app_kit::NSApplication::sharedApplication(main_thread).mainMenu();
    let Some(menu) = bar.and_then(|bar| bar.itemAtIndex(0)?.submenu()) else { return };
    for item in menu.itemArray() {
        if item.keyEquivalent().to_string() == "q" {
            menu.removeItem(&item);
        }
    }
}
