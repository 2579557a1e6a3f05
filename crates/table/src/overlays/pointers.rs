//! The pointer and the ruler of a player at another screen, in his side's colour.

use adelante_engine::words::inches;
use adelante_geometry::{Point, Segment};
use adelante_play::Game;
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Painter, Pos2, Shape, Stroke, vec2};

use super::measuring::{paint_tape, paint_words};
use crate::shown::table_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(
        EguiPrimaryContextPass,
        paint_pointers.after(Pass::Table).before(Pass::Dialogs).run_if(table_is_shown),
    );
}

/// In seconds. It glides between the places that are sent.
const GLIDE: f32 = 0.08;

fn paint_pointers(screen: Res<Screen>, game: Res<Game>, viewport: Res<Viewport>) {
    let view = game.view();
    let painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(viewport.area());
    let on_table = |at: Point| at.clamp(Point::ZERO, view.ground.size);
    for (side, pointer) in game.other_pointers() {
        let colour = theme::side_colour(view, side);
        if let Some(ruler) = pointer.ruler {
            let line = Segment { from: on_table(ruler.from), to: on_table(ruler.to) };
            paint_tape(&painter, &viewport, line, colour);
            let middle = viewport.to_screen(line.middle());
            paint_words(&painter, middle - vec2(0.0, 26.0), &inches(line.length()), 14.0, colour);
        }
        if let Some(at) = pointer.at.map(on_table) {
            let glide = |axis: &str, to: f64| {
                screen.animate_value_with_time(egui::Id::new((side.index(), axis)), to as f32, GLIDE)
            };
            let tip = viewport.to_screen(Point::new(glide("x", at.x).into(), glide("y", at.y).into()));
            paint_arrow(&painter, tip, colour);
            paint_words(&painter, tip + vec2(24.0, 32.0), game.side_name(side), 11.5, colour);
        }
    }
}

fn paint_arrow(painter: &Painter, tip: Pos2, colour: Color32) {
    let corners = vec![tip, tip + vec2(14.0, 13.0), tip + vec2(1.0, 19.0)];
    painter.add(Shape::convex_polygon(corners, colour, Stroke::new(1.5, theme::ROOM)));
}
