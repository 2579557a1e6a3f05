//! Roads, water, and the bridges and fords where they meet.

use adelante_engine::scenario::{Band, Block, Crossing, TaskSpec, TerrainSpec};
use adelante_engine::{Building, Climate, Material};
use adelante_geometry::{Heading, Inches, Outline, Path, Point, Pose};

use super::{Map, Place, tenths};
use crate::frame::Edge;

const ROAD_WIDTH: Inches = 2.6;
const TRACK_WIDTH: Inches = 1.8;
/// As the game smooths a road.
const CURVE_STEP: Inches = 1.5;
/// How far a bridge runs onto each bank.
const ABUTMENT: Inches = 1.6;

#[derive(Clone, Copy, PartialEq)]
pub enum Water {
    /// Closed, but at its bridge and its fords.
    River,
    /// A stream, or in the desert perhaps its dry bed.
    Brook,
}

impl Map<'_> {
    pub(super) fn lay_main_road(&mut self) {
        let bends = (self.frame.length() / 15.0).round().max(3.0);
        let drift = self.lots.stray(0.2) / bends;
        let mut across = self.lots.between(0.38, 0.62) - drift * bends / 2.0;
        let mut through = Vec::new();
        for bend in 0..=bends as u32 {
            let wobble = self.lots.stray(2.6) / self.frame.width();
            through.push(self.frame.at(across + wobble, f64::from(bend) / bends));
            across += drift;
        }
        self.road_name = self.fresh_name(&self.land.roads);
        self.road = self.add_way(TerrainSpec::Road, Some(self.road_name.clone()), ROAD_WIDTH, through);
    }

    /// Water from side to side, with a bridge for the main road. Returns the water's name, and the bridge.
    pub fn add_water(&mut self, water: Water, along: f64, bridge_task: Option<TaskSpec>) -> Option<(String, Place)> {
        let bends = (self.frame.width() / 12.0).round().max(4.0);
        let slant = self.lots.stray(0.1);
        let mut through = Vec::new();
        for bend in 0..=bends as u32 {
            let across = f64::from(bend) / bends;
            let meander = self.lots.stray(2.4) / self.frame.length();
            through.push(self.frame.at(across, along + slant * (across - 0.5) + meander));
        }
        let is_dry = water == Water::Brook && self.climate == Climate::Desert && self.lots.chance(0.7);
        let (make, names, width): (fn(Band) -> TerrainSpec, _, _) = match water {
            Water::River => (TerrainSpec::River, &self.land.rivers, self.lots.between(3.0, 4.4)),
            Water::Brook if is_dry => (TerrainSpec::Riverbed, &self.land.streams, self.lots.between(2.4, 3.2)),
            Water::Brook => (TerrainSpec::Stream, &self.land.streams, self.lots.between(1.8, 2.4)),
        };
        let name = self.fresh_name(names);
        let line = self.add_way(make, Some(name.clone()), tenths(width), through);

        let distance = line.legs().find_map(|leg| self.road.first_crossing(leg))?;
        let crossing = self.road.pose_at(distance);
        let squareness = crossing.facing.vector().perp_dot(line.nearest(crossing.at).facing.vector()).abs();
        let size = Point::new(tenths(width / squareness.max(0.6) + 2.0 * ABUTMENT), ROAD_WIDTH + 1.0);
        let bridge = Place { name: "The bridge".into(), at: self.frame.tidy(crossing.at) };
        self.terrain.push(TerrainSpec::Bridge(Block {
            name: Some(bridge.name.clone()),
            at: bridge.at,
            size,
            degrees: crossing.facing.degrees().round(),
            made_of: *self.lots.pick(&[Material::Timber, Material::Adobe]),
            built_as: Building::default(),
            task: bridge_task,
        }));
        let approaches = Outline::rectangle(crossing, size.x + 2.0, size.y + 2.0);
        self.taken.push(approaches.clone());
        self.ways.push(approaches);
        self.water = Some((water, line));
        Some((name, bridge))
    }

    /// A ford, on a track that comes from the near edge and joins the main road beyond the water.
    pub fn add_ford(&mut self, name: &str, across: f64, joins_at: Option<Point>) -> Option<Place> {
        let (_, line) = self.water.as_ref()?;
        let middle = line.pose_at(line.length() * across);
        let over = Pose::new(middle.at, middle.facing.left().or_reversed_towards(self.frame.ahead()));
        let ford = Place { name: name.into(), at: self.frame.tidy(over.at) };
        let start = self.frame.at(self.frame.across_of(over.at) + self.lots.stray(0.05), 0.0);
        let end = joins_at.unwrap_or_else(|| self.frame.at(self.frame.across_of(over.at) + self.lots.stray(0.05), 1.0));
        let through = vec![start, over.offset(-5.0, 0.0), over.at, over.offset(5.0, 0.0), end];
        self.add_way(TerrainSpec::Road, None, TRACK_WIDTH, through);
        self.terrain.push(TerrainSpec::Ford(Crossing { name: Some(ford.name.clone()), at: ford.at, width: 5.0 }));
        Some(ford)
    }

    /// A road from the main one to a side of the table. There is none if it would run into the water.
    pub fn add_side_road(&mut self, from: Point, edge: Edge) {
        let start = self.frame.across_of(from);
        let end = if matches!(edge, Edge::Left) { 0.0 } else { 1.0 };
        let along = self.frame.along_of(from);
        let drift = self.lots.stray(0.12);
        let bend = self.frame.at(start + (end - start) * 0.45, along + drift * 0.2 + self.lots.stray(0.03));
        let through = vec![from, bend, self.frame.at(end, (along + drift).clamp(0.1, 0.9))];
        let line = smoothed(&through);
        let runs_by = |water: &Path| line.points().iter().any(|point| water.nearest(*point).at.distance(*point) < 5.0);
        if !self.water.as_ref().is_some_and(|(_, water)| runs_by(water)) {
            self.add_way(TerrainSpec::Road, None, TRACK_WIDTH + 0.3, through);
        }
    }

    /// A lane from the main road to a door, unless something is in the way.
    pub(super) fn add_lane(&mut self, door: Point, others: &[Outline]) {
        let junction = self.road.nearest(door).at;
        let Some(heading) = Heading::between(junction, door).filter(|_| junction.distance(door) > 6.0) else { return };
        let bend = Pose::new(junction.midpoint(door), heading).offset(0.0, self.lots.stray(1.2));
        let clear_of_road = smoothed(&[junction.move_towards(door, ROAD_WIDTH), bend, door]);
        if super::is_clear(&Outline::band(&clear_of_road, 1.4), others, 0.2) {
            self.add_way(TerrainSpec::Road, None, 1.4, vec![junction, bend, door]);
        }
    }

    fn add_way(
        &mut self,
        make: fn(Band) -> TerrainSpec,
        name: Option<String>,
        width: Inches,
        through: Vec<Point>,
    ) -> Path {
        let through: Vec<Point> = through.into_iter().map(|point| self.frame.tidy(point)).collect();
        let line = smoothed(&through);
        self.terrain.push(make(Band { name, width, through }));
        self.taken.push(Outline::band(&line, width));
        self.ways.push(Outline::band(&line, width));
        line
    }
}

fn smoothed(through: &[Point]) -> Path {
    Path::new(through[0], through.to_vec()).smoothed(CURVE_STEP)
}
