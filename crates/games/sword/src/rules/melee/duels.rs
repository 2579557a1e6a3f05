//! Duels: figures pair off, a D6 each, until one side has nobody left standing.

use super::bonuses::{Bonuses, Matchup};
use super::outlook::Party;
use super::pairing::Front;
use crate::charts::Melee;
use crate::rules::casualties::{Harm, Losses};
use crate::rules::prelude::*;

/// What becomes of a man who loses a duel.
#[derive(Clone, Copy, PartialEq)]
pub enum Fate {
    Killed,
    Wounded,
    DrivenOff,
}

/// One man's part in a duel.
pub struct Duel {
    pub is_leader: bool,
    pub at: Point,
    pub face: u8,
    /// There is none if he won.
    pub fate: Option<Fate>,
}

/// One unit in a melee.
pub struct Fighter<'a> {
    pub unit: &'a Body,
    /// Those still fighting, front first.
    standing: Vec<Man>,
    /// Each with the place where he fell.
    fallen: Vec<(Man, Point)>,
}

/// Both units in a melee.
pub struct Sides<'a> {
    pub charger: Fighter<'a>,
    pub defender: Fighter<'a>,
    pub matchup: Matchup,
}

#[derive(Default)]
pub struct Round {
    pub charger: Vec<Duel>,
    pub defender: Vec<Duel>,
    /// The faces that were rolled again, in pairs.
    pub ties: Vec<u8>,
}

pub struct RoundFought<'a> {
    pub number: u32,
    pub sides: &'a Sides<'a>,
    pub round: Round,
}

pub struct MeleeWon {
    pub winner: UnitId,
    pub loser: UnitId,
}

impl<'a> Fighter<'a> {
    pub(super) fn new(carriers: &Carriers, unit: &'a Body) -> Self {
        let standing = unit.men.iter().filter(|man| !carriers.includes(man)).copied().collect();
        Self { unit, standing, fallen: Vec::new() }
    }

    pub fn party(&self) -> Party {
        Party::new(self.standing.len(), self.standing.iter().any(|man| man.is_leader))
    }

    /// Stragglers come off the rear, never the leader, and one figure always arrives.
    fn leave_behind(&mut self, stragglers: usize) {
        for _ in 0..stragglers.min(self.standing.len().saturating_sub(1)) {
            let last = self.standing.iter().rposition(|man| !man.is_leader);
            self.standing.remove(last.unwrap_or(0));
        }
    }

    /// The loser's own die says what becomes of him.
    fn settle(&mut self, chart: &Melee, man: Man, at: Point, face: u8, has_won: bool) -> Duel {
        let fate = match face {
            _ if has_won => None,
            _ if face <= chart.killed => Some(Fate::Killed),
            _ if face <= chart.wounded => Some(Fate::Wounded),
            _ => Some(Fate::DrivenOff),
        };
        if !has_won {
            self.standing.retain(|other| other.entity != man.entity);
        }
        if matches!(fate, Some(Fate::Killed | Fate::Wounded)) {
            self.fallen.push((man, at));
        }
        Duel { is_leader: man.is_leader, at, face, fate }
    }
}

impl Sides<'_> {
    /// Duels to a finish, and says whether the charger won.
    pub(super) fn fight(
        mut self,
        table: &Table,
        chart: &Melee,
        stragglers: usize,
        commands: &mut RuleCommands,
    ) -> bool {
        self.charger.leave_behind(stragglers);
        let front = Front::between(self.charger.unit, self.defender.unit);
        let mut number = 0;
        while !self.charger.standing.is_empty() && !self.defender.standing.is_empty() {
            number += 1;
            let round = self.fight_round(chart, |pair| front.places(table, pair), commands);
            commands.log(&RoundFought { number, sides: &self, round });
        }

        let Self { charger, defender, .. } = &self;
        let charger_wins = !charger.standing.is_empty();
        let (winner, loser) = if charger_wins { (charger, defender) } else { (defender, charger) };
        commands.log(&MeleeWon { winner: winner.unit.id, loser: loser.unit.id });
        for fighter in [charger, defender] {
            let mut losses = Losses::of(fighter.unit, fighter.fallen.iter().map(|(man, _)| man), Harm::DUELS);
            losses.fell_at = fighter.fallen.iter().map(|(_, at)| *at).collect();
            commands.trigger(losses);
        }
        charger_wins
    }

    /// Pairs off as many as can be paired. A tie that is rolled too often goes to the defender.
    fn fight_round(
        &mut self,
        chart: &Melee,
        places: impl Fn(usize) -> [Point; 2],
        commands: &mut RuleCommands,
    ) -> Round {
        let mut round = Round::default();
        for (attacker, defender) in self.charger.standing.clone().into_iter().zip(self.defender.standing.clone()) {
            let [attackers_place, defenders_place] = places(round.charger.len());
            for rerolls in 0..=chart.most_rerolls {
                let mine = commands
                    .roll(self.charger.unit.id, duel_die("Charger's duel", &self.matchup.charger, attacker))
                    .face();
                let theirs = commands
                    .roll(self.defender.unit.id, duel_die("Defender's duel", &self.matchup.defender, defender))
                    .face();
                let result = self.matchup.judge([attacker.is_leader, defender.is_leader], mine, theirs);
                if result.is_none() && rerolls < chart.most_rerolls {
                    round.ties.extend([mine, theirs]);
                    continue;
                }
                let attacker_wins = result == Some(true);
                round.charger.push(self.charger.settle(chart, attacker, attackers_place, mine, attacker_wins));
                round.defender.push(self.defender.settle(chart, defender, defenders_place, theirs, !attacker_wins));
                break;
            }
        }
        round
    }
}

/// The log gathers a round's dice into one roll for each side.
fn duel_die(label: &str, bonuses: &Bonuses, man: Man) -> Throw {
    Throw::new(label, 1, D6).needing("higher wins").modified(bonuses.of(man.is_leader).cloned().collect())
}
