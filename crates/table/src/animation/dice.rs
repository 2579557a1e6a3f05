//! Dice and cards, thrown down beside the unit that they concern and picked up again.

use adelante_art::{self as art, Face};
use adelante_engine::{Card, UnitId};
use adelante_geometry::{Bounds, Point, Segment};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Rect, vec2};

use crate::overlays::Labels;
use crate::playback::Throw;
use crate::shown::{ShownTable, table_is_shown};
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        show_throws.after(Pass::Table).before(Pass::Dialogs).run_if(table_is_shown),
    );
}

/// In points.
const DIE: f32 = 15.0;
const CARD: f32 = 23.0;
const GAP: f32 = 2.0;
const ROW: f32 = 8.0 * (DIE + GAP);
/// The log has the rest.
const MAX_DICE: usize = 15;
const MAX_CARDS: usize = 5;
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
    if dice.len() > MAX_DICE + 1 {
        dice.sort_by_key(|die| matches!(die, Piece::Die { has_counted: false, .. }));
        let rest = dice.split_off(MAX_DICE - 1);
        dice.push(Piece::More(rest.len()));
    }
    dice.extend(throw.cards.iter().take(MAX_CARDS).map(|card| Piece::Card(*card)));
    dice.extend(throw.cards.len().checked_sub(MAX_CARDS).filter(|rest| *rest > 0).map(Piece::More));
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

/// Where a throw lies. It stays there until the zoom changes, or troops or a label come upon it.
struct Placed {
    key: (UnitId, f64, f64),
    room: Bounds,
    leader: Option<Segment>,
}

fn show_throws(
    screen: Res<Screen>,
    shown: ShownTable,
    viewport: Res<Viewport>,
    labels: Res<Labels>,
    mut placed: Local<Vec<Placed>>,
) {
    let timeline = shown.playback.timeline();
    let view = shown.view();
    let scale = viewport.points_per_inch();
    let throws = || timeline.throws.iter().filter(|throw| throw.time.contains(&timeline.now));
    let key = |throw: &Throw| (throw.unit, throw.time.start, scale);
    let is_in_the_way = |room: Bounds| {
        let mut bases = view.scene.units.iter().flat_map(|unit| &unit.figures).map(|figure| figure.base);
        bases.any(|base| base.gap_to_point(base.at().clamp(room.min, room.max)) == 0.0)
            || labels.placed().iter().any(|label| !label.is_lettering() && label.bounds(scale).meets(room))
    };
    placed.retain(|it| throws().any(|throw| key(throw) == it.key) && !is_in_the_way(it.room.grown(-1.0 / scale)));
    for throw in throws() {
        let pieces = pieces(throw);
        let places = lay_out(&pieces);
        let size = places.iter().fold(Rect::ZERO, |all, place| all.union(*place)).size();
        if !placed.iter().any(|it| it.key == key(throw)) {
            let taken: Vec<Bounds> = placed.iter().map(|it| it.room).chain(throw.clear_of.clone()).collect();
            let room = Point::new(size.x.into(), size.y.into()) + 8.0;
            let blank = art::room_beside(&throw.beside, room, view, labels.placed(), &taken, shown.style(), scale);
            placed.extend(blank.map(|blank| Placed {
                key: key(throw),
                room: blank.bounds(scale),
                leader: blank.leader,
            }));
        }
        let Some(Placed { room, leader, .. }) = placed.iter().find(|it| it.key == key(throw)) else { continue };
        let tray = Rect::from_center_size(viewport.to_screen(room.min.midpoint(room.max)), size);
        let mut painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(viewport.area());
        painter.set_opacity(((throw.time.end - timeline.now) / FADING).min(1.0) as f32);
        let felt = theme::ROOM.gamma_multiply(0.72);
        if let Some(Segment { from, to }) = leader {
            painter.line_segment([from, to].map(|end| viewport.to_screen(*end)), egui::Stroke::new(1.2, felt));
        }
        painter.rect_filled(tray.expand(3.5), 5, felt);
        for (index, (piece, place)) in pieces.into_iter().zip(places).enumerate() {
            paint(&painter, piece, place.translate(tray.min.round().to_vec2()), index, timeline.now - throw.time.start);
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
