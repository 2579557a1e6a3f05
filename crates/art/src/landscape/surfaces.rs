//! What covers level ground: flock, trodden earth, fields and roads.

use adelante_engine::{Feature, Form};
use adelante_geometry::Inches;
use bevy_math::Vec2;

use super::noise::{noise, ramp};
use super::spot::{Coat, Spot, hex, rgb};
use crate::Rgba;
use crate::palette::Palette;
use crate::plot::Plot;
use crate::scatter::Scatter;

/// From one row of a crop to the next.
pub const FURROW: Inches = 0.55;

#[inline]
pub fn open_ground(at: Vec2, pixel: f32, palette: &Palette) -> Spot {
    let colour = rgb(palette.ground);
    let mottle = noise(at, 2.6);
    let mut spot = Spot {
        at,
        pixel,
        height: 0.0,
        colour,
        mottle,
        grain: 0.0,
        roughness: 1.0,
        headroom: 1.0,
        roads: 0.0,
        water: 0.0,
    };
    let broad = noise(at, 11.0);
    let clumps = spot.noise(0.55);
    // Only the two finest grains that the pixels can show are worth their time.
    spot.grain = match pixel {
        ..0.012 => 0.5 * spot.noise(0.07) + 0.7 * spot.noise(0.03),
        ..0.035 => 0.5 * spot.noise(0.19) + 0.7 * spot.noise(0.07),
        _ => 0.3 * clumps + 0.8 * spot.noise(0.19),
    };
    let lushness = 0.75 * broad + 0.4 * mottle + 0.28 * clumps + 0.2 * spot.grain;
    spot.tint(rgb(palette.parched), 0.8 * ramp(0.0, -0.8, lushness));
    spot.tint(rgb(palette.lush), 0.72 * ramp(0.02, 0.7, lushness));
    spot.height = 0.3 * broad + 0.075 * mottle + 0.013 * clumps;
    spot
}

/// From 0 outside a feature to 1 inside it, over a ragged line.
fn cover(spot: &Spot, inside: f32) -> f32 {
    ramp(-0.08, 0.1, inside + 0.1 * spot.noise(0.6) + 0.04 * spot.grain)
}

pub fn trodden(palette: Palette, wear: f32) -> impl Coat {
    let earth = rgb(palette.earth).lerp(rgb(palette.road), 0.35);
    move |spot, inside| spot.tint(earth, cover(spot, inside) * wear * (1.0 + 0.4 * spot.mottle))
}

/// The bare earth round a house.
pub fn yard(palette: Palette) -> impl Coat {
    let earth = rgb(palette.earth).lerp(rgb(palette.road), 0.45);
    move |spot, inside| spot.tint(earth, 0.6 * ramp(-0.8, -0.1, inside + 0.2 * spot.noise(0.7)))
}

pub fn rough(palette: Palette) -> impl Coat {
    let stony = rgb(palette.earth).lerp(hex(0x7d7462), 0.5);
    let scrubby = rgb(palette.leaf).lerp(rgb(palette.earth), 0.45);
    move |spot, inside| {
        let cover = cover(spot, inside);
        let lumps = spot.noise(0.9) + 0.4 * spot.noise(0.33);
        spot.height += cover * (0.05 + 0.06 * lumps);
        spot.tint(stony.lerp(scrubby, ramp(-0.4, 0.4, lumps + spot.mottle)), cover * 0.6);
        spot.roughness += cover;
    }
}

pub fn wood_floor(palette: Palette) -> impl Coat {
    let moss = rgb(palette.leaf) * 0.9;
    let litter = rgb(palette.earth) * 0.68;
    move |spot, inside| {
        let cover = cover(spot, inside);
        spot.height += 0.05 * cover;
        spot.tint(moss.lerp(litter, ramp(-0.3, 0.7, spot.noise(1.1) + 0.3 * spot.grain)), cover * 0.78);
        spot.roughness += cover;
    }
}

/// Ripe wheat, green maize or something between.
pub fn crop_colour(field: &Feature) -> Rgba {
    const CROPS: [u32; 3] = [0xdab650, 0x7fa23c, 0xb8b248];
    Rgba::hex(CROPS[Scatter::at(field.outline.centre()).between(0.0, CROPS.len() as f64) as usize])
}

/// Furrows that run along its longest side.
pub fn crops(field: &Feature) -> impl Coat + use<> {
    let plot = Plot::of(field);
    let centre = plot.centre.at.as_vec2();
    let across = plot.centre.facing.left().vector().as_vec2() * std::f32::consts::TAU / FURROW as f32;
    let crop = rgb(crop_colour(field));
    let soil = hex(0x86643a).lerp(crop, 0.25);
    move |spot, inside| {
        let cover = ramp(-0.05, 0.08, inside + 0.03 * spot.grain);
        let row = (spot.at - centre).dot(across).cos() * spot.sharpness(0.2);
        let growth = ramp(-0.9, 0.3, row + 0.4 * spot.grain) * ramp(0.1, 0.3, inside);
        spot.height += cover * 0.05 * growth;
        spot.tint(soil.lerp(crop * (0.9 + 0.08 * spot.mottle), growth), cover);
    }
}

/// A little sunk, and rutted except where it meets another.
pub fn road(road: &Feature, palette: Palette) -> impl Coat + use<> {
    let half_width = if let Form::Band { width, .. } = road.form { width as f32 / 2.0 } else { 1.0 };
    let dust = rgb(palette.road);
    let verge = rgb(palette.earth).lerp(dust, 0.35);
    move |spot, inside| {
        let cover = ramp(-0.1, 0.14, inside + 0.07 * spot.noise(0.7) + 0.03 * spot.grain);
        let fresh = (1.0 - spot.roads).max(0.0);
        let from_rut = (inside - half_width * 0.6 + 0.05 * spot.mottle).abs();
        let rut = ramp(0.13 + spot.pixel, 0.0, from_rut) * ramp(-0.9, 0.1, spot.noise(1.9)) * fresh;
        spot.tint(verge, 0.5 * ramp(-0.45, 0.0, inside) * fresh);
        spot.tint(dust * (1.0 + 0.025 * spot.mottle - 0.15 * rut), cover);
        spot.height -= 0.03 * cover * fresh;
        spot.roughness *= 1.0 - 0.35 * cover * fresh;
        spot.roads += cover;
    }
}

/// A road that crosses by a bridge leaves no track in the bed below.
pub fn under_bridge(spot: &mut Spot, inside: f32) {
    spot.roads *= ramp(-0.4, -1.0, inside);
}
