//! What a unit is worth, read from the sheet that any player can look at.

use adelante_engine::Model;
use adelante_rules::sword::particulars::Particulars;

use crate::appraisal::{Force, Role};

/// The highest D20 on which regulars' rifles hit men in open order.
const ORDINARY_AIM: f64 = 4.0;
/// That class of target, among the four.
const OPEN_ORDER: usize = 1;

pub fn size_up<'a>(force: Force<'a>, numbers: &Particulars) -> Force<'a> {
    let aim = numbers.long_shots[force.unit.id.index()].map_or(ORDINARY_AIM, |hits| hits[OPEN_ORDER].into());
    let men = f64::from(force.unit.strength);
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
