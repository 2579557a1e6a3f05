//! Asking a person for a roll or a card, and reading the answer.

use serde::{Deserialize, Serialize};

use super::{Card, Hope, Rank, Suit, Throw};
use crate::{Audience, Refusal, SideId, Stream, UnitId, words};

/// Who throws a side's dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiceMode {
    /// The program throws them all.
    #[default]
    Program,
    /// A person throws those that are rolled in the open.
    Real,
    /// A person throws the secret ones too.
    RealAndSecret,
}

/// Whose roll or card something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Thrower {
    /// Absent if it is both sides', as with a card that says whose go it is.
    pub side: Option<SideId>,
    /// The unit that it is for.
    pub unit: Option<UnitId>,
    /// Or else the command, by its place in the scenario across both sides.
    pub command: Option<usize>,
}

impl Thrower {
    /// For a roll or a card that is both sides'.
    pub const EITHER: Self = Self { side: None, unit: None, command: None };
}

impl From<SideId> for Thrower {
    fn from(side: SideId) -> Self {
        Self { side: Some(side), ..Self::EITHER }
    }
}

/// The rules fill in its side.
impl From<UnitId> for Thrower {
    fn from(unit: UnitId) -> Self {
        Self { unit: Some(unit), ..Self::EITHER }
    }
}

/// What is to be thrown or drawn.
#[derive(Clone, Debug)]
pub enum Wanted {
    /// Dice.
    Dice(Throw),
    /// A card.
    Card {
        /// What it is drawn for: "Casualty card".
        purpose: &'static str,
        /// The cards that it can be.
        left: Vec<Card>,
    },
}

/// A roll or a card that the rules call for.
#[derive(Clone, Debug)]
pub struct DiceRequest {
    /// Whose it is.
    pub thrower: Thrower,
    /// Whether it is made in the open.
    pub stream: Stream,
    /// What it is.
    pub wanted: Wanted,
}

/// A person's answer to a [`DiceRequest`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DiceEntry {
    /// The face of each die.
    Faces(Vec<u8>),
    /// Only how many of the dice counted.
    Count(usize),
    /// The card that came up.
    Card(Card),
    /// The program is to throw or draw.
    Rolled,
}

/// On a die with more sides than this, a face may have two digits.
const MAX_ONE_DIGIT: u8 = 9;
const D10: u8 = 10;
const PERCENTILE: u8 = 100;

impl DiceRequest {
    /// Who may see it.
    pub fn audience(&self) -> Audience {
        match (self.stream, self.thrower.side) {
            (Stream::Secret, Some(side)) => Audience::Only(side),
            _ => Audience::Everyone,
        }
    }

    /// Whether it is worth anyone's trouble. A lot among things that are all alike is not.
    pub fn matters(&self) -> bool {
        match &self.wanted {
            Wanted::Dice(throw) => {
                throw.count > 0 && throw.sides > 1 && (throw.stake.is_some() || throw.counting_faces() > 0)
            }
            Wanted::Card { left, .. } => left.len() > 1,
        }
    }

    /// Whether the number of dice that counted will do for an answer.
    pub fn takes_a_count(&self) -> bool {
        let Wanted::Dice(throw) = &self.wanted else { return false };
        throw.count > 1 && throw.stake.is_some_and(|stake| matches!(stake.hope, Hope::Counts(_) | Hope::Misses(_)))
    }

    /// Reads an answer as it is typed: "3 5 1", "351", "2h" or "qs". Whether it can be so is for [`Self::check`].
    pub fn read(&self, typed: &str) -> Result<DiceEntry, Refusal> {
        let typed = typed.trim().to_lowercase();
        let Wanted::Dice(throw) = &self.wanted else {
            let advice = "Type its rank and then its suit, such as qh or 10s.";
            return read_card(&typed).map(DiceEntry::Card).ok_or_else(|| format!("That is no card. {advice}").into());
        };
        if let Some(count) = ["hits", "hit", "h"].into_iter().find_map(|ending| typed.strip_suffix(ending)) {
            let count = count.trim().parse().map_err(|_| "Put the number before the h, as in 3h.")?;
            return Ok(DiceEntry::Count(count));
        }
        let mut faces = Vec::new();
        for word in typed.split([' ', ',']).filter(|word| !word.is_empty()) {
            if throw.sides > MAX_ONE_DIGIT {
                faces.push(read_face(word, throw.sides)?);
                continue;
            }
            for digit in word.chars() {
                faces.push(read_face(&digit.to_string(), throw.sides)?);
            }
        }
        Ok(DiceEntry::Faces(faces))
    }

    /// Refuses an answer that these dice or cards cannot give.
    pub fn check(&self, entry: &DiceEntry) -> Result<(), Refusal> {
        match (&self.wanted, entry) {
            (_, DiceEntry::Rolled) => Ok(()),
            (Wanted::Dice(throw), DiceEntry::Faces(faces)) => check_faces(throw, faces),
            (Wanted::Dice(throw), DiceEntry::Count(count)) if self.takes_a_count() => check_count(throw, *count),
            (Wanted::Dice(_), _) => Err("This roll needs the face of each die.".into()),
            (Wanted::Card { left, .. }, DiceEntry::Card(card)) if left.contains(card) => Ok(()),
            (Wanted::Card { .. }, DiceEntry::Card(card)) => Err(format!("The {card} is not in the deck now.").into()),
            (Wanted::Card { .. }, _) => Err("A card is wanted.".into()),
        }
    }
}

/// A real D10 shows 0 for 10, and a pair of them 00 for 100.
fn read_face(word: &str, sides: u8) -> Result<u8, Refusal> {
    match word.parse() {
        Ok(0) if sides == D10 || sides == PERCENTILE => Ok(sides),
        Ok(face) => Ok(face),
        Err(_) => Err(no_such_face(sides, &words::printable(word, words::NAME_SHOWN))),
    }
}

fn no_such_face(sides: u8, face: &str) -> Refusal {
    format!("A D{sides} has no {face}.").into()
}

fn read_card(typed: &str) -> Option<Card> {
    let mut letters = typed.chars();
    let suit = match letters.next_back()? {
        's' | '♠' => Suit::Spades,
        'h' | '♥' => Suit::Hearts,
        'd' | '♦' => Suit::Diamonds,
        'c' | '♣' => Suit::Clubs,
        _ => return None,
    };
    let rank = match letters.as_str().trim() {
        "t" => Rank::Ten,
        symbol => Rank::ALL.into_iter().find(|rank| rank.symbol().eq_ignore_ascii_case(symbol))?,
    };
    Some(Card { rank, suit })
}

fn check_faces(throw: &Throw, faces: &[u8]) -> Result<(), Refusal> {
    if let Some(face) = faces.iter().find(|face| !(1..=throw.sides).contains(face)) {
        return Err(no_such_face(throw.sides, &face.to_string()));
    }
    if faces.len() != throw.count {
        let given = words::counted(faces.len(), "face");
        return Err(format!("That is {given}, and the roll is {}D{}.", throw.count, throw.sides).into());
    }
    Ok(())
}

fn check_count(throw: &Throw, count: usize) -> Result<(), Refusal> {
    if count > throw.count {
        Err(format!("There are only {} dice.", throw.count).into())
    } else if count > 0 && throw.counting_faces() == 0 {
        Err("No face of these dice can count.".into())
    } else if count < throw.count && throw.counting_faces() == throw.sides {
        Err("Every face of these dice counts.".into())
    } else {
        Ok(())
    }
}
