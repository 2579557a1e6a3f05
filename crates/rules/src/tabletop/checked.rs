//! An order that has passed its rule's checks.

use adelante_engine::{Preview, Refusal};
use bevy_ecs::prelude::*;

/// A rule's answer to an order.
pub type Ruling = Result<Checked, Refusal>;

/// What an order would do, with the events that do it.
///
/// Both come from one measurement, so what a player is shown is what the rule systems are given.
pub struct Checked {
    pub preview: Preview,
    pub(super) deeds: Deeds,
}

/// The events that carry an order out.
#[derive(Default)]
pub(super) struct Deeds(Vec<Box<dyn FnOnce(&mut World) + Send>>);

impl Checked {
    /// An order that does nothing yet.
    pub fn new(preview: Preview) -> Self {
        Self { preview, deeds: Deeds::default() }
    }

    /// Adds an event, which follows the earlier ones and all their consequences.
    pub fn then<E: for<'a> Event<Trigger<'a>: Default>>(mut self, event: E) -> Self {
        self.deeds.0.push(Box::new(|world| world.trigger(event)));
        self
    }
}

impl Deeds {
    /// Hands the events to the systems that observe them.
    pub fn carry_out(self, world: &mut World) {
        for trigger in self.0 {
            trigger(world);
            world.flush();
        }
    }
}
