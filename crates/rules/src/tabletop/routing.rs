//! Finding the way: round houses, walls, fires and the enemy, and over the cheapest going.

use std::sync::{Arc, OnceLock};

use adelante_engine::{Feature, Form, Ground, UnitId, Wall};
use adelante_geometry::{Bounds, Fan, Network, Outline, TOLERANCE};

use super::going::{Route, Surface, stretches, surface_at};
use super::prelude::*;

/// How far outside a corner a route turns.
const CORNER_ROOM: Inches = 1.0;
/// How often a route may turn along a road or a riverbank.
const LANDMARK_STEP: Inches = 3.0;
/// How far apart the stepping stones are: near enough for a leg to make a knight's move among them.
const STONE_STEP: Inches = Network::LONGEST_LEG / 2.25;

/// How a mover treats the ground, which is all that a remembered route depends on.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Gait {
    #[default]
    Legs,
    Wheels,
    /// A vehicle that is no faster on a road.
    Tracks,
}

/// The networks worked out so far for the present ground: each gait's, across country and by road.
#[derive(Resource, Clone, Default)]
pub struct Ways(Arc<[[OnceLock<Network>; 2]; 3]>);

pub fn plugin(world: &mut World) {
    world.keep::<Gait>("gait").init_resource::<Ways>();
    world.add_observer(|_: On<adelante_engine::GroundRestored>, mut ways: ResMut<Ways>| *ways = Ways::default());
}

impl Gait {
    /// The room kept between its centre line and anything solid.
    fn clearance(self) -> Inches {
        if self == Self::Legs { 0.35 } else { 0.74 }
    }

    /// Roughly what an inch costs, for choosing among routes. The allowance does the real sum.
    fn cost(self, surface: Surface) -> Option<f64> {
        match (self, surface) {
            (_, Surface::Closed | Surface::Water) => None,
            (_, Surface::Road | Surface::Bridge) => Some(1.0),
            (Self::Legs, Surface::Open) | (Self::Tracks, Surface::Open | Surface::Bad) => Some(1.0),
            (Self::Legs, Surface::Bad) => Some(1.6),
            (Self::Legs, Surface::Slope) => Some(2.0),
            (Self::Legs, Surface::Riverbed(width)) => Some((11.0 / width).max(1.0)),
            (Self::Wheels, Surface::Open | Surface::Bad) => Some(2.0),
            (_, Surface::Slope | Surface::Riverbed(_)) => None,
        }
    }

    fn is_stopped_by(self, wall: &Wall) -> bool {
        self != Self::Legs || wall.kind.is_tall()
    }

    fn is_free(self, ground: &Ground, point: Point, room: Inches) -> bool {
        let spot = Segment::new(point, point);
        ground.bounds().contains(point)
            && self.cost(surface_at(ground, point)).is_some()
            && solids_near(ground, spot, room).all(|solid| !solid.outline.is_nearer_than(room, spot))
            && ground.walls.iter().all(|wall| !self.is_stopped_by(wall) || wall.line.distance_to_point(point) >= room)
    }

    fn price(self, ground: &Ground, by_road: bool, leg: Segment) -> Option<f64> {
        let is_near = |wall: &Wall| Bounds::around(wall.line).grown(self.clearance()).is_crossed_by(leg);
        let walls = ground.walls.iter().filter(|wall| self.is_stopped_by(wall) && is_near(wall));
        if walls.into_iter().any(|wall| cuts_closer(self.clearance(), leg, |line| wall.line.distance_to(line)))
            || solids_near(ground, leg, self.clearance()).any(|solid| brushes(&solid.outline, self.clearance(), leg))
        {
            return None;
        }
        stretches(ground, &[], leg)
            .map(|s| Some(s.length * self.cost(s.surface).filter(|_| !by_road || s.surface.is_road())?))
            .sum()
    }

    fn network(self, ground: &Ground, by_road: bool) -> Network {
        let wall_ends = ground.walls.iter().filter(|wall| self.is_stopped_by(wall)).flat_map(|wall| {
            let centre = Pose::new(wall.line.middle(), wall.line.heading());
            way_round(Outline::rectangle(centre, wall.line.length() + CORNER_ROOM * 1.6, CORNER_ROOM * 1.6))
        });
        let is_usable = |point: &Point| {
            self.is_free(ground, *point, self.clearance()) && (!by_road || surface_at(ground, *point).is_road())
        };
        let mut turns: Vec<Point> =
            ground.features.iter().flat_map(landmarks).chain(wall_ends).filter(is_usable).collect();
        let is_needed =
            |stone: &Point| turns.iter().all(|turn| turn.distance_squared(*stone) > (STONE_STEP / 2.0).powi(2));
        let stones: Vec<Point> = stepping_stones(ground).filter(|stone| is_usable(stone) && is_needed(stone)).collect();
        turns.extend(stones);
        Network::new(turns)
    }
}

/// Houses and towers: what nobody walks through.
pub fn solids(ground: &Ground) -> impl Iterator<Item = &Feature> {
    ground.features.iter().filter(is_solid)
}

/// Those of them that might be within `room` of a line.
pub fn solids_near(ground: &Ground, line: Segment, room: Inches) -> impl Iterator<Item = &Feature> {
    ground.features.near(Bounds::around(line).grown(room)).filter(is_solid)
}

fn is_solid(feature: &&Feature) -> bool {
    feature.is(TerrainKind::House) || feature.is(TerrainKind::Tower)
}

/// Points all over the table, by which a search crosses ground that has no landmarks.
fn stepping_stones(ground: &Ground) -> impl Iterator<Item = Point> {
    let counts = (ground.size / STONE_STEP).ceil();
    let stone = move |x: u32, y: u32| (Point::new(x.into(), y.into()) + 0.5) / counts * ground.size;
    (0..counts.x as u32).flat_map(move |x| (0..counts.y as u32).map(move |y| stone(x, y)))
}

/// The corners of an outline, and enough points along its longer sides for a search to follow them.
fn way_round(outline: Outline) -> Vec<Point> {
    let along = |side: Segment| {
        let parts = (side.length() / (STONE_STEP * 2.0)).ceil().max(1.0);
        (0..parts as u32).map(move |part| side.at(f64::from(part) / parts))
    };
    outline.edges().flat_map(along).collect()
}

/// The points where a route might want to turn because of a feature.
fn landmarks(feature: &Feature) -> Vec<Point> {
    let along = |line: &Path, step| line.stations(step).map(|pose| pose.at).collect::<Vec<_>>();
    match (feature.kind, &feature.form) {
        (TerrainKind::Village, _) => Vec::new(),
        (TerrainKind::Road, Form::Band { line, .. }) => along(line, LANDMARK_STEP),
        (_, Form::Band { line, width }) => {
            let banks = [-1.0, 1.0].map(|side| line.shifted_left(side * (width / 2.0 + 0.4)));
            banks.iter().flat_map(|bank| along(bank, LANDMARK_STEP * 2.0)).collect()
        }
        (TerrainKind::House, &Form::Block { centre, length, width }) => {
            way_round(Outline::rectangle(centre, length + CORNER_ROOM * 1.6, width + CORNER_ROOM * 1.6))
        }
        (_, Form::Block { centre, length, .. }) => {
            vec![centre.offset(-length / 2.0, 0.0), centre.offset(length / 2.0, 0.0)]
        }
        (_, Form::Area) => {
            let (corners, centre) = (feature.outline.corners(), feature.outline.centre());
            let outside = |corner: &Point| *corner + (*corner - centre).normalize_or_zero() * CORNER_ROOM * 1.2;
            way_round(corners.iter().step_by(corners.len().div_ceil(10)).map(outside).collect())
        }
    }
}

/// Whether a leg passes closer to something than `room`. One that starts or ends closer may do so,
/// but may not get closer still.
fn cuts_closer(room: Inches, leg: Segment, distance_to: impl Fn(Segment) -> Inches) -> bool {
    let closest = distance_to(leg);
    let at = |point| distance_to(Segment::new(point, point));
    closest < room && (closest <= 0.0 || closest < at(leg.from).min(at(leg.to)) - TOLERANCE)
}

fn brushes(outline: &Outline, room: Inches, leg: Segment) -> bool {
    outline.bounds().grown(room).is_crossed_by(leg)
        && (outline.meets(leg)
            || outline.is_nearer_than(room, leg) && cuts_closer(room, leg, |line| outline.distance_to(line)))
}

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
        let mut finder = Self { table, gait, obstacles: Vec::new(), detours: Vec::new() };
        for other in table.troops.iter().filter(|other| other.id != troop.id && Some(other.id) != charge) {
            let is_enemy = other.side != troop.side && other.is_present() && other.house.is_none();
            let is_hulk = gait != Gait::Legs && other.men.is_empty() && other.towed_by != Some(troop.id);
            let room = gait.clearance() + if is_enemy { table.drill.keep_off } else { 0.0 };
            if is_enemy || is_hulk {
                finder.avoid(other.footprint(0.0).zip(other.footprint(room + 0.05)), room, start);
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
        let network = &self.table.ways.0[self.gait as usize][usize::from(by_road)];
        network.get_or_init(|| self.gait.network(&self.table.ground, by_road))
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
        least(by_road.map(|path| Route::new(self.table, path)).into_iter().chain([across_country]), turns)
    }
}

/// The spot just outside a house that is nearest to `towards`, and clear of its neighbours.
pub fn door(ground: &Ground, house: &Feature, towards: Point) -> Point {
    let outside = |face: Segment| {
        let sill = Segment::centred(face.middle(), face.heading(), (face.length() - 1.0).max(0.0));
        sill.nearest(towards) + face.heading().right().vector() * 0.45
    };
    let is_blocked = |door: &Point| !Gait::Legs.is_free(ground, *door, 0.2);
    let doors = house.outline.edges().map(outside);
    least(doors, |door| door.distance(towards) + if is_blocked(door) { 1e3 } else { 0.0 }).unwrap_or(towards)
}

/// Where a unit's move begins: its own position, the door of its house, or the edge that it enters by.
pub fn starting_point(table: &Board<impl Mustered>, troop: &Body, towards: Point) -> Point {
    match (troop.house, troop.pose, &table.field.side(troop.side).entry) {
        (Some(house), ..) => door(&table.ground, table.ground.feature(house), towards),
        (_, Some(pose), _) => pose.at,
        (_, _, entry) => entry.as_ref().map_or(towards, Path::start),
    }
}
