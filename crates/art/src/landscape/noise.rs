//! Gradient noise, quick enough to call several times for each pixel.

use bevy_math::{Vec2, vec2};

/// From about -1 to 1, in swells about `wavelength` inches apart.
#[inline]
pub fn noise(at: Vec2, wavelength: f32) -> f32 {
    // Turned, or the lattice would show along the table's edges. Moved, so that no coordinate is negative.
    let at = vec2(at.x * 0.8 - at.y * 0.6 + 512.0, at.x * 0.6 + at.y * 0.8 + 64.0) * (1.0 / wavelength);
    let column = at.x as i32;
    let row = at.y as i32;
    let within = at - vec2(column as f32, row as f32);
    let slope = |across: i32, up: i32| {
        let mixed = (column.wrapping_add(across) as u32).wrapping_mul(0x9e37_79b1)
            ^ (row.wrapping_add(up) as u32).wrapping_mul(0x85eb_ca77);
        let mixed = (mixed ^ (mixed >> 15)).wrapping_mul(0x2c1b_3c6d);
        GRADIENTS[(mixed >> 29) as usize].dot(within - vec2(across as f32, up as f32))
    };
    let ease = within * within * (3.0 - 2.0 * within);
    let south = slope(0, 0) + (slope(1, 0) - slope(0, 0)) * ease.x;
    let north = slope(0, 1) + (slope(1, 1) - slope(0, 1)) * ease.x;
    south + (north - south) * ease.y
}

const GRADIENTS: [Vec2; 8] = [
    vec2(1.7, 0.7),
    vec2(0.7, 1.7),
    vec2(-0.7, 1.7),
    vec2(-1.7, 0.7),
    vec2(-1.7, -0.7),
    vec2(-0.7, -1.7),
    vec2(0.7, -1.7),
    vec2(1.7, -0.7),
];

/// From 0 at `from` to 1 at `to`, starting and stopping gently.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
