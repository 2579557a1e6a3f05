//! The yardstick that gives any legal order. It knows no rule set.

use std::cell::LazyCell;
use std::ops::Deref;

use adelante_engine::{Choice, FieldKind, Key, Mark, Order, Player, Seat, Subject, Value, View};
use adelante_geometry::{Point, Pose};

use super::view::centre;
use crate::rng::AiRng;

/// How many orders it makes up before it gives up and passes.
const TRIES: usize = 30;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Random(pub AiRng);

impl Player for Random {
    fn choose(&mut self, seat: &Seat) -> Order {
        let is_pass = |choice: &&Choice| choice.gesture.is_pass();
        let (passes, others): (Vec<&Choice>, Vec<&Choice>) = seat.decision().choices.iter().partition(is_pass);
        if self.0.below(10) > 0 && !others.is_empty() {
            // Many orders need no look at the table.
            let view = LazyCell::new(|| seat.view());
            let legal =
                (0..TRIES).find_map(|_| self.make_up(&view, &others).filter(|order| seat.preview(order).is_ok()));
            if let Some(order) = legal {
                return order;
            }
        }
        self.0.pick(&passes).map_or_else(|| seat.pass(), |choice| choice.order(Vec::new()))
    }
}

impl Random {
    /// Picks the kind of action first, so that rare kinds are not drowned by every unit's move.
    fn make_up(&mut self, view: &impl Deref<Target = View>, choices: &[&Choice]) -> Option<Order> {
        let mut actions: Vec<&Key> = choices.iter().map(|choice| &choice.action).collect();
        actions.sort();
        actions.dedup();
        let action = *self.0.pick(&actions)?;
        let alike: Vec<&Choice> = choices.iter().copied().filter(|choice| choice.action == *action).collect();
        let choice = *self.0.pick(&alike)?;
        let values = choice.fields.iter().map(|field| self.value(view, choice, &field.kind));
        Some(choice.order(values.collect::<Option<_>>()?))
    }

    fn value(&mut self, view: &impl Deref<Target = View>, choice: &Choice, kind: &FieldKind) -> Option<Value> {
        Some(match kind {
            FieldKind::Unit(units) => Value::Unit(*self.0.pick(units)?),
            FieldKind::UnitOrder(units) => {
                let mut units = units.clone();
                (1..units.len()).for_each(|index| units.swap(index, self.0.below(index + 1)));
                Value::Units(units)
            }
            FieldKind::Point => Value::Point(self.point(view, choice)?),
            FieldKind::Path => {
                let stops = 1 + usize::from(self.0.below(5) == 0);
                let waypoints = (0..stops).map(|_| self.point(view, choice)).collect::<Option<_>>()?;
                Value::Path { waypoints, facing: (self.0.below(4) == 0).then(|| self.0.heading()) }
            }
            FieldKind::Placement(_) => Value::Placement(Pose::new(self.point(view, choice)?, self.0.heading())),
            FieldKind::Number { min, max, .. } => Value::Number(min + self.0.below((max - min + 1) as usize) as u32),
            FieldKind::Option { options, .. } => Value::Option(self.0.pick(options)?.0.clone()),
            FieldKind::Text => Value::Text(String::new()),
            FieldKind::Frontage(limits) => {
                let widest = limits.iter().map(|limit| limit.max).max().unwrap_or(1);
                Value::Frontage((self.0.below(3) == 0).then(|| 1 + self.0.below(widest as usize) as u32))
            }
        })
    }

    /// Anywhere at all, or near something: the choice's own marks, its unit, any unit, a wall or terrain.
    fn point(&mut self, view: &View, choice: &Choice) -> Option<Point> {
        let rng = &mut self.0;
        let anywhere =
            |rng: &mut AiRng, min: Point, max: Point| min + (max - min) * Point::new(rng.fraction(), rng.fraction());
        let (anchor, radius) = match (rng.below(6), choice.subject) {
            (0..=2, _) if !choice.marks.is_empty() => match rng.pick(&choice.marks)? {
                Mark::Area(area, _) => (anywhere(rng, area.bounds().min, area.bounds().max), 0.0),
                Mark::Route(path, _) => (*rng.pick(path.points())?, 1.0),
                Mark::Circle { centre, radius, .. } => (*centre, *radius),
                _ => return None,
            },
            (0, Subject::Unit(id)) => (centre(view.unit(id)?), 12.0),
            (1 | 2, _) => (centre(rng.pick(&view.scene.units)?), 3.0),
            (3, _) => (rng.pick(&view.ground.features)?.outline.centre(), 2.0),
            (4, _) if !view.ground.walls.is_empty() => (rng.pick(&view.ground.walls)?.line.middle(), 1.5),
            _ => (anywhere(rng, Point::ZERO, view.ground.size), 0.0),
        };
        Some(rng.near(anchor, radius))
    }
}
