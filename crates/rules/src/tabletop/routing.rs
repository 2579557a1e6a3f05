//! Finding the way: round houses, walls, fires and the enemy, and over the cheapest going.

use adelante_engine::{Feature, Ground, UnitId, Wall};
use adelante_geometry::{Fan, Network, Outline, TOLERANCE};

use super::gait::{Gait, brushes};
use super::going::{Route, surface_at};
use super::men::hull_round;
use super::prelude::*;
use super::ways::{CORNER_ROOM, way_round};

/// One unit's way-finding, among the troops and fires that now stand in its way.
pub struct Wayfinder<'a, T> {
    table: &'a Board<T>,
    gait: Gait,
    /// Each obstacle, and the room to keep from it.
    obstacles: Vec<(Outline, Inches)>,
    detours: Vec<Point>,
}

impl<'a, T: Mustered> Wayfinder<'a, T> {
    /// Friends give way; the enemy does not, unless it is the target of a `charge`.
    pub fn new(table: &'a Board<T>, troop: &Body, start: Point, charge: Option<UnitId>) -> Self {
        let gait = troop.gait;
        let mut finder = Self::over_empty_ground(table, gait);
        for other in table.troops.iter().filter(|other| other.id != troop.id && Some(other.id) != charge) {
            let is_enemy = other.side != troop.side && other.is_present() && other.house.is_none();
            let is_hulk = gait != Gait::Legs && other.men.is_empty() && other.towed_by != Some(troop.id);
            let room = gait.clearance() + if is_enemy { table.drill.keep_off } else { 0.0 };
            if is_enemy || is_hulk {
                // The rectangle round a bent line or column takes in ground where others may stand.
                let rectangle = other.footprint(0.0).filter(|rectangle| !rectangle.contains(start));
                let outline = rectangle.unwrap_or_else(|| hull_round(other.bases()));
                finder.avoid(other.footprint(room + 0.05).map(|wider| (outline, wider)), room, start);
            }
        }
        for &(centre, radius) in &table.fires {
            let ring = |radius| Outline::hull([centre], radius, 8);
            finder.avoid(Some((ring(radius), ring((radius + gait.clearance()) * 1.1))), gait.clearance(), start);
        }
        for (_, place) in table.barred.iter().filter(|(side, _)| *side == troop.side) {
            let outline = &table.ground.feature(*place).outline;
            let wider = Outline::hull(outline.corners().iter().copied(), CORNER_ROOM, 8);
            finder.avoid(Some((outline.clone(), wider)), gait.clearance(), start);
        }
        finder
    }

    /// As if no troops stood on the table.
    pub fn over_empty_ground(table: &'a Board<T>, gait: Gait) -> Self {
        Self { table, gait, obstacles: Vec::new(), detours: Vec::new() }
    }

    fn avoid(&mut self, shapes: Option<(Outline, Outline)>, room: Inches, start: Point) {
        // Something that a unit is already inside cannot be allowed to trap it.
        if let Some((outline, wider)) = shapes.filter(|(outline, _)| !outline.contains(start)) {
            let is_free = |point: &Point| self.gait.is_free(&self.table.ground, *point, self.gait.clearance());
            self.detours.extend(way_round(wider).into_iter().filter(is_free));
            self.obstacles.push((outline, room));
        }
    }

    fn is_clear(&self, leg: Segment) -> bool {
        self.obstacles.iter().all(|(outline, room)| !brushes(outline, *room, leg))
    }

    /// Whether nothing at all stops a straight move.
    pub fn can_go_straight(&self, leg: Segment) -> bool {
        self.is_clear(leg) && self.gait.price(&self.table.ground, false, leg).is_some()
    }

    /// Whether nothing but walls does.
    pub fn can_go_straight_over_walls(&self, leg: Segment) -> bool {
        self.is_clear(leg) && self.gait.price_over_walls(&self.table.ground, false, leg).is_some()
    }

    /// The last free point on the way from `from` to `to`.
    pub fn stop_short(&self, from: Point, to: Point) -> Point {
        let is_free = |point: &Point| {
            let spot = Segment::new(*point, *point);
            self.gait.is_free(&self.table.ground, *point, 0.2)
                && self.obstacles.iter().all(|(outline, room)| !outline.is_nearer_than(*room - TOLERANCE, spot))
        };
        Path::new(to, [from]).stations(0.25).map(|pose| pose.at).find(is_free).unwrap_or(from)
    }

    fn network(&self, by_road: bool) -> &Network {
        self.table.ways.network(self.gait, &self.table.ground, by_road)
    }

    /// Whether a route could end at a point.
    pub fn is_open(&self, point: Point) -> bool {
        let spot = Segment::new(point, point);
        self.gait.is_free(&self.table.ground, point, TOLERANCE)
            && self.obstacles.iter().all(|(outline, room)| !outline.is_nearer_than(*room, spot))
    }

    /// Every way of up to `limit` from a start, for [`Wayfinder::follow`].
    pub fn fan(&self, start: Point, limit: Inches, by_road: bool) -> Fan {
        let price = |leg| self.gait.price(&self.table.ground, by_road, leg);
        self.network(by_road).fan((start, limit), &self.detours, price, |leg| self.is_clear(leg))
    }

    pub fn follow(&self, fan: &Fan, trip: Segment, by_road: bool) -> Option<Route> {
        let price = |leg| self.gait.price(&self.table.ground, by_road, leg);
        fan.route(trip, price, |leg| self.is_clear(leg)).map(|path| Route::new(self.table, path))
    }

    fn path(&self, stops: &Path, by_road: bool) -> Option<Path> {
        let ground = &self.table.ground;
        if by_road && !stops.points().iter().all(|stop| surface_at(ground, *stop).is_road()) {
            return None;
        }
        let network = self.network(by_road);
        stops.legs().try_fold(Path::new(stops.start(), []), |so_far, trip| {
            let leg = network.route(
                trip,
                &self.detours,
                |leg| self.gait.price(ground, by_road, leg),
                |leg| self.is_clear(leg),
            );
            Some(so_far.then(&leg?))
        })
    }

    /// The way through some stops: by road or across country, whichever takes fewer `turns`.
    pub fn route(&self, stops: &Path, turns: impl Fn(&Route) -> f64) -> Option<Route> {
        let across_country = Route::new(self.table, self.path(stops, false)?);
        let by_road = (!across_country.is_all_road()).then(|| self.path(stops, true)).flatten();
        min_by_score(by_road.map(|path| Route::new(self.table, path)).into_iter().chain([across_country]), turns)
    }
}

/// The spot just outside a house that is nearest to `towards`, and clear of its neighbours and of any tall wall.
pub fn door(ground: &Ground, house: &Feature, towards: Point) -> Point {
    let outside = |face: Segment| {
        let sill = Segment::centred(face.middle(), face.heading(), (face.length() - 1.0).max(0.0));
        sill.nearest(towards) + face.heading().right().vector() * 0.45
    };
    let is_blocked = |door: &Point| !Gait::Legs.is_free(ground, *door, 0.2) || is_walled_off(ground, house, *door);
    let doors = house.outline.edges().map(outside);
    min_by_score(doors, |door| door.distance(towards) + if is_blocked(door) { 1e3 } else { 0.0 }).unwrap_or(towards)
}

/// Whether a tall wall stands between a point and the nearest part of a place, or along that part's edge.
pub fn is_walled_off(ground: &Ground, place: &Feature, from: Point) -> bool {
    if place.outline.contains(from) {
        return false;
    }
    let edge = place.outline.nearest_on_edge(from);
    let just_inside = edge.move_towards(place.outline.centre(), Wall::THICKNESS);
    Path::new(from, [edge, just_inside]).legs().any(|leg| ground.tall_wall_across(leg).is_some())
}

/// Where a unit's move begins: its own position, the door of its house, or the edge that it enters by.
pub fn starting_point(table: &Board<impl Mustered>, troop: &Body, towards: Point) -> Point {
    match (troop.house, troop.pose, &table.field.side(troop.side).entry) {
        (Some(house), ..) => door(&table.ground, table.ground.feature(house), towards),
        (_, Some(pose), _) => pose.at,
        (_, _, entry) => entry.as_ref().map_or(towards, Path::start),
    }
}
