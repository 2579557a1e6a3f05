//! The markers that registered components put on their units.

use bevy_ecs::archetype::Archetype;
use bevy_ecs::component::ComponentId;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

use super::components::Unit;
use crate::MarkerView;

#[derive(Resource, Default)]
pub(super) struct ShownMarkers(pub Vec<(ComponentId, MarkerView)>);

/// Finds the markers that were registered with [`super::SavedComponent::shown_as`].
#[derive(SystemParam)]
pub struct Markers<'w, 's> {
    shown: Res<'w, ShownMarkers>,
    units: Query<'w, 's, &'static Archetype, With<Unit>>,
}

impl Markers<'_, '_> {
    /// Those on one unit.
    pub fn on(&self, unit: Entity) -> Vec<MarkerView> {
        let Ok(archetype) = self.units.get(unit) else { return Vec::new() };
        let borne = self.shown.0.iter().filter(|(component, _)| archetype.contains(*component));
        borne.map(|(_, marker)| marker.clone()).collect()
    }
}
