//! The order that answers a decision, and the refusal that it may meet.

use adelante_geometry::{Heading, Point, Pose, rounded};
use serde::{Deserialize, Serialize};

use crate::{Key, TokenId, UnitId};

/// Who or what a choice is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Subject {
    /// The side as a whole.
    Side,
    /// One unit.
    Unit(UnitId),
    /// One token.
    Token(TokenId),
}

impl Subject {
    /// The unit, if it is one.
    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }
}

/// What a player put in a field.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// A unit.
    Unit(UnitId),
    /// Several units, in order.
    Units(Vec<UnitId>),
    /// A spot on the table.
    Point(Point),
    /// Where to go. The umpire finds the way between one waypoint and the next.
    Path {
        /// The points to pass, ending with the destination.
        waypoints: Vec<Point>,
        /// The facing to end on; the umpire picks a sensible one if there is none.
        facing: Option<Heading>,
    },
    /// A spot and a facing.
    Placement(Pose),
    /// A whole number.
    Number(u32),
    /// A named option.
    Option(Key),
    /// How many stand abreast; `None` to leave that as it is, or as is usual in a new formation.
    Frontage(Option<u32>),
    /// Words of the player's own.
    Text(String),
}

/// A choice, filled in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    /// The choice's action.
    pub action: Key,
    /// The choice's subject.
    pub subject: Subject,
    /// A value for each of its fields.
    pub values: Vec<Value>,
}

impl Order {
    /// Gives the battle up. It answers any decision, under any rules.
    pub const CONCESSION: Self = Self { action: Key::new("concede"), subject: Subject::Side, values: Vec::new() };
}

/// Each reader gives the first value of its kind.
impl Order {
    fn first<'a, T>(&'a self, what: &str, read: impl Fn(&'a Value) -> Option<T>) -> Result<T, Refusal> {
        self.values.iter().find_map(read).ok_or_else(|| format!("The order needs {what}.").into())
    }

    /// The unit that it is given to.
    pub fn actor(&self) -> Result<UnitId, Refusal> {
        self.subject.unit().ok_or_else(|| "The order must be given to a unit.".into())
    }

    /// The unit that it names, apart from its subject.
    pub fn unit(&self) -> Result<UnitId, Refusal> {
        self.first("a unit", |value| if let Value::Unit(unit) = value { Some(*unit) } else { None })
    }

    /// The units that it puts in order.
    pub fn units(&self) -> Result<&[UnitId], Refusal> {
        self.first("a list of units", |value| if let Value::Units(units) = value { Some(&units[..]) } else { None })
    }

    /// Its spot on the table.
    pub fn point(&self) -> Result<Point, Refusal> {
        self.points().next().ok_or_else(|| "The order needs a point.".into())
    }

    /// Its waypoints and final facing.
    pub fn path(&self) -> Result<(&[Point], Option<Heading>), Refusal> {
        self.first("a path", |value| match value {
            Value::Path { waypoints, facing } => Some((&waypoints[..], *facing)),
            _ => None,
        })
    }

    /// Its spot and facing.
    pub fn placement(&self) -> Result<Pose, Refusal> {
        self.first("a placement", |value| match value {
            Value::Placement(pose) => Some(Pose::new(rounded(pose.at), pose.facing)),
            _ => None,
        })
    }

    /// Its named option, if it has one.
    pub fn option(&self) -> Option<&Key> {
        self.options().next()
    }

    /// How many it says are to stand abreast, if it says.
    pub fn frontage(&self) -> Option<u32> {
        self.values.iter().find_map(|value| if let Value::Frontage(files) = value { *files } else { None })
    }

    /// All its spots on the table.
    pub fn points(&self) -> impl Iterator<Item = Point> {
        self.values
            .iter()
            .filter_map(|value| if let Value::Point(point) = value { Some(rounded(*point)) } else { None })
    }

    /// All its named options.
    pub fn options(&self) -> impl Iterator<Item = &Key> {
        self.values.iter().filter_map(|value| if let Value::Option(key) = value { Some(key) } else { None })
    }

    /// One of its texts, counting from 0, as one line with no spare spaces.
    pub fn text(&self, index: usize) -> String {
        let mut texts = self.values.iter().filter_map(|v| if let Value::Text(text) = v { Some(text) } else { None });
        let text = texts.nth(index).map_or(String::new(), |text| text.replace(char::is_control, " "));
        Vec::from_iter(text.split_whitespace()).join(" ")
    }

    /// One of its numbers, counting from 0.
    pub fn number(&self, index: usize) -> Result<u32, Refusal> {
        let mut numbers = self.values.iter().filter_map(|v| if let Value::Number(n) = v { Some(*n) } else { None });
        numbers.nth(index).ok_or_else(|| "The order needs a number.".into())
    }
}

/// Why an order cannot be given, in a player's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

impl<S: Into<String>> From<S> for Refusal {
    fn from(reason: S) -> Self {
        Self(reason.into())
    }
}
