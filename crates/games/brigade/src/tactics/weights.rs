//! The weights that `hard` sets differently: the usual value, and then its own in attack and in defence.

use adelante_ai::prelude::{Bias, Weight};

use super::errands::OUTPOSTS;

/// Losses fall on the whole brigade, so it goes in together and takes no long odds.
pub const BIASES: [Bias; 2] =
    [Bias { boldness: -0.35, dash: -0.55, is_massed: None }, Bias { boldness: -0.35, dash: 0.0, is_massed: None }];

/// The share of its range at which a battery likes to stand.
pub const BATTERY_RANGE: Weight = Weight::new(0.5, [0.62, 0.39]);
/// The inches that a unit will stray from a town that its side holds.
pub const TETHER: Weight = Weight::new(OUTPOSTS, [13.0, 24.0]);
/// How much more a big D is worth, the weaker the brigade that takes it.
pub const WEAR: Weight = Weight::new(10.0, [55.0, 55.0]);
/// What it is worth to make a charging unit test its morale.
pub const CHARGER_TESTED: Weight = Weight::new(1.2, [2.5, 2.5]);
/// The same, for a unit that is doing nothing in particular.
pub const UNIT_TESTED: Weight = Weight::new(0.2, [0.48, 0.48]);
/// The chance of winning that a charge in the open needs.
pub const CHARGE_ODDS: Weight = Weight::new(0.62, [0.82, 0.82]);
