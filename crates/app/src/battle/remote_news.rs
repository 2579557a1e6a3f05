//! Letting a server's news onto the table: the player's own orders at once, and the other's slowly enough to follow.

use adelante_net::History;
use adelante_platform::{Notices, Severity};
use adelante_play::{Game, Lobby, OrderInput};
use adelante_table::Playback;
use adelante_ui::frame::UpdateSet;
use adelante_ui::preferences::{Preferences, Speed};
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::computer::{Pace, pause_for, tempo};

pub fn plugin(app: &mut App) {
    let is_remote = |game: Option<Res<Game>>| game.is_some_and(|game| game.is_remote());
    app.add_systems(
        Update,
        (show_refusals, take_news, stop_if_interrupted).chain().in_set(UpdateSet::Computer).run_if(is_remote),
    );
}

fn show_refusals(mut game: ResMut<Game>, notices: Res<Notices>) {
    game.take_refusals().into_iter().for_each(|why| notices.post(Severity::Error, why));
}

/// It comes before anything is given unasked in this frame.
fn stop_if_interrupted(game: Res<Game>, mut order_input: ResMut<OrderInput>) {
    order_input.catch_up(&game);
}

fn take_news(
    mut game: ResMut<Game>,
    mut pace: ResMut<Pace>,
    mut playback: ResMut<Playback>,
    lobby: Res<Lobby>,
    speed: Res<Speed>,
    preferences: Res<Preferences>,
    notices: Res<Notices>,
    mut redraw: MessageWriter<RequestRedraw>,
    mut pause_ends: Local<Option<Instant>>,
) {
    let is_hurried = pace.take_hurry();
    while let Some(news) = game.next_news() {
        let is_answer = game.client().is_some_and(|client| client.unconfirmed().is_some());
        let has_paused = pause_ends.is_none_or(|end| Instant::now() >= end);
        let is_due = match news.history {
            History::Unchanged => true,
            History::Changed(_) => is_answer || playback.is_ready() && has_paused,
            // It drops whatever is being played out.
            History::Whole(_) => playback.has_followed(&game) && playback.untold_orders() == 0,
        };
        if !is_due && !is_hurried {
            return;
        }
        let told = game.log().len();
        if let Some(remark) = game.take_news(&lobby.library) {
            notices.post(Severity::Info, remark);
        }
        redraw.write(RequestRedraw);
        if is_answer {
            // The table plays it out as it does any order of the player's.
            return;
        }
        playback.follow(&game, tempo(*speed, &preferences).filter(|_| !is_hurried));
        let events = game.log().get(told..).filter(|_| game.view().turn > 0).unwrap_or_default();
        *pause_ends = Some(Instant::now() + pause_for(*speed, events, &preferences));
    }
}
