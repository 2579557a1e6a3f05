//! Two players: the screen that hides everything, the banner while one looks alone, and the recap.

use adelante_engine::{Event, SideId};
use adelante_platform::Notices;
use adelante_play::{Game, Lobby, PrivacyReason, PrivacyScreen};
use adelante_table::Viewport;
use adelante_ui::file_form::FilePurpose;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Area, Key, ScrollArea, Ui, vec2};

use crate::battle::side_panel::log;
use crate::navigation::{ActiveScreen, Dialog};

pub fn plugin(app: &mut App) {
    let systems = (show_banner, show_hand_over, show_recap).chain().in_set(Pass::Dialogs);
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_state(ActiveScreen::Battle)));
}

const WIDTH: f32 = 500.0;

fn show_hand_over(screen: Res<Screen>, mut game: ResMut<Game>, mut dialog: ResMut<Dialog>) {
    let PrivacyScreen::HandingOver(side, reason) = game.privacy_screen() else { return };
    let own = game.side_name(side).to_owned();
    let other = game.side_name(side.enemy()).to_owned();
    let whole = screen.viewport_rect();
    screen.layer_painter(egui::LayerId::new(egui::Order::Middle, "curtain".into())).rect_filled(whole, 0, theme::ROOM);
    if *dialog != Dialog::None {
        return;
    }
    // The buttons keep their place, whatever is told beneath them.
    let area = Area::new("hand-over".into()).order(egui::Order::Foreground).fade_in(false);
    area.anchor(Align2::CENTER_TOP, vec2(0.0, whole.height() * 0.22)).show(&screen, |ui| {
        ui.set_width(WIDTH);
        let view = game.view();
        ui.label(theme::muted(format!("{} · {}", view.scenario.title, view.clock())));
        ui.label(theme::title(format!("For {own}’s eyes only"), 38.0).color(theme::side_colour(view, side)));
        let advice = match reason {
            PrivacyReason::File => format!("It is {own}’s go. If you play {other}, stop here and pass the file on."),
            _ => format!("{other}, please look away until {own} has finished."),
        };
        ui.label(theme::plain(advice).size(15.0));
        buttons(ui, |ui| show_ways_on(ui, &mut game, &mut dialog, side, reason));
        // Both players may know what led up to this, and the table that would show it is hidden.
        if reason == PrivacyReason::Decision && game.view().turn > 0 && !game.news().is_empty() {
            ui.add_space(14.0);
            widgets::heading(ui, "Just now");
            show_events(ui, &game, game.news(), whole.bottom() - ui.cursor().top() - 30.0, true);
        }
    });
}

fn show_ways_on(ui: &mut Ui, game: &mut Game, dialog: &mut Dialog, side: SideId, reason: PrivacyReason) {
    let assurance = match reason {
        PrivacyReason::File => format!("I play {}", game.side_name(side)),
        _ => format!("{} is not looking", game.side_name(side.enemy())),
    };
    // No key does this: the one that ended the last go might be pressed twice.
    if Button::new(&assurance).lit(true).show(ui).clicked() {
        game.hand_over();
        if reason == PrivacyReason::File {
            *dialog = Dialog::Recap;
        }
    }
    if reason == PrivacyReason::File && Button::new("We are both here").show(ui).clicked() {
        game.share_screen();
    }
    if reason == PrivacyReason::Request
        && (Button::new("Cancel").key("Esc").show(ui).clicked() || ui.input(|input| input.key_pressed(Key::Escape)))
    {
        game.end_privacy();
    }
    for (label, next) in [("Save…", Dialog::File(FilePurpose::Save)), ("Menu", Dialog::Menu)] {
        if Button::bare(label).show(ui).clicked() {
            *dialog = next;
        }
    }
}

fn show_banner(screen: Res<Screen>, viewport: Res<Viewport>, mut game: ResMut<Game>, mut dialog: ResMut<Dialog>) {
    let PrivacyScreen::Private(side, reason) = game.privacy_screen() else { return };
    let has_buttons = reason != PrivacyReason::Decision && game.review().is_none();
    let area = Area::new("private".into()).fade_in(false).interactable(has_buttons);
    area.pivot(Align2::LEFT_TOP).fixed_pos(viewport.area().left_top() + vec2(10.0, 6.0)).show(&screen, |ui| {
        theme::card().fill(theme::SECRET_GROUND).inner_margin(egui::Margin::symmetric(10, 4)).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 24.0;
            ui.horizontal(|ui| {
                let own = game.side_name(side);
                let other = game.side_name(side.enemy());
                ui.label(theme::strong(format!("{own} only: {other} must not look")));
                if has_buttons && reason == PrivacyReason::Request && Button::chip("Done").lit(true).show(ui).clicked()
                {
                    game.end_privacy();
                }
                if game.awaits_file().is_some() {
                    if Button::chip("Save to pass on…").lit(true).show(ui).clicked() {
                        *dialog = Dialog::File(FilePurpose::Save);
                    }
                    if Button::chip("Hand over the screen").show(ui).clicked() {
                        game.pass_screen();
                    }
                }
                if has_buttons && reason == PrivacyReason::File && Button::chip("We are both here").show(ui).clicked() {
                    game.share_screen();
                }
            });
        });
    });
}

fn show_recap(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    notices: Res<Notices>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
) {
    if *dialog != Dialog::Recap {
        return;
    }
    let should_close = game.news().is_empty()
        || modal(&screen, "recap", WIDTH, |ui| {
            let is_first_look = game.news().len() == game.log().len();
            ui.label(theme::title(if is_first_look { "The battle so far" } else { "Since your last order" }, 26.0));
            show_events(ui, &game, game.news(), screen.viewport_rect().height() - 260.0, false);
            buttons(ui, |ui| {
                let is_enter = ui.input(|input| input.key_pressed(Key::Enter));
                if Button::new("To the table").key("Enter").lit(true).show(ui).clicked() || is_enter {
                    *dialog = Dialog::None;
                }
                if Button::new("Watch it happen").show(ui).clicked() {
                    *dialog = Dialog::None;
                    notices.check_replay(game.review_news(&lobby.library));
                }
            });
        });
    if should_close {
        *dialog = Dialog::None;
    }
}

fn show_events(ui: &mut Ui, game: &Game, events: &[Event], room: f32, is_latest_wanted: bool) {
    let area = ScrollArea::vertical().max_height(room).min_scrolled_height(room).stick_to_bottom(is_latest_wanted);
    area.auto_shrink([false, true]).show(ui, |ui| {
        for (_, event) in log::entries(events) {
            log::show_event(ui, game.view(), event);
        }
    });
}
