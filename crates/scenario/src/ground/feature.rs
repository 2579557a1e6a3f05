//! A piece of terrain: a hill, a road, a house.

use adelante_geometry::{Bounded, Bounds, Heading, Inches, Outline, Path, Point, Pose};
use serde::{Deserialize, Serialize, Serializer};

use crate::Building;
use crate::is_default::is_default;

/// How far off the table a cleared feature lies, and how large it is.
const PUT_BY: Inches = 20.0;
const SPECK: Inches = 0.1;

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
    /// Scrub or rocks.
    Rough,
    /// Wet ground, which is bad going and gives no cover.
    Marsh,
    /// Standing crops, which give the cover of rough ground and slow nobody.
    Crops,
    /// Tents and stores, which count as rough ground.
    Camp,
    /// Standing water, too deep to wade.
    Pond,
    /// A watercourse, dry or shallow.
    Riverbed,
    /// Deep water, crossed only at fords and bridges.
    River,
    /// A place to wade a river, as bad going.
    Ford,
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
    /// The line of a wall that has a name or a task. The wall itself is among the ground's walls.
    WallLine,
    /// What is left of terrain that the umpire has taken away. It keeps the ids of the rest as they were.
    Cleared,
}

impl TerrainKind {
    /// What a piece of it with no name is called: "a house".
    pub fn title(self) -> &'static str {
        match self {
            Self::Mountains => "the mountains",
            Self::Hill => "a hill",
            Self::Dune => "a dune",
            Self::Wood => "a wood",
            Self::Rough => "rough ground",
            Self::Marsh => "a marsh",
            Self::Crops => "a field",
            Self::Camp => "a camp",
            Self::River => "the river",
            Self::Ford => "a ford",
            Self::WallLine => "a wall",
            Self::Pond => "a pond",
            Self::Riverbed => "the riverbed",
            Self::Road => "a road",
            Self::Bridge | Self::WeakBridge => "a bridge",
            Self::House => "a house",
            Self::Tower => "a tower",
            Self::Village => "the village",
            Self::Cleared => "open ground",
        }
    }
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

/// A feature's place in [`Ground::features`](crate::Ground::features).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct FeatureId(pub usize);

impl FeatureId {
    /// What it is serialised under, so that whoever checks a save can tell it from any other number.
    pub const TAG: &str = "FeatureId";
}

impl Serialize for FeatureId {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(Self::TAG, &self.0)
    }
}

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
    /// What it looks like, if it is a house.
    #[serde(default, skip_serializing_if = "is_default")]
    pub building: Building,
    /// Whether water runs in it, if it is a river or a riverbed. That bears on no rule.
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

    /// Takes it off the table. It is put by as a speck beyond the corner, where no measurement finds it.
    pub fn clear(&mut self) {
        let put_by = Pose::new(Point::splat(-PUT_BY), Heading::EAST);
        self.kind = TerrainKind::Cleared;
        self.name = None;
        self.outline = Outline::rectangle(put_by, SPECK, SPECK);
        self.form = Form::Area;
        self.hits = 0;
        self.ruined = false;
    }

    /// Whether its shape is one that terrain of its kind can have.
    pub fn is_well_formed(&self) -> bool {
        use TerrainKind::{Bridge, Ford, House, River, Riverbed, Road, WallLine, WeakBridge};
        let is_block = matches!(self.kind, Bridge | WeakBridge | House | Ford);
        let is_band = matches!(self.kind, Road | River | Riverbed | WallLine);
        let bounds = self.outline.bounds();
        let is_a_size = |size: Inches| size > 0.0 && size <= bounds.min.distance(bounds.max);
        let has_its_form = match &self.form {
            Form::Block { centre, length, width } => {
                is_block && is_a_size(*length) && is_a_size(*width) && bounds.contains(centre.at)
            }
            Form::Band { line, width } => {
                is_band && is_a_size(*width) && line.points().iter().all(|at| bounds.contains(*at))
            }
            Form::Area => !is_block && !is_band,
        };
        has_its_form && self.outline.area() > 0.0
    }

    /// Its name, or failing that what it is: "a house".
    pub fn title(&self) -> &str {
        let is_stream = self.kind == TerrainKind::Riverbed && self.is_wet;
        self.name.as_deref().unwrap_or(if is_stream { "the stream" } else { self.kind.title() })
    }
}

impl Bounded for Feature {
    fn bounds(&self) -> Bounds {
        self.outline.bounds()
    }
}
