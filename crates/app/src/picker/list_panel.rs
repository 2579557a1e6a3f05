//! The picker's left side: the ways back to a saved battle, and the list of new ones.

use adelante_art::Face;
use adelante_platform::IS_BROWSER;
use adelante_ui::file_form::FilePurpose;
use adelante_ui::widgets::{self, Button};
use adelante_ui::{probe, theme};
use bevy_egui::egui::{self, Align, CursorIcon, Key, Layout, Rect, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};

use super::scenario_list::{ScenarioEntry, Source};
use super::{Picker, maps, quick};
use crate::navigation::{Departure, Dialog, Edit};

const ROW_HEIGHT: f32 = 46.0;
const THUMBNAIL: egui::Vec2 = vec2(56.0, 38.0);

pub fn show(ui: &mut Ui, picker: &mut Picker) {
    ui.label(theme::title("¡Adelante!", 40.0).color(theme::GOLD));
    ui.label(theme::small("Table, armies, opponent and umpire."));
    ui.add_space(4.0);
    offer_saves(ui, picker);
    let foot = egui::Panel::bottom("picker foot").frame(egui::Frame::new()).resizable(false).show_separator_line(false);
    foot.show(ui, |ui| show_foot(ui, picker));
    let step = isize::from(picker.takes_key(Key::ArrowDown)) - isize::from(picker.takes_key(Key::ArrowUp));
    let entries = picker.scenario_list.entries().to_vec();
    let chosen = picker.scenario_list.chosen().map(|entry| entry.source.clone());
    let place = entries.iter().position(|entry| Some(&entry.source) == chosen.as_ref());
    if let Some(next) = place.and_then(|place| entries.get(place.checked_add_signed(step)?)).filter(|_| step != 0) {
        picker.scenario_list.choose(next.source.clone());
        ui.request_repaint();
    }
    // The window may not have its true size in the first frame.
    let now = (place, ui.available_height());
    let is_new = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default("chosen".into()), now)) != now;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for group in entries.chunk_by(|above, below| above.path().is_some() == below.path().is_some()) {
            widgets::heading(ui, if group[0].path().is_some() { "Your scenarios" } else { "New battle" });
            for entry in group {
                let is_chosen = Some(&entry.source) == chosen.as_ref();
                let row = show_entry(ui, picker, entry, is_chosen);
                if is_chosen && is_new {
                    ui.scroll_to_rect(row, None);
                    ui.request_repaint();
                }
            }
        }
    });
}

fn offer_saves(ui: &mut Ui, picker: &mut Picker) {
    if let Some(entry) = &picker.resumable.0 {
        if Button::new("Continue").coloured(theme::BRIGHT_GOLD).at_least(ui.available_width()).show(ui).clicked() {
            picker.departures.write(Departure::Continue.into());
        }
        ui.label(theme::small(format!("{}\n{}", entry.title(), entry.about())));
    }
    if Button::new("Open a saved battle…").key("Ctrl+O").at_least(ui.available_width()).show(ui).clicked() {
        *picker.dialog = Dialog::File(FilePurpose::Open);
    }
    // A page can join only the server that it came from, and does that by its address.
    let can_join = !IS_BROWSER || !picker.saved_links.0.is_empty();
    if can_join && Button::new("Join a friend…").at_least(ui.available_width()).show(ui).clicked() {
        *picker.dialog = Dialog::Join;
    }
    let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    ui.horizontal(|ui| {
        if picker.quick.is_some() && Button::new("Quick battle").at_least(half - 14.0).show(ui).clicked() {
            quick::make_another(picker);
        }
        if Button::new("New scenario…").at_least(ui.available_width()).show(ui).clicked() {
            picker.edits.write(Edit::New);
        }
    });
}

fn show_foot(ui: &mut Ui, picker: &mut Picker) {
    ui.add_space(6.0);
    ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if Button::bare("Rules").show(ui).clicked() {
            picker.book.toggle();
        }
        for (label, dialog) in [("Settings", Dialog::Settings), ("Help", Dialog::Help)] {
            if Button::bare(label).show(ui).clicked() {
                *picker.dialog = dialog;
            }
        }
    });
}

fn show_entry(ui: &mut Ui, picker: &mut Picker, entry: &ScenarioEntry, is_chosen: bool) -> Rect {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    if !ui.is_rect_visible(rect) {
        return rect;
    }
    if is_chosen {
        ui.painter().rect(rect, theme::CORNER, theme::RAISED, Stroke::new(1.0, theme::GOLD), StrokeKind::Inside);
    } else if response.hovered() {
        ui.painter().rect_filled(rect, theme::CORNER, theme::CARD);
    }
    let thumbnail = Rect::from_min_size(rect.min + vec2(5.0, 4.0), THUMBNAIL);
    let (about, ink) = match &entry.scenario {
        Ok(scenario) => {
            maps::show(ui, picker, scenario, maps::fitted(scenario, thumbnail));
            match entry.teaches() && matches!(entry.source, Source::BuiltIn(_)) {
                true => ("Start here: it teaches as you play".into(), theme::GOLD),
                false if entry.source == Source::Quick => {
                    (format!("Quick battle · {} rules", scenario.rules), theme::GOLD)
                }
                false => (format!("{} rules · {} units", scenario.rules, scenario.units().count()), theme::MUTED),
            }
        }
        Err(_) => {
            let font = theme::font(Face::SansBold, 20.0);
            ui.painter().rect_filled(thumbnail, 3, theme::ROOM);
            ui.painter().text(thumbnail.center(), egui::Align2::CENTER_CENTER, "!", font, theme::DANGER);
            ("Cannot be played".into(), theme::DANGER)
        }
    };
    let words = rect.shrink(4.0).with_min_x(thumbnail.right() + 9.0);
    let title = entry.title();
    let (upper, lower) = words.split_top_bottom_at_fraction(0.58);
    widgets::paint_line(ui, upper, Align::Min, &title, theme::font(Face::Serif, 18.0), theme::TEXT);
    widgets::paint_line(ui, lower, Align::Min, &about, theme::font(Face::Sans, 11.0), ink);
    probe::note_button(ui, &title, rect);
    if response.on_hover_cursor(CursorIcon::PointingHand).clicked() {
        picker.scenario_list.choose(entry.source.clone());
        ui.request_repaint();
    }
    rect
}
