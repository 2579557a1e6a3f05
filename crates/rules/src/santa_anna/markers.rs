//! The components that this rule set puts on units and figures.

use std::sync::Arc;

use adelante_engine::{SideId, UnitId};
use adelante_geometry::{Inches, Point};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::charts::{Class, Weapon};
use super::command::Rating;
use super::keys::Trait;
use crate::tabletop::macros::components;

/// What the scenario and the charts say of a unit.
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Profile(pub Arc<Establishment>);

#[derive(Clone, Debug, Serialize, Deserialize, PartialEq)]
pub struct Establishment {
    pub class: (String, Class),
    pub weapon: Option<Weapon>,
    pub traits: Vec<Trait>,
    /// The figures that it began with, leaders included.
    pub full_strength: usize,
    /// The side that it began on.
    pub owner: SideId,
    pub is_deployable: bool,
    /// The names of the companies that it was massed from.
    pub companies: Vec<String>,
    /// The unit that each company was, if it was massed in play.
    pub origins: Vec<(Company, UnitId)>,
    /// How many leaders, up to two, each company began with. `None` is the unit's own seniors.
    pub posts: Vec<(Option<Company>, usize)>,
}

impl Establishment {
    pub fn origin(&self, company: Company) -> Option<UnitId> {
        self.origins.iter().find(|(other, _)| *other == company).map(|(_, unit)| *unit)
    }
}

/// The part of a massed unit that a figure belongs to.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[component(immutable)]
pub struct Company(pub usize);

/// A leader's figure.
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Officer {
    pub name: String,
    pub rating: Rating,
    /// A corporal who has yet to make his first command roll.
    pub is_untried: bool,
}

/// Corporals still in the ranks, who can take a fallen leader's place.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Corporals(pub usize);

/// Command points in hand, and how many of them came from red dice.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Points {
    pub count: usize,
    pub red: usize,
}

/// What a unit has done and suffered since the turn began.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct ThisTurn {
    pub shots: u8,
    /// The distance that counts against its cap.
    pub marched: Inches,
    /// All the distance that it has covered, forced moves too.
    pub travelled: Inches,
    pub immediate_casualties: usize,
    pub has_lost_leader: bool,
    /// The worst state that it has already withdrawn for.
    pub withdrew_for: Nerve,
    /// Its opponent in each melee.
    pub fought: Vec<UnitId>,
}

/// A unit's total casualties. Horses are not among them.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Tally {
    pub killed: usize,
    pub wounded: usize,
    pub captured: usize,
    /// The company of each missing man whom a rally order may yet bring back.
    pub missing: Vec<Option<Company>>,
    /// The unit that each of those men began the battle in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub missing_origins: Vec<UnitId>,
    /// Missing men who have had their one roll.
    pub given_up: usize,
}

impl Tally {
    pub fn total(&self) -> usize {
        self.killed + self.wounded + self.captured + self.missing.len() + self.given_up
    }
}

/// Who has attacked it, and in which turn.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct AttackedBy(pub Vec<(UnitId, u32)>);

/// A unit's state of morale, read from its markers. Worst last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Nerve {
    #[default]
    Steady,
    Disordered,
    Wavering,
    Broken,
    Routed,
}

impl Nerve {
    pub fn name(self) -> &'static str {
        match self {
            Self::Steady => "steady",
            Self::Disordered => "disordered",
            Self::Wavering => "wavering",
            Self::Broken => "broken",
            Self::Routed => "routed",
        }
    }
}

/// The second red marker.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Routed {
    /// Where the danger was.
    pub from: Point,
    pub since: u32,
    /// The turn in which it ran up against the table's edge.
    pub at_edge_since: Option<u32>,
}

/// Its points are quartered at its next command roll, for this reason.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub enum Dismayed {
    ColoursLost,
    RunningFromHorse,
}

impl Dismayed {
    pub fn cause(self) -> &'static str {
        match self {
            Self::ColoursLost => "colours lost",
            Self::RunningFromHorse => "running from horse",
        }
    }
}

/// The fortification points that the section of wall centred here has lost.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
#[require(adelante_engine::Numbered)]
pub struct Battered {
    pub at: Point,
    pub lost: usize,
}

components! {
    /// The first yellow marker. A broken unit has it too, for when it rallies.
    pub struct Disordered;
    /// The second yellow marker.
    pub struct Wavering;
    /// The first red marker.
    pub struct Broken;
    /// Has once routed, so its first yellow marker never comes off.
    pub struct DisorderedForGood;
    /// Neither moves nor fires this turn.
    pub struct RallyOrder;
    pub struct Unloaded;
    pub struct Aimed;
    /// Has used its first volley.
    pub struct HasFired;
    /// Has paid for its first hit from artillery.
    pub struct HasBeenShelled;
    pub struct Prone;
    /// A gun that is hitched to its team.
    pub struct Hitched;
    /// Horse that is on foot, with its horses led behind.
    pub struct Dismounted;
    pub struct Colours;
    /// Gains a point at its next command roll.
    pub struct WonMelee;
    /// Its men have gone into another unit at some time.
    pub struct Merged;
}
