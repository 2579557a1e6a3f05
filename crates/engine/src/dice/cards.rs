//! Playing cards, and a deck that reshuffles when it runs out.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Dice, Stream};

/// A card's suit.
#[expect(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Suit {
    Spades,
    Hearts,
    Diamonds,
    Clubs,
}

/// A card's rank.
#[expect(missing_docs, reason = "the names say it all")]
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
}

impl Rank {
    /// Every rank, lowest first.
    pub const ALL: [Self; 13] = {
        use Rank::*;
        [Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Ace]
    };

    /// As printed in the card's corner.
    pub fn symbol(self) -> &'static str {
        ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"][self as usize]
    }
}

/// One of the 52 cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// Its rank.
    pub rank: Rank,
    /// Its suit.
    pub suit: Suit,
}

impl Card {
    /// A full deck, in order.
    pub fn all() -> impl Iterator<Item = Self> {
        let suits = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs];
        suits.into_iter().flat_map(|suit| Rank::ALL.map(|rank| Self { rank, suit }))
    }

    /// Hearts and diamonds.
    pub fn is_red(self) -> bool {
        matches!(self.suit, Suit::Hearts | Suit::Diamonds)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank.symbol(), ['♠', '♥', '♦', '♣'][self.suit as usize])
    }
}

/// A deck with no jokers. Each job has its own.
///
/// It holds no order, so there is no next card for anyone to peek at: a draw picks among those left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Deck {
    left: Vec<Card>,
}

impl Deck {
    /// Draws a card, reshuffling the discards first if none is left.
    pub fn draw(&mut self, dice: &mut Dice, stream: Stream) -> Card {
        self.draw_by(|left| dice.draw_among(left, stream))
    }

    /// The same, with whichever card is picked from those that are left.
    pub fn draw_by(&mut self, pick: impl FnOnce(&[Card]) -> Card) -> Card {
        if self.left.is_empty() {
            self.left.extend(Card::all());
        }
        let card = pick(&self.left);
        self.left.retain(|other| *other != card);
        card
    }
}

/// In a save, a deck is the cards left in it: `"2♠ 10♥"`.
impl From<Deck> for String {
    fn from(deck: Deck) -> Self {
        deck.left.iter().map(Card::to_string).collect::<Vec<_>>().join(" ")
    }
}

impl TryFrom<String> for Deck {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let names: std::collections::BTreeSet<&str> = text.split_whitespace().collect();
        let left: Vec<Card> = Card::all().filter(|card| names.contains(card.to_string().as_str())).collect();
        if left.len() == names.len() { Ok(Self { left }) } else { Err(format!("\"{text}\" is not a list of cards")) }
    }
}
