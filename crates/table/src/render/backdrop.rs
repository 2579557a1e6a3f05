//! The ground, as square tiles that are painted in the background at the screen's own scale.
//!
//! Until the view has all of its tiles, those of the last scale show beneath them, and beneath those a rough picture
//! of the whole table.

use std::sync::Arc;

use adelante_art::{Landscape, Style};
use adelante_geometry::{Bounds, Point};
use adelante_platform::tasks::{Pool, Task, batch_workers};
use adelante_report::Raster;
use adelante_ui::frame::UpdateSet;
use bevy::camera::visibility::NoFrustumCulling;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::camera::{CameraView, Framing};
use super::layers::{Layer, changed};
use super::material::{CutOut, OpaquePicture, mount};
use super::tile_job::{LastLandscape, PaintedTile, TileJob};
use crate::shown::{ShownTable, anything_is_shown};

pub fn plugin(app: &mut App) {
    let systems = (follow_ground, follow_zoom, add_painted_tiles, tidy_tiles, begin_tiles).chain();
    app.init_resource::<Backdrop>().add_systems(Update, systems.after(UpdateSet::Table).run_if(anything_is_shown));
}

/// In pixels: a tile's side, how far beyond the view tiles are painted, and how far they are kept.
const TILE: f64 = 256.0;
const PAINTED_MARGIN: f64 = 100.0;
const KEPT_MARGIN: f64 = 300.0;
const TILES_TO_A_TASK: usize = 4;
/// The rest of the pool is left for the computer and the sight tool.
const MAX_TASKS: usize = 3;
/// The rough picture is painted within a frame, so that troops never stand on nothing.
const ROUGH_PIXELS: f64 = 150_000.0;

#[derive(Resource, Default)]
pub struct Backdrop {
    landscape: Option<Arc<Landscape>>,
    /// The pixels to the inch that tiles are being painted at.
    scale: Option<f64>,
    batches: Vec<Batch>,
}

struct Batch {
    cells: Vec<IVec2>,
    task: Option<Task<Option<Vec<PaintedTile>>>>,
}

#[derive(Component)]
struct Tile {
    cell: IVec2,
    part: Bounds,
    /// Whether it is of the present ground and scale.
    is_fresh: bool,
    /// Whether it has been part of a whole view. No other is worth keeping once it is stale.
    has_served: bool,
}

#[derive(Component)]
struct RoughPicture;

impl Backdrop {
    /// Whether a sharper picture is on its way.
    pub fn is_painting(&self) -> bool {
        !self.batches.is_empty()
    }
}

/// The tiles that cover a view and a margin of pixels round it, the nearest to its middle first.
fn cells_for(view: Framing, margin: f64, table: Bounds) -> Vec<IVec2> {
    let Bounds { min, max } = view.part.grown(margin / view.pixels_per_inch);
    let in_tiles = |place: Point| place.clamp(table.min, table.max) * view.pixels_per_inch / TILE;
    let [first, last] = [min, max].map(|corner| in_tiles(corner).floor().as_ivec2());
    let mut cells = Vec::from_iter((first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y))));
    let middle = in_tiles(min.midpoint(max)).floor().as_ivec2();
    cells.sort_by_key(|cell| cell.distance_squared(middle));
    cells
}

/// Whole pixels, and no more of them than the table needs.
fn part_of(cell: IVec2, pixels_per_inch: f64, table: Bounds) -> Bounds {
    let min = (cell.as_dvec2() * TILE).max((table.min * pixels_per_inch).floor());
    let max = ((cell.as_dvec2() + 1.0) * TILE).min((table.max * pixels_per_inch).ceil()).max(min + 1.0);
    Bounds { min: min / pixels_per_inch, max: max / pixels_per_inch }
}

#[derive(SystemParam)]
struct Tiles<'w, 's> {
    commands: Commands<'w, 's>,
    spawned: Query<'w, 's, (Entity, &'static mut Tile, &'static mut Transform)>,
    images: ResMut<'w, Assets<Image>>,
    meshes: ResMut<'w, Assets<Mesh>>,
}

impl Tiles<'_, '_> {
    fn make_stale(&mut self, keeps_any: bool) {
        for (entity, mut tile, mut place) in &mut self.spawned {
            tile.is_fresh = false;
            place.translation.z = Layer::Ground.height() + 0.2;
            if !(keeps_any && tile.has_served) {
                self.commands.entity(entity).despawn();
            }
        }
    }

    fn has_fresh(&self, cell: IVec2) -> bool {
        self.spawned.iter().any(|(_, tile, _)| tile.is_fresh && tile.cell == cell)
    }
}

fn follow_ground(
    shown: ShownTable,
    mut backdrop: ResMut<Backdrop>,
    mut tiles: Tiles,
    mut cut_outs: ResMut<Assets<CutOut>>,
    rough_pictures: Query<Entity, With<RoughPicture>>,
    mut seen: Local<Option<(u64, Style)>>,
    mut title: Local<Option<String>>,
) {
    let view = shown.view();
    let climate = view.scenario.climate;
    if !changed(&mut seen, (shown.revision(), shown.style()))
        || backdrop.landscape.as_ref().is_some_and(|it| it.is_of(&view.ground, climate, shown.style()))
    {
        return;
    }
    let landscape = Landscape::new(&view.ground, climate, shown.style());
    let table = landscape.bounds;
    // A table that is being edited stays sharp while its new tiles are painted.
    let is_same_table = !changed(&mut title, view.scenario.title.clone())
        && backdrop.landscape.as_ref().is_some_and(|before| before.bounds == table);
    tiles.make_stale(is_same_table);
    rough_pictures.iter().for_each(|entity| tiles.commands.entity(entity).despawn());
    let scale = (ROUGH_PIXELS / (table.max - table.min).element_product()).sqrt();
    if let Some((image, mesh)) = Raster::of_ground(&landscape, table, scale).map(mount) {
        let material = MeshMaterial2d(cut_outs.add(CutOut { image: tiles.images.add(image) }));
        let place = Transform::from_xyz(0.0, 0.0, Layer::Ground.height() + 0.1);
        tiles.commands.spawn((RoughPicture, Mesh2d(tiles.meshes.add(mesh)), material, place, NoFrustumCulling));
    }
    backdrop.landscape = Some(Arc::new(landscape));
    backdrop.batches.clear();
}

fn follow_zoom(mut backdrop: ResMut<Backdrop>, camera_view: CameraView, mut tiles: Tiles) {
    if camera_view.framing().is_some_and(|view| changed(&mut backdrop.scale, view.pixels_per_inch)) {
        tiles.make_stale(true);
        backdrop.batches.clear();
    }
}

fn add_painted_tiles(
    mut backdrop: ResMut<Backdrop>,
    mut tiles: Tiles,
    mut materials: ResMut<Assets<OpaquePicture>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let mut has_failed = false;
    for batch in &mut backdrop.batches {
        let Some(painted) = Task::collect(&mut batch.task) else { continue };
        // The interface has had its pass in this frame, and takes the tiles to be still on their way.
        redraw.write(RequestRedraw);
        let painted = painted.flatten();
        has_failed |= painted.is_none();
        for (cell, raster) in batch.cells.iter().zip(painted.into_iter().flatten().map(Raster::from)) {
            let tile = Tile { cell: *cell, part: raster.part, is_fresh: true, has_served: false };
            let (image, mesh) = mount(raster);
            let material = MeshMaterial2d(materials.add(OpaquePicture { image: tiles.images.add(image) }));
            let place = Transform::from_xyz(0.0, 0.0, Layer::Ground.height() + 0.3);
            tiles.commands.spawn((tile, Mesh2d(tiles.meshes.add(mesh)), material, place, NoFrustumCulling));
        }
    }
    backdrop.batches.retain(|batch| batch.task.is_some());
    // Trying again would only fail again.
    backdrop.landscape.take_if(|_| has_failed);
}

/// Drops the tiles that are out of sight or covered, and shows the rough picture only where it may be needed.
fn tidy_tiles(
    backdrop: Res<Backdrop>,
    camera_view: CameraView,
    mut tiles: Tiles,
    mut rough_pictures: Query<&mut Visibility, With<RoughPicture>>,
) {
    let Some((view, landscape)) = camera_view.framing().zip(backdrop.landscape.as_ref()) else { return };
    let is_whole = cells_for(view, 0.0, landscape.bounds).into_iter().all(|cell| tiles.has_fresh(cell));
    let kept = view.part.grown(KEPT_MARGIN / view.pixels_per_inch);
    for (entity, mut tile, _) in &mut tiles.spawned {
        tile.has_served |= is_whole;
        if !tile.part.meets(kept) || is_whole && !tile.is_fresh {
            tiles.commands.entity(entity).despawn();
        }
    }
    for mut visibility in &mut rough_pictures {
        visibility.set_if_neq(if is_whole { Visibility::Hidden } else { Visibility::Inherited });
    }
}

fn begin_tiles(mut backdrop: ResMut<Backdrop>, camera_view: CameraView, tiles: Tiles) {
    let Some((view, landscape)) = camera_view.framing().zip(backdrop.landscape.clone()) else { return };
    let kept = view.part.grown(KEPT_MARGIN / view.pixels_per_inch);
    let part = move |cell: IVec2, table| part_of(cell, view.pixels_per_inch, table);
    let mut wanted = cells_for(view, PAINTED_MARGIN, landscape.bounds);
    wanted.retain(|cell| {
        let is_begun = backdrop.batches.iter().any(|batch| batch.cells.contains(cell));
        !is_begun && !tiles.has_fresh(*cell) && part(*cell, landscape.bounds).meets(kept)
    });
    let free_workers = batch_workers().min(MAX_TASKS).saturating_sub(backdrop.batches.len());
    for cells in wanted.chunks(TILES_TO_A_TASK).take(free_workers) {
        let parts = cells.iter().map(|cell| part(*cell, landscape.bounds));
        let job = TileJob::new(&landscape, parts, view.pixels_per_inch);
        let task = Task::start_job(Pool::Interactive, job, LastLandscape::of(landscape.clone()));
        backdrop.batches.push(Batch { cells: cells.to_vec(), task: Some(task) });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_the_table_that_is_in_view_once_over_and_in_whole_pixels() {
        let table = Bounds { min: Point::splat(-1.3), max: Point::new(73.3, 49.3) };
        for pixels_per_inch in [8.7, 12.4, 31.0, 160.0, 320.0] {
            for corner in [Point::new(-4.0, -3.3), Point::new(30.1, 20.7), Point::new(71.0, 47.5)] {
                let part = Bounds { min: corner, max: corner + Point::new(1280.0, 720.0) / pixels_per_inch };
                let cells = cells_for(Framing { part, pixels_per_inch }, 0.0, table);
                let tiles = Vec::from_iter(cells.iter().map(|cell| part_of(*cell, pixels_per_inch, table)));
                assert!(tiles.len() <= 6 * 4);
                for edge in tiles.iter().flat_map(|tile| [tile.min, tile.max]).map(|it| it * pixels_per_inch) {
                    assert!(edge.distance(edge.round()) < 1e-6);
                }
                let spots = (0..=50).map(|step| part.min.lerp(part.max, f64::from(step) / 50.0));
                for spot in spots.filter(|spot| table.contains(*spot)) {
                    assert!(tiles.iter().any(|tile| tile.contains(spot)), "{spot} at {pixels_per_inch}");
                    assert!(tiles.iter().filter(|tile| tile.grown(-1e-6).contains(spot)).count() <= 1);
                }
            }
        }
    }
}
