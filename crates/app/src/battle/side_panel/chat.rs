//! Talking over a link: who is there, what has been said, and the latest of it over the table.

use adelante_engine::{SideId, words};
use adelante_net::limits::MAX_CHAT_LETTERS;
use adelante_net::{ChatLine, Client, Connection, ToServer};
use adelante_play::Game;
use adelante_ui::frame::Screen;
use adelante_ui::widgets::Button;
use adelante_ui::{probe, theme};
use bevy_egui::egui::{
    self, Align, Align2, Area, Key, Label, Layout, Rect, ScrollArea, TextEdit, Ui, text::LayoutJob, vec2,
};

pub const KEY: &str = "/";
const HINT: &str = "Say something";
const MAX_OVER_TABLE: usize = 3;
/// In seconds.
const TIME_OVER_TABLE: f64 = 15.0;
const CARD_WIDTH: f32 = 320.0;
/// Of the row for typing.
const FOOT: f32 = 34.0;

#[derive(Default)]
pub struct ChatState {
    /// The battle that this is about.
    tag: Option<u32>,
    typed: String,
    wants_keys: bool,
    heard: usize,
    read: usize,
}

impl ChatState {
    pub fn follow(&mut self, game: &Game) {
        if self.tag != Some(game.tag) {
            *self = Self { tag: Some(game.tag), ..Self::default() };
        }
        self.heard = game.client().map_or(0, Client::lines_heard);
    }

    pub fn has_unread(&self) -> bool {
        self.heard > self.read
    }

    /// It goes by the letter, wherever the keyboard has that.
    pub fn takes_key(&mut self, ui: &Ui) -> bool {
        let is_key = |event: &egui::Event| matches!(event, egui::Event::Text(text) if text == KEY);
        let place = ui.input(|input| input.events.iter().position(is_key));
        if let Some(place) = place {
            ui.input_mut(|input| input.events.remove(place));
            self.wants_keys = true;
        }
        place.is_some()
    }
}

pub fn show(ui: &mut Ui, game: &mut Game, state: &mut ChatState) {
    let Some(client) = game.client() else { return };
    state.read = state.heard;
    let is_seated = client.side().is_some();
    let is_open = *client.connection() == Connection::Open;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let help = "Lets the others see your pointer and your ruler. Take care if you have secrets on the table.";
            let switch = Button::chip("Show my pointer").lit(game.shares_pointer());
            if is_seated && switch.show(ui).on_hover_text(help).clicked() {
                game.share_pointer(!game.shares_pointer());
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(theme::small(who_is_here(game))).truncate())
            });
        });
    });
    let room = (ui.available_height() - if is_seated { FOOT } else { 0.0 }).max(0.0);
    let lines = ScrollArea::vertical().id_salt("chat").auto_shrink(false).stick_to_bottom(true);
    lines.max_height(room).min_scrolled_height(0.0).show(ui, |ui| {
        for line in game.client().into_iter().flat_map(Client::chat) {
            show_line(ui, game, line);
        }
    });
    if !is_seated {
        return;
    }
    let field = TextEdit::singleline(&mut state.typed).id_salt("chat").hint_text(HINT).char_limit(MAX_CHAT_LETTERS);
    let field = ui.add(field.background_color(theme::RAISED).margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY));
    probe::note_button(ui, HINT, field.rect);
    if std::mem::take(&mut state.wants_keys) {
        field.request_focus();
    }
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if is_entered && !state.typed.trim().is_empty() {
        // The keys stay here, or a second Enter would end the player's go.
        field.request_focus();
        if let Some(client) = game.client_mut().filter(|_| is_open) {
            client.send(&ToServer::Chat(std::mem::take(&mut state.typed)));
        }
    }
}

fn who_is_here(game: &Game) -> String {
    let Some(client) = game.client().filter(|client| *client.connection() == Connection::Open) else {
        return "Not connected".into();
    };
    let present = client.present();
    let others = SideId::BOTH.into_iter().filter(|side| client.side() != Some(*side));
    let whereabouts = |side: SideId| {
        format!("{}: {}", game.side_name(side), if present.sides[side.index()] { "here" } else { "away" })
    };
    let mut parts: Vec<String> = others.map(whereabouts).collect();
    if present.onlookers > 0 {
        parts.push(words::counted(present.onlookers, "onlooker"));
    }
    parts.join(" · ")
}

fn show_line(ui: &mut Ui, game: &Game, line: &ChatLine) {
    let speaker =
        theme::strong(format!("{}  ", game.side_name(line.side))).color(theme::side_colour(game.view(), line.side));
    let mut job = LayoutJob::default();
    for part in [speaker, theme::plain(words::printable(&line.text, MAX_CHAT_LETTERS))] {
        part.append_to(&mut job, ui.style(), egui::FontSelection::Default, Align::Center);
    }
    ui.add(Label::new(job).wrap());
}

/// For a player who has another tab open.
pub fn show_unread(screen: &Screen, game: &Game, state: &ChatState, table: Rect) {
    let Some(client) = game.client().filter(|_| state.has_unread()) else { return };
    let now = screen.input(|input| input.time);
    let came = screen.data_mut(|data| *data.get_temp_mut_or(egui::Id::new(("chat", game.tag, state.heard)), now));
    if now - came > TIME_OVER_TABLE {
        return;
    }
    let first = client.chat().len().saturating_sub((state.heard - state.read).min(MAX_OVER_TABLE));
    let area = Area::new("unread chat".into()).fade_in(false).interactable(false).pivot(Align2::RIGHT_TOP);
    area.fixed_pos(table.right_top() + vec2(-10.0, 8.0)).show(screen, |ui| {
        theme::card().inner_margin(egui::Margin::symmetric(10, 6)).show(ui, |ui| {
            ui.set_width(CARD_WIDTH.min(table.width() - 40.0));
            client.chat().range(first..).for_each(|line| show_line(ui, game, line));
        });
    });
}
