//! Villages, farms, camps and forts.

use adelante_engine::scenario::{Block, TaskSpec, TerrainSpec, WallRun};
use adelante_engine::{Building, WallKind};
use adelante_geometry::{Heading, Inches, Outline, Point, Pose};

use super::{MAX_TRIES, Map, Place, is_clear, tenths};
use crate::frame::Edge;

/// Half the width of a fort's gate.
const HALF_GATE: Inches = 2.2;

impl Map<'_> {
    /// Houses along the main road, perhaps at a crossroads. `None` if the water runs through it.
    pub fn add_village(&mut self, along: f64) -> Option<Place> {
        let centre = self.on_road(along);
        let radii = Point::new(self.lots.between(6.0, 7.2), self.lots.between(6.2, 7.6));
        let limits = Outline::oval(centre, radii);
        let is_wet =
            self.water.as_ref().is_some_and(|(_, line)| line.legs().any(|leg| limits.is_nearer_than(1.5, leg)));
        if is_wet || self.settlements.iter().any(|other| other.distance(centre.at) < 14.0) {
            return None;
        }
        for edge in [Edge::Left, Edge::Right] {
            if self.lots.chance(0.55) {
                self.add_side_road(centre.at, edge);
            }
        }

        let houses = self.add_street(self.road.distance_along(centre.at));
        if houses.len() < 3 {
            return None;
        }
        let name = self.fresh_name(&self.land.villages);
        let corners = houses.iter().flat_map(|house| house.corners()).copied();
        let green = [centre.offset(radii.x * 0.8, 0.0), centre.offset(-radii.x * 0.8, 0.0)];
        let flanks = [centre.offset(0.0, 4.5), centre.offset(0.0, -4.5)];
        let limits = Outline::hull(corners.chain(green).chain(flanks), 1.0, 4);
        self.add_outline(TerrainSpec::Village, Some(name.clone()), limits);
        self.settlements.push(centre.at);
        Some(Place { name, at: self.frame.tidy(centre.at) })
    }

    /// Houses down each side of the main road, round a point so far along it. One may be a church.
    fn add_street(&mut self, middle: Inches) -> Vec<Outline> {
        let mut houses = Vec::new();
        let mut wants_church = self.lots.chance(0.6);
        for left in [1.0, -1.0] {
            let mut along = middle - self.lots.between(4.5, 7.0);
            let end = middle + self.lots.between(4.0, 6.5);
            while along < end - 2.0 {
                let is_church = wants_church && self.lots.chance(0.35);
                let size = match is_church {
                    true => Point::new(3.2, 5.4),
                    false => Point::new(self.lots.between(2.3, 3.8), self.lots.between(2.3, 3.0)),
                };
                let roadside = self.road.pose_at(along + size.x / 2.0);
                let at = roadside.offset(0.0, left * (size.y / 2.0 + self.lots.between(1.9, 3.0)));
                let plot = Pose::new(at, roadside.facing.turned(self.lots.stray(6.0)));
                let outline = Outline::rectangle(plot, size.x, size.y);
                if self.is_on_table(&outline, 0.5)
                    && is_clear(&outline, &self.ways, 0.3)
                    && is_clear(&outline, &houses, 0.3)
                {
                    let built_as = if is_church { Building::Church } else { Building::House };
                    self.add_house(built_as, None, plot, size, None);
                    houses.push(outline);
                    wants_church &= !is_church;
                    along += size.x;
                }
                along += self.lots.between(0.6, 1.4);
            }
        }
        houses
    }

    /// A house with a walled yard, and a lane to the road.
    pub fn add_farm(&mut self, near: Point, task: Option<TaskSpec>) -> Option<Place> {
        for attempt in 0..MAX_TRIES {
            let at = self.spot_near(near, 9.0 * f64::from(attempt) / f64::from(MAX_TRIES));
            let to_road = Heading::between(at, self.road.nearest(at).at)?;
            let plot = Pose::new(at, to_road.turned(self.lots.stray(15.0)));
            let yard = Outline::rectangle(plot.shifted(-0.6, 0.0), 8.0, 9.0);
            if !self.is_on_table(&yard, 1.0) || !is_clear(&yard, &self.taken, 0.8) {
                continue;
            }
            let name = self.fresh_name(&self.land.farms);
            self.add_house(Building::Farm, Some(name.clone()), plot, Point::new(3.2, 4.2), task);
            let hand = *self.lots.pick(&[-4.3, 4.3]);
            let wall = [plot.offset(2.0, hand), plot.offset(-4.4, hand), plot.offset(-4.4, -hand * 0.4)];
            self.add_wall(WallKind::Short, &wall);
            let others = self.taken.clone();
            self.add_lane(plot.offset(2.6, 0.0), &others);
            self.taken.push(yard);
            self.settlements.push(at);
            return Some(Place { name, at });
        }
        None
    }

    pub fn add_camp(&mut self, near: Point) -> Option<Place> {
        let name = String::from("The camp");
        let at = self.add_patch(TerrainSpec::Camp, Some(name.clone()), near, Point::new(5.4, 3.8), 10.0)?;
        Some(Place { name, at })
    }

    /// Walls round a few buildings, with a gate at each end for the main road. Returns its square, and all its yard.
    pub fn add_fort(&mut self, along: f64, size: Point, wall: WallKind) -> Option<(Place, Vec<Point>)> {
        let middle = self.road.distance_along(self.on_road(along).at);
        let front = self.road.pose_at(middle - size.x / 2.0).at;
        let back = self.road.pose_at(middle + size.x / 2.0).at;
        let centre = Pose::new(front.midpoint(back), Heading::between(front, back)?);
        let half = size / 2.0;
        let ditch = Outline::rectangle(centre, size.x + 5.0, size.y + 5.0);
        if !self.is_on_table(&ditch, 0.0) {
            return None;
        }
        let bevel = *self.lots.pick(&[0.0, 2.0]);
        for hand in [1.0, -1.0] {
            let mut corners = vec![
                (-half.x, HALF_GATE),
                (-half.x, half.y - bevel),
                (bevel - half.x, half.y),
                (half.x - bevel, half.y),
                (half.x, half.y - bevel),
                (half.x, HALF_GATE),
            ];
            corners.dedup();
            self.add_wall(
                wall,
                &Vec::from_iter(corners.iter().map(|(ahead, left)| centre.offset(*ahead, left * hand))),
            );
            let plot = centre.shifted(self.lots.between(0.0, half.x - 5.0), hand * (half.y - 4.4).max(3.8));
            self.add_house(Building::Fort, None, plot, Point::new(3.8, 2.6), None);
        }
        let name = self.fresh_name(&self.land.forts);
        self.add_outline(
            TerrainSpec::Village,
            Some(name.clone()),
            Outline::rectangle(centre, size.x - 6.0, size.y - 7.0),
        );
        self.taken.push(ditch);
        self.settlements.push(centre.at);
        let yard = Outline::rectangle(centre, size.x, size.y).corners().iter().map(|it| self.frame.tidy(*it)).collect();
        Some((Place { name, at: self.frame.tidy(centre.at) }, yard))
    }

    /// A breastwork that faces the near edge, if there is room for it.
    pub fn add_breastwork(&mut self, at: Point) {
        let middle = Pose::new(at, self.frame.ahead().turned(self.lots.stray(12.0)));
        let outline = Outline::rectangle(middle, 3.0, 9.0);
        if self.is_on_table(&outline, 1.0) && is_clear(&outline, &self.taken, 0.3) {
            let line =
                [(1.2, 4.4), (-0.4, 3.0), (-0.4, -3.0), (1.2, -4.4)].map(|(ahead, left)| middle.offset(ahead, left));
            self.add_wall(WallKind::Works, &line);
            self.taken.push(outline);
        }
    }

    fn add_house(&mut self, built_as: Building, name: Option<String>, plot: Pose, size: Point, task: Option<TaskSpec>) {
        self.terrain.push(TerrainSpec::House(Block {
            name,
            at: self.frame.tidy(plot.at),
            size: Point::new(tenths(size.x), tenths(size.y)),
            degrees: plot.facing.degrees().round() + 0.0,
            made_of: *self.lots.pick(&self.land.materials),
            built_as,
            task,
        }));
    }

    pub(super) fn add_wall(&mut self, kind: WallKind, line: &[Point]) {
        let through = line.iter().map(|point| self.frame.tidy(*point)).collect();
        self.terrain.push(TerrainSpec::Wall(WallRun { name: None, kind, through, task: None }));
    }
}
