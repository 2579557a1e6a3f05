//! Duels: figures pair off, a D6 each, until one side has nobody left standing.

use super::bonuses::{Bonuses, Matchup};
use super::outlook::Party;
use crate::sword::charts::Melee;
use crate::sword::prelude::*;

/// What becomes of a man who loses a duel.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Killed,
    Wounded,
    DrivenOff,
}

/// One unit in a melee.
pub struct Fighter<'a> {
    pub troop: &'a Troop,
    /// Those still fighting, front first.
    pub standing: Vec<Man>,
    pub fallen: Vec<Man>,
}

impl<'a> Fighter<'a> {
    fn new(troop: &'a Troop) -> Self {
        let standing = troop.men.iter().filter(|man| !troop.is_carrier(man)).copied().collect();
        Self { troop, standing, fallen: Vec::new() }
    }

    pub fn party(&self) -> Party {
        Party::new(self.standing.len(), self.standing.iter().any(|man| man.is_leader))
    }

    /// Stragglers come off the rear, never the leader, and one figure always arrives.
    pub fn leave_behind(&mut self, stragglers: usize) {
        for _ in 0..stragglers.min(self.standing.len().saturating_sub(1)) {
            let last = self.standing.iter().rposition(|man| !man.is_leader);
            self.standing.remove(last.unwrap_or(0));
        }
    }

    /// The loser's own die says what becomes of him.
    fn lose(&mut self, chart: &Melee, man: Man, face: u8) -> Fate {
        let fate = match face {
            _ if face <= chart.killed => Fate::Killed,
            _ if face <= chart.wounded => Fate::Wounded,
            _ => Fate::DrivenOff,
        };
        self.standing.retain(|other| other.entity != man.entity);
        self.fallen.extend((fate != Fate::DrivenOff).then_some(man));
        fate
    }

    /// "Zouaves had 1 killed and 2 driven off", if it lost any duels.
    fn account(&self, fates: &[Fate]) -> Option<String> {
        let words = [(Fate::Killed, "killed"), (Fate::Wounded, "wounded"), (Fate::DrivenOff, "driven off")];
        let counts = words.map(|(sought, word)| (fates.iter().filter(|fate| **fate == sought).count(), word));
        let parts = counts.into_iter().filter(|(count, _)| *count > 0).map(|(count, word)| format!("{count} {word}"));
        (!fates.is_empty()).then(|| format!("{} had {}", self.troop.name, adelante_engine::words::listed(parts)))
    }

    fn record(&self, bonuses: &Bonuses, duels: &[(Man, u8, bool)]) -> Vec<Roll> {
        let roll = |is_leader: bool| {
            let faces: Vec<_> = duels
                .iter()
                .filter(|(man, ..)| man.is_leader == is_leader)
                .map(|(_, face, won)| (*face, *won))
                .collect();
            let label = if is_leader { format!("{}, leader", self.troop.name) } else { self.troop.name.clone() };
            (!faces.is_empty()).then(|| {
                Roll { faces, ..Roll::new(label, 6, &[], |_| true) }
                    .needing("higher wins")
                    .modified(bonuses.of(is_leader))
            })
        };
        [false, true].into_iter().filter_map(roll).collect()
    }
}

/// Both units in a melee.
pub struct Sides<'a> {
    pub charger: Fighter<'a>,
    pub defender: Fighter<'a>,
    pub matchup: Matchup,
}

impl<'a> Sides<'a> {
    pub fn new(table: &'a Table, charger: &'a Troop, formation: Formation, charge: Charging) -> Self {
        Self {
            charger: Fighter::new(charger),
            defender: Fighter::new(table.troop(charge.target)),
            matchup: super::factors::matchup(table, charger, formation, charge),
        }
    }

    /// The two dice that decide a duel, and whether the charger won it. Pairs that are rolled again go in `ties`.
    fn duel(
        &self,
        chart: &Melee,
        hand: &mut Hand,
        [attacker, defender]: [Man; 2],
        ties: &mut Vec<u8>,
    ) -> (u8, u8, bool) {
        let mut rerolls = 0;
        loop {
            let (mine, theirs) = (hand.dice.roll(6), hand.dice.roll(6));
            match self.matchup.judge([attacker.is_leader, defender.is_leader], mine, theirs) {
                None if rerolls < chart.most_rerolls => {
                    rerolls += 1;
                    ties.extend([mine, theirs]);
                }
                result => return (mine, theirs, result == Some(true)),
            }
        }
    }

    /// Pairs off as many as can be paired, and tells how it went.
    pub fn fight_round(&mut self, chart: &Melee, hand: &mut Hand) -> (String, Vec<Roll>) {
        let pairs: Vec<(Man, Man)> =
            self.charger.standing.iter().copied().zip(self.defender.standing.iter().copied()).collect();
        let (mut duels, mut fates) = ([Vec::new(), Vec::new()], [Vec::new(), Vec::new()]);
        let mut ties = Vec::new();
        for (attacker, defender) in pairs {
            let (mine, theirs, won) = self.duel(chart, hand, [attacker, defender], &mut ties);
            duels[0].push((attacker, mine, won));
            duels[1].push((defender, theirs, !won));
            match won {
                true => fates[1].push(self.defender.lose(chart, defender, theirs)),
                false => fates[0].push(self.charger.lose(chart, attacker, mine)),
            }
        }
        let accounts = [self.charger.account(&fates[0]), self.defender.account(&fates[1])];
        let text = accounts.into_iter().flatten().collect::<Vec<_>>().join("; ") + ".";
        let records = [
            self.charger.record(&self.matchup.charger, &duels[0]),
            self.defender.record(&self.matchup.defender, &duels[1]),
        ];
        let mut rolls = records.concat();
        if !ties.is_empty() {
            rolls.push(Roll::new("Ties", 6, &ties, |_| false).needing("in pairs, the charger's first; rolled again"));
        }
        (text, rolls)
    }
}
