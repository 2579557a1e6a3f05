//! Finding units by id and by place. The index and each unit's [`Body`] are brought up to date when they are next read.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use adelante_engine::components::Unit;
use adelante_engine::{GroundRestored, UnitId, on_unit_changed};
use adelante_geometry::{Bounds, TOLERANCE};
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use smallvec::SmallVec;

use super::{Body, TableRules};

/// A unit's [`Body`], once somebody has asked for it.
#[derive(Component, Default)]
pub(super) struct CachedBody(pub OnceLock<Option<Arc<Body>>>);

type Footprint = GeomWithData<Rectangle<[f64; 2]>, UnitId>;

#[derive(Resource, Default)]
pub struct UnitIndex {
    /// By id. There are gaps only while a state is being restored.
    units: Vec<Option<(Entity, Unit)>>,
    places: Mutex<Places>,
    /// Goes up whenever any unit changes.
    revision: u64,
}

#[derive(Default)]
struct Places {
    tree: RTree<Footprint>,
    /// What the tree holds for each unit.
    footprints: BTreeMap<UnitId, Footprint>,
    stale: Vec<UnitId>,
}

pub(super) fn plugin(world: &mut World) {
    world.init_resource::<UnitIndex>();
    world.register_required_components::<Unit, CachedBody>();
    world.add_observer(enter);
    world.add_observer(strike_off);
    world.add_observer(follow_ground);
    on_unit_changed(world, mark_stale);
}

fn enter(inserted: On<Insert, Unit>, units: Query<&Unit>, mut index: ResMut<UnitIndex>) {
    let Ok(unit) = units.get(inserted.entity) else { return };
    let place = unit.id.index();
    if index.units.len() <= place {
        index.units.resize(place + 1, None);
    }
    index.units[place] = Some((inserted.entity, unit.clone()));
}

/// An undo can take back a unit that was formed in play.
fn strike_off(discarded: On<Discard, Unit>, units: Query<&Unit>, mut index: ResMut<UnitIndex>) {
    let Ok(unit) = units.get(discarded.entity) else { return };
    if index.entity(unit.id) == Some(discarded.entity) {
        index.units[unit.id.index()] = None;
        index.note_change(unit.id);
    }
    while index.units.last().is_some_and(Option::is_none) {
        index.units.pop();
    }
}

/// Which town a unit is in depends on the ground.
fn follow_ground(
    _: On<GroundRestored>,
    rules: Res<TableRules>,
    mut units: Query<(&Unit, &mut CachedBody)>,
    mut index: ResMut<UnitIndex>,
) {
    for (unit, mut cached) in units.iter_mut().filter(|_| rules.has_town_garrisons) {
        cached.0.take();
        index.note_change(unit.id);
    }
}

fn mark_stale(mut world: DeferredWorld, entity: Entity) {
    let Some(id) = world.get::<Unit>(entity).map(|unit| unit.id) else { return };
    if let Some(mut cached) = world.get_mut::<CachedBody>(entity) {
        cached.0.take();
    }
    world.resource_mut::<UnitIndex>().note_change(id);
}

impl UnitIndex {
    /// Every unit's id, in order. Units are never despawned in play, only marked as gone.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = UnitId> + ExactSizeIterator + Clone + use<> {
        (0..self.units.len() as u32).map(UnitId)
    }

    pub fn entity(&self, id: UnitId) -> Option<Entity> {
        self.units.get(id.index())?.as_ref().map(|(entity, _)| *entity)
    }

    pub fn unit(&self, id: UnitId) -> Option<&Unit> {
        self.units.get(id.index())?.as_ref().map(|(_, unit)| unit)
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    fn note_change(&mut self, id: UnitId) {
        self.revision += 1;
        let stale = &mut self.places.get_mut().unwrap_or_else(PoisonError::into_inner).stale;
        if stale.last() != Some(&id) {
            stale.push(id);
        }
    }

    /// The units whose boxes meet an area, in no order. `bounds_of` gives the box of one that has changed.
    pub(super) fn near(&self, area: Bounds, bounds_of: impl Fn(UnitId) -> Option<Bounds>) -> SmallVec<[UnitId; 16]> {
        let mut places = self.places.lock().unwrap_or_else(PoisonError::into_inner);
        while let Some(id) = places.stale.pop() {
            places.put(id, bounds_of(id));
        }
        let area = area.grown(TOLERANCE);
        let envelope = AABB::from_corners(area.min.to_array(), area.max.to_array());
        places.tree.locate_in_envelope_intersecting(envelope).map(|footprint| footprint.data).collect()
    }
}

impl Places {
    fn put(&mut self, id: UnitId, bounds: Option<Bounds>) {
        // A unit that is off the table has an empty box, whose corners are infinite.
        let bounds = bounds.filter(|bounds| bounds.min.is_finite() && bounds.max.is_finite());
        let new = bounds.map(|it| Footprint::new(Rectangle::from_corners(it.min.to_array(), it.max.to_array()), id));
        if self.footprints.get(&id) == new.as_ref() {
            return;
        }
        if let Some(old) = self.footprints.remove(&id) {
            self.tree.remove(&old);
        }
        if let Some(new) = new {
            self.tree.insert(new);
            self.footprints.insert(id, new);
        }
    }
}
