//! What the general's plan makes of a unit.

use super::prelude::*;

/// For each man: the hits that he makes in a turn, and his worth in a fight.
struct EachMan {
    hits: f64,
    weight: f64,
}

const SOLDIER: EachMan = EachMan { hits: 0.18, weight: 1.0 };
const RIDER: EachMan = EachMan { hits: 0.11, weight: 1.6 };
const GUNNER: EachMan = EachMan { hits: 0.7, weight: 2.0 };
const OFFICER: EachMan = EachMan { hits: 0.0, weight: 0.0 };

pub fn of(rules: &Rules, unit: &Body) -> Estimate {
    let condition = rules.condition(unit);
    let (role, each) = match unit.arm {
        _ if condition.profile.is_officer() => (Role::Staff, OFFICER),
        Arm::Gun => (Role::Guns, GUNNER),
        Arm::Horse => (Role::Horse, RIDER),
        _ => (Role::Foot, SOLDIER),
    };
    let is_ready = condition.profile.weapon.is_some() && !condition.is_hitched;
    let is_steady = !condition.is_falling_back;
    let men = f64::from(condition.strength.0);
    Estimate {
        role,
        range: if is_ready { condition.profile.range() + middle_to_front(unit) } else { 0.0 },
        firepower: if is_ready && is_steady { men * each.hits } else { 0.0 },
        weight: men * each.weight,
        is_steady,
        brigade: rules.brigades.of(unit).map(|brigade| brigade.id.0),
    }
}
