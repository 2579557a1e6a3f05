//! Signs in a side's colour: who holds an objective, and where troops will march on.

use adelante_engine::scenario::Gateway;
use adelante_engine::{ObjectiveView, Presence, SideId, UnitView, View};
use adelante_geometry::{Bounds, Heading, Point, Pose, min_by_score};

use crate::shapes::{at, disc, footprint, mirrored, points};
use crate::{Drawing, Rgba};

/// Arrows that are nearer than this would overprint, so one serves for both.
const SAME_ENTRY: f64 = 2.5;

/// A flag on a pole, drawn upright like a map's symbol.
pub struct Flag {
    foot: Point,
    height: f64,
    colour: Rgba,
}

/// The flag of each objective that is on the table. One that nobody holds is white.
pub fn flags(view: &View) -> Vec<Flag> {
    let flag = |objective: &ObjectiveView| {
        // It flies up and to the right, so from the north-east corner it covers least.
        let (foot, height) = match (objective.place, objective.prize) {
            (Some(place), _) => {
                (*min_by_score(view.ground.feature(place).outline.corners(), |it| -it.element_sum())?, 1.8)
            }
            (None, Some(prize)) => {
                let rims = view.unit(prize)?.figures.iter().flat_map(|figure| footprint(&figure.base, 0.1));
                (min_by_score(rims, |it| -it.element_sum())?, objective.holder.map(|_| 1.2)?)
            }
            (None, None) => return None,
        };
        let colour = objective.holder.map_or(Rgba::PAPER, |side| view.scenario.side(side).colour.into());
        Some(Flag { foot: foot.min(view.ground.size - height).max(Point::ZERO), height, colour })
    };
    view.scene.objectives.iter().filter_map(flag).collect()
}

impl Flag {
    pub fn bounds(&self) -> Bounds {
        Bounds { min: self.foot, max: self.foot + at(0.75, 1.0) * self.height }
    }

    pub fn drawing(&self) -> Drawing {
        let top = [(0.0, 0.96), (0.18, 1.0), (0.36, 0.95), (0.54, 0.91), (0.74, 0.94)];
        let bottom = top.iter().rev().map(|&(x, y)| at(x, y - 0.44));
        let cloth: Vec<Point> = points(&top).into_iter().chain([at(0.6, 0.71)]).chain(bottom).collect();
        let mut drawing = Drawing::default();
        drawing.rods([points(&[(0.0, 0.0), (0.34, -0.2)])], Rgba::SHADOW, 0.06);
        drawing.edge(cloth.clone(), Rgba::PAPER, 0.05);
        drawing.fill(cloth, self.colour);
        drawing.fill(points(&[(0.36, 0.95), (0.54, 0.91), (0.54, 0.47), (0.36, 0.51)]), self.colour.darker(0.18));
        drawing.fill(disc(Point::ZERO, 0.08), Rgba::INK);
        drawing.rods([points(&[(0.0, 0.0), (0.0, 1.0)])], Rgba::INK, 0.035);
        drawing.solid(disc(at(0.0, 1.03), 0.055), Rgba::GOLD, 0.02);
        drawing.scaled(self.height).placed(Pose::new(self.foot, Heading::EAST))
    }
}

/// A place where some of one side's units wait to enter.
pub struct Entry {
    side: SideId,
    pub pose: Pose,
    pub units: usize,
    /// Whether they may come another way instead.
    pub is_one_of_several: bool,
    pub colour: Rgba,
}

pub fn entries(view: &View) -> Vec<Entry> {
    let mut entries: Vec<Entry> = Vec::new();
    for unit in &view.scene.units {
        let Presence::Waiting(first) = unit.presence else { continue };
        let others = other_ways_on(view, unit);
        let is_one_of_several = !others.is_empty();
        for pose in [first].into_iter().chain(others) {
            match entries
                .iter_mut()
                .find(|entry| entry.side == unit.side && entry.pose.at.distance(pose.at) < SAME_ENTRY)
            {
                Some(entry) => {
                    entry.units += 1;
                    entry.is_one_of_several |= is_one_of_several;
                }
                None => {
                    let colour = view.scenario.side(unit.side).colour.into();
                    entries.push(Entry { side: unit.side, pose, units: 1, is_one_of_several, colour });
                }
            }
        }
    }
    entries
}

/// A view gives only the first of the places where a unit may come on.
fn other_ways_on(view: &View, unit: &UnitView) -> Vec<Pose> {
    let Some((_, side, spec)) = view.scenario.units().nth(unit.id.index()) else { return Vec::new() };
    let army = view.scenario.side(side);
    let conditions = army.conditions_of(spec);
    let ways =
        conditions.by.iter().skip(1).filter_map(|way| Gateway::named(way, &view.ground, army.home.heading()).ok());
    let facing = unit.place().map_or(Heading::EAST, |pose| pose.facing);
    let spots = conditions.at_one_of.iter().skip(1).map(|at| Pose::new(*at, facing));
    ways.map(|way| Pose::new(way.line.middle(), way.inwards)).chain(spots).collect()
}

impl Entry {
    /// Three chevrons pointing onto the table.
    pub fn drawing(&self) -> Drawing {
        let chevron = |x: f64| mirrored(&[(x + 1.15, 0.0), (x + 0.5, 0.8), (x, 0.8), (x + 0.62, 0.0)]);
        let chevrons = [0.4, 1.25, 2.1].map(chevron);
        let mut drawing = Drawing::default();
        drawing.edge_all(chevrons.clone(), Rgba::PAPER, 0.14);
        drawing.fill_all(chevrons, self.colour);
        drawing.placed(self.pose)
    }
}
