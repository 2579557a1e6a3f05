//! The bar along the top: the battle, the turn, the card, and what to do.

use adelante_art::Face;
use adelante_engine::View;
use adelante_play::{Game, OrderInput, PrivacyScreen, Tool, prompt};
use adelante_table::Playback;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::widgets::{self, Button};
use adelante_ui::{theme, touch};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Frame, Layout, Margin, Ui, vec2};

use crate::navigation::Dialog;
use crate::rule_book::RuleBook;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_top_bar.in_set(Pass::Panels));
}

pub const HEIGHT: f32 = 46.0;
/// With less than this left for the prompt and the buttons, only the phase in hand is named.
const ROOM_FOR_PROMPT: f32 = 800.0;

fn show_top_bar(
    screen: Res<Screen>,
    game: Res<Game>,
    playback: Res<Playback>,
    mut order_input: ResMut<OrderInput>,
    mut dialog: ResMut<Dialog>,
    mut book: ResMut<RuleBook>,
) {
    let view = playback.told_view(&game);
    let is_told = playback.has_told_all() || game.review().is_some() || order_input.draft.is_under_way();
    let fill = match (game.privacy_screen(), view.waiting_on) {
        (PrivacyScreen::Private(..), _) => theme::SECRET_GROUND,
        _ if game.is_hand_raised() => theme::PANEL.lerp_to_gamma(theme::GOLD, 0.3),
        // Two at one screen must see at a glance whose go it is.
        (_, Some(side)) if game.is_hot_seat() => theme::PANEL.lerp_to_gamma(theme::side_colour(view, side), 0.35),
        _ => theme::PANEL,
    };
    let frame = Frame::new().fill(fill).inner_margin(Margin::symmetric(16, 0));
    let bar = egui::Panel::top("top bar").exact_size(HEIGHT).show_separator_line(false).frame(frame);
    bar.show(&mut screen.root_ui("top"), |ui| {
        ui.horizontal_centered(|ui| {
            let is_wide = ui.available_width() > 1400.0;
            ui.spacing_mut().item_spacing.x = if is_wide { 18.0 } else { 10.0 };
            ui.label(theme::title(&view.scenario.title, if is_wide { 22.0 } else { 19.0 }));
            show_clock(ui, view);
            if let Some(card) = view.scene.card {
                let response = ui.allocate_response(vec2(30.0, 36.0), egui::Sense::hover());
                widgets::paint_card(ui, card, response.on_hover_text("The card that gave this go").rect);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                if Button::bare("Menu").show(ui).clicked() {
                    *dialog = Dialog::Menu;
                }
                if Button::bare("Help").show(ui).clicked() {
                    *dialog = Dialog::Help;
                }
                if Button::bare("Rules").show(ui).clicked() {
                    book.toggle();
                }
                show_measuring_buttons(ui, &mut order_input);
                if view.outcome.is_some() && is_told && Button::bare("Result").show(ui).clicked() {
                    *dialog = Dialog::Result;
                }
                if is_told || order_input.is_carrying_on() && !game.is_over() {
                    show_prompt(ui, view, touch::reworded(ui, &prompt(&game, &order_input)));
                } else {
                    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                        ui.label(theme::muted(touch::reworded(ui, "A click skips")))
                    });
                }
            });
        });
    });
}

fn show_clock(ui: &mut Ui, view: &View) {
    if view.turn == 0 {
        ui.label(theme::strong("Set-up").color(theme::GOLD));
        return;
    }
    ui.label(theme::muted(view.clock()));
    let width_of = |phase: &&str| {
        let words = ui.painter().layout_no_wrap((*phase).into(), theme::font(Face::Sans, theme::BODY), theme::TEXT);
        words.size().x + ui.spacing().item_spacing.x
    };
    let has_room = ui.available_width() - view.scene.phases.iter().map(width_of).sum::<f32>() > ROOM_FOR_PROMPT;
    for (place, phase) in view.scene.phases.iter().enumerate() {
        let is_now = view.scene.phase == Some(place);
        if !is_now && !has_room {
            continue;
        }
        ui.label(if is_now { theme::strong(*phase).color(theme::GOLD) } else { theme::muted(*phase) });
    }
}

/// Sets the prompt in the room that is left, smaller or on two rows rather than cut short.
fn show_prompt(ui: &mut Ui, view: &View, prompt: String) {
    let room = ui.available_rect_before_wrap();
    let painter = ui.painter().with_clip_rect(room);
    if let Some(side) = view.waiting_on {
        painter.circle_filled(room.left_center() + vec2(6.0, 0.0), 5.0, theme::side_colour(view, side));
    }
    let set =
        |size| painter.layout(prompt.clone(), theme::font(Face::SansBold, size), theme::TEXT, room.width() - 24.0);
    let words = [15.0, 14.0].into_iter().map(set).find(|words| words.rows.len() == 1).unwrap_or_else(|| set(13.0));
    painter.galley(room.left_center() + vec2(18.0, -words.size().y / 2.0), words, theme::TEXT);
}

/// The tools' buttons, for a row that runs from right to left.
fn show_measuring_buttons(ui: &mut Ui, order_input: &mut OrderInput) {
    let tools = [
        (Tool::Sight, "Sight", "Shade what cannot be seen from a unit or a spot (V)"),
        (Tool::Ruler, "Ruler", "Measure between units or spots (M)"),
    ];
    for (tool, label, help) in tools {
        if Button::bare(label).lit(order_input.measuring.tool == Some(tool)).show(ui).on_hover_text(help).clicked() {
            order_input.measuring.toggle(tool, order_input.draft.selected());
        }
    }
}
