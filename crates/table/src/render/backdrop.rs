//! The terrain and the walls as pictures, for software rendering, which cannot draw their meshes at every frame.
//!
//! There is always one of the whole table. A task paints the part about the view at the screen's own scale, and
//! until it has, what there is gets stretched to fit.

use std::sync::Arc;

use adelante_art::{Drawing, Rgba};
use adelante_geometry::{Bounds, Point};
use adelante_platform::tasks::{Pool, Task};
use adelante_report::Raster;
use adelante_ui::frame::UpdateSet;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::camera::{CameraView, Framing};
use super::layers::Layer;
use super::material::{OpaquePicture, mount};
use super::renderer::Renderer;
use crate::shown::anything_is_shown;

pub fn plugin(app: &mut App) {
    let systems = (add_whole_table, add_painted_picture, show_pictures, begin_picture).chain().after(UpdateSet::Table);
    let systems = systems.run_if(resource_equals(Renderer::Software)).run_if(anything_is_shown);
    app.init_resource::<Backdrop>().add_systems(Update, systems);
}

/// In pixels: how far a picture reaches beyond the view, and how near its edge may come before another is begun.
/// Each picture is in memory several times over on its way to the screen, so it is kept small.
const MARGIN: f64 = 200.0;
const MIN_MARGIN: f64 = 80.0;
/// A table of no more pixels than this is painted whole.
const WHOLE: f64 = 1.5e6;

#[derive(Resource, Default)]
pub struct Backdrop {
    scenery: Scenery,
    /// The table with its frame.
    extent: Option<Bounds>,
    painting: Option<Task<Option<(Picture, Raster)>>>,
}

#[derive(Clone, Default)]
struct Scenery {
    terrain: Arc<Drawing>,
    walls: Arc<Drawing>,
}

/// What a picture was painted from.
#[derive(Component)]
struct Picture {
    scenery: Scenery,
    framing: Framing,
}

impl Backdrop {
    pub fn set_terrain(&mut self, terrain: Drawing) {
        self.extent = Some(terrain.bounds());
        self.painting = None;
        self.scenery.terrain = Arc::new(terrain);
    }

    pub fn set_walls(&mut self, walls: Drawing) {
        if *self.scenery.walls != walls {
            self.scenery.walls = Arc::new(walls);
        }
    }

    /// Whether a sharper picture is on its way.
    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }
}

impl Scenery {
    fn paint(self, part: Bounds, pixels_per_inch: f64) -> Option<(Picture, Raster)> {
        let raster = Raster::new(&[&self.terrain, &self.walls], Rgba::ROOM, part, pixels_per_inch)?;
        Some((Picture { scenery: self, framing: Framing { part: raster.part, pixels_per_inch } }, raster))
    }
}

impl Picture {
    fn has_terrain_of(&self, backdrop: &Backdrop) -> bool {
        Arc::ptr_eq(&self.scenery.terrain, &backdrop.scenery.terrain)
    }

    fn has_walls_of(&self, backdrop: &Backdrop) -> bool {
        Arc::ptr_eq(&self.scenery.walls, &backdrop.scenery.walls)
    }
}

/// Whether a picture has all of the table that lies in some part.
fn covers(picture: Bounds, part: Bounds, table: Bounds) -> bool {
    let picture = picture.grown(1e-6);
    [part.min, part.max].iter().all(|corner| picture.contains(corner.clamp(table.min, table.max)))
}

/// The most pixels to the inch at which a table is painted whole.
fn finest_whole(table: Bounds) -> f64 {
    (WHOLE / (table.max - table.min).element_product()).sqrt()
}

/// The part to paint for a view. Its pixels fall on the screen's.
fn part_for(view: Framing, table: Bounds) -> Bounds {
    let Framing { part, pixels_per_inch: scale } = view;
    let wanted = if scale <= finest_whole(table) { table } else { part.grown(MARGIN / scale) };
    let [min, max] = [wanted.min, wanted.max].map(|corner| corner.clamp(table.min, table.max));
    Bounds { min: part.min + ((min - part.min) * scale).floor() / scale, max: max.max(min + Point::ONE / scale) }
}

#[derive(SystemParam)]
struct BackdropPictures<'w, 's> {
    commands: Commands<'w, 's>,
    spawned: Query<'w, 's, (Entity, &'static Picture)>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<OpaquePicture>>,
}

impl BackdropPictures<'_, '_> {
    /// Of the older pictures, only one of the whole table is kept, for the edges that a new one lacks.
    fn add(&mut self, (picture, raster): (Picture, Raster), table: Bounds) {
        let is_whole = |picture: &Picture| covers(picture.framing.part, table, table);
        for (entity, _) in self.spawned.iter().filter(|(_, older)| is_whole(&picture) || !is_whole(older)) {
            self.commands.entity(entity).despawn();
        }
        let place = Transform::from_xyz(0.0, 0.0, Layer::Terrain.height() + if is_whole(&picture) { 0.1 } else { 0.2 });
        let (image, mesh) = mount(raster);
        let material = MeshMaterial2d(self.materials.add(OpaquePicture { image: self.images.add(image) }));
        self.commands.spawn((picture, Mesh2d(self.meshes.add(mesh)), material, place, NoFrustumCulling));
    }
}

/// New terrain is painted within the frame, so that troops never stand on nothing.
fn add_whole_table(backdrop: Res<Backdrop>, camera_view: CameraView, mut pictures: BackdropPictures) {
    let Some((view, table)) = camera_view.framing().zip(backdrop.extent) else { return };
    if !pictures.spawned.iter().any(|(_, picture)| picture.has_terrain_of(&backdrop)) {
        let pixels_per_inch = view.pixels_per_inch.min(finest_whole(table));
        let part = part_for(Framing { pixels_per_inch, ..view }, table);
        if let Some(painted) = backdrop.scenery.clone().paint(part, pixels_per_inch) {
            pictures.add(painted, table);
        }
    }
}

fn add_painted_picture(
    mut backdrop: ResMut<Backdrop>,
    mut pictures: BackdropPictures,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(painted) = Task::collect(&mut backdrop.painting) else { return };
    // The interface has had its pass in this frame, and takes the picture to be still on its way.
    redraw.write(RequestRedraw);
    match painted.flatten().zip(backdrop.extent) {
        Some((painted, table)) => pictures.add(painted, table),
        // Trying again would only fail again.
        None => backdrop.extent = None,
    }
}

/// Shows pictures from the top down until one fills the view, and the walls' mesh if they have other walls.
fn show_pictures(
    backdrop: Res<Backdrop>,
    camera_view: CameraView,
    mut pictures: Query<(&Picture, &Transform, &mut Visibility), Without<Layer>>,
    mut layers: Query<(&Layer, &mut Visibility)>,
) {
    let visible_if = |is_shown| if is_shown { Visibility::Inherited } else { Visibility::Hidden };
    let view = camera_view.framing().zip(backdrop.extent);
    let mut pictures: Vec<_> = pictures.iter_mut().collect();
    pictures.sort_by(|a, b| b.1.translation.z.total_cmp(&a.1.translation.z));
    let mut is_filled = false;
    let mut has_walls = true;
    for (picture, _, visibility) in &mut pictures {
        visibility.set_if_neq(visible_if(!is_filled));
        has_walls &= is_filled || picture.has_walls_of(&backdrop);
        is_filled |= view.is_some_and(|(view, table)| covers(picture.framing.part, view.part, table));
    }
    for (_, mut visibility) in layers.iter_mut().filter(|(layer, _)| **layer == Layer::Walls) {
        visibility.set_if_neq(visible_if(!has_walls));
    }
}

fn begin_picture(mut backdrop: ResMut<Backdrop>, camera_view: CameraView, spawned: Query<&Picture>) {
    let Some((view, table)) = camera_view.framing().zip(backdrop.extent) else { return };
    let will_do = |picture: &Picture| {
        picture.has_walls_of(&backdrop)
            && (picture.framing.pixels_per_inch / view.pixels_per_inch - 1.0).abs() < 1e-4
            && covers(picture.framing.part, view.part.grown(MIN_MARGIN / view.pixels_per_inch), table)
    };
    if !backdrop.is_painting() && !spawned.iter().any(will_do) {
        let scenery = backdrop.scenery.clone();
        let paint = move || scenery.paint(part_for(view, table), view.pixels_per_inch);
        backdrop.painting = Some(Task::start(Pool::Interactive, paint));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_part_painted_is_enough_for_its_view_and_lies_on_the_screens_pixels() {
        let table = Bounds { min: Point::splat(-1.3), max: Point::new(73.3, 49.3) };
        for pixels_per_inch in [8.7, 12.4, 31.0, 160.0, 320.0] {
            for corner in [Point::new(-4.0, -3.3), Point::new(30.1, 20.7), Point::new(71.0, 47.5)] {
                let part = Bounds { min: corner, max: corner + Point::new(1280.0, 720.0) / pixels_per_inch };
                let painted = part_for(Framing { part, pixels_per_inch }, table);
                assert!(covers(painted, part.grown(MIN_MARGIN / pixels_per_inch), table));
                let shift = (painted.min - part.min) * pixels_per_inch;
                assert!(shift.distance(shift.round()) < 1e-6);
                assert!(((painted.max - painted.min) * pixels_per_inch).element_product() < 2e6);
            }
        }
    }
}
