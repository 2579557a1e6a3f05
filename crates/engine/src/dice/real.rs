//! Putting real dice in place of the program's while one order is carried out.
//!
//! No rule ever waits. The order runs to its end, on the program's dice wherever a face is not yet known. If one was
//! missing, the battle is put back, asks for it, and runs the order again.

use std::collections::BTreeMap;

use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use super::request::{DiceEntry, DiceMode, DiceRequest, Wanted};
use super::{Card, Dice, Roll, Stream, Throw};

/// What people have said of one order's rolls and cards. Those are its calls, which are numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct DiceEntries {
    pub by_call: BTreeMap<usize, DiceEntry>,
    /// The call that the umpire has had made again. The entries before it only keep those calls as they fell.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub overruled: Option<usize>,
    /// Whether the program makes every call that has no entry.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub rolls_the_rest: bool,
}

impl DiceEntries {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Faces that the umpire has set were not thrown.
    pub fn has_any_thrown(&self) -> bool {
        self.given().any(|(call, entry)| *entry != DiceEntry::Rolled && self.overruled != Some(*call))
    }

    /// Those that a person gave.
    pub fn given(&self) -> impl DoubleEndedIterator<Item = (&usize, &DiceEntry)> {
        self.by_call.range(self.overruled.unwrap_or(0)..)
    }
}

/// How a roll or a card came out.
#[derive(Clone, Debug, PartialEq)]
pub enum Fell {
    /// Dice.
    Dice(Roll),
    /// A card.
    Card(Card),
}

/// One roll or card of an order.
#[derive(Clone, Debug)]
pub struct Call {
    /// What was called for.
    pub request: DiceRequest,
    /// What came of it.
    pub fell: Fell,
    /// How many of the order's events had been logged by then.
    pub(crate) events_before: usize,
}

impl Call {
    /// The entry that makes it fall the same way again.
    pub fn as_entry(&self) -> DiceEntry {
        match &self.fell {
            Fell::Dice(roll) => DiceEntry::Faces(roll.values().collect()),
            Fell::Card(card) => DiceEntry::Card(*card),
        }
    }
}

/// The umpire's world has this only while it runs an order that people may throw dice for.
#[derive(Resource)]
pub struct RealDice {
    modes: [DiceMode; 2],
    entries: DiceEntries,
    pub(crate) calls: Vec<Call>,
    /// The first call that a person has yet to answer.
    pub(crate) missing: Option<usize>,
}

impl RealDice {
    pub(crate) fn new(modes: [DiceMode; 2], entries: DiceEntries) -> Self {
        Self { modes, entries, calls: Vec::new(), missing: None }
    }

    /// How a call falls, given how the program's own dice fell. They are always thrown, so that later ones do not shift.
    pub fn settle(&mut self, request: DiceRequest, programs: Fell, events_before: usize) -> Fell {
        let number = self.calls.len();
        let entry = self.entries.by_call.get(&number).filter(|entry| request.check(entry).is_ok());
        if entry.is_none() && self.is_asked_for(number, &request) {
            self.missing.get_or_insert(number);
        }
        let fell = match (entry, &request.wanted, programs) {
            (Some(DiceEntry::Faces(faces)), Wanted::Dice(throw), _) => Fell::Dice(throw.clone().showing(faces)),
            (Some(DiceEntry::Count(count)), Wanted::Dice(throw), Fell::Dice(roll)) => {
                Fell::Dice(roll_with_count(throw.clone(), *count, &roll))
            }
            (Some(DiceEntry::Card(card)), ..) => Fell::Card(*card),
            (.., programs) => programs,
        };
        self.calls.push(Call { request, fell: fell.clone(), events_before });
        fell
    }

    fn is_asked_for(&self, number: usize, request: &DiceRequest) -> bool {
        if self.entries.rolls_the_rest || !request.matters() {
            return false;
        }
        let is_real = match (request.thrower.side, request.stream) {
            (None, _) => self.modes != [DiceMode::Program; 2],
            (Some(side), Stream::Open) => self.modes[side.index()] != DiceMode::Program,
            (Some(side), Stream::Secret) => self.modes[side.index()] == DiceMode::RealAndSecret,
        };
        is_real || self.entries.overruled == Some(number)
    }
}

/// Makes up faces of which so many count. Which dice those are is left to chance, as a die may stand for one man.
fn roll_with_count(throw: Throw, count: usize, programs: &Roll) -> Roll {
    let seed =
        programs.values().fold(0_u64, |seed, face| seed.wrapping_mul(throw.sides.into()).wrapping_add(face.into()));
    let mut lots = Dice::seeded(seed);
    let (counting, others): (Vec<u8>, Vec<u8>) = (1..=throw.sides).partition(|face| throw.counting.contains(face));
    let mut faces = Vec::new();
    for die in 0..throw.count {
        let possible = if die < count { &counting } else { &others };
        let face = possible[lots.index(Stream::Open, possible.len())];
        faces.insert(lots.index(Stream::Open, die + 1), face);
    }
    let roll = throw.showing(&faces);
    let needed = format!("{}; only the count was given", roll.needed);
    roll.needing(needed)
}
