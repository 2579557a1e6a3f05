//! The menu: files, who commands each side and throws its dice, the computer's speed, the settings, and the ways out of a battle.

use adelante_editor::Editor;
use adelante_engine::{DiceMode, SideId};
use adelante_platform::{IS_BROWSER, Notices, Severity, files};
use adelante_play::{Game, Lobby, OrderInput};
use adelante_ui::file_form::FilePurpose;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Speed;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, Layout, Ui};

use crate::choosers::{choose_commander, show_speeds};
use crate::link::Link;
use crate::navigation::{ActiveScreen, Depart, Departure, Dialog, Invite};
use crate::network::Session;
use crate::storage::Autosaver;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_menu.in_set(Pass::Dialogs).run_if(in_state(ActiveScreen::Battle)));
}

const LINK: &str = "A link to this battle from its start. Once it is over, the link has its dice too.";
const INVITE: &str = "Go on from here with someone at another screen.";
const RESTART: &str = "The same battle from the start, with new dice. This one stays among the autosaves.";

fn show_menu(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    autosaver: Res<Autosaver>,
    mut game: ResMut<Game>,
    mut order_input: ResMut<OrderInput>,
    notices: Res<Notices>,
    mut dialog: ResMut<Dialog>,
    mut speed: ResMut<Speed>,
    mut departures: MessageWriter<Depart>,
    mut invitations: MessageWriter<Invite>,
    session: Option<Res<Session>>,
    editor: Option<Res<Editor>>,
) {
    if *dialog != Dialog::Menu {
        return;
    }
    let should_close = modal(&screen, "menu", 500.0, |ui| {
        ui.label(theme::title(&game.view().scenario.title, 26.0));
        if let Some(seed) = game.seed() {
            show_seed(ui, seed.to_string());
        }
        match show_files(ui, &game, &mut dialog, &autosaver, editor.is_some()) {
            Some(Sharing::CopyLink) => Link::to_game(&lobby, &game).copy(&notices),
            Some(Sharing::Invite) => _ = invitations.write(Invite::Battle),
            None => {}
        }
        if let Some(session) = &session {
            show_link(ui, session, &mut dialog, &notices);
        } else if !game.is_over() {
            show_commanders(ui, &lobby, &mut game, &notices);
        }
        widgets::heading(
            ui,
            if game.is_remote() { "How fast the other’s orders play out" } else { "The computer’s speed" },
        );
        ui.horizontal(|ui| show_speeds(ui, &mut speed));
        ui.add_space(8.0);
        ui.horizontal(|ui| {
            let may_raise = game.may_raise_hand().map_err(|refusal| refusal.0);
            let hand = Button::new("The umpire's hand").key("U").lit(game.is_hand_raised());
            if hand.show_if(ui, may_raise) && order_input.toggle_hand(&mut game).is_ok() {
                *dialog = Dialog::None;
            }
            for (label, key, next) in [("Settings…", "Ctrl+,", Dialog::Settings), ("Keys and help", "F1", Dialog::Help)]
            {
                if Button::new(label).key(key).show(ui).clicked() {
                    *dialog = next;
                }
            }
        });
        buttons(ui, |ui| {
            if Button::new("Back to the table").key("Esc").lit(true).show(ui).clicked() {
                *dialog = Dialog::None;
            }
            if !game.is_remote() && Button::new("Restart").show(ui).on_hover_text(RESTART).clicked() {
                departures.write(Departure::Again.into());
            }
            let may_concede = game.conceder().map(|_| ()).map_err(|refusal| refusal.0);
            if game.has_human() && !game.is_over() && Button::new("Concede…").show_if(ui, may_concede) {
                *dialog = Dialog::Conceding;
            }
            if Button::new("Leave the battle").show(ui).clicked() {
                departures.write(Departure::Picker.into());
            }
        });
    });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn show_seed(ui: &mut Ui, seed: String) {
    ui.horizontal(|ui| {
        ui.label(theme::small(format!("Seed {seed}")));
        if Button::chip("Copy").show(ui).clicked() {
            ui.ctx().copy_text(seed);
        }
    });
}

enum Sharing {
    CopyLink,
    Invite,
}

fn show_files(
    ui: &mut Ui,
    game: &Game,
    dialog: &mut Dialog,
    autosaver: &Autosaver,
    is_play_test: bool,
) -> Option<Sharing> {
    let mut sharing = None;
    widgets::heading(ui, "Files");
    ui.horizontal(|ui| {
        let offers = [
            ("Save…", "Ctrl+S", FilePurpose::Save),
            ("Open…", "Ctrl+O", FilePurpose::Open),
            ("Export…", "", FilePurpose::Export),
        ];
        for (label, key, purpose) in offers {
            let possible = if purpose == FilePurpose::Save { game.may_save() } else { Ok(()) };
            if Button::new(label).key(key).show_if(ui, possible.map_err(String::from)) {
                *dialog = Dialog::File(purpose);
            }
        }
        if game.is_remote() {
            return;
        }
        if IS_BROWSER && Button::new("Copy link").show(ui).on_hover_text(LINK).clicked() {
            sharing = Some(Sharing::CopyLink);
        }
        let may_invite = !IS_BROWSER && !game.is_over() && !is_play_test;
        if may_invite && Button::new("Invite a friend…").show(ui).on_hover_text(INVITE).clicked() {
            sharing = Some(Sharing::Invite);
        }
    });
    if game.is_remote() {
        ui.label(theme::small("The server keeps every order. If you leave, your link or “Join a friend” takes it up."));
    } else if files::is_forgetful() {
        ui.label(
            theme::small("The browser is not storing the battle. Download it before you go.").color(theme::DANGER),
        );
    } else if autosaver.is_failing() {
        ui.label(theme::small("The autosave has failed. Save the battle before you leave.").color(theme::DANGER));
    } else {
        ui.label(theme::small("Every order is autosaved: if you leave, “Continue” takes it up."));
    }
    sharing
}

fn show_link(ui: &mut Ui, session: &Session, dialog: &mut Dialog, notices: &Notices) {
    widgets::heading(ui, &format!("Played at {}", session.invitation().server.authority()));
    ui.horizontal(|ui| {
        let help = "To go on at another screen. Whoever has it can take your seat.";
        if Button::new("Copy my own link").show(ui).on_hover_text(help).clicked() {
            ui.ctx().copy_text(session.invitation().to_string());
            notices.post(Severity::Info, "The link is copied.");
        }
        if session.is_hosted() && Button::new("Links to send…").show(ui).clicked() {
            *dialog = Dialog::Links;
        }
    });
}

fn show_commanders(ui: &mut Ui, lobby: &Lobby, game: &mut Game, notices: &Notices) {
    widgets::heading(ui, "Who commands, and who throws the dice");
    for side in SideId::BOTH {
        ui.horizontal(|ui| {
            ui.label(theme::strong(game.side_name(side)).color(theme::side_colour(game.view(), side)));
            let picked =
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| choose_dice_mode(ui, game.dice_mode(side)));
            if let Some(Err(refusal)) = picked.inner.map(|mode| game.set_dice_mode(side, mode)) {
                notices.post(Severity::Error, refusal.0);
            }
        });
        if let Some(commander) = choose_commander(ui, lobby, game.slot(side).who()) {
            game.appoint(side, commander);
        }
    }
}

/// For a row that runs from right to left.
fn choose_dice_mode(ui: &mut Ui, now: DiceMode) -> Option<DiceMode> {
    const OFFERS: [(DiceMode, &str, &str); 3] = [
        (DiceMode::RealAndSecret, "Secret ones too", "You also throw this side's secret rolls, and so see them."),
        (DiceMode::Real, "Real dice", "The battle stops for each of this side's open rolls and cards."),
        (DiceMode::Program, "Program's dice", "The program throws all of this side's dice."),
    ];
    ui.spacing_mut().item_spacing.x = 4.0;
    let mut picked = None;
    for (mode, label, help) in OFFERS {
        if Button::chip(label).lit(mode == now).show(ui).on_hover_text(help).clicked() {
            picked = Some(mode);
        }
    }
    picked
}
