//! The weights that `hard` sets differently: the usual value, and then its own in attack and in defence.

use super::prospect::OWN_FIRE;
use crate::plan::Bent;
use crate::skill::Weight;

/// Defenders do best together, where one officer can steady them all.
pub const BENTS: [Bent; 2] =
    [Bent { boldness: 0.0, dash: 0.0, is_massed: None }, Bent { boldness: 0.0, dash: 0.0, is_massed: Some(true) }];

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
