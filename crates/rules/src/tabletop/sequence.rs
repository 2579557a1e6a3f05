//! What every sequence of play is built from.

use adelante_engine::{Clock, Key, Outcome, TurnWord, words};
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_ecs::system::ScheduleSystem;

use super::prelude::*;

/// Every manual has this section.
const SEQUENCE: Key = Key::new("sequence-of-play");

/// A schedule that runs its stages one after another, on one thread, while the battle lasts.
pub fn in_order<M>(stages: impl IntoScheduleConfigs<ScheduleSystem, M>) -> Schedule {
    let mut schedule = Schedule::default();
    schedule.set_executor(SingleThreadedExecutor::new());
    schedule.add_systems(stages.chain().run_if(not(resource_exists::<Outcome>)));
    schedule
}

/// The system that moves the clock on, and says so.
pub fn begin_turn(word: TurnWord) -> impl FnMut(ResMut<Clock>, Hand) {
    move |mut clock, mut hand| {
        clock.turn += 1;
        let heading = format!("{} {}", words::capitalised(word.0), clock.turn);
        hand.tell(adelante_engine::Event::new("told", SEQUENCE, heading).showing(Happening::TurnBegan));
    }
}

/// The log's heading for a phase.
pub fn phase_began(heading: impl Into<String>) -> adelante_engine::Event {
    adelante_engine::Event::new("told", SEQUENCE, heading).showing(Happening::PhaseBegan)
}
