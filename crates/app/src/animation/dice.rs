//! Dice and cards, thrown down beside the unit that they concern and picked up again.

use adelante_art::{self as art, Face};
use adelante_engine::{Card, UnitId};
use adelante_geometry::{Bounds, Point};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Rect, vec2};

use super::Playback;
use super::timeline::Throw;
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::table::{Labels, Lens};
use crate::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_throws.after(Pass::Table).before(Pass::Dialogs).run_if(crate::frame::table_is_shown),
    );
}

/// In points.
const DIE: f32 = 15.0;
const CARD: f32 = 23.0;
const GAP: f32 = 2.0;
const ROW: f32 = 8.0 * (DIE + GAP);
/// The log has the rest.
const MOST_DICE: usize = 15;
const MOST_CARDS: usize = 5;
/// In seconds.
const TUMBLING: f64 = 0.25;
const FADING: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Piece {
    Die {
        sides: u8,
        face: u8,
        has_counted: bool,
    },
    Card(Card),
    /// So many others are not shown.
    More(usize),
}

/// Of a bucketful of dice, those that counted are shown first.
pub fn pieces(throw: &Throw) -> Vec<Piece> {
    let faces = throw.rolls.iter().flat_map(|roll| roll.faces.iter().map(|face| (roll.sides, *face)));
    let mut dice: Vec<Piece> =
        faces.map(|(sides, (face, has_counted))| Piece::Die { sides, face, has_counted }).collect();
    if dice.len() > MOST_DICE + 1 {
        dice.sort_by_key(|die| matches!(die, Piece::Die { has_counted: false, .. }));
        let rest = dice.split_off(MOST_DICE - 1);
        dice.push(Piece::More(rest.len()));
    }
    dice.extend(throw.cards.iter().take(MOST_CARDS).map(|card| Piece::Card(*card)));
    dice.extend(throw.cards.len().checked_sub(MOST_CARDS).filter(|rest| *rest > 0).map(Piece::More));
    dice
}

/// Each piece's place, in rows from the origin.
fn lay_out(pieces: &[Piece]) -> Vec<Rect> {
    let mut next = egui::Pos2::ZERO;
    let place = |piece: &Piece| {
        let size = vec2(if matches!(piece, Piece::Die { .. }) { DIE } else { CARD }, DIE);
        if next.x + size.x > ROW {
            next = egui::pos2(0.0, next.y + DIE + GAP);
        }
        next.x += size.x + GAP;
        Rect::from_min_size(next - vec2(size.x + GAP, 0.0), size)
    };
    pieces.iter().map(place).collect()
}

/// A throw is given a place when it is first seen at some zoom, and keeps it.
type Placed = Vec<((UnitId, f64, f64), Option<Bounds>)>;

fn show_throws(
    screen: Res<Screen>,
    playback: Res<Playback>,
    game: Res<Game>,
    lens: Res<Lens>,
    labels: Res<Labels>,
    mut placed: Local<Placed>,
) {
    let (now, scale) = (playback.timeline().now, lens.points_per_inch());
    let throws = || playback.timeline().throws.iter().filter(|throw| throw.time.contains(&now));
    let key = |throw: &Throw| (throw.unit, throw.time.start, scale);
    placed.retain(|(known, _)| throws().any(|throw| key(throw) == *known));
    for throw in throws() {
        let pieces = pieces(throw);
        let places = lay_out(&pieces);
        let size = places.iter().fold(Rect::ZERO, |all, place| all.union(*place)).size();
        if !placed.iter().any(|(known, _)| *known == key(throw)) {
            let view = playback.table().map_or(game.view(), |(view, _)| view);
            let taken: Vec<Bounds> =
                placed.iter().filter_map(|(_, room)| *room).chain(throw.clear_of.clone()).collect();
            let room = Point::new(size.x.into(), size.y.into()) + 8.0;
            let centre = art::room_beside(&throw.beside, room, view, labels.placed(), &taken, scale);
            placed.push((key(throw), centre.map(|at| Bounds::of([-0.5, 0.5].map(|way| at + room * way / scale)))));
        }
        let Some((_, Some(room))) = placed.iter().find(|(known, _)| *known == key(throw)) else { continue };
        let tray = Rect::from_center_size(lens.to_screen(room.min.midpoint(room.max)), size);
        let mut painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(lens.area());
        painter.set_opacity(((throw.time.end - now) / FADING).min(1.0) as f32);
        painter.rect_filled(tray.expand(3.0), 5, theme::ROOM.gamma_multiply(0.72));
        for (index, (piece, place)) in pieces.into_iter().zip(places).enumerate() {
            paint(&painter, piece, place.translate(tray.min.round().to_vec2()), index, now - throw.time.start);
        }
    }
}

fn paint(painter: &egui::Painter, piece: Piece, place: Rect, index: usize, age: f64) {
    let is_tumbling = age < TUMBLING;
    let jolt = (age * 16.0) as usize * 7 + index * 5;
    let (fill, ink, text) = match piece {
        Piece::Die { sides, .. } if is_tumbling => {
            (theme::PASTEBOARD, theme::GREYED, (jolt % usize::from(sides.max(1)) + 1).to_string())
        }
        Piece::Die { face, has_counted: true, .. } => (theme::GOLD, theme::ROOM, face.to_string()),
        Piece::Die { face, .. } => (theme::RAISED, theme::MUTED, face.to_string()),
        Piece::Card(_) if is_tumbling => (theme::RED_SUIT, theme::ROOM, String::new()),
        Piece::Card(card) => {
            (theme::PASTEBOARD, if card.is_red() { theme::RED_SUIT } else { theme::ROOM }, card.to_string())
        }
        Piece::More(count) => (Color32::TRANSPARENT, theme::TEXT, format!("+{count}")),
    };
    let place = if is_tumbling { place.translate(vec2(0.0, (jolt % 3) as f32 - 1.0)) } else { place };
    painter.rect_filled(place, 3, fill);
    let size = if text.chars().count() > 2 { 8.0 } else { 10.0 };
    painter.text(place.center(), Align2::CENTER_CENTER, text, theme::font(Face::SansBold, size), ink);
}
