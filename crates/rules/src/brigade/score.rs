//! A side's score in a melee: its efficiency level, a percentile roll, modifiers and combat points.

use adelante_engine::words::signed;

use super::prelude::*;
use crate::keyed::keyed_enum;

keyed_enum! {
    /// What can modify a score.
    pub enum Edge {
        Town = "town",
        Flank = "flank",
        Battery = "battery",
    }
}

/// All that is added to one side's roll.
#[derive(Clone, Debug)]
pub struct Score(pub Vec<Modifier>);

impl Score {
    pub fn new(charts: &Charts, level: u32, edges: &[Edge]) -> Self {
        let chart = [
            (Edge::Town, "holding a town", charts.melee.town),
            (Edge::Flank, "flank attack", charts.melee.flank),
            (Edge::Battery, "a battery", charts.melee.battery),
        ];
        let modifiers = chart.into_iter().filter(|(edge, ..)| edges.contains(edge));
        let modifiers = modifiers.map(|(_, label, amount)| Modifier::new(label, amount.into()));
        Self([Modifier::new("efficiency", level as i32)].into_iter().chain(modifiers).collect())
    }

    /// The attacker's and the defender's, before bids.
    pub fn of_melee(table: &Table, attacker: &Troop, defender: &Troop, charging: Charging) -> [Self; 2] {
        let flank = matches!(charging, Charging::Unit { is_in_flank: true, .. }).then_some(Edge::Flank);
        let town = defender.town.map(|_| Edge::Town);
        [(attacker, flank), (defender, town)].map(|(troop, edge)| {
            let edges: Vec<Edge> = edge.into_iter().chain(troop.is_battery().then_some(Edge::Battery)).collect();
            Self::new(&table.charts, table.sheet_of(troop).level, &edges)
        })
    }

    pub fn with_bid(&self, points: u32) -> Self {
        let bid = (points > 0).then(|| Modifier::new("combat points", points as i32).under(Rule::Bids));
        Self(self.0.iter().cloned().chain(bid).collect())
    }

    pub fn total(&self) -> i32 {
        Modifier::total(&self.0)
    }

    pub fn explain(&self, who: &str, preview: &mut Preview) {
        for modifier in &self.0 {
            preview.line(format!("{who}: {}", modifier.label), signed(modifier.amount), Rule::Melee.key());
        }
    }
}

/// The chances that the first score is higher, that they tie, and that it is lower.
pub fn odds(mine: &Score, theirs: &Score) -> [f64; 3] {
    let (sides, lead) = (i32::from(PERCENTILE), mine.total() - theirs.total());
    let mut ways = [0, 0, 0];
    for difference in 1 - sides..sides {
        ways[(1 - (lead + difference).signum()) as usize] += sides - difference.abs();
    }
    ways.map(|ways| f64::from(ways) / f64::from(sides * sides))
}
