//! The generator's own random numbers, so that a seed gives the same table whatever becomes of the program's dice.

use adelante_geometry::{Heading, Point};

/// SplitMix64.
pub struct Lots(pub u64);

impl Lots {
    /// From 0 up to 1.
    fn share(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut word = self.0;
        word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        word ^= word >> 31;
        f64::from((word >> 32) as u32) / (f64::from(u32::MAX) + 1.0)
    }

    pub fn between(&mut self, least: f64, most: f64) -> f64 {
        least + self.share() * (most - least)
    }

    /// Either limit may come up.
    pub fn count(&mut self, least: usize, most: usize) -> usize {
        least + (self.share() * (most - least + 1) as f64) as usize
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.share() < chance
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.count(0, options.len() - 1)]
    }

    /// A step of one inch, any way.
    pub fn direction(&mut self) -> Point {
        Heading::from_degrees(self.between(0.0, 360.0)).vector()
    }
}
