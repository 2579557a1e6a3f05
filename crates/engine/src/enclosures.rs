//! Which ground the walls enclose, gates and all, and so which side of a wall is its inside.

use std::sync::OnceLock;

use adelante_geometry::{Bounds, Heading, Inches, Outline, Point, Pose, Segment, enclosed_by, least, within};

use crate::{Feature, Ground, TerrainKind, Wall};

/// The widest opening that is a gate, and not an open side.
const MAX_GATE: Inches = 6.0;
/// A gate carries on the line of its wall, to within this many degrees. The mouth of a lane does not.
const MAX_GATE_BEND: f64 = 50.0;
/// Things this near each other are joined, since nobody can pass between them.
const JOINED: Inches = 1.0;
/// A wall's end is loose unless another wall is this near.
const TOUCHING: Inches = 0.02;
/// The table's edge closes an enclosure if it makes at most this share of the way round.
const MAX_EDGE_SHARE: f64 = 0.52;
/// Nor does the edge close one that takes more than this share of the table.
const MAX_TABLE_SHARE: f64 = 0.3;
/// How far from the end of a length its two faces are compared, so that the next length is not in the way.
const CLEAR_OF_END: Inches = 0.5;

/// A ground's enclosures, found when they are first needed. A copy finds its own, since it may be altered.
#[derive(Debug, Default)]
pub struct Enclosures(OnceLock<Vec<Outline>>);

impl Clone for Enclosures {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// They follow from the rest of the ground, so they never tell two grounds apart.
impl PartialEq for Enclosures {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Ground {
    /// The ground within each ring of walls. Gates, breaches and the houses that a wall runs up to are part of a ring.
    pub fn enclosures(&self) -> &[Outline] {
        self.enclosures.0.get_or_init(|| find_enclosures(self))
    }

    /// Whether a point lies on the outer side of a wall that encloses something. A free-standing wall has none.
    pub fn is_outside(&self, wall: &Wall, point: Point) -> bool {
        if self.enclosures().is_empty() {
            return false;
        }
        let along = wall.line.heading();
        let inner_part = Segment::centred(wall.line.middle(), along, (wall.line.length() - 2.0 * CLEAR_OF_END).max(0.0));
        let foot = inner_part.nearest(point);
        let towards_point = along.left().or_reversed_towards(Segment::new(foot, point).heading());
        let to_face = towards_point.vector() * Wall::THICKNESS / 2.0;
        self.rings_round(foot + to_face) < self.rings_round(foot - to_face)
    }

    fn rings_round(&self, point: Point) -> usize {
        self.enclosures().iter().filter(|enclosure| enclosure.is_near_point(2.0 * TOUCHING, point)).count()
    }
}

/// A line that a gate may open onto.
#[derive(Clone, Copy)]
struct Gatepost {
    line: Segment,
    /// The middle of the house that it is a face of.
    house: Option<Point>,
}

/// A house joins a ring through its middle, so that one which only leans on a wall takes nothing from the yard.
fn find_enclosures(ground: &Ground) -> Vec<Outline> {
    let walls: Vec<Segment> = ground.walls.iter().chain(&ground.breaches).map(|wall| wall.line).collect();
    if walls.is_empty() {
        return Vec::new();
    }
    let table = Outline::rectangle(Pose::new(ground.size / 2.0, Heading::EAST), ground.size.x, ground.size.y);
    let is_building = |feature: &&Feature| matches!(feature.kind, TerrainKind::House | TerrainKind::Tower);
    let houses: Vec<&Outline> = ground.features.iter().filter(is_building).map(|house| &house.outline).collect();

    let mut lines: Vec<Segment> = walls.iter().copied().chain(table.edges()).collect();
    let mut gateposts: Vec<Gatepost> = lines.iter().map(|&line| Gatepost { line, house: None }).collect();
    for house in &houses {
        gateposts.extend(house.edges().map(|line| Gatepost { line, house: Some(house.centre()) }));
    }
    for &wall in &walls {
        for end in [Pose::new(wall.to, wall.heading()), Pose::new(wall.from, wall.heading().reversed())] {
            lines.extend(gate_from(end, wall, &gateposts, &houses));
        }
    }
    lines.extend(party_walls(&houses));

    let mut enclosures = enclosed_by(&lines);
    enclosures.retain(|enclosure| !is_open_country(enclosure, &table));
    enclosures
}

/// The lines that join one end of a wall to whatever it runs up to, or has a gate before.
fn gate_from(end: Pose, wall: Segment, gateposts: &[Gatepost], houses: &[&Outline]) -> Vec<Segment> {
    if let Some(house) = houses.iter().find(|house| house.is_near_point(TOUCHING, end.at)) {
        return vec![Segment::new(end.at, house.centre())];
    }
    let straight_on = Segment::new(end.at, end.offset(MAX_GATE, 0.0));
    let near = Bounds::of([end.at]).grown(MAX_GATE + TOUCHING);
    let mut gates: Vec<(Segment, Gatepost)> = Vec::new();
    for post in gateposts.iter().filter(|post| post.line != wall && near.is_crossed_by(post.line)) {
        if post.line.distance_to_point(end.at) < TOUCHING {
            return Vec::new();
        }
        let ahead = straight_on.crossing(post.line).map(|part| straight_on.at(part));
        for far_side in [post.line.nearest(end.at), post.line.from, post.line.to].into_iter().chain(ahead) {
            let gate = Segment::new(end.at, far_side);
            let carries_on = within(gate.length(), MAX_GATE) && gate.heading().is_within(MAX_GATE_BEND, end.facing);
            let leads_away = wall.distance_to_point(far_side) > TOUCHING;
            if carries_on || gate.length() < JOINED && leads_away {
                gates.push((gate, *post));
            }
        }
    }
    let Some((gate, post)) = least(gates, |(gate, _)| gate.length()) else { return Vec::new() };
    let into_house = post.house.map(|middle| Segment::new(gate.to, middle));
    std::iter::once(gate).chain(into_house).collect()
}

/// A line between the middles of each two houses that adjoin.
fn party_walls(houses: &[&Outline]) -> Vec<Segment> {
    let mut lines = Vec::new();
    for (place, house) in houses.iter().enumerate() {
        for other in houses[..place].iter().filter(|other| other.bounds().grown(JOINED).meets(house.bounds())) {
            if house.edges().any(|face| other.is_nearer_than(JOINED, face)) {
                lines.push(Segment::new(house.centre(), other.centre()));
            }
        }
    }
    lines
}

/// Whether it is the table's edge, more than any wall, that bounds a piece of ground.
fn is_open_country(piece: &Outline, table: &Outline) -> bool {
    let is_on_edge = |point: Point| table.nearest_on_edge(point).distance(point) < 2.0 * TOUCHING;
    let way_round: Inches = piece.edges().map(Segment::length).sum();
    let along_edge: Inches = piece.edges().filter(|side| is_on_edge(side.middle())).map(Segment::length).sum();
    along_edge > way_round * MAX_EDGE_SHARE || along_edge > JOINED && piece.area() > table.area() * MAX_TABLE_SHARE
}
