//! What a game supplies to the computer.

use std::sync::{Mutex, PoisonError};

use adelante_engine::{Key, SideId};
use adelante_tabletop::table::{Body, Table};
use bevy_ecs::prelude::*;
use bevy_ecs::system::{ReadOnlySystemParam, SystemParamItem, SystemState};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::appraisal::{Appraisal, Estimate, Scale, SharedRules};
use crate::idea::{Because, Idea};
use crate::rng::AiRng;

/// One game's candidate orders. Its fields are what it remembers between decisions, and saves keep them by name.
pub trait Tactics: Clone + Default + Serialize + DeserializeOwned + Send + Sync + 'static {
    /// The charts and queries that it reads. They are the rules' own, so that it needs no copy of a rule.
    type Rules: ReadOnlySystemParam + 'static;

    /// How long one of its orders takes to find and carry out, against the usual. `hard` plays fewer slow ones ahead.
    const ORDER_COST: f64 = 1.0;

    fn scale(rules: &SystemParamItem<Self::Rules>) -> Scale;

    /// A rough estimate of a unit that has men. It is made for every unit at every decision, so it must be quick.
    fn size_up(rules: &SystemParamItem<Self::Rules>, table: &Table, unit: &Body) -> Estimate;

    /// How far an army is from breaking as a whole, and what its commander has left to spend. Each is from 0 to 1.
    fn endurance(_rules: &SystemParamItem<Self::Rules>, _table: &Table, _side: SideId) -> [f64; 2] {
        [1.0; 2]
    }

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
