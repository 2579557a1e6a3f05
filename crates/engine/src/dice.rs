//! The one roller that both sides use, and the record of a roll.

use std::collections::VecDeque;
use std::fmt;

use bevy_ecs::prelude::Resource;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

use crate::{Card, Key, Seed, words};

/// Which run of random numbers a roll comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Rolled on the table.
    Open,
    /// Rolled behind the umpire's screen, so that it does not shift the open rolls that follow.
    Secret,
}

/// Dice and cards fixed in advance. Once they are used up, the seeded ones take over.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Script {
    /// Die faces, in the order that they will be rolled.
    pub faces: VecDeque<u8>,
    /// Cards, in the order that they will be drawn from whichever deck.
    pub cards: VecDeque<Card>,
}

/// The battle's source of chance.
#[derive(Resource, Clone, Debug, Serialize, Deserialize)]
pub struct Dice {
    streams: [Xoshiro256PlusPlus; 2],
    #[serde(skip)]
    pub(crate) script: Script,
}

impl Dice {
    /// What a save calls them.
    pub(crate) const KEPT_AS: &str = "dice";

    /// Dice that will always fall the same way for this seed.
    pub fn seeded(seed: impl Into<Seed>) -> Self {
        let Seed { open, secret } = seed.into();
        Self { streams: [open, !secret].map(Xoshiro256PlusPlus::seed_from_u64), script: Script::default() }
    }

    /// Rolls one die in the open.
    pub fn roll(&mut self, sides: u8) -> u8 {
        self.roll_from(Stream::Open, sides)
    }

    /// Rolls several dice in the open.
    pub fn roll_many(&mut self, count: usize, sides: u8) -> Vec<u8> {
        (0..count).map(|_| self.roll(sides)).collect()
    }

    /// Rolls one die.
    pub fn roll_from(&mut self, stream: Stream, sides: u8) -> u8 {
        match self.script.faces.pop_front() {
            Some(face) => face.clamp(1, sides),
            None => self.index(stream, sides.into()) as u8 + 1,
        }
    }

    /// A number below `count`. Mapped from the raw word here, as rand may change its own sampling.
    pub(crate) fn index(&mut self, stream: Stream, count: usize) -> usize {
        ((u128::from(self.streams[stream as usize].next_u64()) * count as u128) >> 64) as usize
    }

    /// Whether the next open roll of each would be the same.
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        self.streams[Stream::Open as usize] == other.streams[Stream::Open as usize]
    }

    pub(crate) fn scripted_card(&mut self) -> Option<Card> {
        self.script.cards.pop_front()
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
}

impl Roll {
    /// Records faces, marking those that `counts` accepts.
    pub fn new(label: impl Into<String>, sides: u8, faces: &[u8], counts: impl Fn(u8) -> bool) -> Self {
        let faces = faces.iter().map(|&face| (face, counts(face))).collect();
        Self { label: label.into(), sides, faces, needed: String::new(), modifiers: Vec::new() }
    }

    /// Says what was needed.
    pub fn needing(self, needed: impl Into<String>) -> Self {
        Self { needed: needed.into(), ..self }
    }

    /// Says what was added.
    pub fn modified(self, modifiers: Vec<Modifier>) -> Self {
        Self { modifiers, ..self }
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
