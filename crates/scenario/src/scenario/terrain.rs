//! Terrain as a file describes it, and the ground that it makes.

mod check;

use adelante_geometry::{Heading, Inches, Outline, Path, Point, Pose, min_by_score};
pub(super) use check::check_degrees;
use serde::{Deserialize, Serialize};

use super::Scenario;
use crate::is_default::is_default;
use crate::{Building, Feature, FeatureId, Form, Ground, Material, TerrainKind, Wall, WallKind};

/// How far apart the points of a smoothed road or riverbed are.
const CURVE_STEP: Inches = 1.5;
/// How far a ford runs past the water at each end, so that it reaches the bank on a bend too.
const ONTO_THE_BANK: Inches = 1.0;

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
    #[serde(default, skip_serializing_if = "is_default")]
    pub built_as: Building,
    #[serde(default, skip_serializing_if = "is_default")]
    pub task: Option<TaskSpec>,
}

impl Block {
    /// One with no name, of the usual make.
    pub fn plain(centre: Pose, size: Point) -> Self {
        let degrees = centre.facing.degrees();
        Self {
            name: None,
            at: centre.at,
            size,
            degrees,
            made_of: Material::default(),
            built_as: Building::default(),
            task: None,
        }
    }
}

/// A run of wall.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallRun {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub kind: WallKind,
    pub through: Vec<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub task: Option<TaskSpec>,
}

/// A ford, which lies straight across the river or riverbed that it is in.
#[expect(missing_docs, reason = "docs/scenarios.md describes each field")]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crossing {
    #[serde(default, skip_serializing_if = "is_default")]
    pub name: Option<String>,
    pub at: Point,
    pub width: Inches,
}

/// Work that destroys a house, a bridge or a wall.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TaskSpec {
    /// A verb for it: "Burn".
    #[serde(default = "TaskSpec::usual_name")]
    pub name: String,
    /// The whole turns of work that it takes.
    #[serde(default = "TaskSpec::usual_turns")]
    pub turns: u32,
    /// The least that a D6 must then show, rolled after each turn's work. Certain if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub succeeds_on: Option<u8>,
    /// The units that can do it; any foot if empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Vec<String>,
}

impl TaskSpec {
    fn usual_name() -> String {
        "Destroy".into()
    }

    fn usual_turns() -> u32 {
        1
    }
}

impl Default for TaskSpec {
    fn default() -> Self {
        Self { name: Self::usual_name(), turns: Self::usual_turns(), succeeds_on: None, by: Vec::new() }
    }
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
    Marsh(Patch),
    Crops(Patch),
    Camp(Patch),
    Pond(Patch),
    Village(Patch),
    Tower(Patch),
    Riverbed(Band),
    /// A riverbed with water in it.
    Stream(Band),
    River(Band),
    Ford(Crossing),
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
    Ford(&'a Crossing),
}

impl TerrainSpec {
    fn layout(&self) -> Layout<'_> {
        match self {
            Self::Mountains(patch) => Layout::Patch(TerrainKind::Mountains, patch),
            Self::Hill(patch) => Layout::Patch(TerrainKind::Hill, patch),
            Self::Dune(patch) => Layout::Patch(TerrainKind::Dune, patch),
            Self::Wood(patch) => Layout::Patch(TerrainKind::Wood, patch),
            Self::Rough(patch) => Layout::Patch(TerrainKind::Rough, patch),
            Self::Marsh(patch) => Layout::Patch(TerrainKind::Marsh, patch),
            Self::Crops(patch) => Layout::Patch(TerrainKind::Crops, patch),
            Self::Camp(patch) => Layout::Patch(TerrainKind::Camp, patch),
            Self::River(band) => Layout::Band(TerrainKind::River, band),
            Self::Ford(ford) => Layout::Ford(ford),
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

    /// A patch of one of the kinds that can be put anywhere.
    pub fn patch(kind: TerrainKind, patch: Patch) -> Option<Self> {
        Some(match kind {
            TerrainKind::Hill => Self::Hill(patch),
            TerrainKind::Dune => Self::Dune(patch),
            TerrainKind::Wood => Self::Wood(patch),
            TerrainKind::Rough => Self::Rough(patch),
            TerrainKind::Marsh => Self::Marsh(patch),
            TerrainKind::Crops => Self::Crops(patch),
            TerrainKind::Pond => Self::Pond(patch),
            _ => return None,
        })
    }

    /// A house or a bridge.
    pub fn block(kind: TerrainKind, block: Block) -> Option<Self> {
        match kind {
            TerrainKind::House => Some(Self::House(block)),
            TerrainKind::Bridge => Some(Self::Bridge(block)),
            _ => None,
        }
    }

    /// What it is on the ground.
    pub fn kind(&self) -> TerrainKind {
        match self.layout() {
            Layout::Patch(kind, _) | Layout::Band(kind, _) | Layout::Block(kind, _) => kind,
            Layout::Wall(_) => TerrainKind::WallLine,
            Layout::Ford(_) => TerrainKind::Ford,
        }
    }

    /// The work that destroys it, if it has any.
    pub fn task(&self) -> Option<&TaskSpec> {
        match self.layout() {
            Layout::Block(_, Block { task, .. }) | Layout::Wall(WallRun { task, .. }) => task.as_ref(),
            _ => None,
        }
    }

    /// A wall is a feature too only if something may refer to it.
    fn is_feature(&self) -> bool {
        !matches!(self, Self::Wall(WallRun { name: None, task: None, .. }))
    }

    /// Puts it on the ground. `all` is the whole of the terrain, in which a ford finds its river.
    pub fn add_to(&self, ground: &mut Ground, all: &[Self]) {
        let (kind, name, outline, form, material) = match self.layout() {
            Layout::Patch(kind, Patch { name, shape }) => {
                (kind, name, shape.outline(), Form::Area, Material::default())
            }
            Layout::Band(kind, &Band { ref name, width, ref through }) => {
                let line = path(through).smoothed(CURVE_STEP);
                (kind, name, Outline::band(&line, width), Form::Band { line, width }, Material::default())
            }
            Layout::Block(kind, &Block { ref name, at, size, degrees, made_of, .. }) => {
                let centre = Pose::new(at, Heading::from_degrees(degrees));
                let form = Form::Block { centre, length: size.x, width: size.y };
                (kind, name, Outline::rectangle(centre, size.x, size.y), form, made_of)
            }
            Layout::Wall(&WallRun { ref name, kind, ref through, .. }) => {
                let line = path(through);
                ground.walls.extend(line.legs().map(|line| Wall { kind, line }));
                if !self.is_feature() {
                    return;
                }
                let width = Wall::THICKNESS;
                let outline = Outline::band(&line, width);
                (TerrainKind::WallLine, name, outline, Form::Band { line, width }, Material::default())
            }
            Layout::Ford(ford) => {
                let (centre, length) =
                    ford.span(all, ground.size).unwrap_or((Pose::new(ford.at, Heading::EAST), ford.width));
                let form = Form::Block { centre, length, width: ford.width };
                (
                    TerrainKind::Ford,
                    &ford.name,
                    Outline::rectangle(centre, length, ford.width),
                    form,
                    Material::default(),
                )
            }
        };
        let id = FeatureId(ground.features.len());
        let name = name.clone();
        let is_wet = matches!(self, Self::Stream(_) | Self::River(_));
        let building = if let Self::House(house) = self { house.built_as } else { Building::default() };
        let feature = Feature { id, name, kind, outline, form, material, building, is_wet, hits: 0, ruined: false };
        ground.features.push(feature);
    }
}

fn path(through: &[Point]) -> Path {
    Path::new(through.first().copied().unwrap_or_default(), through.to_vec())
}

impl Crossing {
    /// Its middle, facing across the water, and its length from bank to bank. `None` if it is in no water.
    fn span(&self, all: &[TerrainSpec], table: Point) -> Option<(Pose, Inches)> {
        let mut spans = Vec::new();
        for entry in all {
            if let Layout::Band(TerrainKind::River | TerrainKind::Riverbed, river) = entry.layout()
                && entry.problems(all, table).next().is_none()
            {
                let middle = path(&river.through).smoothed(CURVE_STEP).nearest(self.at);
                if middle.at.distance(self.at) <= river.width / 2.0 + ONTO_THE_BANK {
                    spans.push((Pose::new(middle.at, middle.facing.left()), river.width + 2.0 * ONTO_THE_BANK));
                }
            }
        }
        min_by_score(spans, |(centre, _)| centre.at.distance(self.at))
    }
}

impl Scenario {
    /// Each terrain entry that is a feature of the ground, with its id there.
    pub fn features(&self) -> impl Iterator<Item = (FeatureId, &TerrainSpec)> {
        (0..).map(FeatureId).zip(self.terrain.iter().filter(|entry| entry.is_feature()))
    }

    /// The table as it is before anyone builds or shoots.
    pub fn ground(&self) -> Ground {
        let mut ground = Ground::bare(self.table);
        self.terrain.iter().for_each(|spec| spec.add_to(&mut ground, &self.terrain));
        ground
    }
}
