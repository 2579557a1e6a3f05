//! The panel on the right: the order in hand above, and the log or the armies below.
//!
//! Its buttons come before the preview, so that none moves from under the cursor.

mod aide;
mod chat;
mod choices;
mod commands;
mod dice;
mod fields;
mod intents;
pub mod log;
pub mod preview;
mod recall;
mod roster;
mod standing;
mod subject;
mod tools;
mod umpire;

use adelante_engine::{Audience, View};
use adelante_play::{Game, OrderInput};
use adelante_table::{Playback, ShowAgain, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::widgets::Button;
use adelante_ui::{theme, touch};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Frame, Key, Margin, ScrollArea, Ui};

use super::hud::{top_bar, transport};
use crate::navigation::{Depart, Dialog};
use crate::rule_book::RuleBook;
use chat::ChatState;
use log::LogPosition;
pub use tools::Tools;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_side_panel.in_set(Pass::Panels));
}

const WIDTH: f32 = 344.0;
/// A window this many times as tall as it is wide has the panel under the table, with this share of its height.
const UPRIGHT: f32 = 1.2;
const UPRIGHT_SHARE: f32 = 0.42;
/// The most height that is reserved for the upper part, so that the log does not jump as the cursor moves.
const MAX_RESERVED_HEIGHT: f32 = 470.0;
/// The share of the panel that is reserved while nothing is selected.
const RESERVED_SHARE: f32 = 0.55;
/// The height left for the log and its tabs, and the least that a long preview leaves.
const USUAL_LOG_HEIGHT: f32 = 230.0;
const MIN_LOG_HEIGHT: f32 = 150.0;
const LOG_TAB_WIDTH: f32 = 60.0;
const ARMIES_TAB_WIDTH: f32 = 80.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Log,
    Armies,
    Chat,
}

#[derive(Default)]
pub struct PanelState {
    tab: Tab,
    chat: ChatState,
    log_position: LogPosition,
    was_aiming: bool,
    /// How much of the upper part did not fit in the last frame.
    overflow: f32,
    has_resized: bool,
}

#[derive(SystemParam)]
pub struct SidePanel<'w, 's> {
    game: ResMut<'w, Game>,
    order_input: ResMut<'w, OrderInput>,
    viewport: ResMut<'w, Viewport>,
    playback: Res<'w, Playback>,
    book: ResMut<'w, RuleBook>,
    tools: Tools<'w>,
    departures: MessageWriter<'w, Depart>,
    show_again: MessageWriter<'w, ShowAgain>,
    panel_state: Local<'s, PanelState>,
}

pub fn show_side_panel(screen: Res<Screen>, mut side: SidePanel) {
    let mut below_bar = screen.viewport_rect();
    below_bar.min.y += top_bar::HEIGHT;
    let mut root = screen.root_ui("side").new_child(egui::UiBuilder::new().max_rect(below_bar));
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 14, right: 10, top: 6, bottom: 8 });
    let is_upright = below_bar.height() > below_bar.width() * UPRIGHT;
    let panel = match is_upright {
        true => egui::Panel::bottom("panel under the table").exact_size(below_bar.height() * UPRIGHT_SHARE),
        false => egui::Panel::right("side panel").exact_size(WIDTH),
    };
    panel.resizable(false).show_separator_line(false).frame(frame).show(&mut root, |ui| {
        let (above, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - tools::HEIGHT);
        let row = egui::UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(egui::Align::Max));
        side.tools.show(&mut ui.new_child(row), &mut side.game, &mut side.order_input);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(above));
        if is_upright {
            ui.columns_const(|[orders, log]| {
                side.show_upper(orders, 0.0, 0.0);
                side.show_lower(log);
            });
        } else {
            side.show_upper(ui, USUAL_LOG_HEIGHT, MIN_LOG_HEIGHT);
            side.show_lower(ui);
        }
    });
    side.viewport.set_area(root.available_rect_before_wrap());
    chat::show_unread(&screen, &side.game, &side.panel_state.chat, side.viewport.area());
}

impl SidePanel<'_, '_> {
    fn show_upper(&mut self, ui: &mut Ui, usual_log_height: f32, min_log_height: f32) {
        let hovered_before = self.order_input.hovered.take();
        if self.game.is_hand_raised() && self.game.review().is_none() && self.game.dice_wait().is_none() {
            umpire::show_fixed(ui, &mut self.game, &mut self.order_input, &self.tools);
        } else {
            choices::show_fixed(ui, &mut self.game, &mut self.order_input);
        }
        let height = ui.available_height();
        // A unit's sheet comes and goes with the cursor, so its room is kept for it.
        let wanted = if self.order_input.draft.selected().is_some() {
            height - usual_log_height
        } else {
            height * RESERVED_SHARE
        };
        let needs_room = self.order_input.proposal.is_some() || self.game.dice_wait().is_some();
        let room = height - if needs_room { min_log_height } else { usual_log_height };
        let mut upper = ScrollArea::vertical().id_salt("orders").auto_shrink([false, true]).max_height(room);
        // With the cursor on the table nobody can scroll, so a preview that does not fit pushes the buttons up.
        let is_aiming = self.order_input.target.is_some() && self.order_input.proposal.is_some();
        // A finger can, so for that it is done only when the preview changes its size.
        if is_aiming && (self.panel_state.has_resized || !touch::is_in_use(ui)) {
            upper = upper.vertical_scroll_offset(self.panel_state.overflow);
        } else if !is_aiming && self.panel_state.was_aiming {
            upper = upper.vertical_scroll_offset(0.0);
        }
        self.panel_state.was_aiming = is_aiming;
        let shown = upper.show(ui, |ui| {
            if !self.game.is_over() && self.game.has_human() && self.game.review().is_none() {
                ui.set_min_height(wanted.clamp(0.0, MAX_RESERVED_HEIGHT));
            }
            self.show_orders(ui);
        });
        let overflow = (shown.content_size.y - shown.inner_rect.height()).max(0.0);
        self.panel_state.has_resized = std::mem::replace(&mut self.panel_state.overflow, overflow) != overflow;
        if self.panel_state.has_resized || self.order_input.hovered != hovered_before {
            ui.request_repaint();
        }
    }

    fn show_orders(&mut self, ui: &mut Ui) {
        let game = &mut *self.game;
        let order_input = &mut *self.order_input;
        if game.is_over() && game.review().is_none() && !self.playback.has_told_all() {
            return;
        }
        if game.dice_wait().is_some() {
            return dice::show(ui, game, order_input);
        }
        if game.review().is_some() {
            transport::show_replay_choices(ui, game, &self.tools.notices, &mut self.departures);
        }
        subject::show_heading(ui, game, order_input.draft.selected());
        ui.add_space(2.0);
        choices::show(ui, game, order_input);
        umpire::show(ui, game, order_input, &mut self.tools);
        intents::show(ui, game, order_input);
        aide::show(ui, game, order_input);
        standing::show(ui, game, order_input);
        ui.add_space(2.0);
        show_notes(ui, self.playback.told_view(game));
        if let Some(proposal) = &order_input.proposal {
            return preview::show_card(ui, &proposal.verdict, &mut self.book);
        }
        if order_input.draft.selected().is_none() && !game.view().scene.commands.is_empty() {
            commands::show_all(ui, game.view(), &mut order_input.draft, &mut self.book);
        }
        subject::show_details(ui, game, &mut order_input.draft, &mut self.viewport, &mut self.book);
    }

    fn show_lower(&mut self, ui: &mut Ui) {
        self.panel_state.chat.follow(&self.game);
        show_tabs(ui, &mut self.panel_state, self.game.is_remote(), *self.tools.dialog == Dialog::None);
        let mut recalled = None;
        match self.panel_state.tab {
            Tab::Log => {
                let told = self.playback.told_log(&self.game).len();
                let position = &mut self.panel_state.log_position;
                recalled = log::show(ui, &self.game, told, position, &mut self.viewport, &mut self.book);
            }
            Tab::Armies => {
                roster::show(ui, &self.game, &mut self.order_input.draft, &mut self.viewport, &mut self.book)
            }
            Tab::Chat => chat::show(ui, &mut self.game, &mut self.panel_state.chat),
        }
        if std::mem::replace(&mut self.order_input.recalled, recalled) != recalled {
            ui.request_repaint();
        }
        self.show_again.write_batch(self.panel_state.log_position.clicked.take().map(ShowAgain));
    }
}

fn show_tabs(ui: &mut Ui, panel_state: &mut PanelState, has_chat: bool, has_keys: bool) {
    let PanelState { tab: open, log_position, chat, .. } = panel_state;
    let has_keys = has_keys && !ui.text_edit_focused();
    let other = if *open == Tab::Log { Tab::Armies } else { Tab::Log };
    if has_keys && ui.input_mut(|input| input.consume_key(default(), Key::O)) || *open == Tab::Chat && !has_chat {
        *open = other;
    }
    if has_keys && has_chat && chat.takes_key(ui) {
        *open = Tab::Chat;
    }
    let tabs = [
        (Tab::Log, "Log", LOG_TAB_WIDTH),
        (Tab::Armies, "Armies", ARMIES_TAB_WIDTH),
        (Tab::Chat, "Chat", LOG_TAB_WIDTH),
    ];
    let mut underlined = egui::Rangef::NOTHING;
    let row = ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        for (tab, label, width) in tabs.into_iter().filter(|(tab, ..)| has_chat || *tab != Tab::Chat) {
            let (key, ink) = match tab {
                _ if tab == *open => ("", theme::GOLD),
                Tab::Chat => (chat::KEY, if chat.has_unread() { theme::TEXT } else { theme::MUTED }),
                _ => (if tab == other { "O" } else { "" }, theme::MUTED),
            };
            let response = Button::bare(label).key(key).coloured(ink).at_least(width).show(ui);
            if tab == *open {
                underlined = response.rect.x_range();
            } else if response.clicked() {
                *open = tab;
                ui.request_repaint();
            }
        }
        if *open == Tab::Log {
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| log::show_switch(ui, log_position));
        }
    });
    let line = row.response.rect.bottom();
    ui.painter().hline(ui.max_rect().x_range(), line, (1.0, theme::RULE));
    ui.painter().hline(underlined, line, (2.0, theme::GOLD));
}

fn show_notes(ui: &mut Ui, view: &View) {
    for note in view.scene.notes.iter().filter(|_| view.outcome.is_none()) {
        let colour = if note.audience == Audience::Everyone { theme::GOLD } else { theme::SECRET };
        ui.label(theme::plain(&note.text).size(12.0).color(colour));
    }
}
