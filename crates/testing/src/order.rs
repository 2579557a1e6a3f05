//! Orders as a test words them: units by name, and places in the plan's own frame.

use adelante_engine::{Key, SideId, TokenId, Value};
use adelante_geometry::{Heading, Pose};

use crate::Spot;

#[derive(Clone, Copy, Debug)]
pub enum Actor {
    Unit(&'static str),
    /// Whichever side is being asked.
    WaitingSide,
    Side(SideId),
    Token(TokenId),
}

/// Any fields left off its end take their usual values.
#[derive(Clone, Debug)]
pub struct TestOrder {
    pub actor: Actor,
    pub action: Key,
    pub target: Option<&'static str>,
    pub values: Vec<Value>,
}

pub fn by(actor: Actor, action: impl Into<Key>) -> TestOrder {
    TestOrder { actor, action: action.into(), target: None, values: Vec::new() }
}

pub fn order(unit: &'static str, action: impl Into<Key>) -> TestOrder {
    by(Actor::Unit(unit), action)
}

pub fn side_order(action: impl Into<Key>) -> TestOrder {
    by(Actor::WaitingSide, action)
}

// Every game has these three actions.

pub fn go(unit: &'static str, to: impl Spot) -> TestOrder {
    order(unit, Key::new("move")).towards(to)
}

pub fn fire(unit: &'static str, target: &'static str) -> TestOrder {
    order(unit, Key::new("fire")).on(target)
}

pub fn charge(unit: &'static str, target: &'static str) -> TestOrder {
    order(unit, Key::new("charge")).on(target)
}

impl TestOrder {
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

    pub fn number(self, number: u32) -> Self {
        self.value(Value::Number(number))
    }

    pub fn option(self, option: impl Into<Key>) -> Self {
        self.value(Value::Option(option.into()))
    }

    pub fn formed(self, formation: impl Into<Key>) -> Self {
        self.option(formation)
    }
}
