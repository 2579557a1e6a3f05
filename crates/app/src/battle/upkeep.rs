//! What goes on in each frame: orders that need no word from the player, and the umpire's previews.

use adelante_engine::{TokenId, TokenKind};
use adelante_platform::{Notices, Severity};
use adelante_play::{Game, OrderInput};
use adelante_table::{Playback, table_is_shown};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Preferences;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::navigation::ActiveScreen;

pub fn plugin(app: &mut App) {
    let between = (act_unasked, follow_intents, catch_up, update_previews, warn_of_lit_mines)
        .chain()
        .after(Pass::Input)
        .before(Pass::Panels);
    app.add_systems(EguiPrimaryContextPass, between.run_if(table_is_shown));
    app.add_systems(EguiPrimaryContextPass, catch_up.in_set(Pass::End).run_if(in_state(ActiveScreen::Battle)));
}

/// The most questions that are answered for the player in one frame.
const MAX_AT_ONCE: usize = 40;

fn act_unasked(
    mut game: ResMut<Game>,
    mut order_input: ResMut<OrderInput>,
    preferences: Res<Preferences>,
    notices: Res<Notices>,
    screen: Res<Screen>,
    mut looked_at: Local<Option<(u64, bool)>>,
) {
    let now = (game.revision(), preferences.skips_forced);
    // A whole run is answered at once, so that no question shows for a frame and takes a key meant for the next.
    let is_new = looked_at.replace(now) != Some(now);
    let answered = (0..MAX_AT_ONCE).take_while(|_| is_new && game.answer_unasked(preferences.skips_forced)).count();
    if answered == 0 {
        order_input.march_on(&mut game).into_iter().for_each(|report| notices.post(Severity::Info, report));
    }
    if game.revision() != now.0 {
        screen.request_repaint();
    }
}

/// Each order waits for the last to be played out, so that the player can follow them and stop them.
fn follow_intents(
    mut game: ResMut<Game>,
    mut order_input: ResMut<OrderInput>,
    playback: Res<Playback>,
    notices: Res<Notices>,
    screen: Res<Screen>,
    mut looked_at: Local<Option<u64>>,
) {
    let is_due = order_input.is_carrying_on() || *looked_at != Some(game.revision());
    if !is_due || screen.has_dialog() {
        return;
    }
    if !playback.is_ready() || !playback.has_followed(&game) {
        return screen.request_repaint();
    }
    let halts = order_input.follow_intents(&mut game);
    if !halts.is_empty() {
        notices.post(Severity::Info, halts.join(" "));
    }
    let has_changed = looked_at.replace(game.revision()) != Some(game.revision());
    if has_changed || order_input.is_carrying_on() && game.question().is_some() {
        screen.request_repaint();
    }
}

/// A mine may light itself in the enemy's go, and its owner must have time to get his men clear.
fn warn_of_lit_mines(game: Res<Game>, playback: Res<Playback>, notices: Res<Notices>, mut known: Local<Vec<TokenId>>) {
    if !game.has_human() || game.review().is_some() {
        return;
    }
    let tokens = playback.told_view(&game).scene.tokens.iter();
    let lit: Vec<TokenId> = tokens.filter(|token| token.kind == TokenKind::LitMine).map(|token| token.id).collect();
    if lit.iter().any(|mine| !known.contains(mine)) {
        notices.post(Severity::Info, "A mine’s fuse is lit. Its rings show who is in danger.");
    }
    *known = lit;
}

fn catch_up(game: Res<Game>, mut order_input: ResMut<OrderInput>, screen: Res<Screen>) {
    if order_input.catch_up(&game) {
        screen.request_repaint();
    }
}

fn update_previews(game: Res<Game>, mut order_input: ResMut<OrderInput>, preferences: Res<Preferences>) {
    order_input.update_previews(&game, preferences.shows_reach);
}
