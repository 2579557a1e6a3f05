//! The fire chart: the faces that hit, and the odds of so many dice.

use adelante_engine::{Distribution, chance};

use crate::keyed::keyed_enum;
use crate::mexican_war::charts::Charts;
use crate::mexican_war::fire::Salvo;
use crate::mexican_war::prelude::*;
use crate::tabletop::hand::{chance_from, span};

keyed_enum! {
    /// The rows of the chart.
    pub enum Row {
        TroopsOpen = "troops-open",
        TroopsCover = "troops-cover",
        GunsOpen = "guns-open",
        GunsCover = "guns-cover",
    }
}

impl Row {
    pub fn of(is_gun: bool, is_in_cover: bool) -> Self {
        match (is_gun, is_in_cover) {
            (false, false) => Self::TroopsOpen,
            (false, true) => Self::TroopsCover,
            (true, false) => Self::GunsOpen,
            (true, true) => Self::GunsCover,
        }
    }

    pub fn phrase(self) -> &'static str {
        match self {
            Self::TroopsOpen => "troops in the open",
            Self::TroopsCover => "troops in cover",
            Self::GunsOpen => "guns in the open",
            Self::GunsCover => "guns in cover",
        }
    }
}

/// Dice, and where on the chart they are read.
#[derive(Clone, Copy, Debug)]
pub struct Throw {
    pub dice: usize,
    pub row: Row,
    hits_on: u8,
}

impl Throw {
    /// Cavalry that shoots reads its nation's infantry column.
    pub fn new(charts: &Charts, (nation, salvo): (Nation, Salvo), row: Row, dice: usize) -> Self {
        let army = charts.army(nation);
        let column = if salvo == Salvo::Artillery { &army.guns_hit_on } else { &army.small_arms_hit_on };
        let hits_on = match row {
            Row::TroopsOpen => column.troops_open,
            Row::TroopsCover => column.troops_cover,
            Row::GunsOpen => column.guns_open,
            Row::GunsCover => column.guns_cover,
        };
        Self { dice, row, hits_on }
    }

    pub fn mean(self) -> f64 {
        self.dice as f64 * chance_from(self.hits_on)
    }

    pub fn chances(self) -> Vec<f64> {
        chance::successes(std::iter::repeat_n(chance_from(self.hits_on), self.dice))
    }

    pub fn any_hit(self) -> f64 {
        chance::at_least(&self.chances(), 1)
    }

    pub fn explain(self, preview: &mut Preview) {
        let needed = format!("{}D6, hitting on {}", self.dice, span(self.hits_on.max(1), 6));
        preview.line(format!("At {}", self.row.phrase()), needed, Rule::Fire.key());
        preview.line("At least one hit", percent(self.any_hit()), Rule::Fire.key());
        preview.odds = Some(Odds::new("At least one hit", self.any_hit()));
        preview.distribution = Some(Distribution { noun: "hit", chances: self.chances() });
    }

    pub fn roll(self, hand: &mut Hand) -> Roll {
        hand.roll_from(format!("At {}", self.row.phrase()), self.dice, self.hits_on.max(1), "hits")
    }
}
