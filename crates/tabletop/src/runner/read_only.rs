//! A system that only answers a question, and so can be run on a shared world.

use std::sync::{Mutex, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::system::ReadOnlySystem;

pub struct ReadOnly<I, O>(Mutex<Box<dyn ReadOnlySystem<In = I, Out = O>>>);

impl<I: SystemInput + 'static, O: 'static> ReadOnly<I, O> {
    pub fn new<M>(world: &mut World, system: impl IntoSystem<I, O, M, System: ReadOnlySystem>) -> Self {
        let mut system = IntoSystem::into_system(system);
        system.initialize(world);
        Self(Mutex::new(Box::new(system)))
    }

    pub fn run(&self, world: &World, input: I::Inner<'_>) -> O {
        let mut system = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        system.run_readonly(input, world).expect("an audited world has all that a game's systems read")
    }
}
