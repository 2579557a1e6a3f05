//! Lettering on the table. It is set by egui, so that it is sharp at any zoom.

use adelante_art::{self as art, Label, Rgba, TextStyle};
use adelante_engine::{Mark, UnitId};
use adelante_geometry::Point;
use adelante_play::{Game, OrderInput};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Color32, Shape, Stroke, vec2};

use super::news;
use super::orders::measurements;
use crate::render::changed;
use crate::shown::ShownTable;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, letter_table.in_set(Pass::Table));
}

/// The view's labels, as last laid out.
#[derive(Resource, Default)]
pub struct Labels {
    placed: Vec<Label>,
    laid_out_for: Option<(u64, f64)>,
    /// How many fonts there were then. A new one changes the width of the letters that it supplies.
    fonts: Option<usize>,
}

impl Labels {
    pub fn placed(&self) -> &[Label] {
        &self.placed
    }

    /// The unit whose label covers a spot.
    pub fn unit_at(&self, spot: Point) -> Option<UnitId> {
        let (_, scale) = self.laid_out_for?;
        self.placed.iter().filter(|label| label.bounds(scale).contains(spot)).find_map(|label| label.unit)
    }
}

fn letter_table(
    screen: Res<Screen>,
    (game, order_input, shown): (Res<Game>, Res<OrderInput>, ShownTable),
    viewport: Res<Viewport>,
    mut labels: ResMut<Labels>,
) {
    let marks = [news::tags(&game, &order_input, &shown.playback), measurements(&game, &order_input)].concat();
    labels.letter(&screen, &viewport, &shown, &marks);
}

impl Labels {
    /// Letters what is on show, and the tags among some marks.
    pub fn letter(&mut self, screen: &Screen, viewport: &Viewport, shown: &ShownTable, marks: &[Mark]) {
        let painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(viewport.area());
        let measure =
            |text: &str, style| f64::from(painter.layout_no_wrap(text.into(), font(style), theme::TEXT).size().x);
        let scale = viewport.points_per_inch();
        if changed(&mut self.fonts, screen.fonts(|fonts| fonts.definitions().font_data.len())) {
            self.laid_out_for = None;
        }
        let is_same_scale = self.laid_out_for.is_some_and(|(_, then)| then == scale);
        if changed(&mut self.laid_out_for, (shown.revision(), scale)) {
            let earlier = if is_same_scale { self.placed.as_slice() } else { &[] };
            self.placed = art::labels_after(earlier, shown.view(), scale, &measure);
        }
        let tags = art::tags(marks, shown.view(), &self.placed, scale, &measure);
        // A label is laid out where its unit will halt, and keeps step with it on the way there.
        let lag = |label: &Label| label.unit.map_or(Point::ZERO, |unit| shown.playback.timeline().lag_of(unit));
        let all = || self.placed.iter().chain(&tags).map(|label| (label, lag(label)));
        // Leaders go first, so that none is struck through another label.
        for (label, lag) in all() {
            if let Some((leader, colour)) = label.leader_line() {
                painter.line_segment([leader.from, leader.to].map(|end| viewport.to_screen(end + lag)), line(colour));
            }
        }
        all().for_each(|(label, lag)| paint_label(&painter, viewport.to_screen(label.centre + lag), label));
    }
}

fn font(style: TextStyle) -> egui::FontId {
    theme::font(style.face, style.size as f32)
}

fn line(colour: Rgba) -> Stroke {
    Stroke::new(Label::LINE as f32, theme::colour(colour))
}

fn paint_label(painter: &egui::Painter, centre: egui::Pos2, label: &Label) {
    if let Some(plate) = label.plate {
        let corners = label.outline().into_iter().map(|corner| centre + vec2(corner.x as f32, corner.y as f32));
        painter.add(Shape::convex_polygon(
            corners.collect(),
            theme::colour(plate),
            label.rim.map_or(Stroke::NONE, line),
        ));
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
