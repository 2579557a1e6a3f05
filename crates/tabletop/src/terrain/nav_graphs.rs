//! The points where routes may turn, and the networks that join them.

use std::sync::{Arc, OnceLock};

use adelante_engine::{Feature, Form, Ground, GroundRestored, TerrainKind};
use adelante_geometry::{Inches, Network, Outline, Path, Point, Pose, Segment};
use bevy_ecs::prelude::*;
use strum::EnumCount;

use super::going::surface_at;
use super::march_map::MarchMaps;
use crate::components::MovementClass;

/// How far outside a corner a route turns.
pub(crate) const CORNER_ROOM: Inches = 1.0;
/// How often a route may turn along a road or a riverbank.
const LANDMARK_STEP: Inches = 3.0;
/// How far apart the stepping stones are: near enough for a leg to make a knight's move among them.
const STONE_STEP: Inches = 8.0;
/// Anything longer needs turns along it, as its ends may be more than a leg apart.
const LONG_SIDE: Inches = Network::LONGEST_LEG - 2.0;
/// How far from a bank or a coast a route runs.
const BANK_ROOM: Inches = 0.4;

/// The networks worked out so far for the present ground: each movement class's, across country and by road.
#[derive(Resource, Clone, Default)]
pub struct NavGraphs {
    networks: Arc<[[OnceLock<Network>; 2]; MovementClass::COUNT]>,
    pub(crate) march_maps: Arc<MarchMaps>,
}

pub fn plugin(world: &mut World) {
    world.init_resource::<NavGraphs>();
    world.add_observer(|_: On<GroundRestored>, mut graphs: ResMut<NavGraphs>| *graphs = NavGraphs::default());
}

impl NavGraphs {
    /// Whether nothing has been built or knocked down between the two.
    pub(crate) fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.networks, &other.networks)
    }

    pub(crate) fn network(&self, movement_class: MovementClass, ground: &Ground, by_road: bool) -> &Network {
        self.networks[movement_class as usize][usize::from(by_road)]
            .get_or_init(|| network(movement_class, ground, by_road))
    }
}

fn network(movement_class: MovementClass, ground: &Ground, by_road: bool) -> Network {
    let wall_ends = ground.walls.iter().filter(|wall| movement_class.is_stopped_by(wall)).flat_map(|wall| {
        let centre = Pose::new(wall.line.middle(), wall.line.heading());
        way_round(Outline::rectangle(centre, wall.line.length() + CORNER_ROOM * 1.6, CORNER_ROOM * 1.6))
    });
    let is_usable = |point: &Point| {
        movement_class.is_free(ground, *point, movement_class.clearance())
            && (!by_road || surface_at(ground, *point).is_road())
    };
    let turns: Vec<Point> = ground.features.iter().flat_map(landmarks).chain(wall_ends).filter(is_usable).collect();
    let is_needed =
        |stone: &Point| turns.iter().all(|turn| turn.distance_squared(*stone) > STONE_STEP * STONE_STEP / 4.0);
    let stones: Vec<Point> = stepping_stones(ground).filter(|stone| is_usable(stone) && is_needed(stone)).collect();
    Network::new(turns, stones)
}

/// Points all over the table, by which a search crosses ground that has no landmarks.
fn stepping_stones(ground: &Ground) -> impl Iterator<Item = Point> {
    let counts = (ground.size / STONE_STEP).ceil();
    let stone = move |x: u32, y: u32| (Point::new(x.into(), y.into()) + 0.5) / counts * ground.size;
    (0..counts.x as u32).flat_map(move |x| (0..counts.y as u32).map(move |y| stone(x, y)))
}

/// The corners of an outline, and enough points along its longer sides for a search to follow them.
pub(crate) fn way_round(outline: Outline) -> Vec<Point> {
    let along = |side: Segment| {
        let parts = (side.length() / LONG_SIDE).ceil().max(1.0);
        (0..parts as u32).map(move |part| side.at(f64::from(part) / parts))
    };
    outline.edges().flat_map(along).collect()
}

/// The points where a route might want to turn because of a feature.
fn landmarks(feature: &Feature) -> Vec<Point> {
    let along = |line: &Path, step| line.stations(step).map(|pose| pose.at).collect::<Vec<_>>();
    match (feature.kind, &feature.form) {
        (TerrainKind::Village | TerrainKind::Crops | TerrainKind::WallLine | TerrainKind::Cleared, _) => Vec::new(),
        (TerrainKind::Road, Form::Band { line, .. }) => along(line, LANDMARK_STEP),
        (_, Form::Band { line, width }) => {
            let banks = [-1.0, 1.0].map(|side| line.shifted_left(side * (width / 2.0 + BANK_ROOM)));
            banks.iter().flat_map(|bank| along(bank, LANDMARK_STEP * 2.0)).collect()
        }
        (TerrainKind::House, &Form::Block { centre, length, width }) => {
            way_round(Outline::rectangle(centre, length + CORNER_ROOM * 1.6, width + CORNER_ROOM * 1.6))
        }
        (_, Form::Block { centre, length, .. }) => {
            along(&Path::new(centre.offset(-length / 2.0, 0.0), [centre.offset(length / 2.0, 0.0)]), LONG_SIDE)
        }
        (_, Form::Area) => {
            let corners = feature.outline.corners();
            let centre = feature.outline.centre();
            let outside = |corner: &Point| *corner + (*corner - centre).normalize_or_zero() * CORNER_ROOM * 1.2;
            corners.iter().step_by(corners.len().div_ceil(10)).map(outside).chain(coast(&feature.outline)).collect()
        }
    }
}

/// Points just outside a large patch, all the way round, by which a search follows a long pass beside it.
fn coast(patch: &Outline) -> Vec<Point> {
    let is_large = patch.bounds().min.distance(patch.bounds().max) > LONG_SIDE;
    let Some(&last) = patch.corners().last().filter(|_| is_large) else { return Vec::new() };
    let edge = Path::new(last, patch.corners().iter().copied());
    let beside =
        edge.stations(STONE_STEP).skip(1).flat_map(|pose| [-BANK_ROOM, BANK_ROOM].map(|aside| pose.offset(0.0, aside)));
    beside.filter(|point| !patch.contains(*point)).collect()
}

#[cfg(test)]
mod tests {
    use adelante_engine::Scenario;
    use adelante_engine::scenario::parse_ron;

    use super::*;

    /// A pass 30″ long between mountains of many corners, and beyond it a bridge as long over a lake.
    const DEFILES: &str = r#"Scenario(rules: "", table: (96, 48), sides: [], terrain: [
        Mountains(shape: Outline([(10, 22), (40, 22), (42, 15), (41, 10), (42, 5), (40, -2), (25, -3), (10, -2),
            (8, 5), (9, 10), (8, 15), (9, 18)])),
        Mountains(shape: Outline([(40, 26), (10, 26), (8, 33), (9, 38), (8, 43), (10, 50), (25, 51), (40, 50),
            (42, 43), (41, 38), (42, 33), (41, 30)])),
        Pond(shape: Rect(from: (54, -2), to: (82, 50))),
        Bridge(at: (68, 8), size: (30, 3)),
    ])"#;

    /// A lane 40″ long between tall walls, a river with one bridge, a hill, a pond and a house.
    const TABLE: &str = r#"Scenario(rules: "", table: (96, 48), sides: [], terrain: [
        Wall(kind: Tall, through: [(2, 0), (2, 21), (42, 21), (42, 0)]),
        Wall(kind: Tall, through: [(2, 48), (2, 23.5), (42, 23.5), (42, 48)]),
        Riverbed(width: 3, through: [(60, 0), (63, 24), (60, 48)]),
        Bridge(at: (62, 36), size: (7, 3)),
        Hill(shape: Oval(at: (75, 12), radii: (8, 5))),
        Pond(shape: Oval(at: (78, 34), radii: (5, 7))),
        House(at: (51, 24), size: (4, 6)),
    ])"#;

    /// The cost of each route that a search finds, and of the best that turns at the same points with legs of any length.
    fn costs(ground: &Ground, movement_class: MovementClass, starts: &[Point]) -> Vec<[Option<f64>; 2]> {
        let network = network(movement_class, ground, false);
        let price = |leg| movement_class.price(ground, false, leg);
        let cost = |path: Option<Path>| path?.legs().map(price).sum();
        let goals = || stepping_stones(ground).map(|at| at + 1.3).filter(|at| movement_class.is_free(ground, *at, 1.0));
        let from = |&start: &Point| {
            let (network, fan) = (&network, network.fan((start, 1e4), &[], price, |_| true));
            let trips = goals().map(move |goal| Segment::new(start, goal));
            trips.map(move |trip| {
                [network.route(trip, || &[], price, |_| true), fan.route(trip, price, |_| true)].map(cost)
            })
        };
        starts.iter().flat_map(from).collect()
    }

    #[test]
    fn a_long_pass_and_a_long_bridge_are_found() {
        let ground = parse_ron::<Scenario>(DEFILES).unwrap().ground();
        for movement_class in [MovementClass::Legs, MovementClass::Wheels] {
            let trip = Segment::new(Point::new(2.0, 5.0), Point::new(92.0, 40.0));
            let route = network(movement_class, &ground, false).route(
                trip,
                || &[],
                |leg| movement_class.price(&ground, false, leg),
                |_| true,
            );
            // By the mouths of the pass and the ends of the bridge it is 19 + 30 + 19 + 30 + 33 inches.
            assert!(route.is_some_and(|route| (125.0..140.0).contains(&route.length())), "{movement_class:?}");
        }
    }

    #[test]
    fn short_legs_pulled_straight_lose_little_and_miss_no_way_through() {
        let ground = parse_ron::<Scenario>(TABLE).unwrap().ground();
        for movement_class in [MovementClass::Legs, MovementClass::Wheels] {
            let costs = costs(&ground, movement_class, &[Point::new(1.0, 22.2), Point::new(90.0, 5.0)]);
            assert!(costs.iter().filter(|[_, best]| best.is_some()).count() > 50);
            for [found, best] in costs {
                assert_eq!(found.is_some(), best.is_some());
                assert!(found <= best.map(|best| best * 1.03), "{found:?} against {best:?}");
            }
        }
    }
}
