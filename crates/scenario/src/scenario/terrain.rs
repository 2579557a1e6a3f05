//! Terrain as a file describes it, and the ground that it makes.

mod check;

use adelante_geometry::{Heading, Inches, Outline, Path, Point, Pose};
pub(super) use check::check_degrees;
use serde::{Deserialize, Serialize};

use super::Scenario;
use crate::is_default::is_default;
use crate::{Feature, FeatureId, Form, Ground, Material, TerrainKind, Wall, WallKind};

/// How far apart the points of a smoothed road or riverbed are.
const CURVE_STEP: Inches = 1.5;

/// A patch of ground.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Shape {
    Oval {
        at: Point,
        radii: Point,
        #[serde(default, skip_serializing_if = "is_default")]
        degrees: f64,
    },
    Rect {
        from: Point,
        to: Point,
    },
    Outline(Vec<Point>),
}

impl Shape {
    /// The ground that it covers.
    pub fn outline(&self) -> Outline {
        match self {
            Self::Oval { at, radii, degrees } => Outline::oval(Pose::new(*at, Heading::from_degrees(*degrees)), *radii),
            Self::Rect { from, to } => {
                let size = (*to - *from).abs();
                Outline::rectangle(Pose::new(from.midpoint(*to), Heading::EAST), size.x, size.y)
            }
            Self::Outline(corners) => corners.clone().into(),
        }
    }
}

/// Terrain that covers a patch of ground.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patch {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub shape: Shape,
}

/// Terrain that follows a line.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Band {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub width: Inches,
    pub through: Vec<Point>,
}

/// Something built on a rectangle.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Block {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub at: Point,
    pub size: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub degrees: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    pub made_of: Material,
}

/// A run of wall.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallRun {
    pub kind: WallKind,
    pub through: Vec<Point>,
}

/// One entry of a scenario's terrain.
#[expect(missing_docs, reason = "see `TerrainKind`")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TerrainSpec {
    Mountains(Patch),
    Hill(Patch),
    Dune(Patch),
    Wood(Patch),
    Rough(Patch),
    Pond(Patch),
    Village(Patch),
    Tower(Patch),
    Riverbed(Band),
    /// A riverbed with water in it.
    Stream(Band),
    Road(Band),
    Bridge(Block),
    WeakBridge(Block),
    House(Block),
    Wall(WallRun),
}

/// A terrain entry, sorted by how it is shaped.
enum Layout<'a> {
    Patch(TerrainKind, &'a Patch),
    Band(TerrainKind, &'a Band),
    Block(TerrainKind, &'a Block),
    Wall(&'a WallRun),
}

impl TerrainSpec {
    fn layout(&self) -> Layout<'_> {
        match self {
            Self::Mountains(patch) => Layout::Patch(TerrainKind::Mountains, patch),
            Self::Hill(patch) => Layout::Patch(TerrainKind::Hill, patch),
            Self::Dune(patch) => Layout::Patch(TerrainKind::Dune, patch),
            Self::Wood(patch) => Layout::Patch(TerrainKind::Wood, patch),
            Self::Rough(patch) => Layout::Patch(TerrainKind::Rough, patch),
            Self::Pond(patch) => Layout::Patch(TerrainKind::Pond, patch),
            Self::Village(patch) => Layout::Patch(TerrainKind::Village, patch),
            Self::Tower(patch) => Layout::Patch(TerrainKind::Tower, patch),
            Self::Riverbed(band) | Self::Stream(band) => Layout::Band(TerrainKind::Riverbed, band),
            Self::Road(band) => Layout::Band(TerrainKind::Road, band),
            Self::Bridge(block) => Layout::Block(TerrainKind::Bridge, block),
            Self::WeakBridge(block) => Layout::Block(TerrainKind::WeakBridge, block),
            Self::House(block) => Layout::Block(TerrainKind::House, block),
            Self::Wall(run) => Layout::Wall(run),
        }
    }

    pub(super) fn add_to(&self, ground: &mut Ground) {
        let path = |through: &[Point]| Path::new(through.first().copied().unwrap_or_default(), through.to_vec());
        let (kind, name, outline, form, material) = match self.layout() {
            Layout::Patch(kind, Patch { name, shape }) => {
                (kind, name, shape.outline(), Form::Area, Material::default())
            }
            Layout::Band(kind, &Band { ref name, width, ref through }) => {
                let line = path(through).smoothed(CURVE_STEP);
                (kind, name, Outline::band(&line, width), Form::Band { line, width }, Material::default())
            }
            Layout::Block(kind, &Block { ref name, at, size, degrees, made_of }) => {
                let centre = Pose::new(at, Heading::from_degrees(degrees));
                let form = Form::Block { centre, length: size.x, width: size.y };
                (kind, name, Outline::rectangle(centre, size.x, size.y), form, made_of)
            }
            Layout::Wall(&WallRun { kind, ref through }) => {
                return ground.walls.extend(path(through).legs().map(|line| Wall { kind, line }));
            }
        };
        let id = FeatureId(ground.features.len());
        let name = name.clone();
        let is_wet = matches!(self, Self::Stream(_));
        ground.features.push(Feature { id, name, kind, outline, form, material, is_wet, hits: 0, ruined: false });
    }
}

impl Scenario {
    /// The table as it is before anyone builds or shoots.
    pub fn ground(&self) -> Ground {
        let mut ground = Ground::bare(self.table);
        self.terrain.iter().for_each(|spec| spec.add_to(&mut ground));
        ground
    }
}
