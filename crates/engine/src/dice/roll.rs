//! Dice before they are thrown, and as they fell.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::stake::{Hope, Purpose, Stake};
use crate::{Key, SideId, Stream, words};

/// Dice that are about to be rolled: what they are for, and what is needed of them.
#[derive(Clone, Debug)]
pub struct Throw {
    label: String,
    pub(super) count: usize,
    pub(super) sides: u8,
    pub(super) stream: Stream,
    pub(super) counting: RangeInclusive<u8>,
    needed: String,
    modifiers: Vec<Modifier>,
    pub(super) stake: Option<Stake>,
}

impl Throw {
    /// Dice rolled in the open, all of which count.
    pub fn new(label: impl Into<String>, count: usize, sides: u8) -> Self {
        Self {
            label: label.into(),
            count,
            sides,
            stream: Stream::Open,
            counting: 1..=sides,
            needed: String::new(),
            modifiers: Vec::new(),
            stake: None,
        }
    }

    /// Only a face up to `highest` counts. `verb` is what such a face does: "hits".
    pub fn at_most(self, highest: u8, verb: &str) -> Self {
        self.counting(1..=highest).needing(format!("{verb} on {}", words::span(1, highest)))
    }

    /// Only a face from `lowest` up counts.
    pub fn at_least(self, lowest: u8, verb: &str) -> Self {
        let sides = self.sides;
        self.counting(lowest..=sides).needing(format!("{verb} on {}", words::span(lowest, sides)))
    }

    /// Only these faces count.
    pub fn counting(self, counting: RangeInclusive<u8>) -> Self {
        Self { counting, ..self }
    }

    /// Says what is needed, where that is more than one run of faces.
    pub fn needing(self, needed: impl fmt::Display) -> Self {
        Self { needed: needed.to_string(), ..self }
    }

    /// Says what is added. What is needed already allows for it.
    pub fn modified(self, modifiers: Vec<Modifier>) -> Self {
        Self { modifiers, ..self }
    }

    /// Says what rides on it.
    pub fn staking(self, purpose: Purpose, hope: Hope) -> Self {
        Self { stake: Some(Stake { purpose, hope, side: None }), ..self }
    }

    /// Says that the faces that count are good for the side that rolls.
    pub fn hoped_for(self, purpose: Purpose) -> Self {
        let faces = self.counting_faces();
        self.staking(purpose, Hope::Counts(faces))
    }

    /// Says that the faces that count are bad for it.
    pub fn dreaded(self, purpose: Purpose) -> Self {
        let faces = self.counting_faces();
        self.staking(purpose, Hope::Misses(faces))
    }

    pub(super) fn counting_faces(&self) -> u8 {
        (1..=self.sides).filter(|face| self.counting.contains(face)).count() as u8
    }

    /// Says where it is rolled.
    pub fn from(self, stream: Stream) -> Self {
        Self { stream, ..self }
    }

    /// What they are rolled for.
    pub fn label(&self) -> &str {
        &self.label
    }

    /// How many dice.
    pub fn count(&self) -> usize {
        self.count
    }

    /// The kind of die.
    pub fn sides(&self) -> u8 {
        self.sides
    }

    /// Where they are rolled.
    pub fn stream(&self) -> Stream {
        self.stream
    }

    /// What is needed, and then what is added.
    pub fn terms(&self) -> Vec<String> {
        let needed = Some(self.needed.clone()).filter(|needed| !needed.is_empty());
        needed.into_iter().chain(self.modifiers.iter().map(Modifier::to_string)).collect()
    }

    /// The roll, if the dice show these faces.
    pub fn showing(self, faces: &[u8]) -> Roll {
        let faces = faces.iter().map(|face| (*face, self.counting.contains(face))).collect();
        let Self { label, sides, needed, modifiers, stake, .. } = self;
        Roll { label, sides, faces, needed, modifiers, stake }
    }
}

/// Something added to a roll, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    /// The reason, in a player's words.
    pub label: String,
    /// What it adds.
    pub amount: i32,
    /// Its rule in the manual, if that is not the roll's own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Key>,
}

impl Modifier {
    /// A modifier with its reason.
    pub fn new(label: impl Into<String>, amount: i32) -> Self {
        Self { label: label.into(), amount, rule: None }
    }

    /// Says which rule it comes from.
    pub fn under(self, rule: impl Into<Key>) -> Self {
        Self { rule: Some(rule.into()), ..self }
    }

    /// What several modifiers add up to.
    pub fn total(modifiers: &[Self]) -> i32 {
        modifiers.iter().map(|modifier| modifier.amount).sum()
    }
}

impl fmt::Display for Modifier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", words::signed(self.amount), self.label)
    }
}

/// Dice as they fell, with what was asked of them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    /// What they were rolled for.
    pub label: String,
    /// The kind of die.
    pub sides: u8,
    /// Each face, and whether it counted: it hit, passed or was added in.
    pub faces: Vec<(u8, bool)>,
    /// What was needed, in a player's words: "hits on 1–4".
    pub needed: String,
    /// What was added to the roll. `needed` already allows for them.
    pub modifiers: Vec<Modifier>,
    /// What rode on it. A lot that favours nobody has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stake: Option<Stake>,
}

impl Roll {
    /// Records faces, marking those that `counts` accepts.
    pub fn new(label: impl Into<String>, sides: u8, faces: &[u8], counts: impl Fn(u8) -> bool) -> Self {
        let faces = faces.iter().map(|&face| (face, counts(face))).collect();
        Self { label: label.into(), sides, faces, needed: String::new(), modifiers: Vec::new(), stake: None }
    }

    /// Says whose it is, in an event that has both sides' dice.
    pub fn by(self, side: SideId) -> Self {
        Self { stake: self.stake.map(|stake| Stake { side: Some(side), ..stake }), ..self }
    }

    /// Says what was needed.
    pub fn needing(self, needed: impl Into<String>) -> Self {
        Self { needed: needed.into(), ..self }
    }

    /// Says what was added.
    pub fn modified(self, modifiers: Vec<Modifier>) -> Self {
        Self { modifiers, ..self }
    }

    /// Marks afresh which faces counted, for a roll in which that depends on the other dice or on a chart.
    pub fn counting(mut self, counts: impl Fn(u8) -> bool) -> Self {
        for (face, counted) in &mut self.faces {
            *counted = counts(*face);
        }
        self
    }

    /// The faces, as they fell.
    pub fn values(&self) -> impl Iterator<Item = u8> + Clone + '_ {
        self.faces.iter().map(|(face, _)| *face)
    }

    /// The face of a single die.
    pub fn face(&self) -> u8 {
        self.values().next().unwrap_or(0)
    }

    /// The faces added up.
    pub fn total(&self) -> u32 {
        self.values().map(u32::from).sum()
    }

    /// Whether any die counted.
    pub fn succeeded(&self) -> bool {
        self.successes() > 0
    }

    /// How many dice counted.
    pub fn successes(&self) -> usize {
        self.faces.iter().filter(|(_, counted)| *counted).count()
    }
}

impl fmt::Display for Roll {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}D{}:", self.label, self.faces.len(), self.sides)?;
        for (face, counted) in &self.faces {
            if *counted { write!(f, " [{face}]")? } else { write!(f, " {face}")? }
        }
        if !self.needed.is_empty() {
            write!(f, "; {}", self.needed)?;
        }
        self.modifiers.iter().try_for_each(|modifier| write!(f, " ({modifier})"))
    }
}
