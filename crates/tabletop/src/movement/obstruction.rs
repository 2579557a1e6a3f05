//! Troops, fires and held towns, as shapes for a route to go round. A shape is made only if a route comes near it.

use std::cell::OnceCell;

use adelante_geometry::{Bounds, Inches, Outline, Point, Segment};

use crate::table::{BOX_SLACK, Body, Fire, hull_round};
use crate::terrain::movement_class::brushes;
use crate::terrain::nav_graphs::{CORNER_ROOM, way_round};

/// How many sides stand for a circle.
const SIDES: u32 = 8;
/// A way round troops passes this much wider than it must.
const BERTH: Inches = 0.05;
/// A way round a fire passes this many times as wide, since it cuts the corners of the circle.
const FIRE_BERTH: f64 = 1.1;

#[derive(Clone, Copy)]
pub enum Cause<'a> {
    Troops(&'a Body),
    Fire(Fire),
    Town(&'a Outline),
}

pub struct Obstruction<'a> {
    cause: Cause<'a>,
    /// The room to keep from it.
    room: Inches,
    /// Where the move begins.
    start: Point,
    /// Outside this, it hinders nothing.
    near: Bounds,
    outline: OnceCell<Option<Outline>>,
}

impl<'a> Obstruction<'a> {
    pub fn new(cause: Cause<'a>, room: Inches, start: Point) -> Self {
        let bounds = match cause {
            // A rectangle that is turned sticks out of the box round its bases, by no more than this.
            Cause::Troops(unit) => unit.bounds.grown((unit.bounds.max - unit.bounds.min).max_element() / 2.0),
            Cause::Fire(fire) => Bounds::of([fire.centre]).grown(fire.radius),
            Cause::Town(outline) => outline.bounds(),
        };
        Self { cause, room, start, near: bounds.grown(room + BOX_SLACK), outline: OnceCell::new() }
    }

    pub fn is_brushed_by(&self, leg: Segment) -> bool {
        self.near.is_crossed_by(leg) && self.outline().is_some_and(|outline| brushes(outline, self.room, leg))
    }

    /// Whether a point is nearer to it than a unit may come, by more than `slack`.
    pub fn crowds(&self, point: Point, slack: Inches) -> bool {
        let spot = Segment::new(point, point);
        self.near.contains(point) && self.outline().is_some_and(|it| it.is_nearer_than(self.room - slack, spot))
    }

    /// The places at which a route might turn, to get round it.
    pub fn way_round(&self) -> Vec<Point> {
        let wider = self.outline().and_then(|_| match self.cause {
            Cause::Troops(unit) => unit.footprint(self.room + BERTH),
            Cause::Fire(fire) => Some(Outline::hull([fire.centre], (fire.radius + self.room) * FIRE_BERTH, SIDES)),
            Cause::Town(town) => Some(Outline::hull(town.corners().iter().copied(), CORNER_ROOM, SIDES)),
        });
        wider.map(way_round).unwrap_or_default()
    }

    /// Something that a unit is already inside has none, since it cannot be allowed to trap the unit.
    fn outline(&self) -> Option<&Outline> {
        self.outline.get_or_init(|| self.trace().filter(|outline| !outline.contains(self.start))).as_ref()
    }

    fn trace(&self) -> Option<Outline> {
        Some(match self.cause {
            Cause::Troops(unit) => {
                let rectangle = unit.footprint(0.0)?;
                // The rectangle round a bent line or column takes in ground where others may stand.
                if rectangle.contains(self.start) { hull_round(unit.bases()) } else { rectangle }
            }
            Cause::Fire(fire) => Outline::hull([fire.centre], fire.radius, SIDES),
            Cause::Town(outline) => outline.clone(),
        })
    }
}
