//! The table's layers, each one mesh that is kept until what it shows changes.

use adelante_art::{self as art, Drawing, Style};
use adelante_play::Game;
use adelante_ui::frame::UpdateSet;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::sprite_render::Material2d;

use super::material::MATERIAL;
use super::mesh::tessellate;
use crate::shown::{ShownTable, anything_is_shown};
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_pieces, paint_trays, paint_marching_trays, hide_marks_with_no_battle)
            .in_set(UpdateSet::Table)
            .run_if(anything_is_shown),
    );
}

/// From the bottom up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Ground,
    LyingSprites,
    UnderTroops,
    Reach,
    Zones,
    DeadGround,
    Highlights,
    Targets,
    Trays,
    MarchingTrays,
    StandingSprites,
    Outlines,
    OverTroops,
    News,
    Action,
    Measurements,
}

impl Layer {
    pub fn height(self) -> f32 {
        f32::from(self as u8)
    }
}

#[derive(SystemParam)]
pub struct LayerWriter<'w, 's> {
    commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    layers: Query<'w, 's, (Entity, &'static Layer)>,
}

impl LayerWriter<'_, '_> {
    /// Replaces a layer.
    pub fn paint(&mut self, layer: Layer, drawing: &Drawing) {
        self.show(layer, tessellate(drawing), MATERIAL);
    }

    pub fn show(&mut self, layer: Layer, mesh: Option<Mesh>, material: MeshMaterial2d<impl Material2d>) {
        for (entity, _) in self.layers.iter().filter(|(_, other)| **other == layer) {
            self.commands.entity(entity).despawn();
        }
        if let Some(mesh) = mesh {
            let place = Transform::from_xyz(0.0, 0.0, layer.height());
            self.commands.spawn((layer, Mesh2d(self.meshes.add(mesh)), material, place, NoFrustumCulling));
        }
    }
}

/// Notes what a layer is drawn from, and says whether that has changed.
pub fn changed<T: PartialEq>(drawn: &mut Option<T>, now: T) -> bool {
    let is_new = drawn.as_ref() != Some(&now);
    *drawn = Some(now);
    is_new
}

fn paint_pieces(shown: ShownTable, mut layer_writer: LayerWriter, mut drawn: Local<Option<(u64, Style)>>) {
    if changed(&mut drawn, (shown.revision(), shown.style())) {
        layer_writer.paint(Layer::UnderTroops, &art::under_troops(shown.view()));
        layer_writer.paint(Layer::OverTroops, &art::over_troops(shown.view(), shown.style()));
    }
}

fn paint_trays(
    shown: ShownTable,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut drawn: Local<Option<(u64, Style, f64)>>,
) {
    let view = shown.view();
    let scale = viewport.points_per_inch();
    if changed(&mut drawn, (shown.revision(), shown.style(), scale)) {
        let still = view.scene.units.iter().filter(|unit| shown.playback.timeline().figures_of(unit.id).is_none());
        layer_writer.paint(Layer::Trays, &still.map(|unit| art::tray(unit, view, shown.style(), scale)).collect());
    }
}

/// They move at every frame, with the dust that is raised behind them.
fn paint_marching_trays(
    shown: ShownTable,
    viewport: Res<Viewport>,
    mut layer_writer: LayerWriter,
    mut is_drawn: Local<bool>,
) {
    let timeline = shown.playback.timeline();
    if !std::mem::replace(&mut *is_drawn, timeline.is_marching()) && !timeline.is_marching() {
        return;
    }
    let view = shown.view();
    let mut drawing = Drawing::default();
    for unit in view.scene.units.iter().filter_map(|unit| timeline.on_the_march(unit)) {
        drawing.add(art::tray(&unit, view, shown.style(), viewport.points_per_inch()));
        drawing.add(art::dust(&unit.figures, shown.style()).clipped(view.ground.bounds()));
    }
    layer_writer.paint(Layer::MarchingTrays, &drawing);
}

/// They are kept, since the next battle paints only those that differ.
fn hide_marks_with_no_battle(game: Option<Res<Game>>, mut layers: Query<(&Layer, &mut Visibility)>) {
    for (layer, mut visibility) in &mut layers {
        use Layer::*;
        if !matches!(layer, LyingSprites | UnderTroops | Trays | StandingSprites | OverTroops) {
            visibility.set_if_neq(if game.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}
