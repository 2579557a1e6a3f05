//! Putting a battle on the table, and taking it off.

use adelante_play::{Game, Lobby, OrderInput, Start};
use adelante_table::{Labels, Viewport, table_is_shown};
use adelante_ui::frame::Pass;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::computer::Pace;
use crate::navigation::{ActiveScreen, Dialog};

pub fn plugin(app: &mut App) {
    for step in [Pass::Input, Pass::Panels, Pass::Table] {
        app.configure_sets(EguiPrimaryContextPass, step.run_if(table_is_shown));
    }
    app.add_systems(OnExit(ActiveScreen::Battle), clear_away);
}

/// Begins a battle, and puts it on the table. The error is a sentence.
pub fn begin(commands: &mut Commands, lobby: &Lobby, start: Start) -> Result<(), String> {
    set_out(commands, Game::new(lobby, start).map_err(|error| format!("The battle cannot begin: {error}"))?);
    Ok(())
}

/// Puts a battle on the table, leaving nothing of the one before.
pub fn set_out(commands: &mut Commands, game: Game) {
    commands.insert_resource(Viewport::new(game.view().ground.size));
    commands.insert_resource(Labels::default());
    commands.insert_resource(OrderInput::default());
    commands.insert_resource(Pace::new(&game));
    commands.insert_resource(Dialog::default());
    // Taken away first, so that systems can tell that it is a new one.
    commands.remove_resource::<Game>();
    commands.insert_resource(game);
    ActiveScreen::Battle.enter(commands);
}

fn clear_away(mut commands: Commands) {
    commands.remove_resource::<Game>();
}
