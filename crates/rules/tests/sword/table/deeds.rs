//! Orders as a test words them: units by name, and places in the plan's own frame.

use adelante_engine::{Card, Key, Rank, SideId, Suit, TokenId, Value};
use adelante_geometry::{Heading, Pose};
use adelante_rules::sword::{Action, Formation};

use super::Spot;

#[derive(Clone, Copy, Debug)]
pub enum Doer {
    Unit(&'static str),
    Side(SideId),
    Token(TokenId),
}

/// An order. Any fields left off its end take their usual values.
#[derive(Clone, Debug)]
pub struct Deed {
    pub doer: Doer,
    pub action: Action,
    pub target: Option<&'static str>,
    pub values: Vec<Value>,
}

pub fn by(doer: Doer, action: Action) -> Deed {
    Deed { doer, action, target: None, values: Vec::new() }
}

pub fn order(unit: &'static str, action: Action) -> Deed {
    by(Doer::Unit(unit), action)
}

/// An order of the second side as a whole, which is the one with defences.
pub fn defender(action: Action) -> Deed {
    by(Doer::Side(SideId::Second), action)
}

pub fn go(unit: &'static str, to: impl Spot) -> Deed {
    order(unit, Action::Move).towards(to)
}

pub fn fire(unit: &'static str, target: &'static str) -> Deed {
    order(unit, Action::Fire).on(target)
}

pub fn charge(unit: &'static str, target: &'static str) -> Deed {
    order(unit, Action::Charge).on(target)
}

impl Deed {
    pub fn value(mut self, value: Value) -> Self {
        self.values.push(value);
        self
    }

    pub fn on(self, target: &'static str) -> Self {
        Self { target: Some(target), ..self }
    }

    pub fn at(self, at: impl Spot) -> Self {
        self.value(Value::Point(at.point()))
    }

    pub fn towards(self, to: impl Spot) -> Self {
        self.value(Value::Path { waypoints: vec![to.point()], facing: None })
    }

    pub fn placed(self, at: impl Spot, degrees: impl Into<f64>) -> Self {
        self.value(Value::Placement(Pose::new(at.point(), Heading::from_degrees(degrees.into()))))
    }

    pub fn option(self, key: Key) -> Self {
        self.value(Value::Option(key))
    }

    pub fn formed(self, formation: Formation) -> Self {
        self.option(formation.key())
    }
}

/// Clubs, for when only the ranks matter.
pub fn clubs(ranks: &[Rank]) -> Vec<Card> {
    ranks.iter().map(|&rank| Card { rank, suit: Suit::Clubs }).collect()
}

pub fn ace_of(suit: Suit) -> Card {
    Card { rank: Rank::Ace, suit }
}
