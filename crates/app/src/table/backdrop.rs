//! The terrain and the walls as a picture, for software rendering, which cannot draw their meshes at every frame.
//!
//! A thread paints the part of the table about the view, at the screen's own scale. Until it has, an earlier
//! picture is stretched to fit, or failing that the meshes are drawn.

use std::sync::{Arc, Mutex, mpsc};
use std::thread;

use adelante_art::{Drawing, Rgba};
use adelante_geometry::{Bounds, Point};
use adelante_report::Raster;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};

use super::camera::{Framing, Viewfinder};
use super::layers::Layer;
use super::material::{Sheet, mount};
use crate::frame::Stage;
use crate::machine::Renderer;

pub fn plugin(app: &mut App) {
    let systems = (hang_picture, show_pictures, begin_picture).chain().after(Stage::Table);
    app.init_resource::<Backdrop>().add_systems(Update, systems.run_if(resource_equals(Renderer::Software)));
}

/// In pixels: how far a picture reaches beyond the window, and how near its edge may come before another is begun.
const MARGIN: f64 = 360.0;
const LEAST_MARGIN: f64 = 150.0;
/// A table of no more pixels than this is painted whole.
const WHOLE: f64 = 2.5e6;

#[derive(Resource, Default)]
pub struct Backdrop {
    terrain: Arc<Drawing>,
    walls: Arc<Drawing>,
    /// The table with its frame.
    extent: Option<Bounds>,
    painting: Option<Mutex<mpsc::Receiver<Option<(Picture, Raster)>>>>,
}

/// What a picture was painted from.
#[derive(Component)]
struct Picture {
    terrain: Arc<Drawing>,
    walls: Arc<Drawing>,
    framing: Framing,
}

impl Backdrop {
    /// Keeps a layer's drawing, if it is one of the still ones.
    pub fn note(&mut self, layer: Layer, drawing: &Drawing) {
        match layer {
            Layer::Terrain => {
                (self.terrain, self.extent) =
                    (Arc::new(drawing.clone()), (!drawing.is_empty()).then(|| drawing.bounds()))
            }
            Layer::Walls if *self.walls != *drawing => self.walls = Arc::new(drawing.clone()),
            _ => {}
        }
    }

    /// Whether a sharper picture is on its way.
    pub fn is_painting(&self) -> bool {
        self.painting.is_some()
    }
}

/// Whether a picture has all of the table that lies in some part.
fn covers(picture: Bounds, part: Bounds, table: Bounds) -> bool {
    let picture = picture.grown(1e-6);
    [part.min, part.max].iter().all(|corner| picture.contains(corner.clamp(table.min, table.max)))
}

/// The part to paint for a view. Its pixels fall on the screen's.
fn part_for(view: Framing, table: Bounds) -> Bounds {
    let Framing { part, pixels_per_inch: scale } = view;
    let is_small = ((table.max - table.min) * scale).element_product() <= WHOLE;
    let wanted = if is_small { table } else { part.grown(MARGIN / scale) };
    let [min, max] = [wanted.min, wanted.max].map(|corner| corner.clamp(table.min, table.max));
    Bounds { min: part.min + ((min - part.min) * scale).floor() / scale, max: max.max(min + Point::ONE / scale) }
}

/// Of the older pictures, only one of the whole table is kept, for the edges that a new one lacks.
fn hang_picture(
    mut commands: Commands,
    mut backdrop: ResMut<Backdrop>,
    hung: Query<(Entity, &Picture)>,
    mut images: ResMut<Assets<Image>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut sheets: ResMut<Assets<Sheet>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let Some(news) = backdrop.painting.as_mut().and_then(|news| news.get_mut().ok()?.try_recv().ok()) else { return };
    backdrop.painting = None;
    // The interface has had its pass in this frame, and takes the picture to be still on its way.
    redraw.write(RequestRedraw);
    let Some(((picture, raster), table)) = news.zip(backdrop.extent) else {
        // Trying again would only fail again, and the meshes will do.
        backdrop.extent = None;
        return;
    };
    let is_whole = |picture: &Picture| covers(picture.framing.part, table, table);
    for (entity, older) in &hung {
        if is_whole(&picture) || !is_whole(older) || !Arc::ptr_eq(&older.terrain, &picture.terrain) {
            commands.entity(entity).despawn();
        }
    }
    let place = Transform::from_xyz(0.0, 0.0, Layer::Terrain.height() + if is_whole(&picture) { 0.1 } else { 0.2 });
    let (image, mesh) = mount(raster);
    let sheet = MeshMaterial2d(sheets.add(Sheet { image: images.add(image) }));
    commands.spawn((picture, Mesh2d(meshes.add(mesh)), sheet, place, NoFrustumCulling));
}

/// Shows pictures from the top down until one fills the view, and the meshes of whatever they lack.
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
        let is_shown = !is_filled && Arc::ptr_eq(&picture.terrain, &backdrop.terrain);
        visibility.set_if_neq(visible_if(is_shown));
        if is_shown {
            is_filled = view.is_some_and(|(view, table)| covers(picture.framing.part, view.part, table));
            has_walls &= Arc::ptr_eq(&picture.walls, &backdrop.walls);
        }
    }
    for (layer, mut visibility) in &mut layers {
        match layer {
            Layer::Terrain => _ = visibility.set_if_neq(visible_if(!is_filled)),
            Layer::Walls => _ = visibility.set_if_neq(visible_if(!(is_filled && has_walls))),
            _ => {}
        }
    }
}

fn begin_picture(
    mut backdrop: ResMut<Backdrop>,
    viewfinder: Viewfinder,
    hung: Query<&Picture>,
    alarm: Res<EventLoopProxyWrapper>,
) {
    let Some((view, table)) = viewfinder.framing().zip(backdrop.extent) else { return };
    let will_do = |Picture { terrain, walls, framing }: &Picture| {
        Arc::ptr_eq(terrain, &backdrop.terrain)
            && Arc::ptr_eq(walls, &backdrop.walls)
            && (framing.pixels_per_inch / view.pixels_per_inch - 1.0).abs() < 1e-4
            && covers(framing.part, view.part.grown(LEAST_MARGIN / view.pixels_per_inch), table)
    };
    if backdrop.is_painting() || hung.iter().any(will_do) {
        return;
    }
    let (terrain, walls, alarm) = (backdrop.terrain.clone(), backdrop.walls.clone(), (**alarm).clone());
    let (sender, news) = mpsc::channel();
    backdrop.painting = Some(Mutex::new(news));
    thread::spawn(move || {
        let raster = Raster::new(&[&terrain, &walls], Rgba::ROOM, part_for(view, table), view.pixels_per_inch);
        let picture =
            |raster: Raster| (Picture { terrain, walls, framing: Framing { part: raster.part, ..view } }, raster);
        // Neither can fail unless the window has closed.
        let _ = sender.send(raster.map(picture));
        let _ = alarm.send_event(WinitUserEvent::WakeUp);
    });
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
                assert!(covers(painted, part.grown(LEAST_MARGIN / pixels_per_inch), table));
                let shift = (painted.min - part.min) * pixels_per_inch;
                assert!(shift.distance(shift.round()) < 1e-6);
                assert!(((painted.max - painted.min) * pixels_per_inch).element_product() < 3e6);
            }
        }
    }
}
