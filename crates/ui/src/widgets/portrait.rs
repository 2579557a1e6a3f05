//! A unit's miniature, as a picture in a panel.

use std::sync::Arc;

use adelante_art::{self as art, Drawing};
use adelante_engine::{UnitView, View};
use adelante_report::Raster;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{
    Color32, ColorImage, Id, Rect, Sense, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, pos2,
};

use crate::theme;

/// In points.
const PADDING: f32 = 4.0;
/// The scale whose detail a portrait has.
const DETAIL: f64 = 48.0;
const SAND: Color32 = Color32::from_rgb(0xc2, 0xae, 0x84);

/// Kept, so that it is painted again only when it differs.
struct Painted {
    drawing: Drawing,
    pixels_per_inch: f64,
    texture: TextureHandle,
}

pub fn portrait(ui: &mut Ui, unit: &UnitView, view: &View, size: Vec2) {
    let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
    ui.painter().rect(rect, 5, SAND, (1.5, theme::side_colour(view, unit.side)), StrokeKind::Inside);
    let drawing = art::portrait(unit, view, DETAIL);
    let bounds = drawing.bounds();
    let room = (size - Vec2::splat(2.0 * PADDING)) * ui.pixels_per_point();
    let extent = bounds.max - bounds.min;
    let pixels_per_inch = (f64::from(room.x) / extent.x).min(f64::from(room.y) / extent.y);

    let id = Id::new("portrait");
    let kept: Option<Arc<Painted>> = ui.data(|data| data.get_temp(id));
    let kept = kept.filter(|kept| kept.drawing == drawing && kept.pixels_per_inch == pixels_per_inch);
    let Some(painted) = kept.or_else(|| paint(ui, drawing, pixels_per_inch).map(Arc::new)) else { return };
    let points = painted.texture.size_vec2() / ui.pixels_per_point();
    let corner = (rect.center() - points / 2.0).round_to_pixels(ui.pixels_per_point());
    let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
    ui.painter().image(painted.texture.id(), Rect::from_min_size(corner, points), whole, Color32::WHITE);
    ui.data_mut(|data| data.insert_temp(id, painted));
}

fn paint(ui: &Ui, drawing: Drawing, pixels_per_inch: f64) -> Option<Painted> {
    let raster = Raster::of_drawing(&drawing, pixels_per_inch)?;
    let image = ColorImage::from_rgba_premultiplied(raster.size.map(|side| side as usize), &raster.bytes);
    Some(Painted { drawing, pixels_per_inch, texture: ui.load_texture("portrait", image, TextureOptions::LINEAR) })
}
