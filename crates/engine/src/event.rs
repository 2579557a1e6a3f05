//! What happened, told so that it explains itself.

use std::fmt;

use adelante_geometry::{Inches, Path, Point, Segment};
use bevy_ecs::prelude::Resource;
use serde::{Deserialize, Serialize};

use crate::{Audience, Card, Key, Mark, Roll, SideId, UnitId};

/// The part of an event that can be drawn or counted.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Happening {
    /// A new turn: a heading in the log.
    TurnBegan,
    /// A new phase: a lesser heading.
    PhaseBegan,
    /// A unit moved.
    Moved {
        /// Who.
        unit: UnitId,
        /// The way it went.
        path: Path,
    },
    /// A unit fired.
    Fired {
        /// Who.
        unit: UnitId,
        /// Its lines of fire.
        lines: Vec<Segment>,
        /// Its hits.
        hits: u32,
        /// The hits that it would make on average.
        expected: f64,
    },
    /// A unit lost figures.
    Lost {
        /// Who.
        unit: UnitId,
        /// How many.
        figures: u32,
        /// Where those on the table fell.
        at: Vec<Point>,
        /// For each of them who began the battle in another unit, that unit.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        origins: Vec<UnitId>,
    },
    /// Something blew up.
    Blast {
        /// Where.
        centre: Point,
        /// How far its danger reached.
        radius: Inches,
    },
    /// Men who were lost came back to a unit.
    Rejoined {
        /// Who.
        unit: UnitId,
        /// How many.
        figures: u32,
        /// For each of them who began the battle in another unit, that unit.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        origins: Vec<UnitId>,
    },
    /// The umpire measured something, such as a line of retreat, and this is what he drew.
    Measured(Vec<Mark>),
    /// Two units fought hand to hand.
    Clashed {
        /// The attacker, and the defender.
        units: [UnitId; 2],
    },
    /// The battle is over.
    Ended,
    /// Anything else.
    Told,
}

/// One entry in the history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// Who may know of it.
    pub audience: Audience,
    /// Whose deed or misfortune it was.
    pub side: Option<SideId>,
    /// What happened, as a sentence.
    pub text: String,
    /// The key of its rule in the manual.
    pub rule: Key,
    /// The dice rolled for it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<Roll>,
    /// The cards drawn for it, each with what it meant.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cards: Vec<(Card, String)>,
    /// Whether it makes a secret known, so that the order which led to it cannot be undone.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_reveal: bool,
    /// What can be drawn or counted.
    pub happening: Happening,
}

impl Event {
    /// A public event with nothing but its words.
    pub fn new(rule: Key, text: impl Into<String>) -> Self {
        let (rolls, cards) = (Vec::new(), Vec::new());
        Self {
            audience: Audience::Everyone,
            side: None,
            text: text.into(),
            rule,
            rolls,
            cards,
            is_reveal: false,
            happening: Happening::Told,
        }
    }

    /// Says whose it is.
    pub fn by(self, side: SideId) -> Self {
        Self { side: Some(side), ..self }
    }

    /// Makes it one side's secret.
    pub fn secret_of(self, side: SideId) -> Self {
        Self { audience: Audience::Only(side), ..self.by(side) }
    }

    /// Says that it makes a secret known.
    pub fn revealing(self) -> Self {
        Self { is_reveal: true, ..self }
    }

    /// Adds dice.
    pub fn rolling(mut self, rolls: impl IntoIterator<Item = Roll>) -> Self {
        self.rolls.extend(rolls);
        self
    }

    /// Adds cards.
    pub fn drawing(mut self, cards: impl IntoIterator<Item = (Card, String)>) -> Self {
        self.cards.extend(cards);
        self
    }

    /// Adds what can be drawn.
    pub fn showing(self, happening: Happening) -> Self {
        Self { happening, ..self }
    }
}

/// The event as lines of a text log. Dice that counted are in brackets.
impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.happening {
            Happening::TurnBegan | Happening::Ended => write!(f, "\n== {} ==", self.text)?,
            Happening::PhaseBegan => write!(f, "-- {} --", self.text)?,
            _ if self.audience != Audience::Everyone => write!(f, "(secret) {}", self.text)?,
            _ => f.write_str(&self.text)?,
        }
        self.rolls.iter().try_for_each(|roll| write!(f, "\n    {roll}"))?;
        let cards: Vec<String> = self.cards.iter().map(|(card, meaning)| format!("{card} {meaning}")).collect();
        if cards.is_empty() { Ok(()) } else { write!(f, "\n    {}", cards.join(", ")) }
    }
}

/// The events of the order in hand, which rule systems add to.
#[derive(Resource, Debug, Default)]
pub struct Log(pub(crate) Vec<Event>);

impl Log {
    /// Records an event.
    pub fn tell(&mut self, event: Event) {
        self.0.push(event);
    }
}
