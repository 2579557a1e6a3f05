//! Modelling the ground from a scenario's outlines, a coat at a time, and lighting it from the north-west.

use adelante_engine::{Feature, Ground, TerrainKind};
use adelante_geometry::Inches;
use bevy_math::{Vec2, Vec3A, vec2};

use super::field::{Field, on_table};
use super::noise::ramp;
use super::spot::{Coat, Spot};
use super::{relief, surfaces, waters};
use crate::palette::Palette;

/// The way to the sun, and how far its rays fall in an inch.
const SUN: Vec3A = Vec3A::new(-0.53, 0.53, 0.66);
const RAY_FALL: f32 = 0.72;
/// The light in the deepest shade, against that on level ground.
const SHADE: Vec3A = Vec3A::new(0.55, 0.48, 0.49);
/// How far outside its outline a feature may show, and how wide a pass is cut for a road.
const MARGIN: Inches = 1.2;
const PASS: Inches = 4.0;
/// Fields are sampled this finely, or more coarsely on a table that would need too many samples.
const STEP: Inches = 0.2;
const MAX_SAMPLES: f64 = 600_000.0;
const MAX_SHADOW_SAMPLES: f64 = 70_000.0;
/// Rows of pixels are modelled so many at a time, to keep memory small.
const STRIP: usize = 32;

struct Layer {
    depth: Field,
    /// How far outside the feature its coat reaches.
    margin: f32,
    coat: Box<dyn Coat>,
}

pub struct Land {
    size: Vec2,
    palette: Palette,
    layers: Vec<Layer>,
    /// The height up to which each spot is in the shadow of higher ground.
    shadow_line: Field,
}

impl Land {
    pub fn new(ground: &Ground, palette: Palette) -> Self {
        let step = STEP.max((ground.size.element_product() / MAX_SHADOW_SAMPLES).sqrt());
        let shadow_line = Field::filled(ground.bounds(), step, f32::MIN);
        let mut land = Self { size: ground.size.as_vec2(), palette, layers: layers(ground, palette), shadow_line };
        land.cast_shadows();
        land
    }

    /// Sweeps the table from the sun's corner.
    fn cast_shadows(&mut self) {
        let Field { columns, step, min, max, .. } = self.shadow_line;
        let rows = self.shadow_line.rows();
        let spots = self.model(vec2(min.x, max.y), columns, rows, step);
        let fall = RAY_FALL * step * std::f32::consts::SQRT_2;
        let line = &mut self.shadow_line.values;
        for down in 0..rows {
            for column in 0..columns {
                let own = (rows - 1 - down) * columns + column;
                line[own] = match down > 0 && column > 0 {
                    true => spots[(down - 1) * columns + column - 1].height.max(line[own + columns - 1]) - fall,
                    false => spots[down * columns + column].height - fall,
                };
            }
        }
    }

    /// Spots in rows, from the first at the north-west.
    fn model(&self, first: Vec2, columns: usize, rows: usize, pixel: f32) -> Vec<Spot> {
        let mut spots = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            let places = (0..columns).map(|column| first + vec2(column as f32, -(row as f32)) * pixel);
            spots.extend(places.map(|at| surfaces::open_ground(at, pixel, &self.palette)));
        }
        for Layer { depth, margin, coat } in &self.layers {
            let span = |from: f32, to: f32, count: usize| {
                (from / pixel).ceil() as usize..count.min((to / pixel + 1.0) as usize)
            };
            for row in span(first.y - depth.max.y, first.y - depth.min.y, rows) {
                for column in span(depth.min.x - first.x, depth.max.x - first.x, columns) {
                    let spot = &mut spots[row * columns + column];
                    let inside = depth.at(spot.at);
                    if inside > -margin {
                        coat(spot, inside);
                    }
                }
            }
        }
        spots
    }

    pub fn paint(&self, pixels: &mut [[u8; 4]], width: usize, corner: Vec2, pixel: f32) {
        for (strip, pixels) in pixels.chunks_mut(width * STRIP).enumerate() {
            let first = corner + vec2(0.5, -0.5 - (strip * STRIP) as f32) * pixel;
            // A row and a column more, for the slopes at the edge.
            let spots = self.model(first, width + 1, pixels.len() / width + 1, pixel);
            for (row, pixels) in pixels.chunks_mut(width).enumerate() {
                for (column, painted) in pixels.iter_mut().enumerate() {
                    let index = row * (width + 1) + column;
                    let spot = &spots[index];
                    if spot.at.min_element() < -pixel || (spot.at - self.size).max_element() > pixel {
                        continue;
                    }
                    let east = spots[index + 1].height - spot.height;
                    let south = spots[index + width + 1].height - spot.height;
                    let colour = self.lit(spot, Vec3A::new(-east, south, pixel).normalize());
                    *painted = [colour.x as u8, colour.y as u8, colour.z as u8, u8::MAX];
                }
            }
        }
    }

    #[inline]
    fn lit(&self, spot: &Spot, normal: Vec3A) -> Vec3A {
        let in_the_sun = 1.0 - 0.85 * ramp(-0.06, 0.22, self.shadow_line.at(spot.at) - spot.height);
        let light = (normal.dot(SUN) / SUN.z).max(0.0) * in_the_sun;
        // What faces the sun gains less than what is turned from it loses, or it would burn out.
        let light = light.min(0.35 + 0.65 * light);
        spot.colour * SHADE.lerp(Vec3A::ONE, light) * (1.0 + 0.07 * spot.grain * spot.roughness)
    }
}

/// In the order that they are applied.
fn layers(ground: &Ground, palette: Palette) -> Vec<Layer> {
    use TerrainKind::*;
    let area = |feature: &Feature| {
        let bounds = on_table(feature, ground, MARGIN);
        (bounds.max - bounds.min).element_product()
    };
    let step = STEP.max((ground.features.iter().map(area).sum::<f64>() / MAX_SAMPLES).sqrt());
    let of_kind = |kind: TerrainKind| ground.features.iter().filter(move |it| it.kind == kind && area(it) > 0.0);
    let mut layers = Vec::new();

    let is_in_mountains = |way: &&Feature| of_kind(Mountains).any(|it| it.outline.bounds().meets(way.outline.bounds()));
    for way in [Road, River, Riverbed].into_iter().flat_map(of_kind).filter(is_in_mountains) {
        let depth = Field::depth_in(way, ground, PASS, step * 1.5);
        layers.push(Layer { depth, margin: PASS as f32, coat: Box::new(relief::pass) });
    }
    let order = [Village, Hill, Dune, Mountains, Rough, Marsh, Crops, Camp, Wood, House, Pond, Road];
    for feature in order.into_iter().chain([Bridge, WeakBridge, Riverbed, River, Ford]).flat_map(of_kind) {
        let depth = Field::depth_in(feature, ground, MARGIN, step);
        let coat: Box<dyn Coat> = match feature.kind {
            Village => Box::new(surfaces::trodden(palette, 0.38)),
            Camp => Box::new(surfaces::trodden(palette, 0.75)),
            House => Box::new(surfaces::yard(palette)),
            Hill => Box::new(relief::hill(&depth, palette)),
            Dune => Box::new(relief::dune(feature, &depth)),
            Mountains => Box::new(relief::mountains(&depth, palette)),
            Rough => Box::new(surfaces::rough(palette)),
            Crops => Box::new(surfaces::crops(feature)),
            Wood => Box::new(surfaces::wood_floor(palette)),
            Road => Box::new(surfaces::road(feature, palette)),
            Bridge | WeakBridge => Box::new(surfaces::under_bridge),
            Marsh => Box::new(waters::marsh(palette)),
            Pond | River => Box::new(waters::deep_water(&depth, palette)),
            Riverbed => Box::new(waters::riverbed(feature, palette)),
            Ford => Box::new(waters::ford(palette)),
            Tower | WallLine | Cleared => continue,
        };
        layers.push(Layer { depth, margin: MARGIN as f32 - 0.1, coat });
    }
    layers
}
