//! Irregularity that is the same every time, and apart from the battle's dice.

use adelante_geometry::{Bounds, Inches, Outline, Point};

use crate::shapes::{at, towards};

/// A stream of numbers seeded by a place, so that a thing keeps its look when others change.
pub struct Scatter(u64);

impl Scatter {
    pub fn at(place: Point) -> Self {
        Self(hash((place * 64.0).round()))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        low + (high - low) * fraction(mixed(self.0))
    }

    pub fn chance(&mut self, chance: f64) -> bool {
        self.between(0.0, 1.0) < chance
    }

    pub fn within(&mut self, bounds: Bounds) -> Point {
        at(self.between(bounds.min.x, bounds.max.x), self.between(bounds.min.y, bounds.max.y))
    }

    pub fn near(&mut self, centre: Point, radius: Inches) -> Point {
        centre + towards(self.between(0.0, 360.0)) * radius * self.between(0.0, 1.0).sqrt()
    }

    /// Places about `spacing` apart inside an outline. A vast one gets fewer, further apart.
    pub fn over(&mut self, outline: &Outline, spacing: Inches) -> Vec<Point> {
        const MAX_COUNT: f64 = 1500.0;
        let Bounds { min, max } = outline.bounds();
        let spacing = spacing.max(((max - min).element_product() / MAX_COUNT).sqrt());
        let counts = ((max - min) / spacing).round().max(Point::ONE);
        let cells = (0..counts.y as u32).flat_map(|row| (0..counts.x as u32).map(move |column| (column, row)));
        let place = |(column, row): (u32, u32)| {
            let cell = at(f64::from(column) + self.between(0.1, 0.9), f64::from(row) + self.between(0.1, 0.9));
            min + cell * (max - min) / counts
        };
        cells.map(place).filter(|place| outline.contains(*place)).collect()
    }

    /// An uneven ring within `radius`: a stone with few corners, a bush with many.
    pub fn lump(&mut self, centre: Point, radius: Inches, corners: u32, roughness: f64) -> Vec<Point> {
        let start = self.between(0.0, 360.0);
        let corner = |corner: u32| {
            let bearing = start + 360.0 * (f64::from(corner) + self.between(-0.25, 0.25)) / f64::from(corners);
            centre + towards(bearing) * radius * self.between(1.0 - roughness, 1.0)
        };
        (0..corners).map(corner).collect()
    }
}

/// Smooth swells from -1 to 1, about `wavelength` apart.
pub fn swell(point: Point, wavelength: Inches) -> f64 {
    // Turned, or the lattice would show as rows along the table's edges.
    let point = point.rotate(at(0.8, 0.6)) / wavelength + wavelength * 17.0;
    let cell = point.floor();
    let part = point - point.floor();
    let ease = part * part * (3.0 - 2.0 * part);
    let corner = |x: f64, y: f64| fraction(hash(cell + at(x, y))) * 2.0 - 1.0;
    let row = |y: f64| corner(0.0, y) * (1.0 - ease.x) + corner(1.0, y) * ease.x;
    row(0.0) * (1.0 - ease.y) + row(1.0) * ease.y
}

fn hash(whole: Point) -> u64 {
    mixed(mixed(whole.x as i64 as u64 ^ 0x2545_f491_4f6c_dd1d).wrapping_add(whole.y as i64 as u64))
}

/// The SplitMix64 finaliser.
fn mixed(word: u64) -> u64 {
    let word = (word ^ (word >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ (word >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ (word >> 31)
}

fn fraction(word: u64) -> f64 {
    (word >> 11) as f64 / (1u64 << 53) as f64
}
