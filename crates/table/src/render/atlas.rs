//! One texture that holds every sprite in view, each painted once at the screen's own scale.
//!
//! Sprites are added in rows until it is full, and then it starts afresh with those that are still wanted.

use std::collections::HashMap;
use std::time::Duration;

use adelante_art::{Sprite, Style};
use adelante_geometry::Bounds;
use adelante_report::Raster;
use bevy::asset::RenderAssetUsages;
use bevy::image::ImageSampler;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::render::render_asset::RenderAssets;
use bevy::render::render_resource::{
    Extent3d, Origin3d, TexelCopyBufferLayout, TexelCopyTextureInfo, TextureDimension, TextureFormat,
};
use bevy::render::renderer::RenderQueue;
use bevy::render::texture::GpuImage;
use bevy::render::{ExtractSchedule, MainWorld, Render, RenderApp, RenderSystems};

use super::material::CutOut;

pub fn plugin(app: &mut App) {
    app.init_resource::<SpriteAtlas>();
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.init_resource::<Uploads>().add_systems(ExtractSchedule, take_uploads);
        renderer.add_systems(Render, upload.in_set(RenderSystems::PrepareResources));
    }
}

/// After a zoom, a frame spends this long on painting sprites again. The rest are stretched until their turn.
const REPAINTING: Duration = Duration::from_millis(12);
/// The share of it that one view may fill, so that a small pan does not start it afresh.
const FULLEST: f64 = 0.8;
/// A view that does not fit is painted so much more coarsely, until it does.
const COARSER: f64 = 0.7;

#[derive(Resource, Default)]
pub struct SpriteAtlas {
    pub(super) material: Handle<CutOut>,
    image: AssetId<Image>,
    rows: Rows,
    /// A sprite that has nothing to show has no slot.
    slots: HashMap<Sprite, Option<Slot>>,
    style: Style,
    /// The screen's pixels to the inch, and the share of that which there is room for.
    scale: f64,
    fineness: f64,
    is_painting: bool,
    uploads: Vec<Upload>,
}

#[derive(Clone, Copy)]
pub struct Slot {
    /// What it covers, about the sprite's origin.
    pub part: Bounds,
    /// Where it is in the texture, from 0 to 1.
    pub place: Rect,
    painted_for: f64,
}

struct Upload {
    image: AssetId<Image>,
    corner: UVec2,
    raster: Raster,
}

#[derive(Resource, Default)]
struct Uploads(Vec<Upload>);

struct Full;

impl SpriteAtlas {
    /// Whether some sprites are still to be sharpened.
    pub fn is_painting(&self) -> bool {
        self.is_painting
    }

    pub(super) fn side(&self) -> u32 {
        self.rows.side
    }

    pub(super) fn resize(&mut self, side: u32, images: &mut Assets<Image>, materials: &mut Assets<CutOut>) {
        let size = Extent3d { width: side, height: side, depth_or_array_layers: 1 };
        let blank =
            Image::new_uninit(size, TextureDimension::D2, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
        let image = images.add(Image { sampler: ImageSampler::linear(), ..blank });
        self.image = image.id();
        self.material = materials.add(CutOut { image });
        self.rows.side = side;
        self.clear();
    }

    fn clear(&mut self) {
        self.rows = Rows { side: self.rows.side, ..default() };
        self.slots.clear();
        self.uploads.clear();
    }

    /// Sees that it holds all these.
    pub(super) fn stock(&mut self, wanted: &[&Sprite], style: Style, pixels_per_inch: f64) {
        if std::mem::replace(&mut self.style, style) != style {
            self.clear();
        }
        if std::mem::replace(&mut self.scale, pixels_per_inch) != pixels_per_inch {
            self.fineness = 1.0;
        }
        if self.add_all(wanted).is_ok() {
            return;
        }
        // There may be room by now to be finer.
        self.fineness = (self.fineness / COARSER).min(1.0);
        // Even specks take some room, so there must be an end to trying.
        for _ in 0..8 {
            self.clear();
            if self.add_all(wanted).is_ok() && self.rows.share_used() <= FULLEST {
                return;
            }
            self.fineness *= COARSER;
        }
    }

    fn add_all(&mut self, wanted: &[&Sprite]) -> Result<(), Full> {
        let began = Instant::now();
        self.is_painting = false;
        for sprite in wanted {
            match self.slots.get(*sprite) {
                Some(Some(slot)) if slot.painted_for == self.scale => {}
                Some(None) => {}
                Some(Some(_)) if began.elapsed() > REPAINTING => self.is_painting = true,
                _ => self.add(sprite)?,
            }
        }
        Ok(())
    }

    fn add(&mut self, sprite: &Sprite) -> Result<(), Full> {
        let drawing = sprite.drawing(self.style, self.scale);
        let Bounds { min, max } = drawing.bounds();
        let side = f64::from(self.rows.side);
        let largest = side / 2.0 / (max - min).max_element();
        let pixels_per_inch = (self.scale * self.fineness).min(largest);
        let mut slot = None;
        if let Some(raster) = Raster::of_drawing(&drawing, pixels_per_inch) {
            let size = UVec2::from(raster.size);
            let corner = self.rows.take(size).ok_or(Full)?;
            // Half of its clear border is left out, or a stretched sprite would take in some of its neighbour.
            let part = raster.part.grown(-0.5 / pixels_per_inch);
            let [min, max] = [corner.as_vec2() + 0.5, (corner + size).as_vec2() - 0.5].map(|it| it / side as f32);
            slot = Some(Slot { part, place: Rect { min, max }, painted_for: self.scale });
            self.uploads.push(Upload { image: self.image, corner, raster });
        }
        self.slots.insert(sprite.clone(), slot);
        Ok(())
    }

    pub(super) fn slot(&self, sprite: &Sprite) -> Option<Slot> {
        *self.slots.get(sprite)?
    }
}

/// The room in a square, given out in rows of like height.
#[derive(Default)]
struct Rows {
    side: u32,
    /// Each row's free part.
    free: Vec<URect>,
    foot: u32,
}

impl Rows {
    /// The corner of some room of this size.
    fn take(&mut self, size: UVec2) -> Option<UVec2> {
        let height = size.y + size.y / 4;
        let fits = |row: &URect| row.width() >= size.x && (size.y..=height + size.y / 4).contains(&row.height());
        if !self.free.iter().any(fits) {
            if self.foot + height > self.side || size.x > self.side {
                return None;
            }
            self.free.push(URect::new(0, self.foot, self.side, self.foot + height));
            self.foot += height;
        }
        let row = self.free.iter_mut().find(|row| fits(row))?;
        let corner = row.min;
        row.min.x += size.x;
        Some(corner)
    }

    fn share_used(&self) -> f64 {
        let used: f64 = self.free.iter().map(|row| f64::from(row.min.x * row.height())).sum();
        used / f64::from(self.side).powi(2)
    }
}

fn take_uploads(mut main_world: ResMut<MainWorld>, mut uploads: ResMut<Uploads>) {
    uploads.0.append(&mut main_world.resource_mut::<SpriteAtlas>().uploads);
}

/// Changing the image as an asset would send all of it again.
fn upload(mut uploads: ResMut<Uploads>, images: Res<RenderAssets<GpuImage>>, queue: Res<RenderQueue>) {
    for Upload { image, corner, raster } in uploads.0.drain(..) {
        let Some(image) = images.get(image) else { continue };
        let [width, height] = raster.size;
        let target = TexelCopyTextureInfo {
            origin: Origin3d { x: corner.x, y: corner.y, z: 0 },
            ..image.texture.as_image_copy()
        };
        let layout = TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None };
        queue.write_texture(target, &raster.bytes, layout, Extent3d { width, height, depth_or_array_layers: 1 });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_is_given_out_once_and_within_the_square_until_there_is_none() {
        let mut rows = Rows { side: 256, ..default() };
        let mut given: Vec<URect> = Vec::new();
        for size in (0..).map(|step: u32| UVec2::new(5 + step * 7 % 40, 3 + step * 11 % 30)) {
            let Some(corner) = rows.take(size) else { break };
            let room = URect::from_corners(corner, corner + size);
            assert!(room.max.max_element() <= 256);
            assert!(given.iter().all(|other| other.intersect(room).is_empty()));
            given.push(room);
        }
        assert!(given.len() > 50, "only {} fitted", given.len());
    }
}
