//! The line over the foot of the table that tells a watched battle's story.

use adelante_art::Face;
use adelante_engine::{Event, Happening, View};
use adelante_play::Game;
use adelante_story::{Importance, importance, last_turn_in_brief};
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

fn show_caption(screen: Res<Screen>, game: Res<Game>, playback: Res<Playback>, viewport: Res<Viewport>) {
    let is_watched =
        game.review().map_or(!game.has_human() && (!game.is_over() || playback.untold_events() > 0), |review| {
            review.playing().is_some()
        });
    let told = &game.log()[..game.log().len().saturating_sub(playback.untold_events())];
    let Some(caption) = is_watched.then(|| caption(told, game.view())).flatten() else { return };
    let painter = screen.layer_painter(LayerId::background()).with_clip_rect(viewport.area());
    let width = MAX_WIDTH.min(viewport.area().width() - 60.0);
    let words = painter.layout(caption, theme::font(Face::SerifItalic, 19.0), theme::TEXT, width);
    let place = Align2::CENTER_BOTTOM.anchor_size(viewport.area().center_bottom() - vec2(0.0, 14.0), words.size());
    painter.rect_filled(place.expand2(vec2(14.0, 6.0)), 5, theme::ROOM.gamma_multiply(0.82));
    painter.galley(place.min, words, theme::TEXT);
}

/// The last thing that mattered, or as a turn begins what the one before came to.
fn caption(told: &[Event], view: &View) -> Option<String> {
    let place = told.iter().rposition(|event| importance(event) > Importance::Routine && !event.text.is_empty())?;
    match told[place].happening {
        Happening::TurnBegan => {
            last_turn_in_brief(&told[..place], view).map(|brief| format!("Last {}: {brief}", view.scene.turn_word.0))
        }
        _ => Some(told[place].text.clone()),
    }
}
