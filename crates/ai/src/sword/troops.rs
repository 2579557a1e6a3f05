//! What a unit is worth, read from the sheet that any player can look at.

use adelante_engine::{Model, UnitView};
use adelante_rules::sword::Rule;

use crate::appraisal::{Force, Role};

/// The highest D20 on which regulars' rifles hit men in open order.
const ORDINARY_AIM: f64 = 4.0;

/// The highest roll that hits men in open order at long range.
fn aim(unit: &UnitView) -> Option<f64> {
    let band = unit.sheet.iter().rfind(|line| line.rule == Some(Rule::Weapons.key()))?;
    band.value.split('/').nth(1)?.trim().parse().ok()
}

pub fn size_up(force: Force) -> Force {
    let (men, aim) = (f64::from(force.unit.strength), aim(force.unit).unwrap_or(ORDINARY_AIM));
    let quality = (aim / ORDINARY_AIM).clamp(0.5, 1.5);
    let (dice, weight) = match force.role {
        Role::Foot | Role::Staff => (men, men * quality),
        Role::Horse => (men / 2.0, men * (0.6 + quality * 0.7)),
        Role::Guns => (men * 3.0, men * 2.8),
        Role::Vehicle => (men * 2.0, force.weight),
    };
    Force { firepower: if force.firepower > 0.0 { dice * aim / 20.0 } else { 0.0 }, weight, ..force }
}

pub fn is_artillery(force: &Force) -> bool {
    matches!(force.unit.model, Model::FieldGun | Model::Howitzer)
}

pub fn has_molotov(force: &Force) -> bool {
    force.unit.figures.iter().any(|figure| figure.has_bomb)
}
