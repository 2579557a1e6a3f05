//! One order and what came of it, read into moves and losses.

use adelante_engine::{Event, Happening, Order, Subject, UnitId, UnitView, Value, View};
use adelante_geometry::Point;

use super::units::places;

/// The rules under which a unit runs away.
const RETREATS: [&str; 5] = ["running", "withdrawals", "irregulars", "falling-back", "retreats"];
/// The rules of the other moves that nobody orders: a vehicle reverses, and horse rides through horse.
const MISHAPS: [&str; 2] = ["damage-cards", "melee"];
/// Positions are rounded to less than this.
pub const SAME_PLACE: f64 = 0.005;

pub struct Change<'a> {
    pub before: &'a View,
    pub after: &'a View,
    /// `None` as the battle is set out, when `before` and `after` are the same.
    pub order: Option<&'a Order>,
    pub events: &'a [Event],
    pub moves: Vec<Move<'a>>,
}

pub struct Move<'a> {
    pub unit: UnitId,
    pub path: &'a [Point],
    pub event: &'a Event,
    /// Its place among the order's events.
    pub index: usize,
}

impl Move<'_> {
    pub fn rule(&self) -> &str {
        self.event.rule.as_str()
    }

    pub fn is_retreat(&self) -> bool {
        RETREATS.contains(&self.rule())
    }

    pub fn is_forced(&self) -> bool {
        self.is_retreat() || MISHAPS.contains(&self.rule())
    }

    pub fn start(&self) -> Point {
        self.path[0]
    }

    pub fn end(&self) -> Point {
        self.path[self.path.len() - 1]
    }
}

impl<'a> Change<'a> {
    pub fn new(before: &'a View, order: Option<&'a Order>, events: &'a [Event], after: &'a View) -> Self {
        let mut moves = Vec::new();
        for (index, event) in events.iter().enumerate() {
            if let Happening::Moved { unit, path, .. } = &event.happening {
                moves.push(Move { unit: *unit, path: path.points(), event, index });
            }
        }
        Self { before, after, order, events, moves }
    }

    pub fn rules(&self) -> &str {
        &self.after.scenario.rules
    }

    pub fn action(&self) -> &str {
        self.order.map_or("", |order| order.action.as_str())
    }

    pub fn subject(&self) -> Option<UnitId> {
        match self.order?.subject {
            Subject::Unit(unit) => Some(unit),
            _ => None,
        }
    }

    /// The unit that the order names, apart from its subject.
    pub fn target(&self) -> Option<UnitId> {
        for value in &self.order?.values {
            if let Value::Unit(unit) = value {
                return Some(*unit);
            }
        }
        None
    }

    pub fn moves_of(&self, unit: UnitId) -> Vec<&Move<'a>> {
        self.moves.iter().filter(|step| step.unit == unit).collect()
    }

    /// Where a unit's figures stood before the order. There are none if it was not yet on the table.
    pub fn old_places(&self, unit: UnitId) -> Vec<Point> {
        if self.order.is_none() {
            return Vec::new();
        }
        self.before.unit(unit).map(places).unwrap_or_default()
    }

    /// Whether any figure of a unit now stands where none of them stood before.
    pub fn has_shifted(&self, unit: &UnitView) -> bool {
        let old_places = self.old_places(unit.id);
        places(unit).iter().any(|new| old_places.iter().all(|old| old.distance(*new) > SAME_PLACE))
    }

    /// Where the men stood that a unit lost after its last move. They were links in its chain when it halted.
    pub fn fallen_since_moving(&self, unit: UnitId) -> Vec<Point> {
        let halted = self.moves_of(unit).last().map_or(0, |last| last.index);
        let mut fallen = Vec::new();
        for event in &self.events[halted..] {
            if let Happening::Lost { unit: loser, at, .. } = &event.happening
                && *loser == unit
            {
                fallen.extend(at);
            }
        }
        fallen
    }

    /// Whether a unit took a house earlier in the order, and so began a move from somewhere that no view shows.
    pub fn took_house_before(&self, step: &Move) -> bool {
        let mut earlier = self.events[..step.index].iter();
        earlier.any(|event| event.rule.as_str() == "houses" && event.actor == Some(step.unit))
    }

    /// Whether the melee phase of `sword` had begun by the time of an event.
    pub fn follows_melee(&self, index: usize) -> bool {
        self.events[..index].iter().any(|event| event.rule.as_str() == "closing-and-standing")
    }

    /// The same, or a charger has found that its enemy is gone.
    pub fn follows_assault(&self, index: usize) -> bool {
        let is_unopposed = |event: &Event| event.kind.as_str() == "found-nobody";
        self.follows_melee(index) || self.events[..index].iter().any(is_unopposed)
    }
}
