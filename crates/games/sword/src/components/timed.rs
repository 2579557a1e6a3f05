//! Markers that last to the end of some turn.

use adelante_engine::Clock;
use bevy_ecs::prelude::*;

pub trait Timed: Component + Copy {
    fn until(turn: u32) -> Self;
    fn last_turn(self) -> u32;
}

/// Declares components that each hold their last turn, and `lift_expired_markers` to take them all off.
macro_rules! timed_markers {
    ($($(#[$doc:meta])* $name:ident,)*) => {
        $(
            $(#[$doc])*
            #[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
            #[component(immutable)]
            pub struct $name(pub u32);

            impl timed::Timed for $name {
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
            ($(timed::lift_expired::<$name>,)*).chain_ignore_deferred()
        }
    };
}

pub(super) use timed_markers;

pub fn lift_expired<M: Timed>(clock: Res<Clock>, marked: Query<(Entity, &M)>, mut commands: Commands) {
    for (entity, marker) in &marked {
        if marker.last_turn() < clock.turn {
            commands.entity(entity).remove::<M>();
        }
    }
}

/// Lays a timed marker. If the unit has one already, the longer stands.
pub fn mark_until<M: Timed>(commands: &mut Commands, unit: Entity, turn: u32) {
    commands.entity(unit).queue(move |mut unit: EntityWorldMut| {
        let longer = unit.get::<M>().map_or(turn, |old| old.last_turn().max(turn));
        unit.insert(M::until(longer));
    });
}
