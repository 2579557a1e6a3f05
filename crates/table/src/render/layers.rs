//! The table's layers, each one mesh that is kept until what it shows changes.

use std::sync::Arc;

use adelante_art::{self as art, Drawing};
use adelante_engine::{Climate, Ground, View};
use adelante_play::Game;
use adelante_ui::frame::UpdateSet;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::backdrop::Backdrop;
use super::material::MATERIAL;
use super::mesh::{Edges, tessellate};
use super::renderer::Renderer;
use crate::shown::{ShownTable, anything_is_shown};

pub fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (paint_ground, paint_pieces, hide_marks_with_no_battle).in_set(UpdateSet::Table).run_if(anything_is_shown),
    );
}

/// From the bottom up.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Terrain,
    Walls,
    UnderTroops,
    Reach,
    Zones,
    DeadGround,
    Highlights,
    Targets,
    Troops,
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
        for (entity, _) in self.layers.iter().filter(|(_, other)| **other == layer) {
            self.commands.entity(entity).despawn();
        }
        let edges = if matches!(layer, Layer::Terrain | Layer::Walls) { Edges::Hard } else { Edges::Smooth };
        if let Some(mesh) = tessellate(drawing, edges) {
            let place = Transform::from_xyz(0.0, 0.0, layer.height());
            self.commands.spawn((layer, Mesh2d(self.meshes.add(mesh)), MATERIAL, place, NoFrustumCulling));
        }
    }
}

/// Notes what a layer is drawn from, and says whether that has changed.
pub fn changed<T: PartialEq>(drawn: &mut Option<T>, now: T) -> bool {
    let is_new = drawn.as_ref() != Some(&now);
    *drawn = Some(now);
    is_new
}

fn paint_ground(
    shown: ShownTable,
    renderer: Res<Renderer>,
    mut layer_writer: LayerWriter,
    mut backdrop: ResMut<Backdrop>,
    mut drawn: Local<Option<(Climate, Arc<Ground>)>>,
) {
    let View { scenario, ground, .. } = shown.view();
    let before = drawn.as_ref().filter(|(climate, _)| *climate == scenario.climate).map(|(_, ground)| ground);
    if before.is_some_and(|before| Arc::ptr_eq(before, ground)) {
        return;
    }
    if before.is_none_or(|before| before.size != ground.size || before.features != ground.features) {
        let terrain = art::table(scenario, ground);
        match *renderer {
            Renderer::Hardware => layer_writer.paint(Layer::Terrain, &terrain),
            Renderer::Software => backdrop.set_terrain(terrain),
        }
    }
    let walls = art::walls(ground);
    layer_writer.paint(Layer::Walls, &walls);
    backdrop.set_walls(walls);
    *drawn = Some((scenario.climate, ground.clone()));
}

fn paint_pieces(shown: ShownTable, mut layer_writer: LayerWriter, mut drawn: Local<Option<u64>>) {
    if changed(&mut drawn, shown.revision()) {
        layer_writer.paint(Layer::UnderTroops, &art::under_troops(shown.view()));
        layer_writer.paint(Layer::OverTroops, &art::over_troops(shown.view()));
    }
}

/// They are kept, since the next battle paints only those that differ.
fn hide_marks_with_no_battle(game: Option<Res<Game>>, mut layers: Query<(&Layer, &mut Visibility)>) {
    for (layer, mut visibility) in &mut layers {
        if !matches!(layer, Layer::Terrain | Layer::Walls | Layer::UnderTroops | Layer::OverTroops) {
            visibility.set_if_neq(if game.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        }
    }
}
