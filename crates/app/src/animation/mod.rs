//! Events playing out on the table. The battle is always ahead of them, so they hold up nothing but the computer.

mod deeds;
mod dice;
mod playback;
mod script;
#[cfg(test)]
mod tests;
mod timeline;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Key};
pub use playback::Playback;

use crate::frame::{Pass, Screen, Stage, table_is_shown};
use crate::game::Game;
use crate::notices::Notices;
use crate::orders::Desk;
use crate::preferences::{Animation, Preferences};
use crate::table::{Easel, Layer, Lens};
use crate::{Launch, panels, theme};

pub fn plugin(app: &mut App) {
    app.init_resource::<Playback>().add_message::<ShowAgain>().add_plugins(dice::plugin);
    // Orders are given all through a frame, and neither the labels nor the troops may show one before it is played.
    let following = (follow, show_again).chain().run_if(resource_exists::<Game>);
    app.add_systems(Update, keep_time.before(Stage::Computer));
    app.add_systems(Update, follow.after(Stage::Keeping).before(Stage::Table).run_if(resource_exists::<Game>));
    app.add_systems(Update, paint_action.in_set(Stage::Table));
    app.add_systems(EguiPrimaryContextPass, following.after(Pass::Panels).before(Pass::Table));
    app.add_systems(
        EguiPrimaryContextPass,
        skip_on_request.after(Pass::Begin).before(Pass::Input).run_if(table_is_shown),
    );
    app.add_systems(EguiPrimaryContextPass, say_it_is_past.in_set(Pass::Table));
}

/// In seconds. After a longer frame the animation falls behind the clock, sooner than be missed.
const LONGEST_FRAME: f64 = 0.25;

/// Asks for an entry of the log, by its place in [`Game::log`], to be played out again.
#[derive(Message)]
pub struct ShowAgain(pub usize);

/// How many times the usual speed events play out at, if they do.
pub fn tempo(preferences: &Preferences) -> Option<f64> {
    match preferences.animation {
        Animation::Off => None,
        Animation::Slow => Some(0.55),
        Animation::Normal => Some(1.0),
        Animation::Fast => Some(2.0),
    }
}

fn keep_time(time: Res<Time<Real>>, game: Option<Res<Game>>, mut playback: ResMut<Playback>) {
    if game.is_none() {
        playback.skip();
    } else if playback.is_playing() {
        playback.advance(time.delta_secs_f64().min(LONGEST_FRAME));
    }
}

fn follow(game: Res<Game>, preferences: Res<Preferences>, screen: Option<Res<Screen>>, mut playback: ResMut<Playback>) {
    let is_scrubbing = game.review().is_some() && screen.is_some_and(|screen| screen.dragged_id().is_some());
    playback.follow(&game, tempo(&preferences).filter(|_| !is_scrubbing));
}

fn show_again(
    mut requests: MessageReader<ShowAgain>,
    game: Res<Game>,
    launch: Res<Launch>,
    preferences: Res<Preferences>,
    notices: Res<Notices>,
    mut playback: ResMut<Playback>,
) {
    if let Some((ShowAgain(place), tempo)) = requests.read().last().zip(tempo(&preferences)) {
        notices.check_replay(playback.show_again(&game, &launch.library, *place, tempo));
    }
}

/// A click or Space goes on to do whatever else it would, unless that is to begin a move with a waypoint.
fn skip_on_request(
    screen: Res<Screen>,
    game: Res<Game>,
    desk: Res<Desk>,
    lens: Res<Lens>,
    mut playback: ResMut<Playback>,
) {
    if !playback.is_playing() || screen.egui_wants_keyboard_input() {
        return;
    }
    let would_be_waypoint = game.question().is_some() && !desk.draft.is_under_way();
    let is_asked = screen.input_mut(|input| {
        let is_on_table = input.pointer.interact_pos().is_some_and(|pos| lens.area().contains(pos));
        let is_space = input.key_pressed(Key::Space);
        if is_space && would_be_waypoint {
            input.consume_key(egui::Modifiers::NONE, Key::Space);
        }
        is_space || is_on_table && input.pointer.primary_clicked()
    });
    if is_asked {
        playback.skip();
    }
}

/// The window sleeps again once there is nothing left to draw.
fn paint_action(
    playback: Res<Playback>,
    lens: Option<Res<Lens>>,
    game: Option<Res<Game>>,
    mut easel: Easel,
    mut redraw: MessageWriter<RequestRedraw>,
    mut is_drawn: Local<bool>,
) {
    let playing = lens.zip(game).filter(|_| playback.is_playing());
    if std::mem::replace(&mut *is_drawn, playing.is_some()) || playing.is_some() {
        let drawing = playing.map(|(lens, game)| {
            playback.timeline().drawing(lens.points_per_inch()).clipped(game.view().ground.bounds())
        });
        easel.paint(Layer::Action, &drawing.unwrap_or_default());
        redraw.write(RequestRedraw);
    }
}

fn say_it_is_past(screen: Res<Screen>, playback: Res<Playback>, lens: Res<Lens>) {
    if playback.past().is_some() {
        let (at, words) = (lens.area().center_top() + egui::vec2(0.0, 6.0), "As it happened. Click to return.");
        panels::show_note(&screen, "past", at, Align2::CENTER_TOP, theme::plain(words).color(theme::GOLD));
    }
}
