//! The components that these rules put on units and figures: what a save calls each, and how it is shown.

use std::sync::Arc;

use adelante_engine::{Badge, MarkerKind, UnitState};
use adelante_tabletop::prelude::*;
use strum::{IntoStaticStr, VariantArray};

use crate::charts::{Class, Rating, Weapon};
use crate::keys::Trait;

pub fn plugin(world: &mut World) {
    world.register_saved::<Profile>("profile");
    world.register_saved::<Company>("company");
    world.register_saved::<Officer>("officer");
    world.register_saved::<Corporals>("corporals");
    world.register_saved::<Points>("points");
    world.register_saved::<ThisTurn>("this-turn");
    world.register_saved::<Tally>("tally");
    world.register_saved::<AttackedBy>("attacked-by");
    world.register_saved::<Battered>("battered");
    world.register_saved::<Disordered>("disordered");
    world.register_saved::<Wavering>("wavering");
    world.register_saved::<Broken>("broken");
    world.register_saved::<Routed>("routed");
    world.register_saved::<DisorderedForGood>("disordered-for-good");
    world.register_saved::<HasFired>("has-fired");
    world.register_saved::<HasBeenShelled>("has-been-shelled");
    world.register_saved::<Merged>("merged");
    world.register_saved::<RallyOrder>("rally-order").shown_as(
        Marker::RallyOrder,
        Badge::Plain,
        "It neither moves nor fires this turn.",
    );
    world.register_saved::<Unloaded>("unloaded").shown_as(
        Marker::Unloaded,
        Badge::Plain,
        "It must spend a point to reload.",
    );
    world.register_saved::<Aimed>("aimed").shown_as(
        Marker::Aimed,
        Badge::Plain,
        "Its next shot has twice the dice, unless it moves first.",
    );
    world.register_saved::<Prone>("prone").shown_as(
        Marker::Prone,
        Badge::Plain,
        "Harder to hit. It can neither move nor reload.",
    );
    world.register_saved::<Hitched>("hitched").shown_as(Marker::Limbered, Badge::Quiet, "It must unlimber to fire.");
    world.register_saved::<Dismounted>("dismounted").shown_as(
        Marker::Dismounted,
        Badge::Quiet,
        "It can mount again for a point.",
    );
    world.register_saved::<Colours>("colours").shown_as(
        Marker::Colours,
        Badge::Quiet,
        "One more point, and twice the points when led from the front.",
    );
    world.register_saved::<WonMelee>("won-melee").shown_as(
        Marker::WonMelee,
        Badge::Quiet,
        "One more point at its next roll.",
    );
    world.register_saved::<Dismayed>("dismayed").shown_as(
        Marker::Dismayed,
        Badge::Warning,
        "Its next command roll is quartered.",
    );
}

/// The markers that a view shows on a unit. Those that follow from more than one component are worked out in `scene.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "each is explained where it is shown")]
pub enum Marker {
    Disordered,
    Wavering,
    Broken,
    Routed,
    Leaderless,
    RallyOrder,
    Unloaded,
    Aimed,
    FirstVolley,
    Prone,
    Limbered,
    Dismounted,
    Colours,
    Ladders,
    Irregular,
    WonMelee,
    Dismayed,
    Crewless,
    Captured,
}

impl Keyed for Marker {}

impl MarkerKind for Marker {
    fn state(self) -> UnitState {
        match self {
            Self::Disordered | Self::Wavering | Self::Broken | Self::Dismayed => UnitState::Shaken,
            Self::Routed => UnitState::Running,
            Self::Leaderless => UnitState::Leaderless,
            Self::RallyOrder => UnitState::Rallying,
            Self::Unloaded => UnitState::Unloaded,
            Self::Aimed => UnitState::Firing,
            Self::Prone => UnitState::Prone,
            Self::Crewless => UnitState::Crewless,
            Self::Captured => UnitState::Captured,
            Self::FirstVolley | Self::Limbered | Self::Dismounted | Self::Colours => UnitState::Other,
            Self::Ladders | Self::Irregular | Self::WonMelee => UnitState::Other,
        }
    }
}

/// What the scenario and the charts say of a unit.
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Profile(pub Arc<Establishment>);

#[derive(Clone, Debug, Serialize, Deserialize, PartialEq)]
pub struct Establishment {
    pub class: (String, Class),
    pub weapon: Option<Weapon>,
    pub traits: Vec<Trait>,
    #[serde(default)]
    pub has_lances: bool,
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
    pub fn class(&self) -> Class {
        let (_, class) = self.class;
        class
    }

    pub fn class_name(&self) -> &str {
        let (name, _) = &self.class;
        name
    }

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

    /// A man who was counted lost is back. The missing are left for a rally order to find, while there are others.
    pub fn strike_off_one(&mut self) {
        let counts = [&mut self.wounded, &mut self.killed, &mut self.captured, &mut self.given_up];
        match counts.into_iter().find(|count| **count > 0) {
            Some(count) => *count -= 1,
            None => _ = (self.missing.pop(), self.missing_origins.pop()),
        }
    }
}

/// Who has attacked it, and in which turn.
#[derive(Component, Clone, Debug, Default, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct AttackedBy(pub Vec<(UnitId, u32)>);

/// A unit's state of morale, read from its markers. Worst last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Nerve {
    #[default]
    Steady,
    Disordered,
    Wavering,
    Broken,
    Routed,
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

/// The fortification points that the section of wall centred here has lost.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
#[require(Numbered)]
pub struct Battered {
    pub at: Point,
    pub lost: usize,
}

/// The first yellow marker. A broken unit has it too, for when it rallies.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Disordered;

/// The second yellow marker.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Wavering;

/// The first red marker.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Broken;

/// Has once routed, so its first yellow marker never comes off.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct DisorderedForGood;

/// Neither moves nor fires this turn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct RallyOrder;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Unloaded;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Aimed;

/// Has used its first volley.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct HasFired;

/// Has paid for its first hit from artillery.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct HasBeenShelled;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Prone;

/// A gun that is hitched to its team.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Hitched;

/// Horse that is on foot, with its horses led behind.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Dismounted;

#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Colours;

/// Gains a point at its next command roll.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct WonMelee;

/// Its men have gone into another unit at some time.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Merged;
