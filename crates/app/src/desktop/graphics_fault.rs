//! Ending in good order when the graphics driver fails, and saying what happened.

use std::sync::{Arc, OnceLock};

use adelante_editor::Editor;
use adelante_platform::{IS_BROWSER, browser};
use adelante_play::Game;
use bevy::prelude::*;
use bevy::render::error_handler::{ErrorType, RenderError, RenderErrorHandler, RenderErrorPolicy};

use crate::storage::Autosaver;

pub fn plugin(app: &mut App) {
    app.init_resource::<GraphicsFault>().insert_resource(RenderErrorHandler(stop));
}

/// What to tell the player. A clone outlasts the window.
#[derive(Resource, Clone, Default)]
pub struct GraphicsFault(Arc<OnceLock<String>>);

impl GraphicsFault {
    pub fn report(&self) -> Option<&str> {
        self.0.get().map(String::as_str)
    }
}

fn stop(error: &RenderError, world: &mut World, _render_world: &mut World) -> RenderErrorPolicy {
    if IS_BROWSER {
        browser::show_failure(&format!("Drawing has stopped, as {}.", cause(error)));
        return RenderErrorPolicy::StopRendering;
    }
    world.resource::<GraphicsFault>().0.get_or_init(|| report(error, world));
    world.write_message(AppExit::error());
    RenderErrorPolicy::StopRendering
}

fn cause(error: &RenderError) -> &'static str {
    match error.ty {
        ErrorType::OutOfMemory => "the graphics card ran out of memory",
        ErrorType::DeviceLost => "the graphics card was reset or removed",
        ErrorType::Validation => "the graphics driver refused a drawing",
        ErrorType::Internal => "the graphics driver failed",
    }
}

fn report(error: &RenderError, world: &World) -> String {
    let mut lines = vec![format!("the window has closed, as {}: {}", cause(error), error.description.trim())];
    match world.get_resource::<Game>() {
        Some(game) if world.resource::<Autosaver>().is_stored(game) => {
            lines.push("Every order is autosaved: “Continue” takes the battle up.".into());
        }
        Some(_) => lines.push("The autosave had failed, so the latest orders are lost.".into()),
        None => {}
    }
    if world.contains_resource::<Editor>() {
        lines.push("Any unsaved work in the editor will be offered when Adelante next starts.".into());
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use adelante_platform::Folders;

    use super::*;
    use crate::storage;

    #[test]
    fn a_graphics_error_is_named_and_the_player_is_told_that_the_battle_is_kept() {
        let data = tempfile::tempdir().unwrap();
        let mut app = App::new();
        app.insert_resource(Folders::under(data.path())).add_plugins((storage::plugin, plugin));
        app.insert_resource(adelante_toy::solo());
        let error = RenderError { ty: ErrorType::OutOfMemory, description: "Not enough left.".into(), source: None };
        let handler = app.world().resource::<RenderErrorHandler>().0;
        handler(&error, app.world_mut(), &mut World::new());
        let report = app.world().resource::<GraphicsFault>().report().unwrap();
        assert!(report.contains("out of memory: Not enough left.") && report.contains("autosaved"), "{report}");
        assert!(app.should_exit().is_some());
    }
}
