//! The ruler, the line of sight and their words, painted over the table's lettering.

use adelante_art::Face;
use adelante_geometry::Segment;
use adelante_play::{Game, Measuring, OrderInput, Sighting, Tool, ToolReading};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::{theme, touch};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Stroke, vec2};

use crate::shown::table_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, paint_tool.after(Pass::Table).before(Pass::Dialogs).run_if(table_is_shown));
}

const TAPE: Color32 = Color32::from_rgb(0xff, 0xdf, 0x5a);
const CLEAR: Color32 = Color32::from_rgb(0xb6, 0xf5, 0xa0);
/// Every so many inches, the tape has a longer tick.
const LONG_TICKS: u32 = 6;

fn paint_tool(
    screen: Res<Screen>,
    game: Res<Game>,
    order_input: Res<OrderInput>,
    viewport: Res<Viewport>,
    mut read: Local<(Option<(u64, Measuring)>, ToolReading)>,
) {
    let measuring = order_input.measuring;
    let view = game.view();
    let Some(tool) = measuring.tool else { return };
    if read.0 != Some((game.revision(), measuring)) {
        *read = (Some((game.revision(), measuring)), ToolReading::of(view, measuring));
    }
    let painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(viewport.area());
    for anchor in [measuring.from, measuring.to.or(measuring.cursor)].into_iter().flatten() {
        for base in anchor.bases(view) {
            let radius = ((base.size.radius() * viewport.points_per_inch()) as f32 + 1.0).max(4.0);
            painter.circle_stroke(viewport.to_screen(base.at()), radius, Stroke::new(1.5, TAPE));
        }
    }
    if let Some(Sighting { line, is_clear, words }) = &read.1.line {
        let ends = [line.from, line.to].map(|end| viewport.to_screen(end));
        let colour = match (tool, is_clear) {
            (Tool::Ruler, _) => TAPE,
            (Tool::Sight, true) => CLEAR,
            (Tool::Sight, false) => theme::DANGER,
        };
        if tool == Tool::Ruler {
            paint_tape(&painter, &viewport, *line, TAPE);
        } else if *is_clear {
            painter.line_segment(ends, Stroke::new(4.0, theme::ROOM));
            painter.line_segment(ends, Stroke::new(2.0, colour));
        } else {
            painter.extend(egui::Shape::dashed_line(&ends, Stroke::new(2.0, colour), 7.0, 5.0));
        }
        let at = if tool == Tool::Ruler { ends[0].lerp(ends[1], 0.5) } else { ends[1] };
        paint_words(&painter, at - vec2(0.0, 26.0), words, 14.0, colour);
    }
    // A finger has buttons along the foot of the table.
    let height = if touch::is_in_use(&screen) { 64.0 } else { 18.0 };
    let advice = touch::reworded(&screen, &read.1.advice);
    paint_words(&painter, viewport.area().center_bottom() - vec2(0.0, height), &advice, 12.5, theme::TEXT);
}

pub(super) fn paint_tape(painter: &Painter, viewport: &Viewport, line: Segment, colour: Color32) {
    let ends = [line.from, line.to].map(|end| viewport.to_screen(end));
    let across = (ends[1] - ends[0]).normalized().rot90();
    painter.line_segment(ends, Stroke::new(9.0, theme::ROOM));
    painter.line_segment(ends, Stroke::new(7.0, colour));
    for inch in 1..=line.length() as u32 {
        let at = viewport.to_screen(line.from.move_towards(line.to, inch.into()));
        let (reach, width) = if inch.is_multiple_of(LONG_TICKS) { (-3.5, 2.0) } else { (0.0, 1.0) };
        painter.line_segment([at + across * 3.5, at + across * reach], Stroke::new(width, theme::ROOM));
    }
    for end in ends {
        painter.line_segment([end + across * 8.0, end - across * 8.0], Stroke::new(2.0, theme::ROOM));
    }
}

/// On a dark plate, kept in sight.
pub(super) fn paint_words(painter: &Painter, centre: Pos2, words: &str, size: f32, colour: Color32) {
    let room = painter.clip_rect().shrink(4.0);
    let words = painter.layout(words.into(), theme::font(Face::SansBold, size), colour, room.width() - 16.0);
    let half = words.size() / 2.0 + vec2(8.0, 4.0);
    let plate = Align2::CENTER_CENTER.anchor_size(centre.min(room.max - half).max(room.min + half), half * 2.0);
    painter.rect_filled(plate, 5, theme::ROOM.gamma_multiply(0.92));
    painter.galley(plate.min + vec2(8.0, 4.0), words, colour);
}
