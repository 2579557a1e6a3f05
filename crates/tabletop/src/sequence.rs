//! What every sequence of play is built from.

use adelante_engine::RegisterSaved;
use adelante_engine::{Clock, Outcome, TurnWord};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_ecs::system::ScheduleSystem;
use serde::{Deserialize, Serialize};

use crate::commands::RuleCommands;

/// The last turn in which anything moved or was lost.
#[derive(Resource, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct LastActiveTurn(pub u32);

/// Something moved or was lost, so the battle is not at a standstill.
#[derive(Event)]
pub struct Activity;

pub struct TurnBegan {
    pub word: TurnWord,
    pub turn: u32,
}

/// A phase that needs no more than its name: "Morale".
pub struct PhaseBegan {
    /// Its place among the game's phases.
    pub place: usize,
    pub name: &'static str,
}

pub fn plugin(world: &mut World) {
    world.register_saved_resource::<LastActiveTurn>("last-stirred");
    world.init_resource::<LastActiveTurn>();
    world.add_observer(|_: On<Activity>, clock: Res<Clock>, mut last: ResMut<LastActiveTurn>| last.0 = clock.turn);
}

/// A schedule that runs its systems one after another, on one thread, while the battle lasts.
pub fn in_order<M>(systems: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(systems.chain().run_if(not(resource_exists::<Outcome>)));
    schedule
}

/// The system that moves the clock on, and says so.
pub(crate) fn begin_turn(word: TurnWord) -> impl FnMut(ResMut<Clock>, RuleCommands) {
    move |mut clock, mut commands| {
        clock.turn += 1;
        commands.log(&TurnBegan { word, turn: clock.turn });
    }
}
