//! A battle's whole state as plain data: what each order changed, and putting a world back as it was.
//!
//! A rule set names each component and resource that it keeps. Those names and their fields are the
//! save format, so renaming one needs a migration, and a new field needs `#[serde(default)]`.

mod audit;
mod facts;
mod kinds;
mod scars;
mod touches;

use std::collections::BTreeMap;

use audit::Audit;
pub(crate) use audit::{audit, check_history, require_present_resources};
use bevy_ecs::change_detection::Tick;
use bevy_ecs::component::Immutable;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
pub(crate) use facts::{Change, Facts};
use kinds::{Entities, Kind, Lately, Membership, OfComponent, OfResource};
pub use scars::GroundRestored;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
pub use touches::Revision;
use touches::Touches;

use crate::components::{Figure, Leader, Members, Piece, Position, Standing, Token, Unit};
use crate::{Clock, Dice, Outcome};

/// The number that an entity goes by in a save. Whatever is spawned on its own must `#[require]` it.
#[derive(Component, Clone, Copy, Debug, Default)]
#[component(on_add = take_next_number)]
pub struct Numbered(u32);

#[derive(Resource, Default, Serialize, Deserialize)]
struct LastNumber(u32);

fn take_next_number(mut world: DeferredWorld, added: HookContext) {
    if world.get::<Numbered>(added.entity).is_some_and(|numbered| numbered.0 == 0) {
        let mut last = world.resource_mut::<LastNumber>();
        last.0 += 1;
        let number = last.0;
        world.get_mut::<Numbered>(added.entity).into_iter().for_each(|mut numbered| numbered.0 = number);
    }
}

/// Names what belongs to a battle's state.
pub trait Keep {
    /// Keeps a component under a name that will never change. It is immutable, so that no change to it goes unseen.
    fn keep<C: Component<Mutability = Immutable> + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self;

    /// Keeps a resource, whenever there is one, under a name that will never change.
    fn keep_resource<R: Resource + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self;

    /// Has a state that is restored refused, unless it passes this.
    fn audit_by(&mut self, audit: Audit) -> &mut Self;
}

impl Keep for World {
    fn audit_by(&mut self, audit: Audit) -> &mut Self {
        self.resource_mut::<Ledger>().audits.push(audit);
        self
    }

    fn keep<C: Component<Mutability = Immutable> + Serialize + DeserializeOwned>(
        &mut self,
        name: &'static str,
    ) -> &mut Self {
        touches::watch::<C>(self);
        let kind = OfComponent::<C>::new(self);
        self.resource_mut::<Ledger>().add(name, kind);
        self
    }

    fn keep_resource<R: Resource + Serialize + DeserializeOwned>(&mut self, name: &'static str) -> &mut Self {
        self.resource_mut::<Ledger>().add(name, OfResource::<R>::default());
        self
    }
}

/// Every kind of state, and the state as it was last noted.
#[derive(Resource, Default)]
struct Ledger {
    kinds: BTreeMap<&'static str, Box<dyn Kind>>,
    audits: Vec<Audit>,
    noted: Facts,
    noted_at: Option<Tick>,
}

impl Ledger {
    fn add(&mut self, name: &'static str, kind: impl Kind + 'static) {
        assert!(self.kinds.insert(name, Box::new(kind)).is_none(), "two kinds of state are named {name}");
    }
}

/// Readies a new world, and keeps what the engine itself puts there.
pub(crate) fn plugin(world: &mut World) {
    world.init_resource::<Ledger>();
    world.init_resource::<LastNumber>();
    world.init_resource::<Touches>();
    touches::watch_membership(world);
    world
        .keep_resource::<LastNumber>("last-number")
        .keep_resource::<Dice>(Dice::KEPT_AS)
        .keep_resource::<Clock>("clock");
    world.keep_resource::<Outcome>("outcome").keep::<Token>("token");
    world.keep::<Unit>("unit").keep::<Position>("position");
    world.keep::<Figure>("figure").keep::<Standing>("standing").keep::<Leader>("leader").keep::<Piece>("piece");
    let (membership, scars) = (Membership::new(world), scars::OfGround::new(world));
    let mut ledger = world.resource_mut::<Ledger>();
    ledger.add("member-of", membership);
    ledger.add("ground", scars);
}

/// What has changed since the last call.
pub(crate) fn note(world: &mut World) -> Vec<Change> {
    world.resource_scope(|world, mut ledger: Mut<Ledger>| {
        debug_assert!(is_all_kept(world, &ledger), "a unit, figure or token has a component that is not kept");
        let Ledger { kinds, noted, noted_at, .. } = &mut *ledger;
        let touches = world.resource_mut::<Touches>().take();
        let lately = Lately { world, since: *noted_at, touches: &touches };
        let changes = kinds.iter().filter_map(|(name, kind)| noted.update(name, kind.touched(lately))).collect();
        *noted_at = Some(world.increment_change_tick());
        changes
    })
}

fn is_all_kept(world: &World, Ledger { kinds, .. }: &Ledger) -> bool {
    let numbered = world.component_id::<Numbered>();
    let derived = [numbered, world.component_id::<Members>(), world.component_id::<Revision>()];
    let is_kept = |id| derived.contains(&Some(id)) || kinds.values().any(|kind| kind.component() == Some(id));
    let in_use = world.archetypes().iter().filter(|it| !it.is_empty() && numbered.is_some_and(|id| it.contains(id)));
    in_use.flat_map(|archetype| archetype.components()).all(|id| is_kept(*id))
}

/// Makes a world hold just these facts. It runs no rule.
pub(crate) fn restore(world: &mut World, facts: Facts) -> Result<(), String> {
    world.resource_scope(|world, mut ledger: Mut<Ledger>| {
        if let Some(name) = facts.names().find(|name| !ledger.kinds.contains_key(name)) {
            return Err(format!("it holds \"{name}\", which these rules do not know"));
        }
        let old: Vec<Entity> = world.query_filtered::<Entity, With<Numbered>>().iter(world).collect();
        old.into_iter().for_each(|entity| _ = world.try_despawn(entity));
        let mut entities = Entities::default();
        for (name, kind) in &ledger.kinds {
            kind.restore(world, facts.of(name), &mut entities).map_err(|problem| format!("\"{name}\": {problem}"))?;
        }
        world.flush();
        world.resource_mut::<Touches>().take();
        (ledger.noted, ledger.noted_at) = (facts, Some(world.increment_change_tick()));
        Ok(())
    })
}
