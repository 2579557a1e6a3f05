//! The components that this rule set puts on units and figures.

use std::sync::Arc;

use adelante_engine::{SideId, UnitId};
use adelante_geometry::{Path, Point, Pose};
use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::charts::{Class, TroopType, Weapon};
use crate::tabletop::macros::components;

/// A unit's rows from the charts.
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Profile {
    pub kind: Arc<(String, TroopType)>,
    pub class: Arc<(String, Class)>,
    pub weapon: Option<Arc<Weapon>>,
    /// The men that it began with.
    pub full_strength: usize,
    /// The side that it began on.
    pub owner: SideId,
    /// Whether it may be moved during set-up.
    pub is_deployable: bool,
    /// The end of the road by which it may leave the table.
    pub escape: Option<Point>,
}

/// The way that it went this turn.
#[derive(Component, Clone, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Moved(pub Path);

/// Reached by its charge, and waiting for the melee phase.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Charging {
    pub target: UnitId,
    /// Where the charge began, which decides front, flank or rear.
    pub from: Point,
    pub stragglers: usize,
    /// The top of the fort's wall that it is storming, facing in.
    pub over_wall: Option<Pose>,
}

/// Off the table until the start of a turn.
#[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Due {
    pub turn: u32,
    /// Where it will stand; without this it joins the column on its side's road.
    pub at: Option<Pose>,
}

/// Running until it rallies.
#[derive(Component, Clone, Copy, Debug, Default, Serialize, Deserialize, PartialEq)]
#[component(immutable)]
pub struct Routed {
    /// The turn in which it ran up against the table's edge.
    pub at_edge_since: Option<u32>,
}

components! {
    /// Has had its go in this phase.
    pub struct Acted;

    /// Refused to close. It may fire or retire, and never advance.
    pub struct Pinned;

    /// Has taken the army's one test for losing half its men.
    pub struct MajorMoraleTested;

    /// Has tested critical morale, or rallied, since it last lost a man.
    pub struct CriticalMoraleTested;

    /// How many times it has broken, by any cause.
    pub struct Breaks(pub u8);

    /// Will never move again.
    pub struct Immobile;

    /// Will never turn again.
    pub struct ForwardOnly;

    /// Will never fire again.
    pub struct Disarmed;

    /// A vehicle that burns out at the end of this turn.
    pub struct Burning(pub u32);

    /// A figure who carries a Molotov, and so neither fires nor duels.
    pub struct Molotov;
}

/// A marker that lasts to the end of some turn.
pub trait Timed: Component + Copy {
    fn until(turn: u32) -> Self;
    fn last_turn(self) -> u32;
}

macro_rules! timed_markers {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        $(
            $(#[$doc])*
            #[derive(Component, Clone, Copy, Debug, Serialize, Deserialize, PartialEq)]
            #[component(immutable)]
            pub struct $name(pub u32);

            impl Timed for $name {
                fn until(turn: u32) -> Self {
                    Self(turn)
                }

                fn last_turn(self) -> u32 {
                    self.0
                }
            }
        )*

        /// Lifts every timed marker whose last turn is over.
        pub fn lift_expired_markers() -> impl IntoScheduleConfigs<bevy_ecs::system::ScheduleSystem, ()> {
            ($(lift_expired::<$name>,)*).chain_ignore_deferred()
        }
    };
}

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

fn lift_expired<M: Timed>(clock: Res<adelante_engine::Clock>, marked: Query<(Entity, &M)>, mut commands: Commands) {
    for (entity, _) in marked.iter().filter(|(_, marker)| marker.last_turn() < clock.turn) {
        commands.entity(entity).remove::<M>();
    }
}

/// Lays a timed marker. If the unit has one already, the longer stands.
pub fn mark_until<M: Timed>(commands: &mut Commands, unit: Entity, turn: u32) {
    commands.entity(unit).queue(move |mut unit: EntityWorldMut| {
        let longer = unit.get::<M>().map_or(turn, |old| old.last_turn().max(turn));
        unit.insert(M::until(longer));
    });
}
