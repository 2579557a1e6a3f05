//! What each game tells the umpire's hand about its own state.

use adelante_engine::components::Unit;
use adelante_engine::scenario::{SideSpec, UnitSpec};
use adelante_engine::{Field, Gauge, Key, Order, Refusal, Scenario, SideId};
use bevy_ecs::prelude::*;

use crate::components::Formation;
use crate::table::Body;

/// What may be changed about one unit.
#[derive(Default)]
pub struct Adjustable {
    pub formations: Vec<Formation>,
    /// Absent where its men are not counted.
    pub men: Option<Gauge>,
    pub counter: Option<Counter>,
    pub markers: Vec<Switch>,
    /// What must be said of a new leader, if it can be given one.
    pub new_leader: Option<Vec<Field>>,
    /// The leaders that it can lose: each one's figure, and what he is called.
    pub leaders: Vec<(Entity, String)>,
}

/// A number that a game keeps for a unit, such as its command points.
pub struct Counter {
    /// As a field is named: `command-points`.
    pub name: &'static str,
    pub value: u32,
    pub min: u32,
    pub max: u32,
}

/// A marker that can be laid or lifted.
pub struct Switch {
    pub key: Key,
    pub is_on: bool,
}

impl Switch {
    /// For a marker that is one component.
    pub fn of<C: Component>(key: impl Into<Key>, unit: EntityRef) -> Self {
        Self { key: key.into(), is_on: unit.contains::<C>() }
    }
}

/// Lays a marker, or lifts it if it is there.
pub fn switch<C: Component>(unit: &mut EntityWorldMut, marker: C) {
    if unit.contains::<C>() {
        unit.remove::<C>();
    } else {
        unit.insert(marker);
    }
}

/// Calls off a unit's own charge or shot, and every other that `is_at_it`.
pub fn call_off<C: Component>(world: &mut World, unit: &Body, is_at_it: impl Fn(&C) -> bool) {
    let mut chargers = world.query::<(Entity, &C)>();
    let lapsed = chargers.iter(world).filter(|(charger, charge)| *charger == unit.entity || is_at_it(charge));
    for charger in lapsed.map(|(charger, _)| charger).collect::<Vec<_>>() {
        world.entity_mut(charger).remove::<C>();
    }
}

/// A game is asked only for what its [`Adjustable`] offers, and never about baggage.
pub trait UmpireRules: Send + Sync {
    /// Whether a fight is half over, so that troops and terrain must stay as they are.
    fn is_mid_fight(&self, _world: &World) -> bool {
        false
    }

    fn adjustable(&self, world: &World, unit: &Body) -> Adjustable;

    /// New figures need not be given a place.
    fn set_men(&self, _world: &mut World, _unit: &Body, _men: u32) {}

    fn set_counter(&self, _world: &mut World, _unit: &Body, _value: u32) {}

    fn switch_marker(&self, world: &mut World, unit: &Body, marker: &Key);

    /// Makes a leader of one of its men.
    fn promote(&self, _world: &mut World, _man: Entity, _order: &Order) -> Result<(), Refusal> {
        Ok(())
    }

    /// A unit is about to lose so many of its figures.
    fn note_losses(&self, _world: &mut World, _unit: &Body, _figures: usize) {}

    /// A unit is about to be moved or taken away, so its charge and any at it are off.
    fn disengage(&self, world: &mut World, unit: &Body);

    /// Clears what the game keeps for a unit that has just been taken off the table.
    fn write_off(&self, world: &mut World, unit: &Body);

    /// Spawns a copy of a scenario's unit, off the table.
    fn spawn(&self, world: &mut World, scenario: &Scenario, unit: Unit, like: &UnitSpec) -> Result<(), Refusal>;

    /// Whom the go could be given to now, by name.
    fn other_goes(&self, world: &World) -> Vec<String>;

    /// Gives it to one of those.
    fn give_go(&self, world: &mut World, to: usize) -> Result<(), Refusal>;

    /// The charts have changed, so any rows that units carry must follow.
    fn follow_charts(&self, _world: &mut World) {}

    /// Makes a scenario's entry say what a unit is now. Its place is seen to.
    fn write_unit(&self, _world: &World, _unit: &Body, _spec: &mut UnitSpec) {}

    /// The same for a side.
    fn write_side(&self, _world: &World, _side: SideId, _spec: &mut SideSpec) {}
}

/// What a row that a unit carries is in amended charts. Of the rows that go by its name, an unchanged one is its own.
pub fn amended_row<'a, Row: PartialEq>(old: &'a Row, namesakes: impl Iterator<Item = &'a Row>) -> &'a Row {
    namesakes.min_by_key(|row| *row != old).unwrap_or(old)
}
