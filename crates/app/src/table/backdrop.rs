//! The terrain and the walls as pictures, for software rendering, which cannot draw their meshes at every frame.
//!
//! There is always one of the whole table. A thread paints the part about the view at the screen's own scale, and
//! until it has, what there is gets stretched to fit.

use std::sync::Arc;

use adelante_art::{Drawing, Rgba};
use adelante_geometry::{Bounds, Point};
use adelante_report::Raster;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::camera::{Framing, Viewfinder};
use super::layers::Layer;
use super::material::{Sheet, mount};
use super::shown::anything_is_shown;
use crate::frame::Stage;
use crate::job::Job;
use crate::machine::Renderer;
use crate::notices::Notices;

pub fn plugin(app: &mut App) {
    let systems = (hang_whole_table, hang_picture, show_pictures, begin_picture).chain().after(Stage::Table);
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
    painting: Option<Job<Option<(Picture, Raster)>>>,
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
        (self.extent, self.painting) = (Some(terrain.bounds()), None);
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
struct Gallery<'w, 's> {
    commands: Commands<'w, 's>,
    hung: Query<'w, 's, (Entity, &'static Picture)>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
    sheets: ResMut<'w, Assets<Sheet>>,
}

impl Gallery<'_, '_> {
    /// Of the older pictures, only one of the whole table is kept, for the edges that a new one lacks.
    fn hang(&mut self, (picture, raster): (Picture, Raster), table: Bounds) {
        let is_whole = |picture: &Picture| covers(picture.framing.part, table, table);
        for (entity, _) in self.hung.iter().filter(|(_, older)| is_whole(&picture) || !is_whole(older)) {
            self.commands.entity(entity).despawn();
        }
        let place = Transform::from_xyz(0.0, 0.0, Layer::Terrain.height() + if is_whole(&picture) { 0.1 } else { 0.2 });
        let (image, mesh) = mount(raster);
        let sheet = MeshMaterial2d(self.sheets.add(Sheet { image: self.images.add(image) }));
        self.commands.spawn((picture, Mesh2d(self.meshes.add(mesh)), sheet, place, NoFrustumCulling));
    }
}

/// New terrain is painted within the frame, so that troops never stand on nothing.
fn hang_whole_table(backdrop: Res<Backdrop>, viewfinder: Viewfinder, mut gallery: Gallery) {
    let Some((view, table)) = viewfinder.framing().zip(backdrop.extent) else { return };
    if !gallery.hung.iter().any(|(_, picture)| picture.has_terrain_of(&backdrop)) {
        let pixels_per_inch = view.pixels_per_inch.min(finest_whole(table));
        let part = part_for(Framing { pixels_per_inch, ..view }, table);
        if let Some(painted) = backdrop.scenery.clone().paint(part, pixels_per_inch) {
            gallery.hang(painted, table);
        }
    }
}

fn hang_picture(mut backdrop: ResMut<Backdrop>, mut gallery: Gallery, mut redraw: MessageWriter<RequestRedraw>) {
    let Some(painted) = Job::collect(&mut backdrop.painting) else { return };
    // The interface has had its pass in this frame, and takes the picture to be still on its way.
    redraw.write(RequestRedraw);
    match painted.flatten().zip(backdrop.extent) {
        Some((painted, table)) => gallery.hang(painted, table),
        // Trying again would only fail again.
        None => backdrop.extent = None,
    }
}

/// Shows pictures from the top down until one fills the view, and the walls' mesh if they have other walls.
fn show_pictures(
    backdrop: Res<Backdrop>,
    viewfinder: Viewfinder,
    mut pictures: Query<(&Picture, &Transform, &mut Visibility), Without<Layer>>,
    mut layers: Query<(&Layer, &mut Visibility)>,
) {
    let visible_if = |is_shown| if is_shown { Visibility::Inherited } else { Visibility::Hidden };
    let view = viewfinder.framing().zip(backdrop.extent);
    let mut pictures: Vec<_> = pictures.iter_mut().collect();
    pictures.sort_by(|a, b| b.1.translation.z.total_cmp(&a.1.translation.z));
    let (mut is_filled, mut has_walls) = (false, true);
    for (picture, _, visibility) in &mut pictures {
        visibility.set_if_neq(visible_if(!is_filled));
        has_walls &= is_filled || picture.has_walls_of(&backdrop);
        is_filled |= view.is_some_and(|(view, table)| covers(picture.framing.part, view.part, table));
    }
    for (_, mut visibility) in layers.iter_mut().filter(|(layer, _)| **layer == Layer::Walls) {
        visibility.set_if_neq(visible_if(!has_walls));
    }
}

fn begin_picture(mut backdrop: ResMut<Backdrop>, viewfinder: Viewfinder, hung: Query<&Picture>, notices: Res<Notices>) {
    let Some((view, table)) = viewfinder.framing().zip(backdrop.extent) else { return };
    let will_do = |picture: &Picture| {
        picture.has_walls_of(&backdrop)
            && (picture.framing.pixels_per_inch / view.pixels_per_inch - 1.0).abs() < 1e-4
            && covers(picture.framing.part, view.part.grown(MIN_MARGIN / view.pixels_per_inch), table)
    };
    if !backdrop.is_painting() && !hung.iter().any(will_do) {
        let scenery = backdrop.scenery.clone();
        let paint = move || scenery.paint(part_for(view, table), view.pixels_per_inch);
        backdrop.painting = Some(Job::start(&notices, paint));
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
