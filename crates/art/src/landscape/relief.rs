//! High ground. Each kind changes colour at its outline, so that the rules' boundary is plain.

use adelante_engine::{Climate, Feature};
use bevy_math::{Vec2, vec2};

use super::field::Field;
use super::noise::{noise, ramp};
use super::spot::{Coat, Spot, hex, rgb};
use crate::palette::Palette;
use crate::scatter::Scatter;

/// Slopes cut by gullies, up to a broad top that troops can stand on.
pub fn hill(depth: &Field, palette: Palette) -> impl Coat + use<> {
    let slope = (depth.highest() * 0.72).clamp(0.3, 3.6);
    let rounded = depth.clone().weathered(slope * 0.25);
    let (flank, top) = match palette.climate {
        Climate::Desert => (rgb(palette.earth) * 1.04, rgb(palette.earth).lerp(rgb(palette.parched), 0.55)),
        Climate::Grassland => (rgb(palette.leaf).lerp(rgb(palette.earth), 0.55) * 1.12, rgb(palette.parched)),
    };
    move |spot, inside| {
        let foot = ramp(-0.12, 0.3, inside + 0.14 * spot.noise(1.1));
        let climb = ramp(-0.08 * slope, slope, rounded.at(spot.at) + 0.16 * slope * spot.mottle);
        let steepness = 4.0 * climb * (1.0 - climb);
        let gullies = 0.1 * spot.noise(1.3).abs() + 0.03 * spot.noise(0.45);
        spot.height += foot * (0.02 + 0.42 * slope * climb + gullies * steepness);
        spot.tint(flank.lerp(top, ramp(0.2, 0.95, climb + 0.15 * spot.mottle)), foot * 0.72);
    }
}

/// A long rippled slope to windward, a winding crest, and a steep face behind that.
pub fn dune(feature: &Feature, depth: &Field) -> impl Coat + use<> {
    let deepest = depth.highest().max(0.2);
    let rounded = depth.clone().weathered(deepest * 0.25);
    let centre = feature.outline.centre().as_vec2();
    let wind = Vec2::from_angle(Scatter::at(feature.outline.centre()).between(-1.15, -0.45) as f32);
    let size = deepest.min(3.5);
    move |spot, inside| {
        let foot = ramp(-0.22, 0.3, inside + 0.2 * spot.mottle + 0.06 * spot.noise(0.6));
        let dome = ramp(-0.1 * size, size, rounded.at(spot.at));
        let from_centre = spot.at - centre;
        let downwind = from_centre.dot(wind) / size + 0.36 * (from_centre.perp_dot(wind) / size * 1.7).sin();
        // A vast dune has one crest after another.
        let past_crest = (downwind + 2.4).rem_euclid(4.0) - 2.6;
        let ridge = if past_crest < 0.0 { (1.0 + past_crest / 2.6).powi(2) } else { (1.0 - past_crest / 1.4).powi(3) };
        let ripples = (downwind * size * 17.0 + 4.0 * spot.noise(1.2)).sin() * spot.sharpness(0.14);
        spot.height += foot * (size * dome * (0.1 + 0.27 * ridge) + 0.006 * ripples * ramp(0.0, -0.3, past_crest));
        spot.tint(hex(0xe4c68c).lerp(hex(0xead29c), dome), foot * 0.94);
        spot.roughness *= 1.0 - 0.6 * foot;
    }
}

/// Ridges and ravines, banded like the rock that they are cut from.
pub fn mountains(depth: &Field, palette: Palette) -> impl Coat + use<> {
    let deepest = depth.highest().clamp(0.5, 9.0);
    let rounded = depth.clone().weathered(0.7);
    let rock = rgb(palette.rock);
    let valley = if palette.climate == Climate::Desert { rock * 0.8 } else { rgb(palette.lush) * 0.85 };
    move |spot, inside| {
        let open = ramp(0.0, 0.22, spot.headroom);
        let foot = ramp(-0.2, 0.7, inside + 0.3 * spot.mottle + 0.22 * spot.noise(1.0)) * open;
        let rise = ramp(-0.3 * deepest, deepest, rounded.at(spot.at)) * spot.headroom;
        let warped = spot.at + vec2(spot.mottle, noise(spot.at, 3.7)) * 0.25;
        let ridge = |wavelength: f32| 1.0 - noise(warped, wavelength).abs();
        let peaks = 0.62 * ridge(8.0).powi(2) + 0.27 * ridge(3.3) + 0.09 * ridge(1.45);
        let crags = 0.07 * (0.4 - spot.noise(0.75).abs()) + 0.022 * spot.noise(0.27);
        let height = 0.22 + rise * peaks * deepest.sqrt() * 1.45 + crags * (0.4 + rise);
        spot.height += foot * height;
        let band = (height * 7.0 + spot.mottle).sin();
        let colour = valley.lerp(rock, ramp(0.3, 1.6, height)).lerp(hex(0xe2c8a2), 0.55 * ramp(1.8, 4.2, height));
        spot.tint(colour * (1.0 + 0.045 * band), ramp(0.0, 0.5, foot));
    }
}

/// Mountains sink to let a road or a river through.
pub fn pass(spot: &mut Spot, inside: f32) {
    spot.headroom = spot.headroom.min(ramp(0.3, -3.6, inside));
}
