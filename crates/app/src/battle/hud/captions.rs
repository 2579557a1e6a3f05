//! The line over the foot of the table that tells a watched battle's story.

use adelante_art::Face;
use adelante_engine::Happening;
use adelante_play::Game;
use adelante_story::{Importance, Names, importance};
use adelante_table::{Playback, Viewport};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Align2, LayerId, vec2};

pub fn plugin(app: &mut App) {
    let system = show_caption.after(Pass::Table).before(Pass::Dialogs).run_if(adelante_table::table_is_shown);
    app.add_systems(EguiPrimaryContextPass, system);
}

const MAX_WIDTH: f32 = 720.0;

/// The caption on show, with the battle and the entry of the log that it was made for.
#[derive(Default)]
struct Caption {
    source: Option<(u32, usize)>,
    words: Option<String>,
}

fn show_caption(
    screen: Res<Screen>,
    game: Res<Game>,
    playback: Res<Playback>,
    viewport: Res<Viewport>,
    mut shown: Local<Caption>,
) {
    if !is_watched(&game, &playback) {
        return;
    }
    let told = playback.told_log(&game);
    let place = told.iter().rposition(|event| importance(event) > Importance::Routine && !event.text.is_empty());
    let source = place.map(|place| (game.tag, place));
    if shown.source != source {
        *shown = Caption { source, words: place.and_then(|place| caption(&game, place)) };
    }
    let Some(caption) = shown.words.clone() else { return };
    let painter = screen.layer_painter(LayerId::background()).with_clip_rect(viewport.area());
    let width = MAX_WIDTH.min(viewport.area().width() - 60.0);
    let words = painter.layout(caption, theme::font(Face::SerifItalic, 19.0), theme::TEXT, width);
    let place = Align2::CENTER_BOTTOM.anchor_size(viewport.area().center_bottom() - vec2(0.0, 14.0), words.size());
    painter.rect_filled(place.expand2(vec2(14.0, 6.0)), 5, theme::ROOM.gamma_multiply(0.82));
    painter.galley(place.min, words, theme::TEXT);
}

fn is_watched(game: &Game, playback: &Playback) -> bool {
    match game.review() {
        Some(review) => review.playing().is_some(),
        None => !game.has_human() && !playback.has_told_the_end(game),
    }
}

/// An entry without the umpire's working, or as a turn begins what the one before came to.
fn caption(game: &Game, place: usize) -> Option<String> {
    let event = &game.log()[place];
    if event.happening == Happening::TurnBegan {
        return Some(format!("Last {}: {}", game.view().scene.turn_word.0, game.brief_at(place)?));
    }
    Some(Names::new(game.view()).in_prose(event.in_brief(), event.units()))
}
