//! Following a link, going back to one, and the wait for its server.

use adelante_net::{Connection, Invitation};
use adelante_platform::{Folders, IS_BROWSER, Notices, Severity};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, NARROW, ask_to_delete, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, Key, Label, Layout, ScrollArea, Ui};

use super::session::Session;
use crate::navigation::{Depart, Departure, Dialog, Invite};
use crate::storage::{SavedLink, SavedLinks};

pub fn plugin(app: &mut App) {
    let systems = (show_join_dialog, show_wait.run_if(resource_exists::<Session>));
    app.add_systems(EguiPrimaryContextPass, systems.chain().in_set(Pass::Dialogs));
}

const WIDTH: f32 = 560.0;
const LIST_HEIGHT: f32 = 260.0;
const LONGEST_LINK: usize = 500;

#[derive(Default)]
struct JoinForm {
    typed: String,
    complaint: Option<String>,
    has_had_focus: bool,
    forgetting: Option<SavedLink>,
}

fn show_join_dialog(
    screen: Res<Screen>,
    folders: Res<Folders>,
    notices: Res<Notices>,
    mut saved_links: ResMut<SavedLinks>,
    mut dialog: ResMut<Dialog>,
    mut departures: MessageWriter<Depart>,
    mut invitations: MessageWriter<Invite>,
    mut form: Local<JoinForm>,
) {
    if *dialog != Dialog::Join {
        *form = JoinForm::default();
        return;
    }
    if let Some(saved) = form.forgetting.clone() {
        let loss = "The battle stays on its server, but you will need its link to go back to it.";
        let Some(is_sure) = ask_to_delete(&screen, "link", &saved.title, loss) else { return };
        form.forgetting = None;
        if is_sure && let Err(why) = saved_links.forget(&folders, &saved) {
            notices.post(Severity::Error, format!("It cannot be deleted: {why}."));
        }
        return screen.request_repaint();
    }
    let mut chosen = None;
    let mut should_close = false;
    should_close |= modal(&screen, "join", WIDTH, |ui| {
        ui.label(theme::title("Join a friend", 26.0));
        let mut is_entered = !IS_BROWSER && show_field(ui, &mut form);
        chosen = show_saved_links(ui, &saved_links, &mut form);
        buttons(ui, |ui| {
            is_entered |= !IS_BROWSER && Button::new("Join").key("Enter").lit(true).show(ui).clicked();
            should_close = Button::new("Cancel").key("Esc").show(ui).clicked();
        });
        match is_entered.then(|| form.typed.parse::<Invitation>()) {
            Some(Ok(invitation)) => chosen = Some(invitation),
            Some(Err(why)) => form.complaint = Some(format!("The link cannot be followed: {why}.")),
            None => {}
        }
    });
    match chosen {
        Some(invitation) if saved_links.is_hosted(invitation.key) => _ = invitations.write(Invite::Again(invitation)),
        Some(invitation) => _ = departures.write(Departure::Join(invitation).into()),
        None if should_close => *dialog = Dialog::None,
        None => {}
    }
}

/// Says whether Enter was pressed.
fn show_field(ui: &mut Ui, form: &mut JoinForm) -> bool {
    ui.label(theme::plain("Paste the link that you were sent."));
    let field = widgets::text_field(ui, "The link", &mut form.typed, LONGEST_LINK);
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
    if !std::mem::replace(&mut form.has_had_focus, true) || is_entered {
        field.request_focus();
    }
    if field.changed() {
        form.complaint = None;
    }
    if let Some(complaint) = &form.complaint {
        ui.label(theme::plain(complaint).color(theme::DANGER));
    }
    is_entered
}

fn show_saved_links(ui: &mut Ui, saved_links: &SavedLinks, form: &mut JoinForm) -> Option<Invitation> {
    if saved_links.0.is_empty() {
        return None;
    }
    let mut chosen = None;
    widgets::heading(ui, "Your battles over a link");
    ScrollArea::vertical().max_height(LIST_HEIGHT).show(ui, |ui| {
        for saved in &saved_links.0 {
            ui.horizontal(|ui| {
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if Button::chip("Delete…").show(ui).clicked() {
                        form.forgetting = Some(saved.clone());
                    }
                    if Button::chip("Go back to it").lit(!saved.is_over).show(ui).clicked() {
                        chosen = Some(saved.link.clone());
                    }
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.add(Label::new(theme::strong(&saved.title)).truncate());
                        ui.add(Label::new(theme::small(about(saved))).truncate());
                    });
                });
            });
        }
    });
    chosen
}

fn about(saved: &SavedLink) -> String {
    let seat = saved.side_name.as_deref().unwrap_or("Watching");
    let place = if saved.is_hosted { "served from here" } else { saved.link.server.authority() };
    format!("{seat} · {}", if saved.is_over { "finished" } else { place })
}

fn show_wait(mut commands: Commands, screen: Res<Screen>, session: Res<Session>) {
    let Some(client) = session.joining() else { return };
    let server = session.invitation().server.authority();
    let (title, words, way_out) = match client.connection() {
        Connection::Ended(why) => ("The battle cannot be joined", why.clone(), "OK"),
        Connection::Trying(Some(why)) => ("Joining the battle", format!("{why} Still trying {server}…"), "Cancel"),
        _ => ("Joining the battle", format!("Calling {server}…"), "Cancel"),
    };
    let mut is_given_up = false;
    let should_close = modal(&screen, "joining", NARROW, |ui| {
        ui.label(theme::title(title, 26.0));
        ui.label(theme::plain(words));
        buttons(ui, |ui| is_given_up = Button::new(way_out).key("Esc").show(ui).clicked());
    });
    // A click outside was most likely meant for the table that is about to come.
    if is_given_up || should_close && !screen.input(|input| input.pointer.any_click()) {
        commands.remove_resource::<Session>();
        screen.request_repaint();
    }
}
