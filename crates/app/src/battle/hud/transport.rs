//! The bar under the table: the controls for watching the computer, or a replay's timeline.

use adelante_art::Face;
use adelante_engine::{SideId, Viewer, words};
use adelante_platform::{Notices, Severity};
use adelante_play::{Commander, Direction, Game, Review};
use adelante_table::{Playback, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Speed;
use adelante_ui::theme;
use adelante_ui::widgets::{self, Button};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Frame, Margin, Stroke, Ui, pos2, vec2};

use super::score_bar::show_score_bar;
use crate::battle::computer::Pace;
use crate::choosers::show_speeds;
use crate::navigation::{Depart, Departure};

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_transport.in_set(Pass::Panels).after(show_score_bar));
}

/// In points: the least room for a turn's number on the timeline.
const TICK_ROOM: f32 = 16.0;

fn show_transport(
    screen: Res<Screen>,
    notices: Res<Notices>,
    playback: Res<Playback>,
    mut game: ResMut<Game>,
    mut viewport: ResMut<Viewport>,
    mut pace: ResMut<Pace>,
    mut speed: ResMut<Speed>,
) {
    if game.review().is_none() && (!game.is_watched() || playback.has_told_the_end(&game)) {
        return;
    }
    let mut root = screen.root_ui("transport").new_child(egui::UiBuilder::new().max_rect(viewport.area()));
    let frame = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(14, 7));
    // Each has its own id, as a panel remembers its height.
    let bar = egui::Panel::bottom(if game.review().is_some() { "timeline" } else { "watching" });
    bar.resizable(false).show_separator_line(false).frame(frame).show(&mut root, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().interact_size.y = 23.0;
        if let Some(place) = game.review().and_then(|review| show_timeline(ui, review)) {
            notices.check_replay(game.seek(place));
        }
        ui.horizontal_wrapped(|ui| {
            notices.check_replay(show_replay_buttons(ui, &mut game));
            if game.review().is_none() && !game.has_human() {
                show_watch_buttons(ui, &mut pace);
            }
            ui.label(theme::small("   Speed"));
            show_speeds(ui, &mut speed);
            if game.review().is_none() && !game.is_over() {
                ui.add_space(12.0);
                SideId::BOTH.into_iter().for_each(|side| show_take_over(ui, &mut game, side));
            }
        });
    });
    viewport.set_area(root.available_rect_before_wrap());
}

fn show_watch_buttons(ui: &mut Ui, pace: &mut Pace) {
    let button = Button::chip(if pace.is_paused() { "Play" } else { "Pause" }).key("Space").lit(pace.is_paused());
    if button.at_least(92.0).show(ui).clicked() {
        pace.toggle_pause();
    }
    if Button::chip("Step").key("N").show(ui).clicked() {
        pace.step();
    }
}

fn show_take_over(ui: &mut Ui, game: &mut Game, side: SideId) {
    let slot = game.slot(side);
    let (action, next) = match slot.is_human {
        true => ("Hand back", slot.computer.clone().map(Commander::Computer)),
        false => ("Take over", Some(Commander::Human)),
    };
    let label = format!("{action} {}", game.side_name(side));
    let is_pressed = Button::chip(&label).coloured(theme::side_colour(game.view(), side)).show(ui).clicked();
    if let Some(commander) = next.filter(|_| is_pressed) {
        game.appoint(side, commander);
    }
}

/// Returns the place that the knob is being dragged to.
fn show_timeline(ui: &mut Ui, review: &Review) -> Option<usize> {
    let length = review.last_place().max(1) as f64;
    ui.add_space(12.0);
    let (track, dragged) = widgets::slider(ui, "timeline", ui.available_width(), review.place() as f64 / length);
    let mut lettered = f32::MIN;
    for (turn, place) in review.turns() {
        let x = track.left() + track.width() * (place as f64 / length) as f32;
        ui.painter().vline(x, track.top() - 7.0..=track.top() - 1.0, Stroke::new(1.0, theme::MUTED));
        if x - lettered >= TICK_ROOM {
            let font = theme::font(Face::Sans, 10.5);
            ui.painter().text(pos2(x, track.top() - 8.0), Align2::CENTER_BOTTOM, turn, font, theme::MUTED);
            lettered = x;
        }
    }
    for (place, event) in review.great_moments() {
        let at = pos2(track.left() + track.width() * (place as f64 / length) as f32, track.bottom() + 5.0);
        ui.painter().circle_filled(at, 2.5, theme::GOLD);
        if ui.rect_contains_pointer(egui::Rect::from_center_size(at, vec2(8.0, 24.0))) {
            let words = theme::plain(&event.text);
            widgets::show_note(ui.ctx(), "great moment", at - vec2(0.0, 34.0), Align2::CENTER_BOTTOM, words);
        }
    }
    dragged.map(|share| (share * length).round() as usize)
}

fn show_replay_buttons(ui: &mut Ui, game: &mut Game) -> Result<(), String> {
    let Some(review) = game.review() else { return Ok(()) };
    let mut place = None;
    let mut playing = review.playing();
    let turn = words::capitalised(game.view().scene.turn_word.0);
    let mut jump = |ui: &mut Ui, label: &str, to: usize| {
        if Button::chip(label).enabled(to != review.place()).show(ui).clicked() {
            place = Some(to);
        }
    };
    jump(ui, &format!("« {turn}"), review.next_turn(Direction::Back));
    jump(ui, "‹ Step", review.next_step(Direction::Back));
    for (direction, label) in [(Direction::Back, "◀ Play"), (Direction::Forward, "Play ▶")] {
        let is_playing = playing == Some(direction);
        if Button::chip(if is_playing { "Pause" } else { label }).lit(is_playing).at_least(58.0).show(ui).clicked() {
            playing = Some(direction).filter(|_| !is_playing);
        }
    }
    jump(ui, "Step ›", review.next_step(Direction::Forward));
    jump(ui, &format!("{turn} »"), review.next_turn(Direction::Forward));
    match place {
        Some(place) => game.seek(place),
        None if playing != review.playing() => game.play(playing),
        None => Ok(()),
    }
}

/// The rest of a replay's controls, for the side panel.
pub fn show_replay_choices(ui: &mut Ui, game: &mut Game, notices: &Notices, departures: &mut MessageWriter<Depart>) {
    widgets::heading(ui, "Replay, through the eyes of");
    ui.horizontal_wrapped(|ui| {
        for eyes in game.eyes_on_offer() {
            let name = match eyes {
                Viewer::Side(side) => game.side_name(side),
                Viewer::Umpire => "The umpire",
                Viewer::Public => "An onlooker",
            };
            if Button::chip(name).lit(game.view().viewer == eyes).show(ui).clicked() {
                notices.check_replay(game.look_through(eyes));
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        if Button::new("Leave the replay").key("Esc").in_grid(ui).show(ui).clicked() {
            game.end_review();
        }
        if game.is_hand_raised() {
            let possible = game.step_to_take_back_to().map(|_| ()).map_err(|refusal| refusal.0);
            if Button::new("Take back to here").coloured(theme::GOLD).in_grid(ui).show_if(ui, possible)
                && let Err(refusal) = game.take_back_to_review()
            {
                notices.post(Severity::Error, refusal.0);
            }
            return;
        }
        let possible = game.branching_step().map(|_| ()).map_err(String::from);
        if Button::new("Play on from here").in_grid(ui).show_if(ui, possible) {
            departures.write(Departure::Branch.into());
        }
    });
}
