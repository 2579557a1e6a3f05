//! The shape of the files in `assets/quick`, which `docs/quick-battles.md` explains.

use std::collections::BTreeMap;

use adelante_engine::scenario::UnitSpec;
use adelante_engine::{Climate, Colour, Flag, Material, WallKind};
use adelante_geometry::{Inches, Point};
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleSetLists {
    /// Each is for a small, a medium and a large battle.
    pub tables: [Point; 3],
    pub strengths: [f64; 3],
    pub pace: Inches,
    /// By the name of each kind of battle.
    pub kinds: BTreeMap<String, Terms>,
    pub units_to_a_command: usize,
    #[serde(default)]
    pub command_ratings: Option<(u32, u32)>,
    pub fort_walls: Vec<WallKind>,
    pub wars: Vec<War>,
}

/// What makes one kind of battle fair under one rule set.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terms {
    pub odds: f64,
    pub spare_turns: u32,
    /// The computer's forecast for the side that makes the running, in a battle of this kind that proves even.
    pub even_at: f64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct War {
    pub setting: String,
    pub land: String,
    pub armies: [ArmyList; 2],
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArmyList {
    pub id: String,
    pub name: String,
    pub adjective: String,
    pub colour: Colour,
    #[serde(default)]
    pub flag: Option<Flag>,
    #[serde(default)]
    pub special: Vec<String>,
    /// One leads each command.
    #[serde(default)]
    pub officer: Option<UnitSpec>,
    /// One leads the army.
    #[serde(default)]
    pub general: Option<UnitSpec>,
    pub troops: Vec<Entry>,
}

/// One line of an army list. A `#` in its unit's name becomes "1st", "2nd" and so on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub arm: Arm,
    pub worth: f64,
    pub odds: f64,
    pub unit: UnitSpec,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
pub enum Arm {
    Foot,
    Horse,
    Guns,
}

/// A country's weather, its houses and its names.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Land {
    pub climates: Vec<Climate>,
    pub materials: Vec<Material>,
    pub villages: Vec<String>,
    pub farms: Vec<String>,
    pub forts: Vec<String>,
    pub hills: Vec<String>,
    pub woods: Vec<String>,
    pub rivers: Vec<String>,
    pub streams: Vec<String>,
    pub roads: Vec<String>,
}
