//! The rectangle that something is built or sown on.

use adelante_engine::{Feature, Form, Ground};
use adelante_geometry::{Bounds, Heading, Inches, Point, Pose, min_by_score};

use crate::shapes::{at, local};

#[derive(Clone, Copy)]
pub struct Plot {
    pub centre: Pose,
    /// From the centre to a corner, in the plot's own coordinates.
    pub half: Point,
}

impl Plot {
    /// That of an uneven feature lies along its longest side.
    pub fn of(feature: &Feature) -> Self {
        if let Form::Block { centre, length, width } = feature.form {
            return Self { centre, half: at(length, width) / 2.0 };
        }
        let longest = min_by_score(feature.outline.edges(), |edge| -edge.length());
        let centre = Pose::new(feature.outline.centre(), longest.map_or(Heading::EAST, |edge| edge.heading()));
        let corners = feature.outline.corners().iter();
        Self { centre, half: corners.fold(Point::ZERO, |half, corner| half.max(local(centre, *corner).abs())) }
    }

    /// Turned, if need be, so that x runs along its longer side and its right side is the more southerly.
    pub fn lengthwise(self) -> Self {
        let is_long = self.half.x >= self.half.y;
        let along = if is_long { self.centre.facing } else { self.centre.facing.left() };
        let half = if is_long { self.half } else { at(self.half.y, self.half.x) };
        Self { centre: Pose::new(self.centre.at, along.or_reversed_towards(Heading::EAST)), half }
    }

    /// Places in rows that cover it. A vast one gets fewer, further apart.
    pub fn grid(self, step: Point) -> Vec<Point> {
        const MAX_COUNT: f64 = 6000.0;
        let step = step * (4.0 * (self.half / step).element_product() / MAX_COUNT).sqrt().max(1.0);
        let counts = (self.half / step).floor().min(Point::splat(MAX_COUNT)).as_ivec2();
        let mut places = Vec::new();
        for row in -counts.y..=counts.y {
            let along = (-counts.x..=counts.x).map(|column| f64::from(column) * step.x);
            places.extend(along.map(|x| self.centre.offset(x, f64::from(row) * step.y)));
        }
        places
    }
}

/// Whether a place is well inside a feature, and clear of what is built or runs there.
pub fn has_room(feature: &Feature, ground: &Ground, place: Point, room: Inches) -> bool {
    use adelante_engine::TerrainKind::{Bridge, House, Pond, River, Riverbed, Road, Tower, WeakBridge};
    let around = Bounds::of([place]).grown(room);
    let is_in_the_way = |other: &Feature| {
        matches!(other.kind, House | Tower | Road | River | Riverbed | Pond | Bridge | WeakBridge)
            && other.id != feature.id
            && other.outline.is_near_point(room, place)
    };
    ground.bounds().contains(place)
        && feature.outline.contains(place)
        && feature.outline.nearest_on_edge(place).distance(place) >= room * 0.6
        && !ground.features.any_near(around, is_in_the_way)
}
