//! The weights that `hard` sets differently: the usual value, and then its own in attack and in defence.

use adelante_ai::prelude::{Bias, Weight};

use super::firing::TELLING;

/// Whoever strikes first disorders the other, so a defender does well to be bold.
pub const BIASES: [Bias; 2] =
    [Bias { boldness: 0.1, dash: 0.0, is_massed: None }, Bias { boldness: 0.45, dash: 0.0, is_massed: None }];

/// How many telling shots one must be worth, for fire that is being held to be given after all.
pub const TOO_GOOD_TO_HOLD: Weight = Weight::new(2.0, [3.2, 1.4]);
/// What a shot must be worth for the last point to go on it, and not on aiming.
pub const UNAIMED_SHOT: Weight = Weight::new(TELLING, [4.0, 4.0]);
/// How much it values meeting a charge with loaded weapons, against firing into it.
pub const LOADED_IN_MELEE: Weight = Weight::new(1.3, [2.0, 2.0]);
/// How much of an enemy's fire each friend who is as near him draws, against its own share.
pub const FIRE_DRAWN_OFF: Weight = Weight::new(1.0, [1.9, 1.0]);
/// Scales the worth of harming an enemy at a place being fought for.
pub const HIT_AT_OBJECTIVE: Weight = Weight::new(1.0, [0.68, 1.4]);
/// Scales the worth of harming one who has yet to spend his points, or his first volley.
pub const STING: Weight = Weight::new(1.0, [1.9, 2.8]);
/// Scales the worth of the shot that a spot would give next turn.
pub const NEXT_TURN: Weight = Weight::new(1.0, [0.78, 0.78]);
/// Scales the worth of winning a melee.
pub const MELEE_WON: Weight = Weight::new(1.0, [1.6, 1.15]);
/// The points added to the price of a unit's markers, in deciding on a rally order.
pub const READINESS_TO_RALLY: Weight = Weight::new(0.0, [0.9, 0.9]);
/// The chance of being ridden down in line that calls for a square.
pub const HORSE_TO_FEAR: Weight = Weight::new(0.65, [0.82, 0.82]);
