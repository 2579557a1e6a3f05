//! The panel on the right: the order in hand above, and the log or the armies below.
//!
//! Its buttons come before the preview, so that none moves from under the cursor.

use adelante_engine::{Audience, View};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Frame, Key, Margin, ScrollArea, Ui};

use super::log::{self, Reading};
use super::{
    Dialog, RuleBook, Tools, aide, choices, commands, preview, roster, standing, subject, tools, top_bar, transport,
};
use crate::animation::ShowAgain;
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::keeping::Depart;
use crate::orders::Desk;
use crate::table::Lens;
use crate::theme;
use crate::widgets::Button;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_side_panel.in_set(Pass::Panels));
}

const WIDTH: f32 = 344.0;
/// The upper part takes this, or its share, even when it has less to show, so that the log does not jump as the cursor moves.
const USUAL_ORDERS: f32 = 470.0;
const USUAL_SHARE: f32 = 0.55;
/// The least that is left for the log and its tabs, and the least that a long preview leaves.
const USUAL_LOG: f32 = 230.0;
const LEAST_LOG: f32 = 150.0;

#[derive(Default)]
pub struct Arrangement {
    shows_armies: bool,
    reading: Reading,
    was_aiming: bool,
    /// How much of the upper part did not fit in the last frame.
    overflow: f32,
}

pub fn show_side_panel(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut desk: ResMut<Desk>,
    mut lens: ResMut<Lens>,
    mut book: ResMut<RuleBook>,
    mut tools: Tools,
    mut departures: MessageWriter<Depart>,
    mut encores: MessageWriter<ShowAgain>,
    mut arrangement: Local<Arrangement>,
) {
    let mut below_bar = screen.viewport_rect();
    below_bar.min.y += top_bar::HEIGHT;
    let mut root = screen.backdrop("side").new_child(egui::UiBuilder::new().max_rect(below_bar));
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 14, right: 10, top: 6, bottom: 8 });
    let panel = egui::Panel::right("side panel").exact_size(WIDTH).resizable(false).show_separator_line(false);
    panel.frame(frame).show(&mut root, |ui| {
        let (above, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - tools::HEIGHT);
        let row = egui::UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(egui::Align::Max));
        tools.show(&mut ui.new_child(row), &mut game, &mut desk);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(above));

        // A unit's sheet comes and goes with the cursor, so its room is kept for it.
        let wanted = match desk.draft.selected() {
            Some(_) => above.height() - USUAL_LOG,
            None => above.height() * USUAL_SHARE,
        };
        let usual = wanted.clamp(0.0, USUAL_ORDERS);
        let room = above.height() - if desk.proposal.is_some() { LEAST_LOG } else { USUAL_LOG };
        let mut upper = ScrollArea::vertical().id_salt("orders").auto_shrink([false, true]).max_height(room);
        // With the cursor on the table nobody can scroll, so a preview that does not fit pushes the buttons up.
        let is_aiming = desk.target.is_some() && desk.proposal.is_some();
        if std::mem::replace(&mut arrangement.was_aiming, is_aiming) || is_aiming {
            upper = upper.vertical_scroll_offset(if is_aiming { arrangement.overflow } else { 0.0 });
        }
        let shown = upper.show(ui, |ui| {
            if !game.is_over() && game.has_human() && game.review().is_none() {
                ui.set_min_height(usual);
            }
            let hovered_before = desk.hovered.take();
            if game.review().is_some() {
                transport::show_replay_choices(ui, &mut game, &tools.notices, &mut departures);
            }
            subject::show_heading(ui, &game, desk.draft.selected());
            ui.add_space(2.0);
            choices::show(ui, &mut game, &mut desk);
            aide::show(ui, &mut game, &mut desk);
            standing::show(ui, &mut game, &mut desk);
            if desk.hovered != hovered_before {
                ui.request_repaint();
            }
            ui.add_space(2.0);
            show_notes(ui, game.view());
            match &desk.proposal {
                Some(proposal) => preview::show_card(ui, &proposal.verdict, &mut book),
                None => {
                    if desk.draft.selected().is_none() && !game.view().scene.commands.is_empty() {
                        commands::show_all(ui, game.view(), &mut desk.draft, &mut book);
                    }
                    subject::show_details(ui, &game, &mut desk.draft, &mut lens, &mut book);
                }
            }
        });
        let overflow = (shown.content_size.y - shown.inner_rect.height()).max(0.0);

        let has_keys = *tools.dialog == Dialog::None;
        show_tabs(ui, &mut arrangement.shows_armies, has_keys);
        let recalled = if arrangement.shows_armies {
            roster::show(ui, &game, &mut desk.draft, &mut lens, &mut book);
            None
        } else {
            log::show(ui, &game, &mut arrangement.reading, &mut lens, &mut book)
        };
        if (arrangement.overflow, desk.recalled) != (overflow, recalled) {
            (arrangement.overflow, desk.recalled) = (overflow, recalled);
            ui.request_repaint();
        }
    });
    encores.write_batch(arrangement.reading.clicked.take().map(ShowAgain));
    lens.set_area(root.available_rect_before_wrap());
}

fn show_tabs(ui: &mut Ui, shows_armies: &mut bool, has_keys: bool) {
    *shows_armies ^= has_keys && ui.input_mut(|input| input.consume_key(default(), Key::O));
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        [("Log", false), ("Armies", true)].map(|(label, is_armies)| {
            let (key, ink) = if is_armies == *shows_armies { ("", theme::GOLD) } else { ("O", theme::MUTED) };
            let response =
                Button::bare(label).key(key).coloured(ink).at_least(60.0 + 20.0 * f32::from(is_armies)).show(ui);
            *shows_armies = if response.clicked() { is_armies } else { *shows_armies };
            response.rect
        })
    });
    let (line, tab) = (row.response.rect.bottom(), row.inner[usize::from(*shows_armies)]);
    ui.painter().hline(ui.max_rect().x_range(), line, (1.0, theme::RULE));
    ui.painter().hline(tab.x_range(), line, (2.0, theme::GOLD));
}

fn show_notes(ui: &mut Ui, view: &View) {
    for note in view.scene.notes.iter().filter(|_| view.outcome.is_none()) {
        let colour = if note.audience == Audience::Everyone { theme::GOLD } else { theme::SECRET };
        ui.label(theme::plain(&note.text).size(12.0).color(colour));
    }
}
