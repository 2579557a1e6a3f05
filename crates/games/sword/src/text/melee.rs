//! Closing, standing and duels.

use adelante_engine::components::Unit;
use adelante_engine::{Hope, Purpose, Roll, Stake};

use super::prelude::*;
use crate::rules::melee::bonuses::{Bonuses, Matchup};
use crate::rules::melee::duels::{Duel, Fate, MeleeWon, RoundFought};
use crate::rules::melee::{CrossedWall, FoundNobody, HouseTaken, TestedToClose, TestedToStand};

/// Adds the ordinary men's bonuses to a preview.
pub fn explain_matchup(matchup: &Matchup, preview: &mut Preview) {
    let both = [("Charger", &matchup.charger), ("Target", &matchup.defender)];
    for (who, bonuses) in both {
        for bonus in bonuses.of(false) {
            preview.line(format!("{who}: {}", bonus.label), signed(bonus.amount), Rule::Duels);
        }
    }
    let result = if matchup.ties().is_eq() { "claims ties, as the other does" } else { "wins ties" };
    for (who, bonuses) in both {
        if let Some(claim) = bonuses.ties {
            preview.line(format!("{who}: {claim}"), result, Rule::Duels);
        }
    }
}

impl Loggable for FoundNobody {
    fn entry(&self, names: &Names) -> Event {
        names
            .deed("found-nobody", Rule::Charges, self.charger, "found nobody left to fight")
            .with_target(self.target)
            .meaning(Gist::FellShort)
    }
}

impl Loggable for TestedToClose {
    fn entry(&self, names: &Names) -> Event {
        let (kind, deed) = if self.roll.succeeded() {
            ("closed", format!("closed with {}", names.unit(self.target)))
        } else {
            ("would-not-close", "would not close: pinned".into())
        };
        names
            .deed(kind, Rule::CloseAndStand, self.charger, deed)
            .with_target(self.target)
            .rolling([self.roll.clone()])
            .meaning_if(!self.roll.succeeded(), Gist::Balked)
    }
}

impl Loggable for TestedToStand {
    fn entry(&self, names: &Names) -> Event {
        let stands = self.roll.as_ref().is_some_and(Roll::succeeded);
        let (kind, deed) = if stands { ("stood", "stood") } else { ("would-not-stand", "would not stand") };
        names
            .deed(kind, Rule::CloseAndStand, self.unit, deed)
            .with_target(self.charger)
            .rolling(self.roll.clone())
            .meaning_if(!stands, Gist::GaveWay)
    }
}

impl Loggable for RoundFought<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { number, sides, round } = self;
        let charger = names.unit(sides.charger.unit.id);
        let defender = names.unit(sides.defender.unit.id);
        let accounts = [account(&charger.name, &round.charger), account(&defender.name, &round.defender)];
        let accounts: Vec<String> = accounts.into_iter().flatten().collect();

        let mut rolls = record(charger, &sides.matchup.charger, &round.charger);
        rolls.extend(record(defender, &sides.matchup.defender, &round.defender));
        if !round.ties.is_empty() {
            let ties = Roll::new("Ties", D6, &round.ties, |_| false);
            rolls.push(ties.needing("in pairs, the charger's first; rolled again"));
        }
        let event = Event::new("duels", Rule::Duels, format!("Round {number}: {}.", accounts.join("; ")))
            .rolling(rolls)
            .showing(Happening::Clashed { units: [charger.id, defender.id] });
        Event { duels: round.charger.iter().zip(&round.defender).map(pairing).collect(), ..event }
    }
}

fn pairing((charger, defender): (&Duel, &Duel)) -> adelante_engine::Duel {
    adelante_engine::Duel {
        at: [charger.at, defender.at],
        faces: [charger.face, defender.face],
        attacker_won: charger.fate.is_none(),
        is_fatal: charger.fate.or(defender.fate) != Some(Fate::DrivenOff),
    }
}

/// "Zouaves had 1 killed and 2 driven off", if they lost any duels.
fn account(unit: &str, duels: &[Duel]) -> Option<String> {
    let mut parts = Vec::new();
    for (fate, word) in [(Fate::Killed, "killed"), (Fate::Wounded, "wounded"), (Fate::DrivenOff, "driven off")] {
        let count = duels.iter().filter(|duel| duel.fate == Some(fate)).count();
        if count > 0 {
            parts.push(format!("{count} {word}"));
        }
    }
    if parts.is_empty() { None } else { Some(format!("{unit} had {}", listed(parts))) }
}

/// A unit's dice in one round: its men's together, and its leader's apart.
fn record(unit: &Unit, bonuses: &Bonuses, duels: &[Duel]) -> Vec<Roll> {
    let mut rolls = Vec::new();
    for is_leader in [false, true] {
        let theirs = duels.iter().filter(|duel| duel.is_leader == is_leader);
        let faces: Vec<(u8, bool)> = theirs.map(|duel| (duel.face, duel.fate.is_none())).collect();
        if !faces.is_empty() {
            let label = if is_leader { format!("{unit}, leader") } else { unit.to_string() };
            let modifiers = bonuses.of(is_leader).cloned().collect();
            let stake = Some(Stake { purpose: Purpose::Melee, hope: Hope::High, side: Some(unit.side) });
            rolls.push(Roll { label, sides: D6, faces, needed: "higher wins".into(), modifiers, stake });
        }
    }
    rolls
}

impl Loggable for MeleeWon {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("beat {}", names.unit(self.loser));
        names.deed("won-melee", Rule::Duels, self.winner, deed).with_target(self.loser).meaning(Gist::Won)
    }
}

impl Loggable for CrossedWall {
    fn entry(&self, names: &Names) -> Event {
        let moved = Happening::Moved { unit: self.unit, path: self.path.clone(), is_forced: false };
        names.deed("crossed-wall", Rule::Storming, self.unit, "poured over the wall").showing(moved)
    }
}

impl Loggable for HouseTaken {
    fn entry(&self, names: &Names) -> Event {
        names.deed("took-house", Rule::Houses, self.unit, format!("took {}", names.feature(self.house)))
    }
}
