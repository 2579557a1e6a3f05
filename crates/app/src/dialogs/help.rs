//! The help overlay, and the keys that open it and the other dialogs.

use adelante_play::Game;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::widgets::{self, Button, buttons, modal};
use adelante_ui::{theme, touch};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, Key, Layout, Modifiers, ScrollArea, Ui};

use super::controls::{CONTROLS, Group, TOUCH_CONTROLS};
use crate::navigation::Dialog;
use crate::rule_book::RuleBook;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, open_by_keys.in_set(Pass::Begin));
    app.add_systems(EguiPrimaryContextPass, show_help.in_set(Pass::Dialogs).run_if(resource_equals(Dialog::Help)));
}

const IN_BRIEF: &str = "The top bar says what to do next. Units with a white arrowhead can act: click one, then click the \
    ground or an enemy. Whatever you point at is measured first, with its odds, and nothing happens until you click.";

const TOUCH_IN_BRIEF: &str = "The top bar says what to do next. Units with a white arrowhead can act: tap one, then tap the \
    ground or an enemy. The order is measured first, with its odds, and nothing happens until you confirm it.";

/// A key never puts aside another dialog, which may hold a half-typed name or an unanswered question.
fn open_by_keys(screen: Res<Screen>, game: Option<Res<Game>>, mut dialog: ResMut<Dialog>, mut book: ResMut<RuleBook>) {
    if !matches!(*dialog, Dialog::None | Dialog::Help | Dialog::Menu | Dialog::Settings) {
        return;
    }
    let is_pressed = |modifiers, key| screen.input_mut(|input| input.consume_key(modifiers, key));
    let is_asking = || !screen.text_edit_focused() && is_pressed(Modifiers::NONE, Key::Questionmark);
    let wanted = if is_pressed(Modifiers::NONE, Key::F1) || is_asking() {
        Dialog::Help
    } else if is_pressed(Modifiers::COMMAND, Key::Comma) {
        Dialog::Settings
    } else if game.is_some() && is_pressed(Modifiers::NONE, Key::F10) {
        Dialog::Menu
    } else if is_pressed(Modifiers::NONE, Key::F2) {
        book.toggle();
        Dialog::None
    } else if is_pressed(Modifiers::COMMAND, Key::F) {
        book.search();
        Dialog::None
    } else {
        return;
    };
    *dialog = if *dialog == wanted { Dialog::None } else { wanted };
}

fn show_help(screen: Res<Screen>, mut dialog: ResMut<Dialog>, mut book: ResMut<RuleBook>) {
    let window = screen.viewport_rect().size();
    let mut is_done = false;
    is_done |= modal(&screen, "help", (window.x - 80.0).min(940.0), |ui| {
        ui.label(theme::title("How to play", 26.0));
        let (brief, controls) =
            if touch::is_in_use(ui) { (TOUCH_IN_BRIEF, TOUCH_CONTROLS) } else { (IN_BRIEF, CONTROLS) };
        ui.label(theme::plain(brief));
        let room = window.y - 230.0;
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 28.0;
            ui.columns(3, |columns| {
                for group in controls {
                    let shortest = columns.iter_mut().min_by_key(|ui| ui.min_rect().height() as u32);
                    shortest.map(|ui| ui.with_layout(Layout::top_down(Align::Min), |ui| show_group(ui, group)));
                }
            });
        });
        buttons(ui, |ui| {
            is_done = Button::new("Close").key("Esc").lit(true).at_least(120.0).show(ui).clicked();
            if Button::new("Rule book").key("F2").show(ui).clicked() {
                book.open_at("");
                is_done = true;
            }
        });
    });
    if is_done {
        *dialog = Dialog::None;
    }
}

fn show_group(ui: &mut Ui, (heading, controls): &Group) {
    ui.add_space(6.0);
    ui.label(theme::title(*heading, 19.0).color(theme::GOLD));
    for (action, control) in *controls {
        widgets::row(ui, theme::muted(*action).size(12.5), theme::strong(widgets::keystroke(control)).size(12.5));
    }
}
