//! What is under the pointer.

use adelante_engine::{SideId, UnitView};
use adelante_geometry::{Bounds, Point, Pose, min_by_score};
use adelante_table::Labels;

use super::sketch::Sketch;
use crate::model::{EditorState, Footprint, Handle, STALK, Selection, Tool, armies};

/// In points: how far a press may miss a handle, and anything else.
const HANDLE_REACH: f64 = 8.0;
const SLIP: f64 = 4.0;

/// The table as the pointer finds it.
#[derive(Clone, Copy)]
pub struct Picking<'a> {
    pub sketch: &'a Sketch,
    pub labels: &'a Labels,
    /// Points of the screen to the inch.
    pub scale: f64,
}

impl Picking<'_> {
    /// The selection's handles. While a tool draws they would only be in its way.
    pub fn handles(&self, state: &EditorState) -> Vec<(Handle, Point)> {
        match (state.tool(), self.lone_unit(state)) {
            (Tool::Select | Tool::Troops(_), Some((pose, front))) => {
                vec![(Handle::Turn, pose.offset(front + STALK / self.scale, 0.0))]
            }
            (Tool::Select, None) => {
                state.footprint_of(&state.selection).map(|it| it.handles(self.scale)).unwrap_or_default()
            }
            _ => Vec::new(),
        }
    }

    pub fn handle_at(&self, state: &EditorState, spot: Point) -> Option<Handle> {
        let nearest = min_by_score(self.handles(state), |(_, at)| at.distance(spot))?;
        (nearest.1.distance(spot) * self.scale <= HANDLE_REACH).then_some(nearest.0)
    }

    /// Where the one selected unit is, and how far ahead of that its bases reach.
    pub fn lone_unit(&self, state: &EditorState) -> Option<(Pose, f64)> {
        let Selection::Units(side, places) = &state.selection else { return None };
        let &[place] = places.as_slice() else { return None };
        let army = state.scenario().side(*side);
        let view = self.sketch.unit_view(*side, place)?;
        let pose = Pose::new(view.pose()?.at, armies::facing(army.units.get(place)?, army.home));
        let ahead =
            view.figures.iter().map(|it| (it.base.at() - pose.at).dot(pose.facing.vector()) + it.base.size.depth / 2.0);
        Some((pose, ahead.fold(0.0, f64::max)))
    }

    pub fn unit_at(&self, spot: Point) -> Option<(SideId, usize)> {
        let gap = |unit: &&UnitView| unit.figures.iter().map(|it| it.base.gap_to_point(spot)).fold(f64::MAX, f64::min);
        let view = &self.sketch.view;
        let standing = || min_by_score(&view.scene.units, gap).filter(|unit| gap(unit) * self.scale <= SLIP);
        let unit = self.labels.figure_at(view, spot).and_then(|id| view.unit(id)).or_else(standing)?;
        Some((unit.side, self.sketch.place_of(unit)))
    }

    /// A unit before the edge of a zone, that before terrain, and small terrain before what it lies on.
    pub fn thing_at(&self, state: &EditorState, spot: Point) -> Option<Selection> {
        let slip = SLIP / self.scale;
        let covers = |thing: &Selection| state.footprint_of(thing).filter(|footprint| footprint.covers(spot, slip));
        if state.selection == Selection::Map && covers(&Selection::Map).is_some() {
            return Some(Selection::Map);
        }
        let named = || self.labels.unit_at(spot).and_then(|id| self.sketch.view.unit(id));
        let unit = self.unit_at(spot).or_else(|| named().map(|unit| (unit.side, self.sketch.place_of(unit))));
        let is_inland = self.sketch.view.ground.bounds().grown(-2.0 * slip).contains(spot);
        let mut areas = self.sketch.areas.iter().filter(|_| is_inland);
        let area = areas.find(|(_, outline)| outline.nearest_on_edge(spot).distance(spot) <= slip);
        let terrain = (0..state.scenario().terrain.len()).map(Selection::Terrain);
        let under = terrain.filter_map(|piece| Some((bulk(&covers(&piece)?), piece)));
        (unit.map(|(side, place)| Selection::unit(side, place)))
            .or(area.map(|(area, _)| Selection::Area(area.clone())))
            .or_else(|| min_by_score(under, |(bulk, _)| *bulk).map(|(_, piece)| piece))
    }

    /// The units with a figure in a box: those of the side that has more there.
    pub fn units_in(&self, bounds: Bounds) -> Option<Selection> {
        let is_in = |unit: &&UnitView| unit.figures.iter().any(|figure| bounds.contains(figure.base.at()));
        let of_side = |side| {
            let units = self.sketch.view.scene.units.iter().filter(|unit| unit.side == side).filter(is_in);
            (side, units.map(|unit| self.sketch.place_of(unit)).collect::<Vec<_>>())
        };
        let (side, places) = min_by_score(SideId::BOTH.map(of_side), |(_, places)| -(places.len() as f64))?;
        (!places.is_empty()).then_some(Selection::Units(side, places))
    }
}

/// How much it hides of what is under it. A bridge is less than its road, and a road less than a wood.
fn bulk(footprint: &Footprint) -> f64 {
    let Bounds { min, max } = Bounds::of(footprint.trace());
    match footprint {
        Footprint::Line { width, .. } => width.map_or(0.0, |width| 40.0 + width),
        Footprint::Boxed { size, .. } => size.element_product(),
        Footprint::Outline(_) => (max - min).element_product(),
    }
}
