//! The trees of a wood. No tree stands anywhere else, since it would look like cover.

use adelante_engine::{Climate, Feature, Ground};
use adelante_geometry::{Inches, Point};

use super::facades::TIMBER;
use super::{Piece, Prop};
use crate::Rgba;
use crate::palette::Palette;
use crate::plot::has_room;
use crate::scatter::Scatter;
use crate::shapes::{at, towards};
use crate::solid::{Solid, Vec3, xyz};

const SPACING: Inches = 1.75;
const KINDS: u32 = 9;

/// A few trees, of which every wood is made.
pub struct Nursery(Vec<Prop>);

impl Nursery {
    pub fn new(palette: Palette) -> Self {
        let grow = |number: u32| {
            let mut scatter = Scatter::at(at(f64::from(number), 1.0));
            let young = if palette.climate == Climate::Desert { 0xa8a458 } else { 0x9aa83c };
            let leaf = palette.leaf.mixed(Rgba::hex(young), scatter.between(0.05, 0.5));
            let tree = match palette.climate {
                Climate::Desert => tree(leaf, 0.55, &mut scatter),
                Climate::Grassland if number % 4 == 3 => pine(palette.leaf.mixed(Rgba::hex(0x2c5a44), 0.55)),
                Climate::Grassland => tree(leaf, scatter.between(0.95, 1.25), &mut scatter),
            };
            Prop::new(tree.scaled(0.85 + 0.04 * f64::from(number)))
        };
        Self((0..KINDS).map(grow).collect())
    }

    pub fn plant(&self, wood: &Feature, ground: &Ground) -> Vec<Piece> {
        let places = Scatter::at(wood.outline.centre()).over(&wood.outline, SPACING);
        let mut trees = Vec::new();
        // One at the very back would stand out over the frame.
        let is_clear = |place: &Point| has_room(wood, ground, *place, 0.45) && place.y < ground.size.y - 1.2;
        for place in places.into_iter().filter(is_clear) {
            let kind = Scatter::at(place).between(0.0, f64::from(KINDS)) as usize;
            trees.push(Piece::stock(self.0[kind].clone(), place));
        }
        trees
    }
}

/// Clumps of foliage round a forked trunk: darker below, and paler towards the sun.
fn tree(leaf: Rgba, tallness: f64, scatter: &mut Scatter) -> Solid {
    let fork = xyz(scatter.between(-0.06, 0.06), 0.0, 0.7);
    let heart = fork + Vec3::Z * 0.72 * tallness;
    let bark = TIMBER.darker(0.25);
    let mut tree = Solid::default();
    tree.lump([(Vec3::Z * 0.03, 0.11), (fork, 0.07)], bark);
    tree.rod([fork + xyz(-0.35, 0.0, 0.45), fork, fork + xyz(0.3, 0.0, 0.5)], 0.08, bark).attached();
    let mut crown = Solid::default();
    for (count, reach, rise, size) in [(8, 0.62, -0.12, 0.3), (7, 0.42, 0.2, 0.28), (3, 0.18, 0.45, 0.26)] {
        for clump in 0..count {
            let way = towards(360.0 * (f64::from(clump) + scatter.between(0.0, 0.6)) / f64::from(count));
            let step = xyz(way.x * reach, way.y * reach * 0.62, (rise + scatter.between(-0.08, 0.08)) * tallness);
            let sunlight = 0.95 + 0.5 * step.z - 0.22 * step.x;
            let lobes = [(); 4].map(|()| (heart + step + scatter.near(at(0.0, 0.0), 0.14).extend(0.0), size * 0.75));
            crown.lump(lobes, leaf.brighter(sunlight));
        }
    }
    tree.group(crown).attached();
    tree
}

fn pine(needles: Rgba) -> Solid {
    let mut pine = Solid::default();
    pine.rod([Vec3::Z * 0.03, Vec3::Z * 0.8], 0.14, TIMBER.darker(0.25));
    for tier in (0..4).map(f64::from) {
        let foot = Vec3::Z * (0.75 + 0.36 * tier);
        let radius = 0.6 - 0.12 * tier;
        let skirt = (0..10).map(|step| foot + (towards(36.0 * f64::from(step)) * at(radius, radius * 0.5)).extend(0.0));
        let tips = skirt.chain([foot + Vec3::Z * (0.85 - 0.08 * tier)]);
        pine.lump(tips.map(|tip| (tip, 0.0)), needles.brighter(0.95 + 0.1 * tier)).attached();
    }
    pine
}
