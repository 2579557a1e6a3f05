//! What the rule sets' catalogues share.

use std::collections::BTreeMap;

use adelante_engine::catalogue::{Catalogue, Role, Sizes, usual_first};
use adelante_engine::scenario::with_house_rule;

use super::charts::Charted;
use super::prelude::*;

/// No scenario may give a unit more.
pub const MAX_FIGURES: u32 = adelante_engine::scenario::limits::MAX_FIGURES_IN_A_UNIT;

/// What `list` finds in the charts under some house rules, together with the charts as printed.
pub fn publish<C: Charted>(
    id: &str,
    printed: &C,
    house_rules: &BTreeMap<String, serde_json::Value>,
    list: fn(&C) -> Catalogue,
) -> Catalogue {
    let changed =
        house_rules.iter().try_fold(printed.clone(), |charts, (path, value)| with_house_rule(&charts, path, value));
    let changed = changed.and_then(C::checked).ok();
    let charts = serde_json::to_value(printed).unwrap_or_default();
    Catalogue { id: id.into(), charts, ..list(changed.as_ref().unwrap_or(printed)) }
}

pub fn role(arm: Arm) -> Role {
    match arm {
        Arm::Foot => Role::Foot,
        Arm::Horse => Role::Horse,
        Arm::MachineGun | Arm::Gun => Role::Gun,
        Arm::Vehicle => Role::Vehicle,
    }
}

/// Only foot and horse have a choice, and they start in line.
pub fn formation_names(arm: Arm, allowed: &[Formation]) -> Vec<String> {
    let allowed = allowed.iter().filter(|_| matches!(arm, Arm::Foot | Arm::Horse));
    usual_first(allowed.map(|formation| formation.name()), Formation::Line.name())
}

/// Figures that are each on a base of their own.
pub fn single_figures(arm: Arm, usual: u8, most: u32) -> Sizes {
    let noun = match role(arm) {
        Role::Gun => "gunners",
        Role::Vehicle => "crew",
        _ => "men",
    };
    Sizes { noun, range: 1..=most, step: 1, usual: usual.into() }
}
