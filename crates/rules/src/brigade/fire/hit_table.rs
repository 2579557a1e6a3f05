//! The hit table: what a percentile roll costs the target.

use adelante_engine::Distribution;
use adelante_engine::words::{capitalised, signed};

use crate::brigade::prelude::*;
use crate::tabletop::hand::span;

/// A shot's probability of hit, in percent, and how it came about.
#[derive(Clone, Debug)]
pub struct HitChance {
    pub usual: i32,
    pub modifiers: Vec<Modifier>,
}

impl HitChance {
    pub fn total(&self) -> u8 {
        (self.usual + Modifier::total(&self.modifiers)).clamp(1, PERCENTILE.into()) as u8
    }

    /// The table's rows, best first: the lowest and highest roll of each, and its loss.
    fn rows(&self, charts: &Charts) -> impl Iterator<Item = (u8, u8, Losses)> + use<> {
        let (chance, chart) = (self.total(), &charts.fire.losses);
        let half = chance.div_ceil(2);
        let rows =
            [(1, half - 1, chart.under_half), (half, chance, chart.from_half), (chance + 1, PERCENTILE, chart.above)];
        rows.into_iter().filter(|(lowest, highest, _)| lowest <= highest)
    }

    pub fn losses(&self, charts: &Charts, face: u8) -> Losses {
        self.rows(charts)
            .find(|(_, highest, _)| face <= *highest)
            .map_or(charts.fire.losses.above, |(.., losses)| losses)
    }

    fn chance_of(&self, charts: &Charts, is_sought: impl Fn(Losses) -> bool) -> f64 {
        let rolls = (1..=PERCENTILE).filter(|face| is_sought(self.losses(charts, *face)));
        rolls.count() as f64 / f64::from(PERCENTILE)
    }

    pub fn big_ds(&self, charts: &Charts) -> Distribution {
        let most = self.rows(charts).map(|(.., losses)| losses.big).max().unwrap_or(0);
        let chances = (0..=most).map(|big| self.chance_of(charts, |losses| losses.big == big)).collect();
        Distribution { noun: "big D", chances }
    }

    /// The record of a roll.
    pub fn roll(&self, charts: &Charts, face: u8) -> Roll {
        let rows = self.rows(charts).map(|(lowest, highest, losses)| format!("{losses} on {}", span(lowest, highest)));
        Roll::new("To hit", PERCENTILE, &[face], |face| face <= self.total())
            .needing(rows.collect::<Vec<_>>().join(", "))
            .modified(self.modifiers.clone())
    }

    /// Adds the sum and its odds to a preview, for a target that has lost `so_far` in this phase.
    pub fn explain(&self, charts: &Charts, so_far: Losses, preview: &mut Preview) {
        for modifier in &self.modifiers {
            preview.line(capitalised(&modifier.label), signed(modifier.amount), Rule::Cover.key());
        }
        preview.line("Chance to hit", format!("{}%", self.total()), Rule::Fire.key());
        for (lowest, highest, losses) in self.rows(charts) {
            preview.line(format!("A roll of {}", span(lowest, highest)), losses.to_string(), Rule::Fire.key());
        }
        let tests = self.chance_of(charts, |losses| (so_far + losses).exceeds(charts.morale.shrugs_off));
        preview.line("It must then test morale", percent(tests), Rule::Morale.key());
        preview.odds = Some(Odds::new("At least one big D", self.chance_of(charts, |losses| losses.big > 0)));
        preview.distribution = Some(self.big_ds(charts));
    }
}
