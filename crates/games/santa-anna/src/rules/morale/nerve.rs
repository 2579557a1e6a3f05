//! A unit's state of morale, and the markers that record it.

use crate::rules::prelude::*;

/// Reads units' states from their markers.
#[derive(SystemParam)]
pub struct Nerves<'w, 's> {
    units: Query<'w, 's, (Has<Routed>, Has<Broken>, Has<Wavering>, Has<Disordered>)>,
}

impl Nerves<'_, '_> {
    pub fn of(&self, unit: &Body) -> Nerve {
        let (is_routed, is_broken, is_wavering, is_disordered) = self.units.get(unit.entity).unwrap_or_default();
        if is_routed {
            Nerve::Routed
        } else if is_broken {
            Nerve::Broken
        } else if is_wavering {
            Nerve::Wavering
        } else if is_disordered {
            Nerve::Disordered
        } else {
            Nerve::Steady
        }
    }
}

/// Lays the markers of a state. A broken unit keeps a yellow one for when it rallies.
pub fn mark(unit: &Body, nerve: Nerve, rout: Routed, commands: &mut Commands) {
    let mut markers = commands.entity(unit.entity);
    markers.insert(Disordered).remove::<Wavering>();
    match nerve {
        Nerve::Steady | Nerve::Disordered => {}
        Nerve::Wavering => _ = markers.insert(Wavering),
        Nerve::Broken => _ = markers.insert(Broken),
        Nerve::Routed => _ = markers.insert((Broken, rout, DisorderedForGood)),
    }
    if nerve >= Nerve::Broken && unit.is_body_of_men() {
        markers.insert(Formation::Mob);
    }
}
