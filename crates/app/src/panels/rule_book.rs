//! The rule set's manual, which opens at the rule behind a log entry or a line of a sheet.

use adelante_engine::Key;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Layout, ScrollArea, Ui};
use egui_commonmark::CommonMarkCache;

use super::markdown;
use crate::frame::{Pass, Screen, table_is_shown};
use crate::game::Game;
use crate::table::Lens;
use crate::widgets::Button;
use crate::{Launch, theme};

pub fn plugin(app: &mut App) {
    app.init_resource::<RuleBook>();
    app.add_systems(EguiPrimaryContextPass, show_rule_book.in_set(Pass::Table));
    app.add_systems(EguiPrimaryContextPass, shut_book.in_set(Pass::End).run_if(not(table_is_shown)));
}

#[derive(Resource, Default)]
pub struct RuleBook {
    is_open: bool,
    /// The slug of the section to turn to.
    wanted: Option<String>,
}

impl RuleBook {
    pub fn is_open(&self) -> bool {
        self.is_open
    }

    pub fn open_at(&mut self, rule: &Key) {
        *self = Self { is_open: true, wanted: Some(rule.to_string()) };
    }

    pub fn toggle(&mut self) {
        self.is_open = !self.is_open;
    }

    pub fn close(&mut self) {
        self.is_open = false;
    }
}

fn shut_book(mut book: ResMut<RuleBook>) {
    book.close();
}

fn show_rule_book(
    screen: Res<Screen>,
    launch: Res<Launch>,
    game: Res<Game>,
    lens: Res<Lens>,
    mut book: ResMut<RuleBook>,
    mut cache: Local<CommonMarkCache>,
) {
    if !book.is_open {
        return;
    }
    let manual = launch.rule_books.iter().find(|(rules, _)| *rules == game.view().scenario.rules);
    let room = lens.area().shrink(12.0);
    let area = egui::Area::new("rule book".into()).order(egui::Order::Foreground).fade_in(false);
    area.pivot(egui::Align2::RIGHT_TOP).fixed_pos(room.right_top()).show(&screen, |ui| {
        theme::dialog().inner_margin(16).show(ui, |ui| {
            ui.set_width(room.width().min(660.0) - 34.0);
            ui.set_height(room.height() - 34.0);
            ui.horizontal(|ui| {
                ui.label(theme::title("Rule book", 22.0));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if Button::new("Close").key("Esc").show(ui).clicked() {
                        book.close();
                    }
                });
            });
            ui.separator();
            let text = manual.map_or("These rules come with no manual.", |(_, text)| text);
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| show_pages(ui, text, &mut book, &mut cache));
        });
    });
}

fn show_pages(ui: &mut Ui, manual: &str, book: &mut RuleBook, cache: &mut CommonMarkCache) {
    // The first pass over a new area only measures it, and cannot scroll.
    let wanted = book.wanted.take_if(|_| !ui.is_sizing_pass());
    let width = ui.available_width();
    for (slug, text) in markdown::sections(manual) {
        // A section out of sight keeps its room without being set again.
        let id = egui::Id::new((text, width.to_bits()));
        let room = ui.data(|data| data.get_temp(id)).map(|height| egui::vec2(width, height));
        let rect = match room.filter(|room| !ui.is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, *room))) {
            Some(room) => ui.allocate_space(room).1,
            None => markdown::column(ui, id, width, |ui| markdown::show(ui, text, cache)),
        };
        ui.data_mut(|data| _ = data.insert_temp(id, rect.height()));
        if wanted.as_ref() == Some(&slug) {
            ui.scroll_to_rect(rect, Some(Align::Min));
        }
        ui.add_space(10.0);
    }
    // A link from one rule to another turns the page.
    ui.output_mut(|output| {
        output.commands.retain(|command| {
            let egui::OutputCommand::OpenUrl(link) = command else { return true };
            book.wanted = link.url.strip_prefix('#').map(str::to_owned);
            false
        });
    });
    if wanted.is_some() || book.wanted.is_some() {
        ui.request_repaint();
    }
}
