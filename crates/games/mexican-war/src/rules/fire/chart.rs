//! The fire chart: the faces that hit, and the odds of so many dice.

use adelante_engine::chance;
use strum::{IntoStaticStr, VariantArray};

use super::Salvo;
use crate::keys::Nation;
use crate::rules::prelude::*;

/// The rows of the chart.
#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Row {
    TroopsOpen,
    TroopsCover,
    GunsOpen,
    GunsCover,
}

impl Keyed for Row {}

impl Row {
    pub fn of(target: &Body, is_in_cover: bool) -> Self {
        match target.arm {
            Arm::Gun if is_in_cover => Self::GunsCover,
            Arm::Gun => Self::GunsOpen,
            _ if is_in_cover => Self::TroopsCover,
            _ => Self::TroopsOpen,
        }
    }

    /// What a roll on it is called.
    pub fn label(self) -> &'static str {
        match self {
            Self::TroopsOpen => "At troops in the open",
            Self::TroopsCover => "At troops in cover",
            Self::GunsOpen => "At guns in the open",
            Self::GunsCover => "At guns in cover",
        }
    }
}

/// Dice, and where on the chart they are read.
#[derive(Clone, Copy, Debug)]
pub struct FireDice {
    pub count: usize,
    pub row: Row,
    /// The lowest face that hits.
    pub hits_on: u8,
}

impl FireDice {
    /// Cavalry that shoots reads its nation's infantry column.
    pub fn new(charts: &Charts, nation: Nation, salvo: Salvo, row: Row, count: usize) -> Self {
        let army = charts.army(nation);
        let column = if salvo == Salvo::Artillery { &army.guns_hit_on } else { &army.small_arms_hit_on };
        let hits_on = match row {
            Row::TroopsOpen => column.troops_open,
            Row::TroopsCover => column.troops_cover,
            Row::GunsOpen => column.guns_open,
            Row::GunsCover => column.guns_cover,
        };
        Self { count, row, hits_on: hits_on.max(1) }
    }

    pub fn throw(self) -> Throw {
        Throw::new(self.row.label(), self.count, D6).at_least(self.hits_on, "hits").hoped_for(Purpose::Fire)
    }

    pub fn chance_of_each(self) -> f64 {
        f64::from((D6 + 1).saturating_sub(self.hits_on)) / f64::from(D6)
    }

    pub fn mean_hits(self) -> f64 {
        self.count as f64 * self.chance_of_each()
    }

    /// The chance of each number of hits, from none.
    pub fn chances(self) -> Vec<f64> {
        chance::successes(std::iter::repeat_n(self.chance_of_each(), self.count))
    }

    pub fn chance_of_any_hit(self) -> f64 {
        chance::at_least(&self.chances(), 1)
    }
}
