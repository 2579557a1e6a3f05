//! Lettering on the table. It is set by egui, so that it is sharp at any zoom.

use adelante_art::{self as art, Label, Labelling, Naming, Paint, Rgba, Style, TextStyle};
use adelante_engine::{Mark, UnitId, View};
use adelante_geometry::Point;
use adelante_play::{Game, OrderInput};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::theme;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::emath::GuiRounding;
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
    laid_out_for: Option<(u64, f64, Naming)>,
    style: Style,
    /// How many fonts there were then. A new one changes the width of the letters that it supplies.
    fonts: Option<usize>,
}

impl Labels {
    pub fn placed(&self) -> &[Label] {
        &self.placed
    }

    /// The unit whose figure is seen at a spot, which may be well north of its base.
    pub fn figure_at(&self, view: &View, spot: Point) -> Option<UnitId> {
        art::unit_seen_at(view, self.style, spot)
    }

    /// The unit whose label covers a spot.
    pub fn unit_at(&self, spot: Point) -> Option<UnitId> {
        let (_, scale, _) = self.laid_out_for?;
        self.placed.iter().filter(|label| label.bounds(scale).contains(spot)).find_map(|label| label.unit)
    }
}

fn letter_table(
    screen: Res<Screen>,
    (game, order_input, shown): (Res<Game>, Res<OrderInput>, ShownTable),
    viewport: Res<Viewport>,
    mut labels: ResMut<Labels>,
) {
    let marks =
        [news::tags(&game, &order_input, &shown.playback), measurements(&game, shown.view(), &order_input)].concat();
    let naming = if shown.preferences.shows_names { Naming::Names } else { Naming::Shields };
    let selected = order_input.draft.selected().and_then(|subject| subject.unit());
    let mut named = Vec::from_iter(selected.into_iter().chain(order_input.target.and_then(|target| target.unit)));
    named.dedup();
    labels.letter(&screen, &viewport, &shown, &marks, naming, &named);
}

impl Labels {
    /// Letters what is on show, and the tags among some marks. Those in `named` are named whatever the naming.
    pub fn letter(
        &mut self,
        screen: &Screen,
        viewport: &Viewport,
        shown: &ShownTable,
        marks: &[Mark],
        naming: Naming,
        named: &[UnitId],
    ) {
        let painter = screen.layer_painter(egui::LayerId::background()).with_clip_rect(viewport.area());
        let measure =
            |text: &str, style| f64::from(painter.layout_no_wrap(text.into(), font(style), theme::TEXT).size().x);
        let scale = viewport.points_per_inch();
        let has_new_font = changed(&mut self.fonts, screen.fonts(|fonts| fonts.definitions().font_data.len()));
        if std::mem::replace(&mut self.style, shown.style()) != shown.style() || has_new_font {
            self.laid_out_for = None;
        }
        let view = shown.view();
        let how = Labelling { style: self.style, naming, pixels_per_inch: scale, measure: &measure };
        let is_same_scale = self.laid_out_for.is_some_and(|(_, then, _)| then == scale);
        if changed(&mut self.laid_out_for, (shown.revision(), scale, naming)) {
            let earlier = if is_same_scale { self.placed.as_slice() } else { &[] };
            self.placed = art::labels_after(earlier, view, how);
        }
        let mut tags = Vec::new();
        for unit in named.iter().filter_map(|id| view.unit(*id)) {
            let shield = self.placed.iter().find(|label| label.unit == Some(unit.id));
            tags.extend(art::name_tag(unit, shield, view, how));
        }
        tags.extend(art::tags(marks, view, &[self.placed.as_slice(), &tags].concat(), how));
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
    let centre = centre.round_to_pixels(painter.pixels_per_point());
    let on_screen = |offset: &Point| centre + vec2(offset.x as f32, -offset.y as f32);
    for shape in &label.plate.shapes {
        let colour = theme::colour(shape.paint.colour());
        for path in &shape.paths {
            let points = path.iter().map(on_screen).collect();
            painter.add(match shape.paint {
                Paint::Stroke { width, .. } if shape.closed => Shape::closed_line(points, (width as f32, colour)),
                Paint::Stroke { width, .. } => Shape::line(points, (width as f32, colour)),
                Paint::Fill(_) | Paint::Soft(_) => Shape::convex_polygon(points, colour, Stroke::NONE),
            });
        }
    }
    for words in &label.words {
        let galley = painter.layout_no_wrap(words.text.clone(), font(words.style), Color32::PLACEHOLDER);
        let corner = on_screen(&words.offset) - galley.size() / 2.0;
        if let Some(halo) = words.halo {
            for step in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)] {
                painter.galley(corner + step, galley.clone(), theme::colour(halo));
            }
        }
        painter.galley(corner, galley, theme::colour(words.colour));
    }
}
