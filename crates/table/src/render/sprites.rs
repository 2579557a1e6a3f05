//! Troops and scenery: one mesh of what lies on the ground and one of what stands, both cut from the atlas.

use std::borrow::Cow;
use std::sync::Arc;

use adelante_art::{self as art, Activity, Arrangement, Placed, Scenery, Style};
use adelante_engine::{Climate, Ground, UnitId};
use adelante_geometry::{Bounds, Point};
use adelante_ui::frame::UpdateSet;
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::atlas::SpriteAtlas;
use super::camera::{CameraView, Framing};
use super::layers::{Layer, LayerWriter, changed};
use super::material::CutOut;
use crate::shown::{ShownTable, anything_is_shown};

pub fn plugin(app: &mut App) {
    let systems = (arrange, size_atlas, show_sprites).chain().after(UpdateSet::Table).run_if(anything_is_shown);
    app.init_resource::<Arranged>().add_systems(Update, systems);
}

/// The atlas has room for about this many times the pixels of the view, and its side is a multiple of a step.
const ATLAS_TO_VIEW: f64 = 4.0;
const ATLAS_STEP: u32 = 512;
const ATLAS_SIDES: [u32; 2] = [2048, 4096];

#[derive(Resource, Default)]
struct Arranged(Arrangement);

fn arrange(
    shown: ShownTable,
    mut arranged: ResMut<Arranged>,
    mut scenery: Local<Option<(Climate, Arc<Ground>, Scenery)>>,
    mut drawn: Local<Option<(u64, Style, Vec<(UnitId, Activity)>)>>,
) {
    let view = shown.view();
    let timeline = shown.playback.timeline();
    let activities = timeline.activities();
    if !changed(&mut drawn, (shown.revision(), shown.style(), activities.clone())) && !timeline.is_marching() {
        return;
    }
    let climate = view.scenario.climate;
    scenery.take_if(|(own, ground, _)| *own != climate || !Arc::ptr_eq(ground, &view.ground) && *ground != view.ground);
    let (.., scenery) =
        scenery.get_or_insert_with(|| (climate, view.ground.clone(), Scenery::new(&view.ground, climate)));
    let mut troops = Vec::new();
    for unit in &view.scene.units {
        let activity = activities.iter().find(|(doer, _)| *doer == unit.id).map(|(_, activity)| *activity);
        let unit = timeline.on_the_march(unit).map_or(Cow::Borrowed(unit), Cow::Owned);
        troops.extend(art::figures(&unit, view, activity));
    }
    arranged.0 = scenery.arrange(view, &troops, shown.style());
}

fn size_atlas(
    camera_view: CameraView,
    mut atlas: ResMut<SpriteAtlas>,
    mut arranged: ResMut<Arranged>,
    mut images: ResMut<Assets<Image>>,
    mut materials: ResMut<Assets<CutOut>>,
) {
    let Some(view) = camera_view.framing() else { return };
    let pixels = ((view.part.max - view.part.min) * view.pixels_per_inch).element_product();
    let side = ((pixels * ATLAS_TO_VIEW).sqrt() as u32).next_multiple_of(ATLAS_STEP);
    let side = side.clamp(ATLAS_SIDES[0], ATLAS_SIDES[1]).min(camera_view.largest_texture());
    if side > atlas.side() {
        atlas.resize(side, &mut images, &mut materials);
        arranged.set_changed();
    }
}

fn show_sprites(
    shown: ShownTable,
    arranged: Res<Arranged>,
    camera_view: CameraView,
    mut atlas: ResMut<SpriteAtlas>,
    mut layer_writer: LayerWriter,
    mut redraw: MessageWriter<RequestRedraw>,
    mut drawn_for: Local<Option<Framing>>,
) {
    let Some(view) = camera_view.framing() else { return };
    let is_covered = |drawn: &Framing| {
        drawn.pixels_per_inch == view.pixels_per_inch
            && drawn.part.contains(view.part.min)
            && drawn.part.contains(view.part.max)
    };
    if drawn_for.as_ref().is_some_and(is_covered) && !arranged.is_changed() && !atlas.is_painting() {
        return;
    }
    // A little more than the view, so that not every step of a pan makes the meshes again.
    let part = view.part.grown(60.0 / view.pixels_per_inch);
    *drawn_for = Some(Framing { part, ..view });
    let [lying, standing] = [&arranged.0.lying, &arranged.0.standing]
        .map(|layer| Vec::from_iter(layer.iter().filter(|placed| placed.bounds().meets(part))));
    let wanted = Vec::from_iter(standing.iter().chain(&lying).map(|placed| &placed.sprite));
    let was_painting = atlas.is_painting();
    atlas.stock(&wanted, shown.style(), view.pixels_per_inch);
    for (layer, sprites) in [(Layer::LyingSprites, lying), (Layer::StandingSprites, standing)] {
        layer_writer.show(
            layer,
            mesh_of(&sprites, &atlas, view.pixels_per_inch),
            MeshMaterial2d(atlas.material.clone()),
        );
    }
    if was_painting || atlas.is_painting() {
        redraw.write(RequestRedraw);
    }
}

/// Each sprite stands on the nearest whole pixel, so that it is as sharp as it was painted.
fn mesh_of(sprites: &[&Placed], atlas: &SpriteAtlas, pixels_per_inch: f64) -> Option<Mesh> {
    let mut corners = Vec::new();
    let mut in_atlas = Vec::new();
    let mut tints = Vec::new();
    let mut indices = Vec::new();
    for placed in sprites {
        let Some(slot) = atlas.slot(&placed.sprite) else { continue };
        let origin = (placed.at * pixels_per_inch).round() / pixels_per_inch;
        let Bounds { min, max } = slot.part;
        indices.extend([0, 1, 2, 0, 2, 3].map(|corner| corners.len() as u32 + corner));
        for share in [Point::ZERO, Point::X, Point::ONE, Point::Y] {
            corners.push((origin + min + (max - min) * share).as_vec2().extend(0.0));
            // The texture's rows run from the north.
            in_atlas.push(slot.place.min + slot.place.size() * Vec2::new(share.x as f32, 1.0 - share.y as f32));
            tints.push([1.0, 1.0, 1.0, placed.opacity as f32]);
        }
    }
    (!indices.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, in_atlas)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, tints)
            .with_inserted_indices(Indices::U32(indices))
    })
}
