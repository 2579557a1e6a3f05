//! One spot of ground, as each kind of terrain in turn works on it.

use bevy_math::{Vec2, Vec3A};

use super::noise::noise;
use crate::Rgba;

/// What one feature does to a spot, given how far inside it the spot is.
pub trait Coat: Fn(&mut Spot, f32) + Send + Sync + 'static {}
impl<T: Fn(&mut Spot, f32) + Send + Sync + 'static> Coat for T {}

#[derive(Clone, Copy)]
pub struct Spot {
    pub at: Vec2,
    /// The size of a pixel, in inches.
    pub pixel: f32,
    /// In inches above the table.
    pub height: f32,
    /// Red, green and blue from 0 to 255, before any light falls on it.
    pub colour: Vec3A,
    /// Noise that every kind of terrain shares: patches of a few inches, and the grain of the flock.
    pub mottle: f32,
    pub grain: f32,
    /// How strongly that grain shows.
    pub roughness: f32,
    /// 0 where a road or a river cuts through mountains, and 1 well clear of any.
    pub headroom: f32,
    /// How many roads cover it.
    pub roads: f32,
    /// How deep the water is, from 0 to 1.
    pub water: f32,
}

impl Spot {
    /// Noise that fades away as it gets too fine for the pixels.
    #[inline]
    pub fn noise(&self, wavelength: f32) -> f32 {
        let strength = self.sharpness(wavelength);
        if strength > 0.0 { noise(self.at, wavelength) * strength } else { 0.0 }
    }

    /// The share that shows of a pattern with this wavelength.
    #[inline]
    pub fn sharpness(&self, wavelength: f32) -> f32 {
        (wavelength / self.pixel - 1.2).clamp(0.0, 1.0)
    }

    #[inline]
    pub fn tint(&mut self, colour: Vec3A, share: f32) {
        self.colour = self.colour.lerp(colour, share);
    }
}

#[inline]
pub fn rgb(Rgba([red, green, blue, _]): Rgba) -> Vec3A {
    Vec3A::new(red.into(), green.into(), blue.into())
}

#[inline]
pub fn hex(code: u32) -> Vec3A {
    rgb(Rgba::hex(code))
}
