//! The cards of a scenario that teaches: one at a time, each once, and clear of the troops that it is about.

use adelante_engine::scenario::{Cue, Lesson};
use adelante_engine::{UnitId, View};
use adelante_play::{Game, OrderInput};
use adelante_table::{Playback, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Preferences;
use adelante_ui::theme;
use adelante_ui::touch;
use adelante_ui::widgets::{self, Button};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align, Align2, Area, Layout, Rect, ScrollArea, Stroke, Ui, vec2};

use crate::navigation::Dialog;
use crate::rule_book::RuleBook;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, teach.in_set(Pass::Table));
}

const WIDTH: f32 = 290.0;
/// In seconds. A card that goes sooner has not been read, and may come again.
const TIME_TO_READ: f64 = 1.0;
/// In points: how far it keeps from a figure, which leaves room for labels and dice.
const CLEARANCE: f32 = 28.0;

/// The lesson on show.
struct Card {
    place: usize,
    about: Vec<UnitId>,
    /// The battle's tag and edition when it came.
    moment: (u32, u64),
    since: f64,
    /// Which of the spots it lies in.
    spot: usize,
}

enum Answer {
    Read,
    Rule,
    NoMore,
}

fn teach(
    screen: Res<Screen>,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    dialog: Res<Dialog>,
    playback: Res<Playback>,
    mut preferences: ResMut<Preferences>,
    mut book: ResMut<RuleBook>,
    mut card: Local<Option<Card>>,
) {
    let view = game.view();
    let now = screen.input(|input| input.time);
    let lessons = &view.scenario.lessons;
    let moment = (game.tag, game.edition());
    let met = |lesson: &Lesson| view.meets(&lesson.when, game.news(), order_input.draft.selected());
    // Giving an order is as good as pressing the button.
    let is_past = |card: &mut Card| {
        let is_deselected = |lesson: &Lesson| matches!(lesson.when, Cue::Selected(_)) && met(lesson).is_none();
        card.moment != moment || lessons.get(card.place).is_none_or(is_deselected)
    };
    if let Some(past) =
        card.take_if(is_past).filter(|past| past.moment.0 == game.tag && now - past.since >= TIME_TO_READ)
    {
        preferences.lessons_read.add(game.tag, past.place);
    }
    if !preferences.shows_lessons || game.question().is_none() || *dialog != Dialog::None || book.is_open() {
        return;
    }
    // An event that is being shown again has the table to itself, and a banner where a card would lie.
    if playback.past().is_some() {
        return;
    }
    // A lesson must not speak of something that the table has yet to show.
    if card.is_none() && playback.untold_orders() == 0 {
        let mut unread =
            lessons.iter().enumerate().filter(|(place, _)| !preferences.lessons_read.has(game.tag, *place));
        *card =
            unread.find_map(|(place, lesson)| Some(Card { place, about: met(lesson)?, moment, since: now, spot: 0 }));
    }
    let Some(shown) = card.as_mut() else { return };
    let id = egui::Id::new(("lesson", shown.place));
    let lesson = &lessons[shown.place];
    let size = screen.memory(|memory| memory.area_rect(id)).map_or(vec2(WIDTH + 26.0, 150.0), |rect| rect.size());
    let spot = shown.find_spot(&screen, view, &viewport, size);
    let area = Area::new(id).order(egui::Order::Foreground).fade_in(false).fixed_pos(spot.min);
    let Some(answer) = area.show(&screen, |ui| show_card(ui, lesson)).inner else { return };
    match answer {
        Answer::Rule => return book.open_at(lesson.rule.as_deref().unwrap_or_default()),
        Answer::Read => preferences.lessons_read.add(game.tag, shown.place),
        Answer::NoMore => preferences.shows_lessons = false,
    }
    *card = None;
}

impl Card {
    fn find_spot(&mut self, screen: &Screen, view: &View, viewport: &Viewport, size: egui::Vec2) -> Rect {
        let spots = spots(screen, viewport, size);
        let dice = screen.memory(|memory| memory.area_rect(egui::Id::new("own dice")));
        let nuisance = |spot: &usize| {
            let rect = spots[*spot].expand(CLEARANCE);
            let (about, others) = covered(view, viewport, rect, &self.about);
            (about > 0, *spot == spots.len() - 1, others + usize::from(dice.is_some_and(|dice| dice.intersects(rect))))
        };
        // It stays where it is unless another place is better.
        self.spot = [self.spot].into_iter().chain(0..spots.len()).min_by_key(nuisance).unwrap_or(0);
        spots[self.spot]
    }
}

/// Places round the edge of the table, and as a last resort over the log.
fn spots(screen: &Screen, viewport: &Viewport, size: egui::Vec2) -> Vec<Rect> {
    let edges = [
        Align2::CENTER_TOP,
        Align2::RIGHT_TOP,
        Align2::LEFT_TOP,
        Align2::CENTER_BOTTOM,
        Align2::RIGHT_BOTTOM,
        Align2::LEFT_BOTTOM,
        Align2::LEFT_CENTER,
    ];
    let on_table = edges.map(|edge| edge.align_size_within_rect(size, viewport.area().shrink2(vec2(14.0, 12.0))));
    let over_log = Align2::RIGHT_BOTTOM.align_size_within_rect(size, screen.viewport_rect().shrink2(vec2(14.0, 44.0)));
    on_table.into_iter().chain([over_log]).collect()
}

/// How many figures of some units lie in a part of the screen, and how many of all the rest.
fn covered(view: &View, viewport: &Viewport, rect: Rect, units: &[UnitId]) -> (usize, usize) {
    let rect = rect.intersect(viewport.area());
    view.scene.units.iter().fold((0, 0), |(about, others), unit| {
        let count = unit.figures.iter().filter(|figure| rect.contains(viewport.to_screen(figure.base.at()))).count();
        if units.contains(&unit.id) { (about + count, others) } else { (about, others + count) }
    })
}

fn show_card(ui: &mut Ui, lesson: &Lesson) -> Option<Answer> {
    let mut answer = None;
    let shadow = egui::Shadow { offset: [0, 3], blur: 12, spread: 0, color: egui::Color32::from_black_alpha(120) };
    theme::card().fill(theme::PANEL).stroke(Stroke::new(1.5, theme::GOLD)).inner_margin(12).shadow(shadow).show(
        ui,
        |ui| {
            ui.set_width(WIDTH);
            ScrollArea::vertical().max_height(260.0).min_scrolled_height(260.0).show(ui, |ui| {
                ui.label(theme::title(&lesson.title, 21.0).color(theme::GOLD));
                ui.label(theme::plain(touch::reworded(ui, &lesson.text)).size(13.5));
            });
            ui.add_space(2.0);
            ui.allocate_ui_with_layout(vec2(WIDTH, 24.0), Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 12.0;
                if Button::chip("Got it").lit(true).show(ui).clicked() {
                    answer = Some(Answer::Read);
                }
                if lesson.rule.is_some() && widgets::link(ui, "Read the rule") {
                    answer = Some(Answer::Rule);
                }
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if widgets::link(ui, "No more lessons") {
                        answer = Some(Answer::NoMore);
                    }
                });
            });
        },
    );
    answer
}
