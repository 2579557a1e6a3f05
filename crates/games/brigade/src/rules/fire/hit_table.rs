//! The hit table: what a percentile roll costs the target.

use adelante_engine::Distribution;

use crate::rules::prelude::*;

/// The table for one shot.
#[derive(Clone, Debug)]
pub struct HitTable {
    /// The probability of hit, in percent.
    pub chance: u8,
    /// What cover has added to that.
    pub for_cover: i32,
    /// Best first. Between them they have every roll.
    pub rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug)]
pub struct Row {
    pub lowest: u8,
    pub highest: u8,
    pub losses: Losses,
}

impl HitTable {
    pub fn new(charts: &Charts, in_the_open: i32, for_cover: i32) -> Self {
        let chance = (in_the_open + for_cover).clamp(1, PERCENTILE.into()) as u8;
        let half = chance.div_ceil(2);
        let chart = &charts.fire.losses;
        let mut rows = vec![
            Row { lowest: 1, highest: half - 1, losses: chart.under_half },
            Row { lowest: half, highest: chance, losses: chart.from_half },
            Row { lowest: chance + 1, highest: PERCENTILE, losses: chart.above },
        ];
        rows.retain(|row| row.lowest <= row.highest);
        Self { chance, for_cover, rows }
    }

    pub fn throw(&self) -> Throw {
        Throw::new("To hit", 1, PERCENTILE).counting(1..=self.chance).hoped_for(Purpose::Fire).needing(self)
    }

    pub fn losses(&self, face: u8) -> Losses {
        self.rows.iter().find(|row| face <= row.highest).map_or(Losses::NONE, |row| row.losses)
    }

    pub fn chance_of(&self, is_sought: impl Fn(Losses) -> bool) -> f64 {
        let rows = self.rows.iter().filter(|row| is_sought(row.losses));
        let rolls: u8 = rows.map(|row| row.highest - row.lowest + 1).sum();
        f64::from(rolls) / f64::from(PERCENTILE)
    }

    pub fn big_ds(&self) -> Distribution {
        let most = self.rows.iter().map(|row| row.losses.big).max().unwrap_or(0);
        let chances = (0..=most).map(|big| self.chance_of(|losses| losses.big == big)).collect();
        Distribution { noun: "big D", chances }
    }
}
