//! The window: a scenario picker, the table, and the panels through which players give orders.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set and no scenario:
//! all that it shows comes from a battle's view and events, and all that it offers from its decision.

mod animation;
mod computer;
mod curtain;
mod desktop;
mod editor;
mod fonts;
mod frame;
mod game;
mod input;
mod job;
mod keeping;
mod launch;
mod machine;
mod measuring;
mod notices;
mod orders;
mod panels;
mod picker;
mod plugins;
mod preferences;
mod probe;
mod revision;
mod table;
#[cfg(test)]
mod testing;
mod theme;
mod widgets;

use bevy::prelude::*;

use bevy_egui::{EguiGlobalSettings, EguiPlugin};

pub use desktop::show_message_box;
pub use launch::{Commander, Computer, Factory, Launch, LaunchError, Opening, Start};

use crate::game::Game;
use crate::notices::{Notices, Tidings};

/// Opens the window, and returns when it is closed.
pub fn run(launch: Launch) -> Result<(), LaunchError> {
    open_window(launch, None)
}

/// The same, at the editor: on a built-in scenario's id or a file, which need not exist yet, or else on a new scenario.
pub fn edit(launch: Launch, scenario: Option<&std::path::Path>) -> Result<(), LaunchError> {
    let document = scenario.map(|scenario| editor::Document::open(&launch.library, scenario)).transpose()?;
    open_window(launch, Some(document.map_or(editor::Edit::New, |document| editor::Edit::Opened(Box::new(document)))))
}

fn open_window(mut launch: Launch, edit: Option<editor::Edit>) -> Result<(), LaunchError> {
    let game = launch.start.take().map(|start| Game::new(&launch, start)).transpose()?;
    let trouble = launch.trouble.take();
    let renderer = machine::inspect()?;
    let mut app = App::new();
    machine::connect(|| {
        app.add_plugins(plugins::bevy());
    })?;
    app.insert_resource(launch).insert_resource(renderer).insert_resource(keeping::Folders::of_user());
    // The interface has one texture, and bindless mode would only warn on drivers that lack it.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() });
    app.add_plugins((
        (frame::plugin, input::plugin, desktop::plugin),
        preferences::plugin,
        theme::plugin,
        keeping::plugin,
        (picker::plugin, editor::plugin),
        computer::plugin,
        animation::plugin,
        (orders::plugin, measuring::plugin),
        table::plugin,
        panels::plugin,
        probe::plugin,
    ));
    app.world_mut().write_message_batch(edit);
    if let Some(game) = game {
        set_out(&mut app.world_mut().commands(), game);
        app.world_mut().flush();
    }
    if let Some(trouble) = trouble {
        app.world().resource::<Notices>().post(Tidings::Trouble, trouble);
    }
    let fault = app.world().resource::<desktop::GraphicsFault>().clone();
    match (app.run(), fault.report()) {
        (_, Some(report)) => Err(LaunchError::Graphics(report.into())),
        (AppExit::Success, None) => Ok(()),
        (AppExit::Error(_), None) => Err(LaunchError::Failed("the display was lost".into())),
    }
}

/// Begins a battle, and puts it on the table. The error is a sentence.
fn begin(commands: &mut Commands, launch: &Launch, start: Start) -> Result<(), String> {
    set_out(commands, Game::new(launch, start).map_err(|error| format!("The battle cannot begin: {error}"))?);
    Ok(())
}

/// Puts a battle on the table, leaving nothing of the one before.
fn set_out(commands: &mut Commands, game: Game) {
    commands.insert_resource(table::Lens::new(game.view().ground.size));
    commands.insert_resource(table::Labels::default());
    commands.insert_resource(orders::Desk::default());
    commands.insert_resource(computer::Pace::new(&game));
    commands.insert_resource(panels::Dialog::default());
    // Taken away first, so that systems can tell that it is a new one.
    commands.remove_resource::<Game>();
    commands.insert_resource(game);
}
