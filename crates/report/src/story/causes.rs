//! Putting each loss down to the fire, the blast or the melee that caused it.

use adelante_engine::{Happening, UnitId};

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
    let mut fights: Vec<Fight> = Vec::new();
    let mut add = |cause, deed, loss| assign(&mut fights, cause, deed, loss);
    // The last deed that can have felled anybody.
    let mut last: Option<(Cause, usize)> = None;
    // The shots that hit, and have no losses to their name yet.
    let mut hitting: Vec<usize> = Vec::new();
    for (at, entry) in entries.iter().enumerate() {
        match (&entry.event.happening, enemies(entry)) {
            (Happening::Lost { figures: 0, .. }, _) => {}
            (Happening::Lost { at: fallen, .. }, _) if fallen.is_empty() => add(Cause::Alone(at), at, None),
            (Happening::Lost { unit, .. }, _) => {
                // Where fire is simultaneous, its losses are told only after all the shots.
                let is_at_it = |shot: &mut usize| entries[*shot].mentions.iter().skip(1).any(|it| it.unit == *unit);
                let shots: Vec<usize> = hitting.extract_if(.., is_at_it).collect();
                match (last, shots.split_last()) {
                    (Some((cause @ Cause::Clash(one, other), deed)), _) if [one, other].contains(unit) => {
                        add(cause, deed, Some(at));
                    }
                    (Some((cause @ Cause::Alone(_), deed)), _) => add(cause, deed, Some(at)),
                    (_, Some((shot, earlier))) => {
                        earlier.iter().for_each(|shot| add(Cause::FireAt(*unit), *shot, None));
                        add(Cause::FireAt(*unit), *shot, Some(at));
                    }
                    (Some((Cause::FireAt(_), deed)), None) => add(Cause::FireAt(*unit), deed, Some(at)),
                    _ => add(Cause::Alone(at), at, None),
                }
            }
            (Happening::Fired { unit, hits, .. }, _) => {
                add(Cause::Alone(at), at, None);
                hitting.extend((*hits > 0).then_some(at));
                // Whom it hit is known only once a loss is told.
                last = (*hits > 0).then_some((Cause::FireAt(*unit), at));
            }
            (Happening::Blast { .. }, _) => {
                add(Cause::Alone(at), at, None);
                last = Some((Cause::Alone(at), at));
            }
            (Happening::TurnBegan | Happening::PhaseBegan | Happening::Ended, _) => last = None,
            (_, Some((one, other))) => {
                add(Cause::Clash(one, other), at, None);
                last = Some((Cause::Clash(one, other), at));
            }
            (Happening::Moved { .. }, None) => last = None,
            _ => {}
        }
    }
    // A shot that felled men is told with the rest of the fire at them.
    let is_fire = |fight: &&Fight| matches!(fight.cause, Cause::FireAt(_));
    let felling: Vec<usize> = fights.iter().filter(is_fire).flat_map(|fight| fight.deeds.clone()).collect();
    fights.retain(|fight| !matches!(fight.cause, Cause::Alone(at) if felling.contains(&at)));
    fights
}

/// The first two enemies that an event names.
fn enemies(entry: &Entry) -> Option<(UnitId, UnitId)> {
    let first = entry.mentions.first()?;
    let other = entry.mentions.iter().find(|other| other.side != first.side)?;
    Some((first.unit.min(other.unit), first.unit.max(other.unit)))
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
