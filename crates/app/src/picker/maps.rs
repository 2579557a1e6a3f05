//! Pictures of the battles' tables, painted one at a time in the background and then kept.

use std::collections::BTreeMap;
use std::sync::Arc;

use adelante_engine::{Scenario, TurnWord, Viewer};
use adelante_platform::tasks::{Pool, Task};
use adelante_ui::theme;
use bevy::prelude::Resource;
use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{self, Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, pos2};

use super::Picker;
use super::map_job::{MapJob, PaintedMap};

/// In pixels.
const LONGEST: u32 = 2400;
/// A small picture and a large one.
const KEPT_OF_EACH: usize = 2;

/// The men of each unit as the table counts them, leaders and all, by its name.
pub type Strengths = BTreeMap<String, u32>;

struct Map {
    scenario: Arc<Scenario>,
    length: u32,
    /// Absent until it is painted, or if it cannot be.
    texture: Option<TextureHandle>,
    turn_word: TurnWord,
    strengths: Strengths,
}

#[derive(Resource, Default)]
pub struct Maps {
    kept: Vec<Map>,
    painting: Option<Task<Option<PaintedMap>>>,
    /// The map that is being painted.
    ordered: Option<Map>,
}

impl Maps {
    /// Takes in the map that was being painted, if it is done.
    pub fn collect(&mut self, context: &egui::Context) {
        let Some(painted) = Task::collect(&mut self.painting) else { return };
        let Some(mut map) = self.ordered.take() else { return };
        if let Some(pixels) = painted.flatten() {
            let image = ColorImage::from_rgba_premultiplied(pixels.size, &pixels.rgba.0);
            map.texture = Some(context.load_texture("map", image, TextureOptions::LINEAR));
        }
        // Dropping the largest never drops the one just asked for, nor the small one in the list.
        let largest = self.of(&map.scenario).map(|other| other.length).max();
        if self.of(&map.scenario).count() >= KEPT_OF_EACH {
            self.kept.retain(|other| !Arc::ptr_eq(&other.scenario, &map.scenario) || Some(other.length) != largest);
        }
        self.kept.push(map);
        // A file that has changed or gone has left its old scenario to these maps alone.
        let is_offered = |map: &Map| Arc::strong_count(&map.scenario) > self.of(&map.scenario).count();
        let mut offered = Vec::from_iter(self.kept.iter().map(is_offered)).into_iter();
        self.kept.retain(|_| offered.next() == Some(true));
    }

    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }

    /// What a battle's rules call a turn, once any of its maps is painted.
    pub fn turn_word(&self, scenario: &Arc<Scenario>) -> &'static str {
        self.of(scenario).next().map(|map| map.turn_word).unwrap_or_default().0
    }

    /// A battle's strengths, once any of its maps is painted.
    pub fn strengths<'a>(&'a self, scenario: &'a Arc<Scenario>) -> Option<&'a Strengths> {
        self.of(scenario).next().map(|map| &map.strengths)
    }

    fn of<'a>(&'a self, scenario: &'a Arc<Scenario>) -> impl Iterator<Item = &'a Map> {
        self.kept.iter().filter(|map| Arc::ptr_eq(&map.scenario, scenario))
    }
}

/// The largest rectangle of a table's shape, frame and all, that fits in the middle of some room.
pub fn fitted(scenario: &Scenario, room: Rect) -> Rect {
    const FRAME: f32 = 2.6;
    let table = egui::vec2(scenario.table.x as f32 + FRAME, scenario.table.y as f32 + FRAME);
    Rect::from_center_size(room.center(), table * (room.size() / table).min_elem())
}

/// Draws the best picture that there is, and has a better one painted if the painter is free.
pub fn show(ui: &Ui, picker: &mut Picker, scenario: &Arc<Scenario>, rect: Rect) {
    let pixels = (rect.size().max_elem() * ui.pixels_per_point()).round() as u32;
    let length = pixels.clamp(1, LONGEST);
    let painted = picker.maps.of(scenario).filter(|map| map.texture.is_some());
    match painted
        .min_by_key(|map| map.length.abs_diff(length))
        .and_then(|map| Some((map.length, map.texture.as_ref()?)))
    {
        Some((painted_length, texture)) => {
            // Pixel for pixel, a picture stays sharp.
            let size = if painted_length == pixels { texture.size_vec2() / ui.pixels_per_point() } else { rect.size() };
            let rect = Rect::from_min_size(rect.min.round_to_pixels(ui.pixels_per_point()), size);
            ui.painter().image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE)
        }
        None => ui.painter().rect_filled(rect, 3, theme::CARD),
    };
    if picker.maps.painting.is_none() && picker.maps.of(scenario).all(|map| map.length != length) {
        order(picker, scenario, length);
    }
}

fn order(picker: &mut Picker, scenario: &Arc<Scenario>, length: u32) {
    let library = &picker.lobby.library;
    let scene = library.start(scenario.clone(), 0).ok().map(|battle| battle.view_without_choices(Viewer::Umpire).scene);
    let turn_word = scene.as_ref().map(|scene| scene.turn_word).unwrap_or_default();
    let units = scene.into_iter().flat_map(|scene| scene.units);
    let strengths = units.map(|unit| (unit.name, unit.strength)).collect();
    let job = MapJob { scenario: scenario.clone(), length };
    picker.maps.painting = Some(Task::start_job(Pool::Interactive, job, (library.clone(), picker.fonts.0)));
    picker.maps.ordered = Some(Map { scenario: scenario.clone(), length, texture: None, turn_word, strengths });
}
