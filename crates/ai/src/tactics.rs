//! What a game supplies to the computer.

use std::sync::{Mutex, PoisonError};

use adelante_engine::Key;
use adelante_geometry::Inches;
use adelante_tabletop::table::{Body, Table};
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem, SystemState};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::appraisal::{Appraisal, Estimate, SharedRules};
use crate::idea::{Because, Idea};
use crate::personality::Bias;
use crate::rng::AiRng;

/// How the computer plays one game. Its fields are what it remembers between decisions, and saves keep them by name.
pub trait Tactics: Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The charts and queries that it reads. They are the rules' own, so that it needs no copy of a rule.
    type Rules: ReadOnlySystemParam + 'static;

    /// About how far foot goes in a turn.
    const STRIDE: Inches;
    /// How a veteran leans in attack, and in defence.
    const BIASES: [Bias; 2];

    /// A rough estimate of a unit that has men. It is made for every unit at every decision, so it must be quick.
    fn size_up(rules: &SystemParamItem<Self::Rules>, table: &Table, unit: &Body) -> Estimate;

    /// The best order for the side, or for one of the units [in hand](Appraisal::in_hand). `None` if there is none.
    fn choose(&mut self, field: &Appraisal, rules: &SystemParamItem<Self::Rules>, rng: &mut AiRng) -> Option<Idea>;

    /// How it passes, when no unit has anything to do.
    fn pass(&mut self, field: &Appraisal, _rules: &SystemParamItem<Self::Rules>) -> Idea {
        field.pass().because("has nothing worth doing now")
    }

    /// The actions with no fields that a unit needs before it can fire or go forward again, for `rush`.
    fn readying_actions() -> Vec<Key> {
        Vec::new()
    }
}

/// Lets a game's tactics read this world.
pub(crate) fn add_reader<T: Tactics>(world: &mut World) {
    let state = SystemState::new(world);
    world.insert_resource(RulesReader::<T>(Mutex::new(state)));
    world.insert_resource(ReadyingActions(T::readying_actions()));
}

#[derive(Resource)]
pub(crate) struct ReadyingActions(pub Vec<Key>);

#[derive(Resource)]
struct RulesReader<T: Tactics>(Mutex<SystemState<(SharedRules<'static, 'static>, T::Rules)>>);

/// Calls `think` with what the tactics read of a world.
pub(crate) fn read_rules<T: Tactics, Thought>(
    world: &World,
    think: impl FnOnce(&SharedRules, &SystemParamItem<T::Rules>) -> Thought,
) -> Thought {
    let mut state = world.resource::<RulesReader<T>>().0.lock().unwrap_or_else(PoisonError::into_inner);
    let (shared, own) = state.get(world).expect("an audited world has all that a game's systems read");
    think(&shared, &own)
}
