//! What a press takes hold of, and what dragging then does to it.

use adelante_geometry::{Heading, Inches, Point};

use super::Sketch;
use super::picking::Surface;
use crate::editor::armies;
use crate::editor::bench::Bench;
use crate::editor::footprint::Handle;
use crate::editor::selection::Selection;
use crate::editor::tool::Tool;

/// A point that is drawn this near the table's edge is put on it.
const MAGNET: Inches = 0.75;

#[derive(Clone, Copy, PartialEq)]
pub enum Hold {
    Table,
    /// A box round units.
    Net {
        adds: bool,
    },
    Selection,
    Handle(Handle),
    /// A shape, from corner to corner.
    Shape,
    /// A line, point by point.
    Pen,
}

/// With Shift it is always a box, which may so begin on anything.
pub fn take_hold(bench: &mut Bench, surface: Surface, spot: Point, adds: bool) -> Hold {
    if adds && *bench.tool() == Tool::Select {
        return Hold::Net { adds };
    }
    if let Some(handle) = surface.handle_at(bench, spot) {
        return Hold::Handle(handle);
    }
    let thing = match bench.tool().clone() {
        Tool::Select => surface.thing_at(bench, spot),
        Tool::Troops(troops) => match surface.unit_at(spot) {
            Some((side, place)) => Some(Selection::unit(side, place)),
            None if !surface.sketch.view.ground.bounds().contains(spot) => return Hold::Table,
            None => {
                let (at, side, catalogue) = (bench.on_table(spot), bench.side, bench.catalogue.clone());
                bench.selection =
                    Selection::unit(side, armies::raise(bench.scenario_mut(), &catalogue, side, &troops, at));
                return Hold::Handle(Handle::Turn);
            }
        },
        _ => return if bench.draws_by_points() { Hold::Pen } else { Hold::Shape },
    };
    match (thing, &bench.selection) {
        (None, _) => return Hold::Net { adds },
        // One of several takes the others with it.
        (Some(Selection::Units(side, one)), Selection::Units(own, all)) if side == *own && all.contains(&one[0]) => {}
        (Some(thing), _) => bench.selection = thing,
    }
    Hold::Selection
}

/// Selects what a box or a click has caught. Added to a selection, a lone unit that is in it already is taken out.
pub fn select(bench: &mut Bench, caught: Option<Selection>, adds: bool) {
    match (caught, &mut bench.selection) {
        (Some(Selection::Units(side, new)), Selection::Units(own, places)) if adds && side == *own => {
            let is_taken_out = new.len() == 1 && places.contains(&new[0]);
            places.retain(|place| !new.contains(place));
            places.extend(new.into_iter().filter(|_| !is_taken_out));
        }
        (Some(caught), selection) => *selection = caught,
        (None, selection) if !adds => *selection = selection.page(),
        (None, _) => {}
    }
    bench.selection = std::mem::take(&mut bench.selection).kept_in(&bench.document.work.scenario);
}

/// A unit that the umpire found room for is given that place as its own when it is dragged. A gun in tow is not.
pub fn pin_units(bench: &mut Bench, sketch: &Sketch) {
    let Selection::Units(side, places) = bench.selection.clone() else { return };
    for place in places {
        let at = sketch.unit_view(side, place).and_then(|unit| unit.pose()).map(|pose| bench.on_table(pose.at));
        let units = &mut bench.scenario_mut().sides[side.index()].units;
        if !units.iter().any(|other| other.tows.as_ref() == Some(&units[place].name)) {
            units[place].at = units[place].at.or(at);
        }
    }
}

pub fn pull(bench: &mut Bench, handle: Handle, spot: Point) {
    let is_map = bench.selection == Selection::Map;
    let to = match handle {
        Handle::Point(_) | Handle::Between(_) => place_point(bench, spot),
        Handle::Edge(_) if !is_map => bench.snapped(spot),
        _ => spot,
    };
    bench.reshape(|footprint| footprint.pull(handle, to, is_map));
    let Selection::Units(side, _) = bench.selection else { return };
    let home = bench.scenario().side(side).home;
    for unit in bench.selection.units_in(&mut bench.document.work.scenario) {
        unit.at.and_then(|at| Heading::between(at, spot)).into_iter().for_each(|way| armies::face(unit, home, way));
    }
}

/// Where a point of a line goes. A road must reach the very edge for troops to march on by it.
pub fn place_point(bench: &Bench, spot: Point) -> Point {
    let (at, table) = (bench.on_table(spot), bench.table());
    let at = Point::select(spot.cmplt(Point::splat(MAGNET)), Point::ZERO, at);
    Point::select(spot.cmpgt(table - MAGNET), table, at)
}

pub fn add_point(bench: &mut Bench, spot: Point) {
    let point = place_point(bench, spot);
    if bench.points.last() != Some(&point) {
        bench.points.push(point);
    }
}
