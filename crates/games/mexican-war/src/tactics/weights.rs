//! The weights that `hard` sets differently: the usual value, and then its own in attack and in defence.

use adelante_ai::prelude::{Bias, Weight};

/// Harm done counts for a little more than harm suffered, or neither side would ever close.
pub const OWN_FIRE: f64 = 1.2;

/// Defenders do best together, where one officer can steady them all.
pub const BIASES: [Bias; 2] =
    [Bias { boldness: 0.0, dash: 0.0, is_massed: None }, Bias { boldness: 0.0, dash: 0.0, is_massed: Some(true) }];

/// What an inch nearer its post is worth to a unit.
pub const DRIFT: Weight = Weight::new(0.015, [0.03, 0.03]);
/// How much it minds its own losses, against the enemy's.
pub const CAUTION: Weight = Weight::new(1.0, [1.0, 1.55]);
/// Targets move, so a gun that has one trusts only this share of what another site promises.
pub const STILL_THERE: Weight = Weight::new(0.4, [0.08, 0.08]);
/// What it is worth that a unit with somewhere to go should move.
pub const A_MOVE: Weight = Weight::new(0.4, [0.4, 0.22]);
/// The chance that an enemy who could charge an officer does so, and wins.
pub const RIDDEN_DOWN: Weight = Weight::new(0.12, [0.12, 0.07]);
/// The share of an enemy's fire that counts, if he must first come into range.
pub const FIRE_ON_THE_WAY: Weight = Weight::new(0.4, [0.28, 0.4]);
/// The share of a comrade's shot that is lost by standing in its way.
pub const MASKING: Weight = Weight::new(0.6, [0.95, 0.6]);
/// Scales the worth of the charge that a spot would give next turn.
pub const OPENING: Weight = Weight::new(1.0, [0.42, 0.42]);
/// Scales the worth of the shot that a spot gives now.
pub const SHOT: Weight = Weight::new(OWN_FIRE, [0.78, 0.78]);
