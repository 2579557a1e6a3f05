//! The panel on the right: the order in hand above, and the log or the armies below.
//!
//! Its buttons come before the preview, so that none moves from under the cursor.

use adelante_engine::{Audience, View};
use bevy::ecs::system::SystemParam;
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
const MIN_LOG: f32 = 150.0;

#[derive(Default)]
pub struct Arrangement {
    shows_armies: bool,
    reading: Reading,
    was_aiming: bool,
    /// How much of the upper part did not fit in the last frame.
    overflow: f32,
}

#[derive(SystemParam)]
pub struct SidePanel<'w, 's> {
    game: ResMut<'w, Game>,
    desk: ResMut<'w, Desk>,
    lens: ResMut<'w, Lens>,
    book: ResMut<'w, RuleBook>,
    tools: Tools<'w>,
    departures: MessageWriter<'w, Depart>,
    encores: MessageWriter<'w, ShowAgain>,
    arrangement: Local<'s, Arrangement>,
}

pub fn show_side_panel(screen: Res<Screen>, mut side: SidePanel) {
    let mut below_bar = screen.viewport_rect();
    below_bar.min.y += top_bar::HEIGHT;
    let mut root = screen.backdrop("side").new_child(egui::UiBuilder::new().max_rect(below_bar));
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 14, right: 10, top: 6, bottom: 8 });
    let panel = egui::Panel::right("side panel").exact_size(WIDTH).resizable(false).show_separator_line(false);
    panel.frame(frame).show(&mut root, |ui| {
        let (above, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - tools::HEIGHT);
        let row = egui::UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(egui::Align::Max));
        side.tools.show(&mut ui.new_child(row), &mut side.game, &mut side.desk);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(above));
        side.show_upper(ui, above.height());
        side.show_lower(ui);
    });
    side.lens.set_area(root.available_rect_before_wrap());
}

impl SidePanel<'_, '_> {
    fn show_upper(&mut self, ui: &mut Ui, height: f32) {
        // A unit's sheet comes and goes with the cursor, so its room is kept for it.
        let wanted = if self.desk.draft.selected().is_some() { height - USUAL_LOG } else { height * USUAL_SHARE };
        let room = height - if self.desk.proposal.is_some() { MIN_LOG } else { USUAL_LOG };
        let mut upper = ScrollArea::vertical().id_salt("orders").auto_shrink([false, true]).max_height(room);
        // With the cursor on the table nobody can scroll, so a preview that does not fit pushes the buttons up.
        let is_aiming = self.desk.target.is_some() && self.desk.proposal.is_some();
        if std::mem::replace(&mut self.arrangement.was_aiming, is_aiming) || is_aiming {
            upper = upper.vertical_scroll_offset(if is_aiming { self.arrangement.overflow } else { 0.0 });
        }
        let shown = upper.show(ui, |ui| {
            if !self.game.is_over() && self.game.has_human() && self.game.review().is_none() {
                ui.set_min_height(wanted.clamp(0.0, USUAL_ORDERS));
            }
            self.show_orders(ui);
        });
        let overflow = (shown.content_size.y - shown.inner_rect.height()).max(0.0);
        if std::mem::replace(&mut self.arrangement.overflow, overflow) != overflow {
            ui.request_repaint();
        }
    }

    fn show_orders(&mut self, ui: &mut Ui) {
        let (game, desk) = (&mut *self.game, &mut *self.desk);
        let hovered_before = desk.hovered.take();
        if game.review().is_some() {
            transport::show_replay_choices(ui, game, &self.tools.notices, &mut self.departures);
        }
        subject::show_heading(ui, game, desk.draft.selected());
        ui.add_space(2.0);
        choices::show(ui, game, desk);
        aide::show(ui, game, desk);
        standing::show(ui, game, desk);
        if desk.hovered != hovered_before {
            ui.request_repaint();
        }
        ui.add_space(2.0);
        show_notes(ui, game.view());
        if let Some(proposal) = &desk.proposal {
            return preview::show_card(ui, &proposal.verdict, &mut self.book);
        }
        if desk.draft.selected().is_none() && !game.view().scene.commands.is_empty() {
            commands::show_all(ui, game.view(), &mut desk.draft, &mut self.book);
        }
        subject::show_details(ui, game, &mut desk.draft, &mut self.lens, &mut self.book);
    }

    fn show_lower(&mut self, ui: &mut Ui) {
        show_tabs(ui, &mut self.arrangement.shows_armies, *self.tools.dialog == Dialog::None);
        let recalled = if self.arrangement.shows_armies {
            roster::show(ui, &self.game, &mut self.desk.draft, &mut self.lens, &mut self.book);
            None
        } else {
            log::show(ui, &self.game, &mut self.arrangement.reading, &mut self.lens, &mut self.book)
        };
        if std::mem::replace(&mut self.desk.recalled, recalled) != recalled {
            ui.request_repaint();
        }
        self.encores.write_batch(self.arrangement.reading.clicked.take().map(ShowAgain));
    }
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
