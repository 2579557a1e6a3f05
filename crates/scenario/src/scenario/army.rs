//! An army as a file describes it: the side, its commands and its units.

use std::collections::BTreeMap;

use adelante_geometry::Point;
use serde::{Deserialize, Serialize};

use super::{Area, Compass, Waits, defaults};
use crate::is_default::is_default;
use crate::{Colour, Dress, Flag};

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
    /// The flag that its units carry. One of its colour if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flag: Option<Flag>,
    /// Its orders for the day.
    #[serde(default, skip_serializing_if = "is_default")]
    pub briefing: String,
    /// The table edge that it retreats towards.
    #[serde(default = "defaults::home")]
    pub home: Compass,
    /// The road by which units with no `at` march on. They enter at its first point.
    #[serde(default, skip_serializing_if = "is_default")]
    pub enters_by: Option<String>,
    /// Where it may set up: the ground that all these areas share.
    #[serde(default)]
    pub zone: Vec<Area>,
    /// Further areas that its rule set knows by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub areas: BTreeMap<String, Vec<Area>>,
    /// Special rules that its rule set knows by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub special: Vec<String>,
    /// The figures that it has in hand to make good its losses. They march on by `enters_by`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub replacements: u32,
    /// Its brigades or other commands, which units name to join.
    #[serde(default, skip_serializing_if = "is_default")]
    pub commands: Vec<CommandSpec>,
    /// Its troops.
    pub units: Vec<UnitSpec>,
}

/// A brigade, a division or a column: units that are led together.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CommandSpec {
    /// Its name, which no other command of its side has.
    pub name: String,
    /// How good it is, where its rule set rates commands.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rating: Option<u32>,
    /// The turn in which its units come onto the table. This and the rest hold for each unit that does not say.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<u32>,
    /// The least that a D6 must show for it to come, rolled in secret each turn from `arrives`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives_on: Option<u8>,
    /// The roads and edges that it may come on by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Vec<String>,
    /// Whether the dice choose among them, and not its player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_lot: bool,
    /// Whether the enemy does not see it until it is spotted or breaks cover.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether a marker shows where it starts hidden, or each place where it may.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dummy: bool,
    /// The places that it may start or arrive at, of which the dice choose one in secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_one_of: Vec<Point>,
    /// It does nothing until then, or until it is attacked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits: Option<Waits>,
    /// It may not leave the ground that these areas share, of its own will.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stays_in: Vec<Area>,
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub command: Option<String>,
    /// Its quality.
    #[serde(default, skip_serializing_if = "is_default")]
    pub class: Option<String>,
    /// Its morale, where its rule set would otherwise roll for that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rating: Option<u32>,
    /// What it shoots with.
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<String>,
    /// Its men.
    #[serde(default, skip_serializing_if = "is_default")]
    pub figures: Option<u32>,
    /// Its leaders, each a name and a rating, where its rule set has them as figures of their own.
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaders: Option<Vec<(String, String)>>,
    /// The companies that it is massed from, where its rule set allows that.
    #[serde(default, skip_serializing_if = "is_default")]
    pub companies: Vec<CompanySpec>,
    /// Special qualities that its rule set knows by name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: Vec<String>,
    /// Its uniform; the side's colour if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dress: Option<Dress>,
    /// Where it starts: the middle of its front rank, or of its gun or vehicle.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at: Option<Point>,
    /// The turn in which it comes onto the table, if it is a reinforcement.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives: Option<u32>,
    /// The least that a D6 must show for it to come, rolled in secret each turn from `arrives`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub arrives_on: Option<u8>,
    /// The roads and edges that it may come on by.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by: Vec<String>,
    /// Whether the dice choose among them, and not its player.
    #[serde(default, skip_serializing_if = "is_default")]
    pub by_lot: bool,
    /// Whether the enemy does not see it until it is spotted or breaks cover.
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// Whether a marker shows where it starts hidden, or each place where it may.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dummy: bool,
    /// The places that it may start or arrive at, of which the dice choose one in secret.
    #[serde(default, skip_serializing_if = "is_default")]
    pub at_one_of: Vec<Point>,
    /// It does nothing until then, or until it is attacked.
    #[serde(default, skip_serializing_if = "is_default")]
    pub waits: Option<Waits>,
    /// It may not leave the ground that these areas share, of its own will.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stays_in: Vec<Area>,
    /// Which way it faces; away from home if absent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub facing: Option<Compass>,
    /// The formation that it starts in.
    #[serde(default, skip_serializing_if = "is_default")]
    pub formation: Option<String>,
    /// Whether it must stay at `at` during set-up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fixed: bool,
    /// The gun that it starts with in tow.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tows: Option<String>,
    /// The road by whose last point it may leave the table.
    #[serde(default, skip_serializing_if = "is_default")]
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
    #[serde(default, skip_serializing_if = "is_default")]
    pub leaders: Option<Vec<(String, String)>>,
}
