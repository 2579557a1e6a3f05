//! The melee table: what each figure adds to his die, and who takes a tie.

use std::cmp::Ordering;

use adelante_engine::Modifier;

use crate::sword::charts::{Melee, MeleeRow};
use crate::sword::prelude::*;

/// Something about a unit that the melee table has a column for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    ChargingInMass,
    CloseOrder,
    Square,
    AtopWall,
    /// A building or a fort, in these words.
    Stronghold(&'static str),
    /// One of Agua Nada's walls, in these words and worth so much.
    Wall(&'static str, i8),
    Horse,
    Lancers,
}

/// What one unit's figures add.
pub struct Bonuses {
    position: Option<Modifier>,
    horse: Option<Modifier>,
    leader: Modifier,
    /// Its claim to win ties.
    pub ties: Option<&'static str>,
}

impl Bonuses {
    pub fn new(chart: &Melee, row: &MeleeRow, factors: &[Factor]) -> Self {
        let has = |factor| factors.contains(&factor);
        let bonus = |label: &str, amount: i8| Modifier::new(label, amount.into());
        let positions = factors.iter().filter_map(|factor| match *factor {
            Factor::CloseOrder => Some(bonus("close order", row.close_order)),
            Factor::Square => Some(bonus("in square", row.square)),
            Factor::Stronghold(label) => Some(bonus(label, row.building)),
            Factor::Wall(label, amount) => Some(bonus(label, amount)),
            _ => None,
        });
        let (is_mounted, lancers) =
            (has(Factor::Horse) || has(Factor::Lancers), row.lancers.filter(|_| has(Factor::Lancers)));
        let by_lance = lancers.is_some_and(|lancers| lancers.win_ties).then_some("lancers");
        Self {
            position: match has(Factor::AtopWall) {
                true => Some(bonus("atop a wall", chart.atop_wall)),
                false => positions.max_by_key(|bonus| bonus.amount),
            },
            horse: match lancers {
                Some(lancers) => Some(bonus("lancers", lancers.bonus)),
                None => is_mounted.then(|| bonus("mounted", row.horse)),
            },
            leader: bonus("leader", if is_mounted { chart.mounted_leader } else { chart.foot_leader }),
            ties: by_lance.or((has(Factor::ChargingInMass) && row.charge_wins_ties).then_some("close order")),
        }
    }

    /// One bonus for position, and the better of those for a horse and for being the leader.
    pub fn of(&self, is_leader: bool) -> Vec<Modifier> {
        let personal = self.horse.iter().chain(is_leader.then_some(&self.leader)).max_by_key(|bonus| bonus.amount);
        self.position.iter().chain(personal).filter(|bonus| bonus.amount != 0).cloned().collect()
    }
}

/// The bonuses of both units in a melee.
pub struct Matchup {
    pub charger: Bonuses,
    pub defender: Bonuses,
}

impl Matchup {
    /// Whether the charger's man wins with these dice; `None` for a tie that both or neither can claim.
    /// `leaders` says whether each man is his unit's leader.
    pub fn judge(&self, leaders: [bool; 2], mine: u8, theirs: u8) -> Option<bool> {
        let total = |face: u8, bonuses: Vec<Modifier>| i32::from(face) + Modifier::total(&bonuses);
        let totals = total(mine, self.charger.of(leaders[0])).cmp(&total(theirs, self.defender.of(leaders[1])));
        Some(totals.then(self.ties())).filter(|result| result.is_ne()).map(Ordering::is_gt)
    }

    fn ties(&self) -> Ordering {
        self.charger.ties.is_some().cmp(&self.defender.ties.is_some())
    }

    /// The chance that the charger's man wins a duel.
    pub fn duel_chance(&self, leaders: [bool; 2]) -> f64 {
        let throws = (1..=6).flat_map(|mine| (1..=6).map(move |theirs| (mine, theirs)));
        let results: Vec<bool> = throws.filter_map(|(mine, theirs)| self.judge(leaders, mine, theirs)).collect();
        results.iter().filter(|won| **won).count() as f64 / results.len() as f64
    }

    /// Adds the ordinary men's bonuses to a preview.
    pub fn explain(&self, preview: &mut Preview) {
        let both = [("Charger", &self.charger), ("Target", &self.defender)];
        for (who, bonuses) in both {
            for bonus in bonuses.of(false) {
                preview.line(format!("{who}: {}", bonus.label), signed(bonus.amount), Rule::Duels.key());
            }
        }
        let result = if self.ties().is_eq() { "claims ties, as the other does" } else { "wins ties" };
        for (who, claim) in both.into_iter().filter_map(|(who, bonuses)| Some((who, bonuses.ties?))) {
            preview.line(format!("{who}: {claim}"), result, Rule::Duels.key());
        }
    }
}
