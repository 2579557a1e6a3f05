//! Rivers, streams, dry beds, ponds, fords and marshes.

use adelante_engine::{Feature, Form};
use bevy_math::{Vec3A, vec2};

use super::field::Field;
use super::noise::{noise, ramp};
use super::spot::{Coat, Spot, hex, rgb};
use crate::palette::Palette;

const GRAVEL: u32 = 0xb5a690;

/// `depth` runs from 0 at the shore to 1 where the bottom is lost.
fn water_colour(spot: &Spot, depth: f32) -> Vec3A {
    let shallows = hex(0x9db8a0).lerp(hex(0x689c9c), ramp(0.0, 0.45, depth));
    let colour = shallows.lerp(hex(0x4a7a8a), ramp(0.3, 1.0, depth + 0.1 * spot.mottle));
    let waves = noise(spot.at * vec2(0.4, 1.5), 0.3) * spot.sharpness(0.16);
    (colour * (1.0 + 0.04 * waves)).lerp(hex(0xe6f4f2), 0.3 * ramp(0.45, 0.85, waves + 0.25 * spot.mottle))
}

fn flood(spot: &mut Spot, cover: f32, depth: f32) {
    if cover > 0.0 {
        // Where two waters meet, the deeper has it.
        spot.water = spot.water.max(depth.max(0.001) * cover);
        spot.tint(water_colour(spot, spot.water), cover);
        spot.roughness *= 1.0 - 0.9 * cover;
    }
}

/// The water fills all the ground that is closed, and its banks lie outside that.
pub fn deep_water(depth: &Field, palette: Palette) -> impl Coat + use<> {
    let shelf = depth.highest().clamp(0.3, 2.5);
    move |spot, inside| {
        let inside = inside + 0.1 * spot.noise(1.5);
        let dry = 1.0 - ramp(0.0, 0.001, spot.water);
        let unpaved = (1.0 - spot.roads).max(0.0);
        spot.tint(rgb(palette.leaf), 0.4 * ramp(-1.0, -0.4, inside + 0.15 * spot.grain) * dry * unpaved);
        spot.tint(rgb(palette.earth).lerp(hex(GRAVEL), 0.35), ramp(-0.5, -0.28, inside + 0.05 * spot.grain) * dry);
        spot.height += (-0.26 - spot.height) * ramp(-0.7, 0.02, inside);
        flood(spot, ramp(-0.04, 0.04, inside), inside / shelf);
    }
}

/// A ravine, with steep banks of earth and a floor of gravel. A road that has no bridge is cut down into it.
pub fn riverbed(bed: &Feature, palette: Palette) -> impl Coat + use<> {
    let width = if let Form::Band { width, .. } = bed.form { width as f32 } else { 2.0 };
    let bank = (width * 0.17).min(0.7);
    let is_wet = bed.is_wet;
    let fall = bank * if is_wet { 0.55 } else { 1.0 };
    move |spot, inside| {
        let inside = inside + 0.13 * spot.noise(1.7) + 0.05 * spot.noise(0.5);
        let track = spot.roads.min(1.0);
        let dry = 1.0 - ramp(0.0, 0.001, spot.water);
        let down = ramp(-0.05 - track, bank + track, inside);
        let floor = ramp(bank * 0.8, bank * 1.25, inside);
        let channels = spot.noise(1.1);
        spot.height += (0.03 * channels - fall - spot.height) * down;
        spot.tint(rgb(palette.earth) * 0.95, ramp(-0.12, 0.06, inside) * (1.0 - 0.8 * track) * dry);
        spot.tint(hex(GRAVEL) * (1.0 + 0.06 * channels), floor * (1.0 - 0.7 * track) * dry);
        spot.roughness += 1.2 * floor * dry;
        if is_wet {
            let depth = (inside - bank * 1.15) / width.max(2.0) * 1.5 * (1.0 - 0.8 * track);
            let cover = ramp(0.0, 0.08, inside - bank * 1.15);
            spot.height += (-fall - spot.height) * cover;
            flood(spot, cover, depth);
        }
    }
}

/// Pale shallows from bank to bank. Over a dry bed it is only a ramp.
pub fn ford(palette: Palette) -> impl Coat {
    move |spot, inside| {
        let cover = ramp(-0.25, 0.35, inside + 0.22 * spot.noise(0.8));
        let wet = ramp(0.0, 0.05, spot.water);
        let shallows = water_colour(spot, 0.05).lerp(hex(GRAVEL), 0.25 + 0.4 * spot.noise(0.4));
        spot.tint(rgb(palette.road).lerp(shallows, wet), cover * 0.9);
        spot.height *= 1.0 - 0.4 * cover;
    }
}

/// Sedge, with standing water in its hollows.
pub fn marsh(palette: Palette) -> impl Coat {
    let sedge = rgb(palette.leaf).lerp(hex(0x7c7a44), 0.6);
    move |spot, inside| {
        let cover = ramp(-0.1, 0.12, inside + 0.12 * spot.noise(0.7));
        let wetness = noise(spot.at * vec2(0.7, 1.3), 1.5) + 0.25 * spot.noise(0.45) - (1.0 - inside).max(0.0);
        let pool = ramp(0.1, 0.17, wetness);
        spot.tint(sedge * (1.0 - 0.22 * ramp(-0.3, 0.1, wetness)), cover * 0.85);
        spot.tint(water_colour(spot, 0.2).lerp(sedge, 0.3), pool);
        spot.height -= 0.04 * cover + 0.04 * ramp(-0.15, 0.15, wetness);
        spot.roughness *= (1.0 + cover) * (1.0 - pool);
    }
}
