//! Lettering on the table. It is set by egui, so that it is sharp at any zoom.

use adelante_art::{self as art, Label, Rgba, TextStyle};
use adelante_engine::UnitId;
use adelante_geometry::Point;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Stroke, StrokeKind, vec2};

use super::layers::changed;
use super::{Lens, news, overlay};
use crate::frame::{Pass, Screen};
use crate::game::Game;
use crate::orders::Desk;
use crate::theme;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, letter_table.in_set(Pass::Table));
}

/// The view's labels, as last laid out.
#[derive(Resource, Default)]
pub struct Labels {
    placed: Vec<Label>,
    laid_out_for: Option<(u64, f64)>,
}

impl Labels {
    /// The unit whose label covers a spot.
    pub fn unit_at(&self, spot: Point) -> Option<UnitId> {
        let (_, scale) = self.laid_out_for?;
        self.placed.iter().filter(|label| label.bounds(scale).contains(spot)).find_map(|label| label.unit)
    }
}

fn letter_table(screen: Res<Screen>, game: Res<Game>, desk: Res<Desk>, lens: Res<Lens>, mut labels: ResMut<Labels>) {
    let painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(lens.area());
    let measure = |text: &str, style| f64::from(painter.layout_no_wrap(text.into(), font(style), theme::TEXT).size().x);
    let scale = lens.points_per_inch();
    if changed(&mut labels.laid_out_for, (game.revision(), scale)) {
        labels.placed = art::labels(game.view(), scale, &measure);
    }
    let marks = [news::tags(&game, &desk), overlay::measurements(&game, &desk)].concat();
    let tags = art::tags(&marks, game.view(), &labels.placed, scale, &measure);
    let all = || labels.placed.iter().chain(&tags);
    // Leaders go first, so that none is struck through another label.
    for (leader, colour) in all().filter_map(|label| label.leader.zip(label.plate)) {
        painter.line_segment([lens.to_screen(leader.from), lens.to_screen(leader.to)], line(colour));
    }
    all().for_each(|label| paint_label(&painter, &lens, label));
}

fn font(style: TextStyle) -> egui::FontId {
    theme::font(style.face, style.size as f32)
}

fn line(colour: Rgba) -> Stroke {
    Stroke::new(Label::LINE as f32, theme::colour(colour))
}

fn paint_label(painter: &egui::Painter, lens: &Lens, label: &Label) {
    let centre = lens.to_screen(label.centre);
    if let Some(plate) = label.plate {
        let rect = egui::Rect::from_center_size(centre, vec2(label.size.x as f32, label.size.y as f32));
        let rim = label.rim.map_or(Stroke::NONE, line);
        painter.rect(rect, Label::CORNER as f32, theme::colour(plate), rim, StrokeKind::Middle);
    }
    let words = painter.layout_no_wrap(label.text.clone(), font(label.style), Color32::PLACEHOLDER);
    let corner = centre - words.size() / 2.0;
    if let Some(halo) = label.halo {
        for step in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)] {
            painter.galley(corner + step, words.clone(), theme::colour(halo));
        }
    }
    painter.galley(corner, words, theme::colour(label.colour));
}
