//! The kinds of terrain on offer, and getting at an entry's shape and name.

use adelante_engine::scenario::{Band, Block, Crossing, Parts, Patch, TerrainSpec, WallRun};
use adelante_engine::{Building, Material, WallKind};
use adelante_geometry::{Inches, Point};

use super::footprint::{Footprint, Style};

/// One kind of terrain, as a tool.
pub struct Kind {
    pub name: &'static str,
    pub about: &'static str,
    pub build: Build,
}

/// How an entry is made, with the size or the width that it has unless it is given another.
#[derive(Clone, Copy)]
pub enum Build {
    Patch(fn(Patch) -> TerrainSpec, Point),
    Band(fn(Band) -> TerrainSpec, Inches),
    Block(fn(Block) -> TerrainSpec, Point, Material),
    Wall,
    Ford,
}

/// A ford finds its own length and lie from its river, so only its width is drawn.
pub const FORD: Point = Point::splat(4.0);

pub static KINDS: [Kind; 20] = {
    use TerrainSpec::*;
    const fn kind(name: &'static str, about: &'static str, build: Build) -> Kind {
        Kind { name, about, build }
    }
    const PATCH: Point = Point::new(9.0, 6.0);
    const SPAN: Point = Point::new(6.0, 3.0);
    [
        kind("Hill", "Higher than a house.", Build::Patch(Hill, PATCH)),
        kind("Dune", "A low rise of sand.", Build::Patch(Dune, PATCH)),
        kind("Wood", "Trees.", Build::Patch(Wood, PATCH)),
        kind("Rough", "Scrub or rocks: bad going.", Build::Patch(Rough, PATCH)),
        kind("Marsh", "Bad going with no cover, though troops can hide in it.", Build::Patch(Marsh, PATCH)),
        kind("Crops", "Standing corn, which slows nobody and hides troops.", Build::Patch(Crops, PATCH)),
        kind("Camp", "Tents, which count as rough ground.", Build::Patch(Camp, PATCH)),
        kind("Pond", "Standing water, which nobody can cross.", Build::Patch(Pond, Point::new(5.0, 3.0))),
        kind("Village", "The bounds of a place, and no obstacle.", Build::Patch(Village, Point::new(12.0, 8.0))),
        kind("Mountains", "High ground with no way through but a road.", Build::Patch(Mountains, Point::splat(12.0))),
        kind("Tower", "A structure that troops cannot enter.", Build::Patch(Tower, Point::splat(2.5))),
        kind("Road", "Troops may march on by one that starts at the edge.", Build::Band(Road, 2.5)),
        kind("Riverbed", "A dry watercourse.", Build::Band(Riverbed, 3.0)),
        kind("Stream", "A riverbed with water in it.", Build::Band(Stream, 2.0)),
        kind("River", "It can be crossed only at a ford or a bridge.", Build::Band(River, 3.5)),
        kind("Ford", "Put it in a river. It is bad going.", Build::Ford),
        kind("Wall", "Anything from a barricade to a rampart.", Build::Wall),
        kind("House", "A building that troops can enter.", Build::Block(House, Point::new(4.0, 3.0), Material::Adobe)),
        kind("Bridge", "It is crossed along its length.", Build::Block(Bridge, SPAN, Material::Iron)),
        kind("Weak bridge", "A bridge that may fall.", Build::Block(WeakBridge, SPAN, Material::Timber)),
    ]
};

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Kind {
    pub fn of(spec: &TerrainSpec) -> &'static Self {
        let is_own = |kind: &&Self| {
            let sample = kind.make(&Footprint::Outline(Vec::new()));
            std::mem::discriminant(&sample) == std::mem::discriminant(spec)
        };
        KINDS.iter().find(is_own).unwrap_or(&KINDS[0])
    }

    pub fn make(&self, footprint: &Footprint) -> TerrainSpec {
        let mut spec = match self.build {
            Build::Patch(make, _) => make(Patch { name: None, shape: footprint.to_shape() }),
            Build::Band(make, width) => make(Band { name: None, width, through: Vec::new() }),
            Build::Block(make, size, made_of) => make(Block {
                name: None,
                at: Point::ZERO,
                size,
                degrees: 0.0,
                made_of,
                built_as: Building::House,
                task: None,
            }),
            Build::Ford => TerrainSpec::Ford(Crossing { name: None, at: Point::ZERO, width: FORD.x }),
            Build::Wall => {
                TerrainSpec::Wall(WallRun { name: None, kind: WallKind::Short, through: Vec::new(), task: None })
            }
        };
        reshape(&mut spec, footprint);
        spec
    }

    /// The same piece as this kind of terrain, if the two are shaped alike.
    pub fn recast(&self, spec: &TerrainSpec) -> Option<TerrainSpec> {
        match (self.build, spec.clone().parts()) {
            (Build::Patch(make, _), Parts::Patch(patch)) => Some(make(patch.clone())),
            (Build::Band(make, _), Parts::Band(band)) => Some(make(band.clone())),
            (Build::Block(make, ..), Parts::Block(block)) => Some(make(block.clone())),
            _ => None,
        }
    }
}

/// Its shape, with its numbers as the file has them.
pub fn footprint(spec: &TerrainSpec) -> Footprint {
    match spec.clone().parts() {
        Parts::Patch(patch) => Footprint::of_shape(&patch.shape),
        Parts::Band(band) => Footprint::Line { through: band.through.clone(), width: Some(band.width) },
        Parts::Block(&mut Block { at, size, degrees, .. }) => {
            Footprint::Boxed { style: Style::Block, at, size, degrees }
        }
        Parts::Ford(ford) => {
            Footprint::Boxed { style: Style::Upright, at: ford.at, size: Point::splat(ford.width), degrees: 0.0 }
        }
        Parts::Wall(run) => Footprint::Line { through: run.through.clone(), width: None },
    }
}

pub fn reshape(spec: &mut TerrainSpec, footprint: &Footprint) {
    match (spec.parts(), footprint) {
        (Parts::Patch(patch), _) => patch.shape = footprint.to_shape(),
        (
            Parts::Band(Band { through: own, .. }) | Parts::Wall(WallRun { through: own, .. }),
            Footprint::Line { through, .. },
        ) => own.clone_from(through),
        (Parts::Block(block), &Footprint::Boxed { at, size, degrees, .. }) => {
            block.at = at;
            block.size = size;
            block.degrees = degrees;
        }
        (Parts::Ford(ford), &Footprint::Boxed { at, size, .. }) => {
            ford.at = at;
            ford.width = if size.x == ford.width { size.y } else { size.x };
        }
        _ => {}
    }
}

pub fn name(spec: &TerrainSpec) -> Option<String> {
    spec.clone().name_mut().take()
}

/// The names of the pieces that have one and pass a test.
pub fn names(terrain: &[TerrainSpec], is_wanted: impl Fn(&TerrainSpec) -> bool) -> Vec<String> {
    terrain.iter().filter(|spec| is_wanted(spec)).filter_map(name).collect()
}

/// Its name, or else its kind and its place in the list.
pub fn title(terrain: &[TerrainSpec], place: usize) -> String {
    name(&terrain[place]).unwrap_or_else(|| format!("{} {}", Kind::of(&terrain[place]).name, place + 1))
}
