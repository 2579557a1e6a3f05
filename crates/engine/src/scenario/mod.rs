//! Scenario files: the format, reading it and checking it. `docs/scenarios.md` is its reference.

mod area;
mod check;
mod defaults;
mod error;
mod house_rules;
mod lesson;
pub mod limits;
mod parts;
mod problem;
mod read;
mod salvage;
mod terrain;
mod text;
mod write;

use std::collections::BTreeMap;

use adelante_geometry::{Heading, Point};
use serde::{Deserialize, Serialize};

pub use area::{Area, resolve_area};
pub use error::{Excerpt, ScenarioError};
pub use house_rules::with_house_rule;
pub use lesson::{Cue, Lesson};
pub use parts::Parts;
pub use problem::{Part, Place, Problem, Problems};
pub use read::parse_ron;
pub(crate) use salvage::Salvage;
pub use terrain::{Band, Block, Patch, Shape, TerrainSpec, WallRun};
pub use text::read_text;

use crate::{Climate, Colour, Dress, SideId, UnitId, words};

/// The version of the format that this program reads.
pub const FORMAT: u32 = 1;

/// A battle, as its file describes it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// The version of the format.
    #[serde(default = "defaults::format")]
    pub format: u32,
    /// Its name.
    #[serde(default = "defaults::title")]
    pub title: String,
    /// The id of its rule set.
    pub rules: String,
    /// The story so far.
    #[serde(default)]
    pub briefing: String,
    /// Whose work it is.
    #[serde(default)]
    pub credit: String,
    /// The last turn.
    #[serde(default = "defaults::turns")]
    pub turns: u32,
    /// The table's width and depth.
    #[serde(default = "defaults::table")]
    pub table: Point,
    /// The colour of the mat.
    #[serde(default)]
    pub climate: Climate,
    /// What is on the table.
    #[serde(default)]
    pub terrain: Vec<TerrainSpec>,
    /// The two armies.
    pub sides: Vec<SideSpec>,
    /// How it is won. Without this, only by wiping out the enemy.
    #[serde(default)]
    pub victory: Option<Victory>,
    /// Chart values to change, by their dotted paths.
    #[serde(default)]
    pub house_rules: BTreeMap<String, serde_json::Value>,
    /// What it teaches as it is played, the most pressing first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lessons: Vec<Lesson>,
}

impl Scenario {
    /// One army.
    pub fn side(&self, side: SideId) -> &SideSpec {
        &self.sides[side.index()]
    }

    /// The side that goes by this id.
    pub fn side_named(&self, id: &str) -> Result<SideId, String> {
        let found = SideId::BOTH.into_iter().find(|side| self.side(*side).id.eq_ignore_ascii_case(id));
        found.ok_or_else(|| words::unknown("side", id, self.sides.iter().map(|side| &side.id)))
    }

    /// Every unit, with its id and side.
    pub fn units(&self) -> impl Iterator<Item = (UnitId, SideId, &UnitSpec)> {
        let all = SideId::BOTH.into_iter().flat_map(|side| self.side(side).units.iter().map(move |unit| (side, unit)));
        (0..).zip(all).map(|(number, (side, unit))| (UnitId(number), side, unit))
    }

    /// The unit that goes by this name.
    pub fn unit_named(&self, name: &str) -> Result<(UnitId, SideId, &UnitSpec), String> {
        let found = self.units().find(|(.., unit)| unit.name == name);
        found.ok_or_else(|| words::unknown("unit", name, self.units().map(|(.., unit)| &unit.name)))
    }
}

/// One army.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideSpec {
    /// Its name on the command line.
    #[serde(default)]
    pub id: String,
    /// Its name on screen.
    #[serde(default)]
    pub name: String,
    /// The colour of its bases and labels.
    #[serde(default = "defaults::colour")]
    pub colour: Colour,
    /// Its orders for the day.
    #[serde(default)]
    pub briefing: String,
    /// The table edge that it retreats towards.
    #[serde(default = "defaults::home")]
    pub home: Compass,
    /// The road by which units with no `at` march on. They enter at its first point.
    #[serde(default)]
    pub enters_by: Option<String>,
    /// Where it may set up: the ground that all these areas share.
    #[serde(default)]
    pub zone: Vec<Area>,
    /// Further areas that its rule set knows by name.
    #[serde(default)]
    pub areas: BTreeMap<String, Vec<Area>>,
    /// Special rules that its rule set knows by name.
    #[serde(default)]
    pub special: Vec<String>,
    /// The figures that it has in hand to make good its losses. They march on by `enters_by`.
    #[serde(default)]
    pub replacements: u32,
    /// Its brigades or other commands, which units name to join.
    #[serde(default)]
    pub commands: Vec<CommandSpec>,
    /// Its troops.
    pub units: Vec<UnitSpec>,
}

/// A brigade, a division or a column: units that are led together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandSpec {
    /// Its name, which no other command of its side has.
    pub name: String,
    /// How good it is, where its rule set rates commands.
    #[serde(default)]
    pub rating: Option<u32>,
}

/// One unit. Its rule set's charts give the troop types, classes, weapons and formations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitSpec {
    /// Its name, which no other unit has.
    pub name: String,
    /// Its troop type.
    pub troops: String,
    /// The command that it belongs to.
    #[serde(default)]
    pub command: Option<String>,
    /// Its quality.
    #[serde(default)]
    pub class: Option<String>,
    /// What it shoots with.
    #[serde(default)]
    pub weapon: Option<String>,
    /// Its men.
    #[serde(default)]
    pub figures: Option<u32>,
    /// Its leaders, each a name and a rating, where its rule set has them as figures of their own.
    #[serde(default)]
    pub leaders: Option<Vec<(String, String)>>,
    /// The companies that it is massed from, where its rule set allows that.
    #[serde(default)]
    pub companies: Vec<CompanySpec>,
    /// Special qualities that its rule set knows by name.
    #[serde(default)]
    pub traits: Vec<String>,
    /// Its uniform; the side's colour if absent.
    #[serde(default)]
    pub dress: Option<Dress>,
    /// Where it starts: the middle of its front rank, or of its gun or vehicle.
    #[serde(default)]
    pub at: Option<Point>,
    /// The turn in which it comes onto the table, if it is a reinforcement.
    #[serde(default)]
    pub arrives: Option<u32>,
    /// Which way it faces; away from home if absent.
    #[serde(default)]
    pub facing: Option<Compass>,
    /// The formation that it starts in.
    #[serde(default)]
    pub formation: Option<String>,
    /// Whether it must stay at `at` during set-up.
    #[serde(default)]
    pub fixed: bool,
    /// The gun that it starts with in tow.
    #[serde(default)]
    pub tows: Option<String>,
    /// The road by whose last point it may leave the table.
    #[serde(default)]
    pub escapes_by: Option<String>,
}

/// One part of a massed unit.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CompanySpec {
    /// The name that it takes if it leaves the mass.
    pub name: String,
    /// Its men.
    pub figures: u32,
    /// Its leaders, each a name and a rating.
    #[serde(default)]
    pub leaders: Option<Vec<(String, String)>>,
}

/// A direction, as a file gives it.
#[expect(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Compass {
    North,
    East,
    South,
    West,
    /// Degrees anticlockwise from east.
    Degrees(f64),
}

impl Compass {
    /// The direction.
    pub fn heading(self) -> Heading {
        match self {
            Self::North => Heading::NORTH,
            Self::East => Heading::EAST,
            Self::South => Heading::SOUTH,
            Self::West => Heading::WEST,
            Self::Degrees(degrees) => Heading::from_degrees(degrees),
        }
    }
}

/// What one side must take. The other holds it all at the start, and wins if time runs out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Victory {
    /// The id of the side that attacks.
    pub attacker: String,
    /// The terrain that it must hold all at once, by name.
    pub hold: Vec<String>,
    /// The enemy guns and vehicles whose capture makes its victory total, by name.
    #[serde(default)]
    pub capture: Vec<String>,
}
