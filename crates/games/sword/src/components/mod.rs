//! The components that these rules put on units and figures: what a save calls each, and how it is shown.

mod profile;
mod timed;

use adelante_engine::Badge::{Alarm, Fire, Plain, Quiet, Warning};
use adelante_engine::{MarkerKind, UnitState};
use adelante_tabletop::prelude::*;
use adelante_tabletop::table::Posture;
pub use profile::Profile;
use strum::{IntoStaticStr, VariantArray};
pub use timed::mark_until;
use timed::timed_markers;

pub fn plugin(world: &mut World) {
    world.register_saved::<Profile>("profile");
    world.register_saved::<Acted>("acted");
    world.register_saved::<Moved>("moved");
    world.register_saved::<Routed>("routed");
    world.register_saved::<MajorMoraleTested>("major-morale-tested");
    world.register_saved::<CriticalMoraleTested>("critical-morale-tested");
    world.register_saved::<Breaks>("breaks");
    world.register_saved::<Rallied>("rallied");
    world.register_saved::<Molotov>("molotov");
    world.register_saved::<Revealed>("revealed");
    world.register_saved::<Backed>("backed");

    world.register_saved::<Commanded>("commanded").shown_as(
        Marker::Commanded,
        Quiet,
        "A commander is near: it counts as led, and tests morale on better scores.",
    );
    world.register_saved::<Burning>("burning").shown_as(
        Marker::Burning,
        Fire,
        "It acts until it burns out. Its crew may bail out.",
    );
    world.register_saved::<Pinned>("pinned").shown_as(
        Marker::Pinned,
        Warning,
        "It may fire or retire, but not advance.",
    );
    world.register_saved::<Charging>("charging").shown_as(
        Marker::Charging,
        Plain,
        "It has reached its target, and tests to close in the melee phase.",
    );
    world.register_saved::<Stunned>("stunned").shown_as(Marker::Stunned, Alarm, "It can do nothing for now.");
    world.register_saved::<Immobile>("immobile").shown_as(Marker::Immobile, Warning, "It will never move again.");
    world.register_saved::<Stalled>("stalled").shown_as(Marker::Stalled, Warning, "It cannot move for a turn.");
    world.register_saved::<Reversing>("reversing").shown_as(
        Marker::Reversing,
        Warning,
        "It backs away at the start of the turn.",
    );
    world.register_saved::<ForwardOnly>("forward-only").shown_as(
        Marker::ForwardOnly,
        Warning,
        "It can only drive straight ahead.",
    );
    world.register_saved::<Disarmed>("disarmed").shown_as(Marker::Disarmed, Warning, "It will never fire again.");
    world.register_saved::<GunJammed>("gun-jammed").shown_as(Marker::GunJammed, Warning, "It cannot fire for a turn.");
    world.register_saved::<Hitching>("hitching").shown_as(
        Marker::Hitching,
        Quiet,
        "Its crew is busy with it for the rest of this turn.",
    );
    world.register_saved::<AtopWall>("atop-wall").shown_as(
        Marker::AtopWall,
        Quiet,
        "It has just climbed a wall, and would fight at a disadvantage.",
    );
    world.register_saved::<Hauled>("hauled").shown_as(
        Marker::Hauled,
        Quiet,
        "It moved at its best speed, and so does not fire this turn.",
    );
    world.register_saved::<HasCharged>("has-charged").shown_as(
        Marker::HasCharged,
        Quiet,
        "It charged, and so does not fire this turn.",
    );
}

/// The markers that a view shows on a unit, the most pressing first. Those not registered above come from `scene.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "each is explained where it is shown")]
pub enum Marker {
    Commanded,
    Wrecked,
    Burning,
    Captured,
    Crewless,
    Routed,
    Pinned,
    Charging,
    Stunned,
    Immobile,
    Stalled,
    Reversing,
    ForwardOnly,
    Disarmed,
    GunJammed,
    Leaderless,
    Remnant,
    Molotov,
    Limbered,
    Towing,
    Hitching,
    AtopWall,
    Square,
    Dismounted,
    Hauled,
    HasCharged,
    Moved,
}

impl Keyed for Marker {}

impl MarkerKind for Marker {
    fn state(self) -> UnitState {
        match self {
            Self::Wrecked => UnitState::Wrecked,
            Self::Burning => UnitState::Burning,
            Self::Captured => UnitState::Captured,
            Self::Crewless => UnitState::Crewless,
            Self::Routed => UnitState::Running,
            Self::Pinned => UnitState::Pinned,
            Self::Charging => UnitState::Charging,
            Self::Stunned => UnitState::Shaken,
            Self::Immobile | Self::Stalled | Self::Reversing | Self::ForwardOnly => UnitState::Halted,
            Self::Disarmed | Self::GunJammed => UnitState::Silent,
            Self::Leaderless => UnitState::Leaderless,
            Self::Moved | Self::Hauled | Self::HasCharged => UnitState::Marching,
            Self::Commanded | Self::Remnant | Self::Molotov | Self::Limbered | Self::Towing => UnitState::Other,
            Self::Hitching | Self::AtopWall | Self::Square | Self::Dismounted => UnitState::Other,
        }
    }
}

/// Asks whether a unit or a figure has a marker: `pinned.contains(unit.entity)`.
pub type Marked<'w, 's, M> = Query<'w, 's, (), With<M>>;

/// Pinned foot lie down.
pub fn posture(unit: EntityRef) -> Posture {
    Posture {
        is_running: unit.contains::<Routed>(),
        is_prone: unit.contains::<Pinned>() && unit.get() == Some(&Arm::Foot),
    }
}

/// The way that it went this turn.
#[derive(Component, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Moved(pub Path);

/// Its charge has reached, and it waits for the melee phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Charging {
    pub target: UnitId,
    /// Where the charge began, which decides front, flank or rear.
    pub from: Point,
    pub stragglers: usize,
    /// The top of the fort's wall that it is storming, facing in.
    pub over_wall: Option<Pose>,
}

/// Running until it rallies.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Routed {
    /// The turn in which it ran up against the table's edge.
    pub at_edge_since: Option<u32>,
}

/// Has had its go in this phase.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Acted;

/// Refused to close. It may fire or retire, and never advance.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Pinned;

/// Has taken the army's one test for losing half its men.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct MajorMoraleTested;

/// Has tested critical morale, or rallied, since it last lost a man.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct CriticalMoraleTested;

/// How many times it has broken, by any cause.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Breaks(pub u8);

/// Will never move again.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Immobile;

/// Will never turn again.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct ForwardOnly;

/// Will never fire again.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Disarmed;

/// A vehicle that burns out at the end of this turn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Burning(pub u32);

/// A figure who carries a Molotov, and so neither fires nor duels.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Molotov;

timed_markers! {
    /// Charged this turn, whether or not it reached, and so does not fire.
    HasCharged,
    /// Climbed a tall wall this turn.
    AtopWall,
    /// A gun moved at its best speed, which does not fire this turn.
    Hauled,
    /// Spending the turn limbering, unlimbering or taking over a gun.
    Hitching,
    /// Moved or fired, and so cannot hide.
    Revealed,
    /// Rallied this turn, and so takes no other test in it.
    Rallied,
    /// Cannot fire.
    GunJammed,
    /// Cannot move.
    Stalled,
    /// Must back away at full speed.
    Reversing,
    /// Made this turn's move backwards.
    Backed,
    /// Can do nothing.
    Stunned,
}

/// A commander of its side is near.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[component(immutable)]
pub struct Commanded {
    pub morale_bonus: u8,
}
