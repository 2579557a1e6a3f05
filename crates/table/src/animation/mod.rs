//! Events playing out on the table. The battle is always ahead of them, so they hold up nothing but the computer.

mod cards;
mod dice;
mod director;
#[cfg(test)]
mod tests;

use adelante_platform::Notices;
use adelante_play::{Game, Lobby, OrderInput};
use adelante_ui::frame::{Pass, Screen, UpdateSet};
use adelante_ui::preferences::{Animation, Preferences};
use adelante_ui::theme;
use adelante_ui::widgets::show_note;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Key};

use self::director::Director;
use crate::playback::Playback;
use crate::render::{Layer, LayerWriter};
use crate::shown::table_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.init_resource::<Playback>().add_message::<ShowAgain>().add_plugins((
        cards::plugin,
        dice::plugin,
        director::plugin,
    ));
    // Orders are given all through a frame, and neither the labels nor the troops may show one before it is played.
    let following = (follow, show_again).chain().run_if(resource_exists::<Game>);
    app.add_systems(Update, keep_time.before(UpdateSet::Computer));
    app.add_systems(Update, follow.after(UpdateSet::Storage).before(UpdateSet::Table).run_if(resource_exists::<Game>));
    app.add_systems(Update, paint_action.in_set(UpdateSet::Table));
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

fn keep_time(time: Res<Time<Real>>, game: Option<Res<Game>>, director: Res<Director>, mut playback: ResMut<Playback>) {
    if game.is_none() {
        playback.skip();
    } else if playback.is_playing() && !director.is_gliding() {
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
    lobby: Res<Lobby>,
    preferences: Res<Preferences>,
    notices: Res<Notices>,
    mut playback: ResMut<Playback>,
) {
    if let Some((ShowAgain(place), tempo)) = requests.read().last().zip(tempo(&preferences)) {
        notices.check_replay(playback.show_again(&game, &lobby.library, *place, tempo));
    }
}

/// A click or Space goes on to do whatever else it would, unless that is to begin a move with a waypoint.
fn skip_on_request(
    screen: Res<Screen>,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut playback: ResMut<Playback>,
) {
    if !playback.is_playing() || screen.egui_wants_keyboard_input() {
        return;
    }
    let would_be_waypoint = game.question().is_some() && !order_input.draft.is_under_way();
    // Whoever does anything else has read the cards, and his next order must not wait behind them.
    let is_dealing = !playback.timeline().deals.is_empty() && game.question().is_some();
    let is_asked = screen.input_mut(|input| {
        let is_on_table = input.pointer.interact_pos().is_some_and(|pos| viewport.area().contains(pos));
        let is_space = input.key_pressed(Key::Space);
        if is_space && would_be_waypoint {
            input.consume_key(egui::Modifiers::NONE, Key::Space);
        }
        let is_key = input.events.iter().any(|event| matches!(event, egui::Event::Key { pressed: true, .. }));
        is_space
            || is_dealing && (is_key || input.pointer.any_pressed())
            || is_on_table && input.pointer.primary_clicked()
    });
    if is_asked {
        playback.skip();
    }
}

/// The window sleeps again once there is nothing left to draw.
fn paint_action(
    playback: Res<Playback>,
    viewport: Option<Res<Viewport>>,
    game: Option<Res<Game>>,
    preferences: Res<Preferences>,
    mut layer_writer: LayerWriter,
    mut redraw: MessageWriter<RequestRedraw>,
    mut is_drawn: Local<bool>,
) {
    let playing = viewport.zip(game).filter(|_| playback.is_playing());
    if std::mem::replace(&mut *is_drawn, playing.is_some()) || playing.is_some() {
        let drawing = playing.map(|(viewport, game)| {
            playback
                .timeline()
                .drawing(preferences.style(), viewport.points_per_inch())
                .clipped(game.view().ground.bounds())
        });
        layer_writer.paint(Layer::Action, &drawing.unwrap_or_default());
        redraw.write(RequestRedraw);
    }
}

fn say_it_is_past(screen: Res<Screen>, playback: Res<Playback>, viewport: Res<Viewport>) {
    if playback.past().is_some() {
        let at = viewport.area().center_top() + egui::vec2(0.0, 6.0);
        let words = "As it happened. Click to return.";
        show_note(&screen, "past", at, Align2::CENTER_TOP, theme::plain(words).color(theme::GOLD));
    }
}
