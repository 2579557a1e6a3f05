//! The colours that depend on the climate.

use adelante_engine::Climate;

use crate::Rgba;

#[derive(Clone, Copy)]
pub struct Palette {
    pub climate: Climate,
    /// Open ground, its parched patches and its lush ones.
    pub ground: Rgba,
    pub parched: Rgba,
    pub lush: Rgba,
    /// Bare earth, on a bank or underfoot.
    pub earth: Rgba,
    pub rock: Rgba,
    pub leaf: Rgba,
    pub road: Rgba,
}

impl Palette {
    pub fn of(climate: Climate) -> Self {
        let [ground, parched, lush, earth, rock, leaf, road] = match climate {
            Climate::Desert => [0xcfad72, 0xdebf88, 0xaaa25e, 0xb88552, 0xb07850, 0x62793a, 0xe6d3a6],
            Climate::Grassland => [0x9ba964, 0xbcb878, 0x7c9652, 0x9a7c4e, 0x8f8a78, 0x4a7232, 0xd4bf92],
        }
        .map(Rgba::hex);
        Self { climate, ground, parched, lush, earth, rock, leaf, road }
    }
}
