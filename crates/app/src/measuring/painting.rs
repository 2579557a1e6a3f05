//! The ruler, the line of sight and their words, painted over the table's lettering.

use adelante_art::Face;
use adelante_engine::View;
use adelante_engine::words::inches;
use adelante_geometry::Segment;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Color32, Painter, Pos2, Stroke, vec2};

use super::sight::Sighting;
use super::{Anchor, Lookout, Measuring, Tool};
use crate::frame::{Pass, Screen, table_is_shown};
use crate::game::Game;
use crate::orders::Desk;
use crate::table::Lens;
use crate::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, paint_tool.after(Pass::Table).before(Pass::Dialogs).run_if(table_is_shown));
}

const TAPE: Color32 = Color32::from_rgb(0xff, 0xdf, 0x5a);
const CLEAR: Color32 = Color32::from_rgb(0xb6, 0xf5, 0xa0);
/// Every so many inches, the tape has a longer tick.
const LONG_TICKS: u32 = 6;

/// What a tool has to say.
#[derive(Default)]
pub struct Reading {
    pub advice: String,
    pub line: Option<Sighting>,
}

impl Reading {
    pub fn of(view: &View, measuring: Measuring) -> Self {
        let name = |anchor: Anchor| anchor.unit().and_then(|id| view.unit(id)).map_or("this spot", |unit| &unit.name);
        let gap = measuring.ends().and_then(|(from, to)| from.line_to(to, view));
        match (measuring.tool, measuring.from) {
            (None, _) => Self::default(),
            (Some(Tool::Ruler), from) => Self {
                advice: match from.filter(|_| measuring.to.is_none()) {
                    Some(from) => {
                        format!("Measuring from {}. Hold Shift to measure to any spot. Esc leaves.", name(from))
                    }
                    None => "Drag, or click two units or spots, to measure edge to edge. Esc leaves.".into(),
                },
                line: gap.map(|line| Sighting { line, is_clear: true, words: inches(line.length()) }),
            },
            (Some(Tool::Sight), None) => {
                Self { advice: "Click a unit or a spot to see what it sees. Esc leaves.".into(), line: None }
            }
            (Some(Tool::Sight), Some(eye)) => {
                let lookout = Lookout::new(view, eye);
                let height = lookout.height().map_or(String::new(), |rise| format!(", up on {rise}"));
                let sighting = measuring.ends().and_then(|(_, target)| lookout.look_at(view, target));
                let with_range = |(seen, gap): (Sighting, Segment)| Sighting {
                    words: format!("{} · {}", seen.words, inches(gap.length())),
                    ..seen
                };
                let advice = format!(
                    "Dark ground is hidden from {}{height}. Click to look from elsewhere. Esc leaves.",
                    name(eye)
                );
                Self { advice, line: sighting.zip(gap).map(with_range) }
            }
        }
    }
}

fn paint_tool(
    screen: Res<Screen>,
    game: Res<Game>,
    desk: Res<Desk>,
    lens: Res<Lens>,
    mut read: Local<(Option<(u64, Measuring)>, Reading)>,
) {
    let (measuring, view) = (desk.measuring, game.view());
    let Some(tool) = measuring.tool else { return };
    if read.0 != Some((game.revision(), measuring)) {
        *read = (Some((game.revision(), measuring)), Reading::of(view, measuring));
    }
    let painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(lens.area());
    for anchor in [measuring.from, measuring.to.or(measuring.cursor)].into_iter().flatten() {
        for base in anchor.bases(view) {
            let radius = ((base.size.radius() * lens.points_per_inch()) as f32 + 1.0).max(4.0);
            painter.circle_stroke(lens.to_screen(base.at()), radius, Stroke::new(1.5, TAPE));
        }
    }
    if let Some(Sighting { line, is_clear, words }) = &read.1.line {
        let ends = [line.from, line.to].map(|end| lens.to_screen(end));
        let colour = match (tool, is_clear) {
            (Tool::Ruler, _) => TAPE,
            (Tool::Sight, true) => CLEAR,
            (Tool::Sight, false) => theme::DANGER,
        };
        if tool == Tool::Ruler {
            paint_tape(&painter, &lens, *line);
        } else if *is_clear {
            painter.line_segment(ends, Stroke::new(4.0, theme::ROOM));
            painter.line_segment(ends, Stroke::new(2.0, colour));
        } else {
            painter.extend(egui::Shape::dashed_line(&ends, Stroke::new(2.0, colour), 7.0, 5.0));
        }
        let at = if tool == Tool::Ruler { ends[0].lerp(ends[1], 0.5) } else { ends[1] };
        paint_words(&painter, at - vec2(0.0, 26.0), words, 14.0, colour);
    }
    paint_words(&painter, lens.area().center_bottom() - vec2(0.0, 18.0), &read.1.advice, 12.5, theme::TEXT);
}

fn paint_tape(painter: &Painter, lens: &Lens, line: Segment) {
    let ends = [line.from, line.to].map(|end| lens.to_screen(end));
    let across = (ends[1] - ends[0]).normalized().rot90();
    painter.line_segment(ends, Stroke::new(9.0, theme::ROOM));
    painter.line_segment(ends, Stroke::new(7.0, TAPE));
    for inch in 1..=line.length() as u32 {
        let at = lens.to_screen(line.from.move_towards(line.to, inch.into()));
        let (reach, width) = if inch.is_multiple_of(LONG_TICKS) { (-3.5, 2.0) } else { (0.0, 1.0) };
        painter.line_segment([at + across * 3.5, at + across * reach], Stroke::new(width, theme::ROOM));
    }
    for end in ends {
        painter.line_segment([end + across * 8.0, end - across * 8.0], Stroke::new(2.0, theme::ROOM));
    }
}

/// On a dark plate, kept in sight.
fn paint_words(painter: &Painter, centre: Pos2, words: &str, size: f32, colour: Color32) {
    let room = painter.clip_rect().shrink(4.0);
    let words = painter.layout(words.into(), theme::font(Face::SansBold, size), colour, room.width() - 16.0);
    let half = words.size() / 2.0 + vec2(8.0, 4.0);
    let plate = Align2::CENTER_CENTER.anchor_size(centre.min(room.max - half).max(room.min + half), half * 2.0);
    painter.rect_filled(plate, 5, theme::ROOM.gamma_multiply(0.92));
    painter.galley(plate.min + vec2(8.0, 4.0), words, colour);
}
