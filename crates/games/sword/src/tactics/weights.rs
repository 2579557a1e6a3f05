//! The weights that `hard` sets differently: the usual value, and then its own in attack and in defence.

use adelante_ai::prelude::{Bias, Weight};

/// Rifles reach so far that a crowd is only a better target, and waiting for stragglers costs more than it saves.
pub const BIASES: [Bias; 2] = [
    Bias { boldness: 0.0, dash: 1.0, is_massed: Some(false) },
    Bias { boldness: -0.6, dash: 0.0, is_massed: Some(false) },
];

/// The chance of reaching and winning that a charge needs, in an assault with time in hand.
pub const ASSAULT_ODDS: Weight = Weight::new(0.5, [0.62, 0.5]);
/// The same, for foot to leave a post in cover.
pub const SALLY_ODDS_FROM_COVER: Weight = Weight::new(0.8, [1.0, 1.0]);
/// The same, for foot to leave a post in the open.
pub const SALLY_ODDS: Weight = Weight::new(0.6, [0.6, 0.85]);
/// What each friend who has already reached the same enemy adds to the chance of winning.
pub const HELP: Weight = Weight::new(0.15, [0.21, 0.15]);
/// The weight of horse that calls for a square, as a share of the unit's own.
pub const HORSE_TO_FEAR: Weight = Weight::new(0.5, [0.3, 0.3]);
/// The men that a mine should kill, for each inch of its blast, before it is called.
pub const MINE_TOLL: Weight = Weight::new(0.55, [0.72, 0.72]);
/// What a hit on men who are running is worth, against any other.
pub const HIT_ON_RUNAWAYS: Weight = Weight::new(0.4, [0.75, 0.75]);
/// What a hit on men at an objective is worth.
pub const HIT_AT_OBJECTIVE: Weight = Weight::new(1.3, [1.3, 1.7]);
/// How much troops who have a shot still care to get on.
pub const HASTE_IN_A_FIREFIGHT: Weight = Weight::new(1.0, [1.25, 0.8]);
/// The inches of progress that each hit from a spot is worth.
pub const FIELD_OF_FIRE: Weight = Weight::new(2.0, [5.0, 2.8]);
/// The strides that it gives up so as not to be outnumbered at a spot.
pub const OUTNUMBERED: Weight = Weight::new(0.75, [1.0, 1.7]);
/// The cost of each inch between a post for foot and the place that it guards.
pub const WANDERING: Weight = Weight::new(0.06, [0.12, 0.12]);
