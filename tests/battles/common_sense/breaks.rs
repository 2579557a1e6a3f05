//! No unit breaks more than three times under `sword`.

use std::collections::BTreeMap;

use adelante_engine::{Event, Happening, UnitId, UnitView};

use super::change::Change;
use super::units::has_marker;
use super::{Fault, Kind};

const MAX_BREAKS: usize = 3;

#[derive(Default)]
pub struct Breaks {
    counts: BTreeMap<UnitId, usize>,
}

impl Breaks {
    pub fn check(&mut self, change: &Change, faults: &mut Vec<Fault>) {
        if change.rules() != "sword" {
            return;
        }
        for unit in &change.after.scene.units {
            let new_breaks = breaks_in(change, unit);
            let count = self.counts.entry(unit.id).or_default();
            *count += new_breaks;
            if new_breaks > 0 && *count > MAX_BREAKS {
                faults
                    .push(Fault { kind: Kind::TooManyBreaks, text: format!("{} has broken {count} times", unit.name) });
            }
            if change.events.iter().any(|event| is_formed_anew(event, unit.id)) {
                *count = 0;
            }
        }
    }
}

/// A unit may rally and break within one order, which its marker does not show. Each rally undid one break.
fn breaks_in(change: &Change, unit: &UnitView) -> usize {
    let mut rallies = 0;
    let mut has_fled = false;
    for event in change.events {
        if is_rally(event) && event.actor == Some(unit.id) {
            rallies += 1;
        }
        has_fled |= is_flight_from_the_field(event, unit.id);
    }
    let began_routed = change.before.unit(unit.id).is_some_and(|old| has_marker(old, "routed"));
    let ended_routed = has_fled || has_marker(unit, "routed");
    (rallies + usize::from(ended_routed)).saturating_sub(usize::from(began_routed))
}

fn is_rally(event: &Event) -> bool {
    event.rolls.iter().any(|roll| roll.label == "Rally" && roll.faces.iter().any(|(_, passes)| *passes))
}

fn is_flight_from_the_field(event: &Event, unit: UnitId) -> bool {
    let is_lost = matches!(event.happening, Happening::Lost { unit: loser, .. } if loser == unit);
    is_lost && matches!(event.rule.as_str(), "running" | "surrender" | "morale-tests")
}

fn is_formed_anew(event: &Event, unit: UnitId) -> bool {
    matches!(event.happening, Happening::Rejoined { unit: refilled, .. } if refilled == unit)
}
