//! The melee table: what each figure adds to his die, and who takes a tie.

use std::cmp::Ordering;

use crate::charts::{Melee, MeleeRow};
use crate::rules::prelude::*;

/// Something about a unit that the melee table has a column for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Factor {
    ChargingInMass,
    CloseOrder,
    Square,
    AtopWall,
    /// A building or a fort, by its name on a roll.
    Stronghold(&'static str),
    /// One of Agua Nada's walls, by its name on a roll and worth so much.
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

fn bonus(label: &str, amount: i8) -> Modifier {
    Modifier::new(label, amount.into())
}

impl Bonuses {
    pub fn new(chart: &Melee, row: &MeleeRow, factors: &[Factor]) -> Self {
        let has = |factor| factors.contains(&factor);
        let positions = factors.iter().filter_map(|factor| match *factor {
            Factor::CloseOrder => Some(bonus("close order", row.close_order)),
            Factor::Square => Some(bonus("in square", row.square)),
            Factor::Stronghold(label) => Some(bonus(label, row.building)),
            Factor::Wall(label, amount) => Some(bonus(label, amount)),
            _ => None,
        });
        let position = if has(Factor::AtopWall) {
            Some(bonus("atop a wall", chart.atop_wall))
        } else {
            positions.max_by_key(|bonus| bonus.amount)
        };

        let is_mounted = has(Factor::Horse) || has(Factor::Lancers);
        let lancers = row.lancers.filter(|_| has(Factor::Lancers));
        let horse = match lancers {
            Some(lancers) => Some(bonus("lancers", lancers.bonus)),
            None => is_mounted.then(|| bonus("mounted", row.horse)),
        };
        let ties = if lancers.is_some_and(|lancers| lancers.win_ties) {
            Some("lancers")
        } else if has(Factor::ChargingInMass) && row.charge_wins_ties {
            Some("close order")
        } else {
            None
        };
        let leader = bonus("leader", if is_mounted { chart.mounted_leader } else { chart.foot_leader });
        Self { position, horse, leader, ties }
    }

    /// One bonus for position, and the better of those for a horse and for being the leader.
    pub fn of(&self, is_leader: bool) -> impl Iterator<Item = &Modifier> {
        let personal = self.horse.iter().chain(is_leader.then_some(&self.leader)).max_by_key(|bonus| bonus.amount);
        self.position.iter().chain(personal).filter(|bonus| bonus.amount != 0)
    }

    fn score(&self, is_leader: bool, face: u8) -> i32 {
        i32::from(face) + self.of(is_leader).map(|bonus| bonus.amount).sum::<i32>()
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
        let scores = self.charger.score(leaders[0], mine).cmp(&self.defender.score(leaders[1], theirs));
        match scores.then(self.ties()) {
            Ordering::Equal => None,
            result => Some(result.is_gt()),
        }
    }

    /// Whose claim to a tie is the better, the charger's being first.
    pub fn ties(&self) -> Ordering {
        self.charger.ties.is_some().cmp(&self.defender.ties.is_some())
    }

    /// The chance that the charger's man wins a duel.
    pub fn duel_chance(&self, leaders: [bool; 2]) -> f64 {
        let throws = (1..=D6).flat_map(|mine| (1..=D6).map(move |theirs| (mine, theirs)));
        let results: Vec<bool> = throws.filter_map(|(mine, theirs)| self.judge(leaders, mine, theirs)).collect();
        results.iter().filter(|won| **won).count() as f64 / results.len() as f64
    }
}
