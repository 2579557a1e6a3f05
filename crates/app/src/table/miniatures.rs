//! The figures on the table. All of one kind share a mesh.

use std::collections::HashMap;

use adelante_art::Miniature;
use bevy::prelude::*;

use super::layers::{Layer, changed};
use super::material::MATERIAL;
use super::mesh::tessellate;
use crate::frame::{Stage, table_is_shown};
use crate::game::Game;

pub fn plugin(app: &mut App) {
    app.add_systems(Update, place_figures.in_set(Stage::Table).run_if(table_is_shown));
}

#[derive(Component)]
struct Figure;

/// Each kind's mesh, and a height of its own so that all its figures are drawn in one batch.
type Moulds = HashMap<Miniature, Option<(Handle<Mesh>, f32)>>;

fn place_figures(
    mut commands: Commands,
    game: Res<Game>,
    standing: Query<Entity, With<Figure>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut moulds: Local<Moulds>,
    mut drawn: Local<Option<u64>>,
) {
    if !changed(&mut drawn, game.revision()) {
        return;
    }
    standing.iter().for_each(|figure| commands.entity(figure).despawn());
    for unit in &game.view().scene.units {
        for figure in &unit.figures {
            let kind = Miniature::new(figure, unit, game.view().scenario.side(unit.side).colour);
            let height = Layer::Troops.height() + moulds.len() as f32 * 1e-4;
            let mould = moulds.entry(kind).or_insert_with(|| Some((meshes.add(tessellate(&kind.drawing())?), height)));
            if let Some((mesh, height)) = mould {
                let pose = figure.base.pose;
                let place = Transform::from_translation(pose.at.as_vec2().extend(*height))
                    .with_rotation(Quat::from_rotation_z(pose.facing.degrees().to_radians() as f32));
                commands.spawn((Figure, Mesh2d(mesh.clone()), MATERIAL, place));
            }
        }
    }
}
