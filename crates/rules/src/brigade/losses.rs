//! Big Ds and little ds, which go on the brigade's sheet and never on a regiment.

use std::fmt;
use std::ops::Add;

use super::prelude::*;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Losses {
    pub big: u32,
    pub little: u32,
}

impl Losses {
    pub const NONE: Self = Self { big: 0, little: 0 };

    /// Whether it has more of either kind.
    pub fn exceeds(self, other: Self) -> bool {
        self.big > other.big || self.little > other.little
    }
}

impl Add for Losses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { big: self.big + other.big, little: self.little + other.little }
    }
}

/// "2D", "1D + 1d".
impl fmt::Display for Losses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.big, self.little) {
            (0, 0) => f.write_str("nothing"),
            (big, 0) => write!(f, "{big}D"),
            (0, little) => write!(f, "{little}d"),
            (big, little) => write!(f, "{big}D + {little}d"),
        }
    }
}

/// A brigade records a loss.
#[derive(Event)]
pub struct Suffered(pub BrigadeId, pub Losses);

pub fn plugin(world: &mut World) {
    world.add_observer(record);
}

fn record(suffered: On<Suffered>, brigades: Query<(Entity, &Brigadier)>, mut hand: Hand) {
    let Suffered(brigade, losses) = *suffered;
    if let Some((entity, _)) = brigades.iter().find(|(_, brigadier)| brigadier.id == brigade) {
        hand.change(entity, move |sheet: &mut Unassessed| sheet.0 = sheet.0 + losses);
    }
}
