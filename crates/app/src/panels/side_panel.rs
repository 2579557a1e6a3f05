//! The panel on the right. Its buttons come before the preview, so that none moves from under the cursor.

use adelante_engine::{Audience, SideId, View};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Frame, Margin, ScrollArea, Ui};

use super::{RuleBook, Tools, aide, choices, commands, log, preview, subject, tools, top_bar, transport};
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::keeping::Depart;
use crate::orders::Desk;
use crate::table::Lens;
use crate::{theme, widgets};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_side_panel.in_set(Pass::Panels));
}

const TALLEST_BARS: f32 = 210.0;

#[derive(Default)]
pub struct Scroll {
    log_pages: usize,
    was_aiming: bool,
    /// How much of the upper part did not fit in the last frame.
    overflow: f32,
    /// The height of the commands' bars in the last frame.
    bars: f32,
}

pub fn show_side_panel(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut desk: ResMut<Desk>,
    mut lens: ResMut<Lens>,
    mut book: ResMut<RuleBook>,
    mut tools: Tools,
    mut departures: MessageWriter<Depart>,
    mut scroll: Local<Scroll>,
) {
    let mut below_bar = screen.viewport_rect();
    below_bar.min.y += top_bar::HEIGHT;
    let mut root = screen.backdrop("side").new_child(egui::UiBuilder::new().max_rect(below_bar));
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin { left: 14, right: 10, top: 6, bottom: 8 });
    let panel = egui::Panel::right("side panel").exact_size(344.0).resizable(false).show_separator_line(false);
    panel.frame(frame).show(&mut root, |ui| {
        let (above, foot) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().bottom() - tools::HEIGHT);
        let row = egui::UiBuilder::new().max_rect(foot).layout(egui::Layout::left_to_right(egui::Align::Max));
        tools.show(&mut ui.new_child(row), &mut game, &mut desk);
        let ui = &mut ui.new_child(egui::UiBuilder::new().max_rect(above));
        let height = ui.available_height();
        // The log has what room is left. It gives way to a long preview, but never altogether.
        let room = height - if desk.proposal.is_some() { 60.0 } else { (height * 0.33).max(scroll.bars + 160.0) };
        let mut upper = ScrollArea::vertical().id_salt("orders").auto_shrink([false, true]).max_height(room);
        // With the cursor on the table nobody can scroll, so a preview that does not fit pushes the buttons up.
        let is_aiming = desk.target.is_some() && desk.proposal.is_some();
        if std::mem::replace(&mut scroll.was_aiming, is_aiming) || is_aiming {
            upper = upper.vertical_scroll_offset(if is_aiming { scroll.overflow } else { 0.0 });
        }
        let shown = upper.show(ui, |ui| {
            if !game.is_over() && game.has_human() && game.review().is_none() {
                // Room for the usual preview, so that the log does not jump as the cursor moves.
                ui.set_min_height((height * 0.55).min(400.0) - scroll.bars * 0.5);
            }
            let hovered_before = desk.hovered.take();
            if game.review().is_some() {
                transport::show_replay_choices(ui, &mut game, &tools.notices, &mut departures);
            }
            subject::show_heading(ui, &game, desk.draft.selected());
            ui.add_space(2.0);
            choices::show(ui, &mut game, &mut desk);
            aide::show(ui, &mut game, &mut desk);
            if desk.hovered != hovered_before {
                ui.request_repaint();
            }
            ui.add_space(2.0);
            show_notes(ui, game.view());
            match &desk.proposal {
                Some(proposal) => preview::show_card(ui, &proposal.verdict, &mut book),
                None => {
                    subject::show_details(ui, &game, &mut desk.draft, &mut lens, &mut book);
                    show_objectives(ui, game.view());
                }
            }
        });
        let overflow = (shown.content_size.y - shown.inner_rect.height()).max(0.0);
        let bars = show_commands(ui, game.view(), &mut desk);
        ui.separator();
        let recalled = log::show(ui, &game, &mut scroll.log_pages, &mut book);
        if (scroll.overflow, scroll.bars, desk.recalled) != (overflow, bars, recalled) {
            (scroll.overflow, scroll.bars, desk.recalled) = (overflow, bars, recalled);
            ui.request_repaint();
        }
    });
    lens.set_area(root.available_rect_before_wrap());
}

/// Returns the height that they would like. They scroll when they cannot have it.
fn show_commands(ui: &mut Ui, view: &View, desk: &mut Desk) -> f32 {
    if view.scene.commands.is_empty() {
        return 0.0;
    }
    ui.separator();
    let room = (ui.available_height() - 50.0).clamp(0.0, TALLEST_BARS);
    let area = ScrollArea::vertical().id_salt("commands").max_height(room).min_scrolled_height(0.0);
    area.show(ui, |ui| commands::show_all(ui, view, &mut desk.draft)).content_size.y.min(TALLEST_BARS)
}

fn show_notes(ui: &mut Ui, view: &View) {
    for note in view.scene.notes.iter().filter(|_| view.outcome.is_none()) {
        let colour = if note.audience == Audience::Everyone { theme::GOLD } else { theme::SECRET };
        ui.label(theme::plain(&note.text).size(12.0).color(colour));
    }
}

pub fn show_objectives(ui: &mut Ui, view: &View) {
    if !view.scene.objectives.is_empty() {
        widgets::heading(ui, "Objectives");
    }
    for holder in [Some(SideId::First), Some(SideId::Second), None] {
        let held = view.scene.objectives.iter().filter(|objective| objective.holder == holder);
        let names: Vec<&str> = held.map(|objective| objective.name.as_str()).collect();
        if !names.is_empty() {
            let holder = match holder {
                Some(side) => theme::strong(&view.scenario.side(side).name).color(theme::side_colour(view, side)),
                None => theme::muted("Nobody"),
            };
            ui.horizontal_top(|ui| {
                ui.label(holder.size(12.0));
                ui.add(egui::Label::new(theme::plain(names.join(" · ")).size(12.0)).wrap());
            });
        }
    }
}
