//! The figures on the table. All of one kind share a mesh, or in software rendering a picture.

use std::collections::HashMap;

use adelante_art::{Miniature, Rgba};
use adelante_report::Raster;
use adelante_ui::frame::UpdateSet;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::camera::CameraView;
use super::layers::{Layer, changed};
use super::material::{CutOut, MATERIAL, mount};
use super::mesh::{Edges, tessellate};
use super::renderer::Renderer;
use crate::shown::{ShownTable, anything_is_shown};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, place_figures.after(UpdateSet::Table).run_if(anything_is_shown));
}

/// A picture has at least this many pixels to one of the screen's, so that it is still sharp when turned.
const FINENESS: f64 = 1.5;

#[derive(Component)]
struct Figure(Miniature);

/// How one kind of figure is drawn. It has a height of its own, so that all of the kind are drawn in one batch.
struct FigureSprite {
    mesh: Handle<Mesh>,
    picture: Option<Handle<CutOut>>,
    height: f32,
}

#[derive(SystemParam)]
struct FigureAssets<'w, 's> {
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    cut_outs: ResMut<'w, Assets<CutOut>>,
    sprites: Local<'s, HashMap<Miniature, Option<FigureSprite>>>,
}

impl FigureAssets<'_, '_> {
    /// A picture with this resolution, in pixels to the inch, or with none a mesh.
    fn sprite(&mut self, kind: Miniature, resolution: Option<f64>) -> Option<&FigureSprite> {
        let height = Layer::Troops.height() + self.sprites.len() as f32 * 1e-4;
        let make = || {
            let drawing = kind.drawing();
            let Some(resolution) = resolution else {
                return Some(FigureSprite {
                    mesh: self.meshes.add(tessellate(&drawing, Edges::Hard)?),
                    picture: None,
                    height,
                });
            };
            let part = drawing.bounds().grown(1.0 / resolution);
            let (image, mesh) = mount(Raster::new(&[&drawing], Rgba([0; 4]), part, resolution)?);
            let picture = self.cut_outs.add(CutOut { image: self.images.add(image) });
            Some(FigureSprite { mesh: self.meshes.add(mesh), picture: Some(picture), height })
        };
        self.sprites.entry(kind).or_insert_with(make).as_ref()
    }
}

/// Figures that are already on the table are moved, since a march moves them at every frame.
fn place_figures(
    mut commands: Commands,
    shown: ShownTable,
    renderer: Res<Renderer>,
    mut set: ParamSet<(CameraView, Query<(Entity, &Figure, &mut Transform)>)>,
    mut assets: FigureAssets,
    mut drawn: Local<Option<u64>>,
    mut made_for: Local<Option<Option<f64>>>,
) {
    let Some(framing) = set.p0().framing() else { return };
    // In steps of half an octave, so that not every notch of the wheel paints them again.
    let resolution = (((framing.pixels_per_inch * FINENESS).log2() * 2.0).ceil() / 2.0).exp2();
    let resolution = (*renderer == Renderer::Software).then_some(resolution);
    let is_remade = changed(&mut made_for, resolution);
    if !changed(&mut drawn, shown.revision()) && !is_remade && !shown.playback.timeline().is_marching() {
        return;
    }
    let mut standing = set.p1();
    let mut spare: HashMap<Miniature, Vec<_>> = HashMap::new();
    standing.iter_mut().for_each(|(entity, figure, place)| spare.entry(figure.0).or_default().push((entity, place)));
    if is_remade {
        assets.sprites.clear();
    }
    let view = shown.view();
    let figures = view.scene.units.iter().flat_map(|unit| {
        let figures = shown.playback.timeline().figures_of(unit.id).unwrap_or_else(|| unit.figures.clone());
        figures.into_iter().map(move |figure| (unit, figure))
    });
    // Troops who march on or off are out of sight beyond the edge.
    for (unit, figure) in figures.filter(|(_, figure)| view.ground.bounds().grown(0.3).contains(figure.base.at())) {
        let kind = Miniature::new(&figure, unit, view.scenario.side(unit.side).colour);
        let Some(sprite) = assets.sprite(kind, resolution) else { continue };
        let pose = figure.base.pose;
        let place = Transform::from_translation(pose.at.as_vec2().extend(sprite.height))
            .with_rotation(Quat::from_rotation_z(pose.facing.degrees().to_radians() as f32));
        if let Some((_, mut old)) = spare.get_mut(&kind).filter(|_| !is_remade).and_then(Vec::pop) {
            old.set_if_neq(place);
            continue;
        }
        let mut new = commands.spawn((Figure(kind), Mesh2d(sprite.mesh.clone()), place, NoFrustumCulling));
        match &sprite.picture {
            Some(picture) => new.insert(MeshMaterial2d(picture.clone())),
            None => new.insert(MATERIAL),
        };
    }
    spare.into_values().flatten().for_each(|(entity, _)| commands.entity(entity).despawn());
}
