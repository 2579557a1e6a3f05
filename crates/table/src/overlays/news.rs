//! What has just happened, drawn where it happened: moves, volleys, blasts and the umpire's measurements.

use adelante_art::{self as art, Drawing, Style};
use adelante_engine::{Event, Happening, Mark, Tone};
use adelante_play::{Game, OrderInput, is_drawn, tags_of};
use adelante_ui::frame::UpdateSet;
use adelante_ui::preferences::Preferences;
use bevy::prelude::*;

use crate::playback::Playback;
use crate::render::{Layer, LayerWriter, changed};
use crate::shown::table_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, paint_news.in_set(UpdateSet::Table).run_if(table_is_shown));
}

/// The opacity of the latest orders' results, newest first.
const FADING: [f64; 3] = [1.0, 0.5, 0.25];
/// Old lines of fire must not pass for those of the shot being aimed or fired.
const WHILE_AIMING: f64 = 0.2;

/// The tags of the newest result that has any. More than one result's would bury the table.
pub fn tags(game: &Game, order_input: &OrderInput, playback: &Playback) -> Vec<Mark> {
    let tags = on_show(game, order_input, playback)
        .into_iter()
        .map(|events| events.iter().flat_map(tags_of).cloned().collect());
    tags.filter(|_| !is_aiming(order_input) && playback.untold_orders() == 0)
        .find(|tags: &Vec<Mark>| !tags.is_empty())
        .unwrap_or_default()
}

/// The results to draw, newest first. None is drawn before it has been played out.
fn on_show<'a>(game: &'a Game, order_input: &OrderInput, playback: &Playback) -> Vec<&'a [Event]> {
    let told = game.news_by_order().rev().skip(playback.untold_orders());
    match order_input.recalled.filter(|_| playback.past().is_none()) {
        Some(place) => vec![game.told_with(place)],
        None => told.filter(|events| events.iter().any(is_drawn)).take(FADING.len()).collect(),
    }
}

/// Whether the next order's measurements are on the table.
pub fn is_aiming(order_input: &OrderInput) -> bool {
    order_input.recalled.is_none() && order_input.preview().is_some_and(|preview| !preview.marks.is_empty())
}

/// What is left to see of something. A blast leaves only its reach, or it would seem to go off again and hide its crater.
fn trace(event: &Event, style: Style, scale: f64) -> Drawing {
    match event.happening {
        _ if !event.marks.is_empty() => art::marks(&event.marks, scale),
        Happening::Blast { centre, radius } => {
            art::marks(&[Mark::Circle { centre, radius, tone: Tone::Danger }], scale)
        }
        _ => art::happening(&event.happening, style, scale),
    }
}

#[derive(PartialEq)]
struct Drawn {
    revision: u64,
    recalled: Option<usize>,
    untold: usize,
    style: Style,
    scale: f64,
    strength: f64,
}

fn paint_news(
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    playback: Res<Playback>,
    preferences: Res<Preferences>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<Drawn>>,
) {
    let scale = viewport.points_per_inch();
    let style = preferences.style();
    let untold = playback.untold_orders();
    let strength = if is_aiming(&order_input) || untold > 0 { WHILE_AIMING } else { 1.0 };
    if !changed(
        &mut drawn,
        Drawn { revision: game.revision(), recalled: order_input.recalled, untold, style, scale, strength },
    ) {
        return;
    }
    let oldest_first = on_show(&game, &order_input, &playback).into_iter().zip(FADING).rev();
    let drawings = oldest_first.flat_map(|(events, opacity)| {
        events.iter().map(move |event| trace(event, style, scale).faded(opacity * strength))
    });
    layer_writer.paint(Layer::News, &drawings.collect::<Drawing>().clipped(game.view().ground.bounds()));
}
