//! Putting each loss down to the fire, the blast or the melee that caused it.

use adelante_engine::{Happening, LossCause, UnitId};

use crate::chronicle::Entry;

/// What a run of losses is put down to.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    /// All the fire of the stretch at one unit.
    FireAt(UnitId),
    /// One event: a blast, a shot that felled nobody, or a unit's flight.
    Alone(usize),
    /// All that passed between two enemies, the lower id first.
    Clash(UnitId, UnitId),
}

pub struct Fight {
    pub cause: Cause,
    pub deeds: Vec<usize>,
    /// The events that tell of its losses.
    pub losses: Vec<usize>,
}

pub fn fights(entries: &[Entry]) -> Vec<Fight> {
    let mut blame = Blame { entries, fights: Vec::new(), hitting: Vec::new(), last_shot: None, last_blast: None };
    for (at, entry) in entries.iter().enumerate() {
        match entry.event.happening {
            Happening::Lost { figures: 0, .. } => {}
            Happening::Lost { unit, cause, .. } => blame.loss(at, unit, cause),
            Happening::Fired { hits, .. } => {
                assign(&mut blame.fights, Cause::Alone(at), at, None);
                blame.last_shot = Some(at);
                if hits > 0 {
                    blame.hitting.push(at);
                }
            }
            Happening::Blast { .. } => {
                assign(&mut blame.fights, Cause::Alone(at), at, None);
                blame.last_blast = Some(at);
            }
            Happening::TurnBegan => blame.hitting.clear(),
            _ if let Some((one, other)) = entry.enemies => {
                assign(&mut blame.fights, Cause::Clash(one, other), at, None)
            }
            _ => {}
        }
    }
    // A shot that felled men is told with the rest of the fire at them.
    let mut fights = blame.fights;
    let is_fire = |fight: &&Fight| matches!(fight.cause, Cause::FireAt(_));
    let felling: Vec<usize> = fights.iter().filter(is_fire).flat_map(|fight| fight.deeds.clone()).collect();
    fights.retain(|fight| !matches!(fight.cause, Cause::Alone(at) if felling.contains(&at)));
    fights
}

/// The deeds that a loss may be put down to, by their places among the entries.
struct Blame<'a> {
    entries: &'a [Entry],
    fights: Vec<Fight>,
    /// The shots that hit, and have no losses to their name yet.
    hitting: Vec<usize>,
    last_shot: Option<usize>,
    last_blast: Option<usize>,
}

impl Blame<'_> {
    fn loss(&mut self, at: usize, unit: UnitId, cause: LossCause) {
        let culprit = match cause {
            LossCause::Fire => self.shots_at(unit),
            LossCause::Blast => self.last_blast.map(|blast| (Cause::Alone(blast), blast)),
            LossCause::Melee => self.last_clash_of(unit, at),
            LossCause::Flight | LossCause::Accident => None,
        };
        match culprit {
            Some((cause, deed)) => assign(&mut self.fights, cause, deed, Some(at)),
            None => assign(&mut self.fights, Cause::Alone(at), at, None),
        }
    }

    /// Where fire is simultaneous, its losses are told only after all the shots. A bystander is hit by the last one.
    fn shots_at(&mut self, unit: UnitId) -> Option<(Cause, usize)> {
        let shots: Vec<usize> =
            self.hitting.extract_if(.., |shot| self.entries[*shot].event.target == Some(unit)).collect();
        for shot in &shots {
            assign(&mut self.fights, Cause::FireAt(unit), *shot, None);
        }
        Some((Cause::FireAt(unit), shots.last().copied().or(self.last_shot)?))
    }

    fn last_clash_of(&self, unit: UnitId, before: usize) -> Option<(Cause, usize)> {
        let is_its_melee =
            |entry: &Entry| matches!(entry.event.happening, Happening::Clashed { units } if units.contains(&unit));
        let melee = self.entries[..before].iter().rposition(is_its_melee)?;
        let (one, other) = self.entries[melee].enemies?;
        Some((Cause::Clash(one, other), melee))
    }
}

/// Puts a deed, and any loss that came of it, with the fight that has its cause.
fn assign(fights: &mut Vec<Fight>, cause: Cause, deed: usize, loss: Option<usize>) {
    let Some(fight) = fights.iter_mut().find(|fight| fight.cause == cause) else {
        return fights.push(Fight { cause, deeds: vec![deed], losses: Vec::from_iter(loss) });
    };
    if !fight.deeds.contains(&deed) {
        fight.deeds.push(deed);
    }
    fight.losses.extend(loss);
}
