//! The one source of chance that both sides use.

mod cards;
mod real;
mod request;
mod roll;
mod stake;

use std::collections::VecDeque;

use bevy_ecs::prelude::Resource;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

pub use cards::{Card, Deck, Rank, Suit};
pub(crate) use real::DiceEntries;
pub use real::{Call, Fell, RealDice};
pub use request::{DiceEntry, DiceMode, DiceRequest, Thrower, Wanted};
pub use roll::{Modifier, Roll, Throw};
pub use stake::{Hope, Purpose, Stake};

use crate::Seed;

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
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    streams: [Xoshiro256PlusPlus; 2],
    #[serde(skip)]
    pub(crate) script: Script,
}

impl Dice {
    /// What a save calls them.
    pub(crate) const SAVED_AS: &str = "dice";

    /// Dice that will always fall the same way for this seed.
    pub fn seeded(seed: impl Into<Seed>) -> Self {
        let Seed { open, secret } = seed.into();
        Self { streams: [open, !secret].map(Xoshiro256PlusPlus::seed_from_u64), script: Script::default() }
    }

    /// Rolls the dice of a throw.
    pub fn throw(&mut self, throw: Throw) -> Roll {
        let faces: Vec<u8> = (0..throw.count).map(|_| self.face(throw.stream, throw.sides)).collect();
        throw.showing(&faces)
    }

    fn face(&mut self, stream: Stream, sides: u8) -> u8 {
        match self.script.faces.pop_front() {
            Some(face) => face.clamp(1, sides),
            None => self.index(stream, sides.into()) as u8 + 1,
        }
    }

    /// A number below `count`. Mapped from the raw word here, as rand may change its own sampling.
    pub fn index(&mut self, stream: Stream, count: usize) -> usize {
        ((u128::from(self.streams[stream as usize].next_u64()) * count as u128) >> 64) as usize
    }

    /// One of some cards, each as likely. There must be at least one. A scripted card that is not among them is passed over.
    pub fn draw_from(&mut self, cards: &[Card], stream: Stream) -> Card {
        let scripted = std::iter::from_fn(|| self.scripted_card()).find(|card| cards.contains(card));
        scripted.unwrap_or_else(|| cards[self.index(stream, cards.len())])
    }

    /// The same, but a scripted card comes up whether or not it is among them.
    pub fn draw_among(&mut self, cards: &[Card], stream: Stream) -> Card {
        self.scripted_card().unwrap_or_else(|| cards[self.index(stream, cards.len())])
    }

    /// Whether the next open roll of each would be the same.
    pub(crate) fn is_level_with(&self, other: &Self) -> bool {
        self.streams[Stream::Open as usize] == other.streams[Stream::Open as usize]
    }

    fn scripted_card(&mut self) -> Option<Card> {
        self.script.cards.pop_front()
    }
}
