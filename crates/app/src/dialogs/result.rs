//! The end of a battle: who won and why, what it cost, and what to do next.

use adelante_art::Face;
use adelante_engine::{
    Contingent, GoalStanding, GoalView, ObjectiveView, Outcome, Presence, Seed, SideId, UnitId, View,
};
use adelante_platform::Notices;
use adelante_platform::tasks::{Pool, Task};
use adelante_play::{Game, Lobby};
use adelante_table::Playback;
use adelante_ui::file_form::FilePurpose;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button, buttons, modal};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align, Layout, ScrollArea, Ui, vec2};

use super::fortunes;
use super::fortunes_job::{ChartedFortunes, FortunesJob};
use crate::battle::{paint_flag, paint_standing};
use crate::navigation::{ActiveScreen, Depart, Departure, Dialog};

pub fn plugin(app: &mut App) {
    let systems = (announce_result, show_result).chain().run_if(in_state(ActiveScreen::Battle));
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Dialogs));
}

const WIDTH: f32 = 660.0;
const ROW_HEIGHT: f32 = 15.0;

fn announce_result(
    game: Res<Game>,
    playback: Res<Playback>,
    notices: Res<Notices>,
    mut dialog: ResMut<Dialog>,
    mut was_over: Local<bool>,
) {
    // The last shot is seen first.
    if playback.untold_orders() > 0 {
        return;
    }
    let is_new = !std::mem::replace(&mut *was_over, game.is_over()) || game.is_added();
    if game.is_over() && is_new {
        notices.withdraw_news();
        *dialog = Dialog::Result;
    }
}

fn show_result(
    screen: Res<Screen>,
    lobby: Res<Lobby>,
    notices: Res<Notices>,
    mut game: ResMut<Game>,
    mut dialog: ResMut<Dialog>,
    mut departures: MessageWriter<Depart>,
    mut cached_forces: Local<Option<(u32, [StartingForce; 2])>>,
    mut reckoning: Local<Reckoning>,
) {
    let Some(outcome) = game.view().outcome.clone().filter(|_| *dialog == Dialog::Result) else { return };
    let Some(seed) = game.seed() else { return };
    cached_forces.take_if(|(tag, _)| *tag != game.tag);
    let (_, began) = &*cached_forces.get_or_insert_with(|| (game.tag, starting_forces(&lobby, &game)));
    let fortunes = reckoning.fortunes_of(&game, &lobby);
    let mut turning_point = None;
    let should_close = modal(&screen, "result", WIDTH, |ui| {
        let view = game.view();
        ui.vertical_centered(|ui| {
            announce(ui, view, &outcome, seed);
            ui.label(theme::small(game.provenance()));
        });
        ui.add_space(8.0);
        let room = (screen.viewport_rect().height() - 380.0).min(420.0);
        ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
            if let Some(fortunes) = fortunes.filter(|fortunes| fortunes.moments.len() > 1) {
                turning_point = theme::card().inner_margin(12).show(ui, |ui| fortunes::show(ui, view, fortunes)).inner;
            }
            ui.spacing_mut().item_spacing.x = 12.0;
            ui.columns(2, |columns| {
                for (ui, side) in columns.iter_mut().zip(SideId::BOTH) {
                    theme::card().inner_margin(12).show(ui, |ui| {
                        ui.with_layout(Layout::top_down(Align::Min), |ui| show_army(ui, view, side, began))
                    });
                }
            });
        });
        buttons(ui, |ui| {
            if show_ways_on(ui, &game, &mut dialog, &mut departures) {
                notices.check_replay(game.begin_review(&lobby.library));
            }
        });
    });
    if let Some(step) = turning_point {
        *dialog = Dialog::None;
        notices.check_replay(game.review_from(&lobby.library, step));
    }
    // A click outside was most likely meant to hurry the computer's last move.
    if should_close && !screen.input(|input| input.pointer.any_click()) {
        *dialog = Dialog::None;
    }
}

/// The fortunes of one battle, which are worked out in the background.
#[derive(Default)]
struct Reckoning {
    battle: Option<u32>,
    task: Option<Task<Option<ChartedFortunes>>>,
    fortunes: Option<ChartedFortunes>,
}

impl Reckoning {
    fn fortunes_of(&mut self, game: &Game, lobby: &Lobby) -> Option<&ChartedFortunes> {
        if self.battle != Some(game.tag) {
            let job = game.for_fortunes().map(FortunesJob);
            let task = job.map(|job| Task::start_job(Pool::Interactive, job, lobby.clone()));
            *self = Self { battle: Some(game.tag), task, fortunes: None };
        }
        if let Some(fortunes) = Task::collect(&mut self.task) {
            self.fortunes = fortunes.flatten();
        }
        self.fortunes.as_ref()
    }
}

/// Says whether the replay was asked for.
fn show_ways_on(ui: &mut Ui, game: &Game, dialog: &mut Dialog, departures: &mut MessageWriter<Depart>) -> bool {
    let third = (WIDTH - 2.0 * ui.spacing().item_spacing.x) / 3.0 - 1.0;
    let is_uneven = game.slot(SideId::First).who() != game.slot(SideId::Second).who();
    let offers = [
        (Button::new("Rematch").lit(!game.is_remote()).enabled(!game.is_remote()), Departure::Again),
        (Button::new("Rematch, sides swapped").enabled(is_uneven), Departure::Swapped),
        (Button::new("Choose a battle"), Departure::Picker),
    ];
    for (button, departure) in offers {
        if button.at_least(third).show(ui).clicked() {
            departures.write(departure.into());
        }
    }
    let quarter = (WIDTH - 3.0 * ui.spacing().item_spacing.x) / 4.0 - 1.0;
    let is_replayed = Button::new("Replay the battle").at_least(quarter).show(ui).clicked();
    if is_replayed {
        *dialog = Dialog::None;
    }
    let offers = [
        (Button::new("Write a report…"), Dialog::File(FilePurpose::Export)),
        (Button::new("Save…"), Dialog::File(FilePurpose::Save)),
        (Button::new("Look at the table").key("Esc"), Dialog::None),
    ];
    for (button, next) in offers {
        if button.at_least(quarter).show(ui).clicked() {
            *dialog = next;
        }
    }
    is_replayed
}

/// What a side began with.
struct StartingForce {
    strength: u32,
    units: Vec<UnitId>,
}

impl StartingForce {
    fn of(view: &View, side: SideId) -> Self {
        let units = view.contingents(side).iter().filter_map(|part| part.unit).collect();
        Self { strength: view.strength(side), units }
    }

    fn had(&self, part: &Contingent) -> bool {
        part.unit.is_some_and(|unit| self.units.contains(&unit))
    }
}

/// A side's rows: what it has, and what was captured from it. A prize counts for its captor only if it is manned.
fn listed<'a>(view: &'a View, side: SideId, starting_forces: &[StartingForce; 2]) -> Vec<Contingent<'a>> {
    let own = &starting_forces[side.index()];
    let enemy = &starting_forces[side.enemy().index()];
    let kept = view.contingents(side).into_iter().filter(|part| part.left > 0 || !enemy.had(part));
    let captured = view.contingents(side.enemy()).into_iter().filter(|part| own.had(part));
    kept.chain(captured.map(|part| Contingent { left: 0, ..part })).collect()
}

/// From the record, since units may have merged, split or changed hands since.
fn starting_forces(lobby: &Lobby, game: &Game) -> [StartingForce; 2] {
    let start = game.view_after(&lobby.library, 0).ok();
    SideId::BOTH.map(|side| StartingForce::of(start.as_ref().unwrap_or(game.view()), side))
}

fn announce(ui: &mut Ui, view: &View, outcome: &Outcome, seed: Seed) {
    ui.label(theme::small(format!("{} · {} · seed {seed}", view.scenario.title, view.clock())));
    ui.label(match outcome.winner {
        Some(side) => theme::title(view.result().unwrap_or_default(), 42.0).color(theme::side_colour(view, side)),
        None => theme::title("A draw", 42.0),
    });
    ui.label(theme::title(&outcome.reason, 19.0));
}

fn show_army(ui: &mut Ui, view: &View, side: SideId, starting_forces: &[StartingForce; 2]) {
    let began = starting_forces[side.index()].strength;
    ui.spacing_mut().item_spacing.y = 3.0;
    let left = view.strength(side);
    let colour = theme::side_colour(view, side);
    let lost = began.saturating_sub(left);
    let measure = if view.is_gauged(side) { "strength" } else { "men" };
    ui.label(theme::title(&view.scenario.side(side).name, 24.0).color(colour));
    let share = theme::strong(format!("{:.0}% left", f64::from(began - lost) * 100.0 / f64::from(began.max(1))));
    widgets::row(ui, theme::strong(format!("Lost {lost} of {began} {measure}")), share);
    let gauge = ui.allocate_space(vec2(ui.available_width(), 8.0)).1;
    widgets::paint_gauge(ui, gauge, left, began, colour);
    ui.add_space(3.0);
    for goal in goals(view, side) {
        let row = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
        let standing = if goal.standing.counts() { GoalStanding::Won } else { GoalStanding::Missed };
        paint_standing(ui, row.left_center() + vec2(6.0, 0.0), Some(standing), colour);
        let ink = if goal.standing.counts() { theme::GOLD } else { theme::MUTED };
        widgets::paint_line(
            ui,
            row.with_min_x(row.left() + 18.0),
            Align::Min,
            &goal.text,
            theme::font(Face::Sans, 12.0),
            ink,
        );
    }
    for objective in held(view, side) {
        let row = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
        paint_flag(ui, view, row.left_center() + vec2(1.0, 0.0), Some(side));
        let words = format!("Holds {}", adelante_engine::words::mid_sentence(&objective.name));
        let font = theme::font(Face::Sans, 12.0);
        widgets::paint_line(ui, row.with_min_x(row.left() + 18.0), Align::Min, &words, font, theme::GOLD);
    }
    listed(view, side, starting_forces).iter().for_each(|part| show_contingent(ui, view, side, part));
    // Blank rows make the two cards end level.
    let rows = |side| listed(view, side, starting_forces).len() + held(view, side).count() + goals(view, side).count();
    (rows(side)..rows(side.enemy())).for_each(|_| _ = ui.allocate_space(vec2(0.0, ROW_HEIGHT)));
}

fn goals(view: &View, side: SideId) -> impl Iterator<Item = &GoalView> {
    view.scene.score.iter().flat_map(|score| &score.goals).filter(move |goal| goal.side == side)
}

/// In a scored battle, the goals say this.
fn held(view: &View, side: SideId) -> impl Iterator<Item = &ObjectiveView> {
    view.scene.objectives.iter().filter(move |objective| objective.holder == Some(side) && view.scene.score.is_none())
}

fn show_contingent(ui: &mut Ui, view: &View, side: SideId, part: &Contingent) {
    let row = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT)).1;
    let font = theme::font(Face::Sans, 12.0);
    let unit = part.unit.and_then(|id| view.unit(id));
    let has_left = unit.is_some_and(|unit| unit.presence == Presence::Left);
    let (figures, ink) = match part.left {
        0 if unit.is_some_and(|unit| unit.side != side) => ("captured".into(), theme::MUTED),
        0 if has_left => ("left".into(), theme::MUTED),
        0 => ("lost".into(), theme::MUTED),
        left => (format!("{left}/{}", part.full), theme::TEXT),
    };
    let (name, rest) = row.split_left_right_at_x(row.right() - 110.0);
    widgets::paint_line(ui, name, Align::Min, part.name, font.clone(), ink);
    widgets::paint_line(ui, rest, Align::Max, &figures, font, ink);
    let gauge = rest.with_max_x(rest.left() + 58.0).shrink2(vec2(3.0, 5.0));
    widgets::paint_gauge(ui, gauge, part.left, part.full, theme::side_colour(view, side));
}

#[cfg(test)]
mod tests {
    use adelante_play::Commander::Human;

    use super::*;

    #[test]
    fn a_captured_unit_is_listed_under_its_first_owner() {
        let mut view = adelante_toy::game([Human, Human]).view().clone();
        let starting_forces = SideId::BOTH.map(|side| StartingForce::of(&view, side));
        let prize = view.scene.units.iter_mut().find(|unit| unit.side == SideId::First).unwrap();
        prize.side = SideId::Second;
        prize.strength = 0;
        let id = Some(prize.id);
        let has_prize = |side| listed(&view, side, &starting_forces).iter().any(|part| part.unit == id);
        assert_eq!(SideId::BOTH.map(has_prize), [true, false]);
    }
}
