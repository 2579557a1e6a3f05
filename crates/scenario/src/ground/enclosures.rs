//! Which ground the walls enclose, gates and all, and so which side of a wall is its inside.

use std::sync::OnceLock;

use adelante_geometry::{Bounds, Heading, Inches, Outline, Point, Pose, Segment, enclosed_by, min_by_score, within};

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
/// A ring is a fort if more than this share of it is tall wall or house.
const FORT_STRENGTH: f64 = 0.6;
/// Any other ring encloses nothing if it is narrower than this: its walls only happen to meet.
const MIN_BREADTH: Inches = 4.0;
/// Of two yards that share a wall, one is the wall's inside only if it is stronger by this much.
const STRONGER_BY: f64 = 0.02;
/// How far from the end of a length its two faces are compared, so that the next length is not in the way.
const CLEAR_OF_END: Inches = 0.5;

/// A ground's enclosures, found when they are first needed. A copy finds its own, since it may be altered.
#[derive(Debug, Default)]
pub struct Enclosures(OnceLock<Vec<Enclosure>>);

/// The ground within one ring of walls. Gates, breaches and the houses that a wall runs up to are part of a ring.
#[derive(Debug)]
struct Enclosure {
    outline: Outline,
    /// The share of its ring that is tall wall or house.
    strength: f64,
}

impl Enclosure {
    fn is_fort(&self) -> bool {
        self.strength > FORT_STRENGTH
    }

    /// For a square or a circle, this is its width.
    fn breadth(&self) -> Inches {
        4.0 * self.outline.area() / self.outline.edges().map(Segment::length).sum::<Inches>()
    }
}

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
    fn enclosures(&self) -> &[Enclosure] {
        self.enclosures.0.get_or_init(|| find_enclosures(self))
    }

    /// Whether a point is less enclosed than the ground at the nearest part of a wall. A free-standing wall has no outside.
    pub fn is_outside(&self, wall: &Wall, point: Point) -> bool {
        if self.enclosures().is_empty() {
            return false;
        }
        let along = wall.line.heading();
        let clear_length = (wall.line.length() - 2.0 * CLEAR_OF_END).max(0.0);
        let foot = Segment::centred(wall.line.middle(), along, clear_length).nearest(point);
        let to_face = along.left().vector() * Wall::THICKNESS / 2.0;
        let inside = self.security_at(foot + to_face).max(self.security_at(foot - to_face));
        self.security_at(point) + STRONGER_BY < inside
    }

    /// Whether a point is within a ring that is mostly tall wall or house.
    pub fn is_in_fort(&self, point: Point) -> bool {
        self.enclosures().iter().any(|enclosure| enclosure.is_fort() && enclosure.outline.contains(point))
    }

    /// One for each ring round a point, and more for a strong ring: a fort's wall belongs to it, and not to the next field.
    fn security_at(&self, point: Point) -> f64 {
        let exactly_at = |point: Point| -> f64 {
            let rings = self.enclosures().iter().filter(|enclosure| enclosure.outline.contains(point));
            rings.map(|enclosure| 1.0 + enclosure.strength).sum()
        };
        // A point that lies on the line of a gate is in neither yard, so its neighbours are asked too.
        let neighbours = [Point::new(0.05, 0.03), Point::new(-0.03, 0.05), Point::new(-0.03, -0.05)];
        neighbours.into_iter().map(|step| exactly_at(point + step)).fold(0.0, f64::max)
    }
}

/// A line that a gate may open onto.
#[derive(Clone, Copy)]
struct Gatepost {
    line: Segment,
    /// The middle of the house that it is a face of.
    house: Option<Point>,
}

impl Gatepost {
    /// Whether it is a wall that begins where a gate ends, and carries on its line.
    fn is_in_line_with(self, gate: Segment) -> bool {
        let either_way = [self.line, Segment::new(self.line.to, self.line.from)];
        let carries_on =
            |wall: Segment| wall.from == gate.to && wall.heading().is_within(MAX_GATE_BEND, gate.heading());
        self.house.is_none() && either_way.into_iter().any(carries_on)
    }
}

/// Which openings close a ring.
#[derive(Clone, Copy, PartialEq)]
enum Gates {
    /// Only those between the ends of two walls that point at each other.
    InLine,
    /// Also those from a wall's end to a house, the side of another wall or the table's edge.
    Any,
}

/// A plain fort is listed twice, so that nothing which merely stands near it can claim its wall or cut up its yard.
fn find_enclosures(ground: &Ground) -> Vec<Enclosure> {
    let mut enclosures = rings(ground, Gates::InLine);
    enclosures.retain(Enclosure::is_fort);
    let is_real = |ring: &Enclosure| ring.is_fort() || within(MIN_BREADTH, ring.breadth());
    enclosures.extend(rings(ground, Gates::Any).into_iter().filter(is_real));
    enclosures
}

/// A house joins a ring through its middle, so that one which only leans on a wall takes nothing from the yard.
fn rings(ground: &Ground, gates: Gates) -> Vec<Enclosure> {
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
            lines.extend(gate_from(end, wall, &gateposts, &houses, gates));
        }
    }
    lines.extend(party_walls(&houses));

    let yards = enclosed_by(&lines).into_iter().filter(|piece| !is_open_country(piece, &table));
    yards.map(|outline| Enclosure { strength: strength_of(&outline, ground, &houses), outline }).collect()
}

fn strength_of(yard: &Outline, ground: &Ground, houses: &[&Outline]) -> f64 {
    const STEP: Inches = 0.5;
    let is_near = |wall: &&Wall| wall.kind.is_tall() && yard.bounds().grown(JOINED).is_crossed_by(wall.line);
    let tall: Vec<&Wall> = ground.walls.iter().chain(&ground.breaches).filter(is_near).collect();
    let is_built = |at: Point| {
        tall.iter().any(|wall| wall.line.distance_to_point(at) < 2.0 * TOUCHING)
            || houses.iter().any(|it| it.contains(at))
    };
    let mut built = 0.0;
    for side in yard.edges() {
        let parts = (side.length() / STEP).ceil();
        let built_parts = (0..parts as u32).filter(|part| is_built(side.at((f64::from(*part) + 0.5) / parts))).count();
        built += side.length() * built_parts as f64 / parts.max(1.0);
    }
    built / yard.edges().map(Segment::length).sum::<Inches>()
}

/// The lines that join one end of a wall to whatever it runs up to, or has a gate before.
fn gate_from(end: Pose, wall: Segment, gateposts: &[Gatepost], houses: &[&Outline], allowed: Gates) -> Vec<Segment> {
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
            let is_allowed = allowed == Gates::Any || post.is_in_line_with(gate);
            if carries_on && is_allowed || gate.length() < JOINED && leads_away {
                gates.push((gate, *post));
            }
        }
    }
    let Some((gate, post)) = min_by_score(gates, |(gate, _)| gate.length()) else { return Vec::new() };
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
