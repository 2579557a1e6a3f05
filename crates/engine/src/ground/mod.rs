//! The table and its terrain. What terrain does to troops is each rule set's business.

mod enclosures;
mod features;
mod loopholes;

use std::ops::Deref;
use std::sync::Arc;

use adelante_geometry::{Base, Bounds, Inches, Outline, Path, Point, Pose, Segment, TOLERANCE};
use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use enclosures::Enclosures;
pub use features::Features;

/// A kind of terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TerrainKind {
    /// High, broken ground with no way through but a road.
    Mountains,
    /// A hill, higher than a house.
    Hill,
    /// A low sand hill.
    Dune,
    /// Trees.
    Wood,
    /// Scrub, rocks or marsh.
    Rough,
    /// Standing water, too deep to wade.
    Pond,
    /// A watercourse, dry or shallow.
    Riverbed,
    /// A road.
    Road,
    /// A sound bridge.
    Bridge,
    /// A bridge that may fall.
    WeakBridge,
    /// A building that troops can enter.
    House,
    /// A structure that they cannot.
    Tower,
    /// The bounds of a settlement: a name for a place, and no obstacle.
    Village,
}

/// What a roof or a bridge deck is made of.
#[expect(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Material {
    #[default]
    Adobe,
    Tile,
    Iron,
    Timber,
}

/// How a feature's outline was made.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    /// A band along a smoothed centre line.
    Band {
        /// The centre line.
        line: Path,
        /// From side to side.
        width: Inches,
    },
    /// A rectangle.
    Block {
        /// Its centre, facing along its length.
        centre: Pose,
        /// Along the facing.
        length: Inches,
        /// Across it.
        width: Inches,
    },
    /// Any other shape.
    Area,
}

/// A feature's place in [`Ground::features`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FeatureId(pub usize);

/// One piece of terrain.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Feature {
    /// Its id.
    pub id: FeatureId,
    /// Its name, if the scenario gives one.
    pub name: Option<String>,
    /// What it is.
    pub kind: TerrainKind,
    /// The ground it covers. A band's round ends may overhang the table's edge.
    pub outline: Outline,
    /// How that outline was made.
    pub form: Form,
    /// What it is made of, if it is a house or a bridge.
    pub material: Material,
    /// Whether water runs in it, if it is a riverbed. That bears on no rule.
    #[serde(default)]
    pub is_wet: bool,
    /// Shell hits taken.
    pub hits: u8,
    /// A levelled house or a fallen bridge.
    pub ruined: bool,
}

impl Feature {
    /// Whether it is of this kind and still standing.
    pub fn is(&self, kind: TerrainKind) -> bool {
        self.kind == kind && !self.ruined
    }

    /// Whether it is a bridge that still stands.
    pub fn is_bridge(&self) -> bool {
        self.is(TerrainKind::Bridge) || self.is(TerrainKind::WeakBridge)
    }

    /// The centre line of a road or a riverbed.
    pub fn line(&self) -> Option<&Path> {
        match &self.form {
            Form::Band { line, .. } => Some(line),
            _ => None,
        }
    }

    /// Its name, or failing that what it is: "a house".
    pub fn title(&self) -> &str {
        self.name.as_deref().unwrap_or(match self.kind {
            TerrainKind::Mountains => "the mountains",
            TerrainKind::Hill => "a hill",
            TerrainKind::Dune => "a dune",
            TerrainKind::Wood => "a wood",
            TerrainKind::Rough => "rough ground",
            TerrainKind::Pond => "a pond",
            TerrainKind::Riverbed if self.is_wet => "the stream",
            TerrainKind::Riverbed => "the riverbed",
            TerrainKind::Road => "a road",
            TerrainKind::Bridge | TerrainKind::WeakBridge => "a bridge",
            TerrainKind::House => "a house",
            TerrainKind::Tower => "a tower",
            TerrainKind::Village => "the village",
        })
    }
}

/// A kind of wall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum WallKind {
    /// Waist high.
    Short,
    /// Head high, with loopholes.
    Tall,
    /// An earth bank.
    Works,
    /// Waist high, of brush and baggage.
    Barricade,
    /// A fort's wall of stakes.
    Palisade,
    /// A fort's wall of adobe.
    Rampart,
    /// A fort's wall of stone.
    StoneRampart,
}

impl WallKind {
    /// Every kind.
    pub const ALL: [Self; 7] =
        [Self::Short, Self::Tall, Self::Works, Self::Barricade, Self::Palisade, Self::Rampart, Self::StoneRampart];

    /// Whether it is a fort's wall, which can be stormed.
    pub fn is_fort(self) -> bool {
        matches!(self, Self::Palisade | Self::Rampart | Self::StoneRampart)
    }

    /// Whether it is too high to step over or see over.
    pub fn is_tall(self) -> bool {
        self == Self::Tall || self.is_fort()
    }

    /// What a player calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Short => "short wall",
            Self::Tall => "tall wall",
            Self::Works => "works",
            Self::Barricade => "barricade",
            Self::Palisade => "palisade",
            Self::Rampart => "adobe rampart",
            Self::StoneRampart => "stone rampart",
        }
    }
}

/// A straight length of wall.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wall {
    /// Its kind.
    pub kind: WallKind,
    /// Its centre line.
    pub line: Segment,
}

impl Wall {
    /// From one face to the other.
    pub const THICKNESS: Inches = 0.3;

    /// How near its face a base must be for the figure to see over it, or through its loopholes.
    pub const FIRING_STEP: Inches = 1.0;

    /// From its face to the nearest edge of a base; negative if the base stands on it.
    pub fn gap_to(&self, base: &Base) -> Inches {
        base.gap_to_segment(self.line) - Self::THICKNESS / 2.0
    }
}

/// The table and all that is built or grows on it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ground {
    /// Its width and depth.
    pub size: Point,
    /// Its terrain, in the scenario's order.
    pub features: Features,
    /// The walls now standing.
    pub walls: Vec<Wall>,
    /// Lengths of wall that have been knocked down.
    pub breaches: Vec<Wall>,
    #[serde(skip)]
    pub(crate) enclosures: Enclosures,
}

impl Ground {
    /// One feature.
    pub fn feature(&self, id: FeatureId) -> &Feature {
        &self.features[id.0]
    }

    /// The standing features of one kind.
    pub fn all(&self, kind: TerrainKind) -> impl Iterator<Item = &Feature> {
        self.features.iter().filter(move |feature| feature.is(kind))
    }

    /// The standing feature of some kind at a point.
    pub fn find(&self, kind: TerrainKind, point: Point) -> Option<&Feature> {
        self.features.near(Bounds::of([point])).find(|feature| feature.is(kind) && feature.outline.contains(point))
    }

    /// The feature with this name.
    pub fn named(&self, name: &str) -> Result<&Feature, String> {
        let names = || self.features.iter().filter_map(|feature| feature.name.as_deref());
        let found = self.features.iter().find(|feature| feature.name.as_deref() == Some(name));
        found.ok_or_else(|| crate::words::unknown("terrain", name, names()))
    }

    /// The first wall on a line that is too high to step over.
    pub fn tall_wall_across(&self, line: Segment) -> Option<&Wall> {
        self.walls.iter().find(|wall| wall.kind.is_tall() && wall.line.crossing(line).is_some())
    }

    /// The table top.
    pub fn bounds(&self) -> Bounds {
        Bounds { min: Point::ZERO, max: self.size }
    }

    /// Whether a whole base is on the table.
    pub fn holds(&self, base: &Base) -> bool {
        let (inner, spine) = (self.bounds().grown(TOLERANCE - base.size.radius()), base.spine());
        inner.contains(spine.from) && inner.contains(spine.to)
    }
}

/// The battle's ground. Views share it, and a change makes a new copy, so `Arc::ptr_eq` tells
/// whether anything worked out from it is still good.
#[derive(Resource, Clone, Debug)]
pub struct Terrain(pub Arc<Ground>);

impl Deref for Terrain {
    type Target = Ground;

    fn deref(&self) -> &Ground {
        &self.0
    }
}

impl Terrain {
    /// Builds or knocks down.
    pub fn alter(&mut self, change: impl FnOnce(&mut Ground)) {
        let mut ground = Ground::clone(&self.0);
        change(&mut ground);
        self.0 = Arc::new(ground);
    }
}
