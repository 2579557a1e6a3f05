//! What an order would do: its measurements, its sum and its odds.

use adelante_geometry::{Base, Inches, Outline, Path, Point, Pose, Region, Segment};
use serde::{Deserialize, Serialize};

use crate::{Key, UnitId, Wall, chance};

/// The umpire's answer to "what if?".
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Preview {
    /// The order in a few words: "Fire at 1st Miners".
    pub headline: String,
    /// The sum that a player would do, a step to a line. The last is its result.
    pub lines: Vec<Line>,
    /// The chance that the order does what it is meant to, if dice decide.
    pub odds: Option<Odds>,
    /// The chance of going on to win whatever fight it then starts. `lines` gives it too.
    pub outlook: Option<f64>,
    /// The chance of each number of hits, if it causes any.
    pub distribution: Option<Distribution>,
    /// What could go wrong, or be given up.
    pub risks: Vec<Odds>,
    /// Where the bases of a unit that is sent somewhere would end. Empty for any other order.
    pub destination: Vec<Base>,
    /// The measurements, to draw on the table.
    pub marks: Vec<Mark>,
    /// What a unit could shoot from where its move ends, and where it should or should not stand.
    pub prospects: Vec<Mark>,
}

impl Preview {
    /// A preview with only a headline.
    pub fn new(headline: impl Into<String>) -> Self {
        Self { headline: headline.into(), ..Self::default() }
    }

    /// Adds a step of the sum.
    pub fn line(&mut self, label: impl Into<String>, value: impl Into<String>, rule: impl Into<Key>) {
        self.lines.push(Line::new(label, value, rule));
    }

    /// The bases that the order would place, or that it would catch where they were.
    pub fn ghosts(&self) -> impl Iterator<Item = &Base> {
        self.marks.iter().flat_map(|mark| match mark {
            Mark::Ghost(bases) => bases.as_slice(),
            _ => &[],
        })
    }
}

/// One step of a sum, or one row of a unit's sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// What it is.
    pub label: String,
    /// What it comes to.
    pub value: String,
    /// The rule behind it.
    pub rule: Option<Key>,
}

impl Line {
    /// A row that cites a rule.
    pub fn new(label: impl Into<String>, value: impl Into<String>, rule: impl Into<Key>) -> Self {
        Self { label: label.into(), value: value.into(), rule: Some(rule.into()) }
    }
}

/// The chance of one outcome.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The outcome: "At least one hit".
    pub label: String,
    /// From 0 to 1.
    pub chance: f64,
}

impl Odds {
    /// An outcome and its chance.
    pub fn new(label: impl Into<String>, chance: f64) -> Self {
        Self { label: label.into(), chance }
    }
}

/// The chances of none, one, two and so on of something.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution {
    /// What is counted, in the singular: "hit".
    pub noun: &'static str,
    /// The chance of each count, from zero.
    pub chances: Vec<f64>,
}

impl Distribution {
    /// The mean count.
    pub fn mean(&self) -> f64 {
        chance::mean(&self.chances)
    }
}

/// The ground that a move can get to on some terms. Whether the whole unit has room there is for its preview to say.
#[derive(Clone, Debug, PartialEq)]
pub struct Reach {
    /// The terms, in a word or two: "2 points", "Best roll".
    pub label: String,
    /// The least chance of getting to any spot in it: 1 unless dice decide.
    pub chance: f64,
    /// The ground.
    pub region: Region,
}

/// An enemy that could fire on a unit without moving, once it is loaded and has its go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Threat {
    /// Who.
    pub unit: UnitId,
    /// One of its lines of fire.
    pub line: Segment,
}

/// What a mark means, which decides its colour and dash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    /// A limit or a zone.
    Guide,
    /// What will be done.
    Plan,
    /// What lies beyond this turn's reach, or depends on the dice.
    Beyond,
    /// Where someone may get hurt.
    Danger,
}

/// A measurement drawn on the table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mark {
    /// A field of fire: everything within `range` of the front and `half_angle` degrees of its facing.
    Arc {
        /// The front that it spreads from, left end first.
        front: Segment,
        /// The middle of that front, and its facing.
        origin: Pose,
        /// Degrees to either side.
        half_angle: f64,
        /// How far it reaches.
        range: Inches,
    },
    /// A radius.
    Circle {
        /// Its centre.
        centre: Point,
        /// Its radius.
        radius: Inches,
        /// What it means.
        tone: Tone,
    },
    /// A zone.
    Area(Outline, Tone),
    /// A move, ending in an arrow.
    Route(Path, Tone),
    /// One figure's line of fire.
    Shot(Segment),
    /// Where bases would stand.
    Ghost(Vec<Base>),
    /// Where a wall would stand.
    Wall(Wall),
    /// A few characters beside a measurement: "14.2″ · 62%".
    Tag(Point, String),
}
