//! Opening the window.

use std::path::Path;

use adelante_art::Fonts;
use adelante_editor::Document;
use adelante_net::Invitation;
use adelante_platform::{Folders, IS_BROWSER, Notices, Severity, tasks};
use adelante_play::{Game, Lobby, Start, StartError};
use adelante_quick::QuickBattles;
use adelante_ui::{BundledFonts, frame, preferences, theme};
use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiPlugin};

use crate::battle::{self, set_out};
use crate::desktop::{self, GraphicsFault, WindowIcon};
use crate::error::LaunchError;
use crate::navigation::{self, Depart, Departure, Edit};
use crate::rule_book::{self, Manuals};
use crate::{departure, dialogs, editor_screen, input, network, page, picker, probe, storage};

/// Everything that the window needs.
pub struct Launch {
    /// The rule sets, the scenarios and the computer players.
    pub lobby: Lobby,
    /// The bundled fonts.
    pub fonts: Fonts,
    /// The window's icon, as a PNG file.
    pub icon: &'static [u8],
    /// Each rule set's id, with its manual in Markdown.
    pub rule_books: Vec<(String, &'static str)>,
    /// What quick battles are made from.
    pub quick_battles: QuickBattles,
    /// A battle to start at once, in place of the picker.
    pub start: Option<Start>,
    /// A link to follow at once.
    pub invitation: Option<Invitation>,
    /// Something that went wrong before the window opened, for the picker to show.
    pub trouble: Option<String>,
}

/// Opens the window, and returns when it is closed. In a browser it returns at once, and the window goes on.
pub fn run(launch: Launch) -> Result<(), LaunchError> {
    open_window(launch, None)
}

/// The same, at the editor: on a built-in scenario's id or a file, which need not exist yet, or else on a new scenario.
pub fn edit(launch: Launch, scenario: Option<&Path>) -> Result<(), LaunchError> {
    let request = match scenario {
        Some(scenario) => {
            let document = Document::open(&launch.lobby.library, scenario).map_err(StartError::from)?;
            Edit::Opened(Box::new(document))
        }
        None => Edit::New,
    };
    open_window(launch, Some(request))
}

fn open_window(launch: Launch, edit: Option<Edit>) -> Result<(), LaunchError> {
    let Launch { lobby, fonts, icon, rule_books, quick_battles, start, invitation, trouble } = launch;
    let game = start.map(|start| Game::new(&lobby, start)).transpose()?;
    let mut app = desktop::open()?;
    app.insert_resource(lobby).insert_resource(Folders::of_user());
    app.insert_resource(BundledFonts(fonts)).insert_resource(WindowIcon(icon)).insert_resource(Manuals(rule_books));
    app.insert_resource(picker::QuickBattleMaker::new(quick_battles));
    // The interface has one texture, and bindless mode would only warn on drivers that lack it.
    app.add_plugins(EguiPlugin { bindless_mode_array_size: None });
    app.insert_resource(EguiGlobalSettings { auto_create_primary_context: false, ..default() });

    app.add_plugins((tasks::plugin, frame::plugin, input::plugin, desktop::plugin, preferences::plugin, theme::plugin));
    app.add_plugins((navigation::plugin, storage::plugin, departure::plugin, adelante_table::plugin));
    app.add_plugins((
        picker::plugin,
        editor_screen::plugin,
        battle::plugin,
        rule_book::plugin,
        dialogs::plugin,
        network::plugin,
        probe::plugin,
    ));
    if IS_BROWSER {
        app.add_plugins(page::plugin);
    }

    app.world_mut().write_message_batch(edit);
    app.world_mut().write_message_batch(invitation.map(|invitation| Depart::from(Departure::Join(invitation))));
    if let Some(game) = game {
        set_out(&mut app.world_mut().commands(), game);
        app.world_mut().flush();
    }
    if let Some(trouble) = trouble {
        app.world().resource::<Notices>().post(Severity::Error, trouble);
    }
    let fault = app.world().resource::<GraphicsFault>().clone();
    match (app.run(), fault.report()) {
        (_, Some(report)) => Err(LaunchError::Graphics(report.into())),
        (AppExit::Success, None) => Ok(()),
        (AppExit::Error(_), None) => Err(LaunchError::Failed("the display was lost".into())),
    }
}
