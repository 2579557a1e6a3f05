//! The shape of anything that is drawn on the table, and the handles by which it is changed.

use adelante_engine::scenario::{Area, Shape};
use adelante_geometry::{Heading, Inches, Outline, Path, Point, Pose, Segment, rounded};

/// Nothing is made thinner than this.
const MIN_SIZE: Inches = 0.5;
/// In points: a box that is smaller has handles only at its corners, so that there is room to take hold of it.
const ROOM_FOR_EDGES: f64 = 56.0;
/// In points, from a box to the handle that turns it.
pub const STALK: f64 = 24.0;
const TURN_STEP: f64 = 5.0;

#[derive(Clone, Debug, PartialEq)]
pub enum Footprint {
    Boxed {
        style: Style,
        at: Point,
        size: Point,
        degrees: f64,
    },
    Outline(Vec<Point>),
    /// One with a width is smoothed, as a road is.
    Line {
        through: Vec<Point>,
        width: Option<Inches>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    Oval,
    /// A rectangle that is square to the table.
    Upright,
    /// A rectangle that can be turned.
    Block,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// An edge or a corner of a box, as −1, 0 or 1 each way.
    Edge(Point),
    Turn,
    Point(usize),
    /// Half way from a point to the next. Dragging it makes a new one.
    Between(usize),
}

impl Footprint {
    pub fn between(style: Style, from: Point, to: Point) -> Self {
        Self::Boxed { style, at: rounded(from.midpoint(to)), size: rounded((to - from).abs()), degrees: 0.0 }
    }

    pub fn of_shape(shape: &Shape) -> Self {
        match *shape {
            Shape::Oval { at, radii, degrees } => Self::Boxed { style: Style::Oval, at, size: radii * 2.0, degrees },
            Shape::Rect { from, to } => Self::between(Style::Upright, from, to),
            Shape::Outline(ref corners) => Self::Outline(corners.clone()),
        }
    }

    /// An area that goes by other terrain has no shape of its own.
    pub fn of_area(area: &Area) -> Option<Self> {
        match area {
            Area::Rect { from, to } => Some(Self::between(Style::Upright, *from, *to)),
            Area::Outline(corners) => Some(Self::Outline(corners.clone())),
            Area::Within(..) | Area::Beside(..) => None,
        }
    }

    pub fn to_shape(&self) -> Shape {
        match *self {
            Self::Boxed { style: Style::Oval, at, size, degrees } => {
                Shape::Oval { at, radii: rounded(size / 2.0), degrees }
            }
            Self::Boxed { style: Style::Upright, at, size, .. } => {
                Shape::Rect { from: rounded(at - size / 2.0), to: rounded(at + size / 2.0) }
            }
            _ => Shape::Outline(self.trace().into_iter().map(rounded).collect()),
        }
    }

    pub fn to_area(&self) -> Area {
        match self.to_shape() {
            Shape::Rect { from, to } => Area::Rect { from, to },
            shape => Area::Outline(shape.outline().corners().to_vec()),
        }
    }

    /// With any wild number from a file brought within reach, so that it can be drawn and dragged back.
    pub fn tamed(mut self) -> Self {
        match &mut self {
            Self::Boxed { at, size, degrees, .. } => {
                *at = tame(*at);
                *size = tame(*size);
                *degrees = if degrees.is_finite() { *degrees } else { 0.0 };
            }
            Self::Outline(points) | Self::Line { through: points, .. } => {
                points.iter_mut().for_each(|it| *it = tame(*it))
            }
        }
        self
    }

    /// The points of its edge, or of its middle if it is a line.
    pub fn trace(&self) -> Vec<Point> {
        match self {
            &Self::Boxed { style, at, size, degrees } => {
                let centre = Pose::new(at, Heading::from_degrees(degrees));
                let is_oval = style == Style::Oval;
                if is_oval { Outline::oval(centre, size / 2.0) } else { Outline::rectangle(centre, size.x, size.y) }
                    .into()
            }
            Self::Line { through, width: Some(_) } if !through.is_empty() => {
                Path::new(through[0], through.iter().copied()).smoothed(1.5).points().to_vec()
            }
            Self::Outline(points) | Self::Line { through: points, .. } => points.clone(),
        }
    }

    pub fn is_closed(&self) -> bool {
        !matches!(self, Self::Line { .. })
    }

    pub fn covers(&self, spot: Point, slack: Inches) -> bool {
        let trace = self.trace();
        let Self::Line { width, .. } = self else { return Outline::from(trace).distance_to_point(spot) <= slack };
        let reach = slack + width.unwrap_or(0.0) / 2.0;
        trace.windows(2).any(|leg| Segment::new(leg[0], leg[1]).distance_to_point(spot) <= reach)
    }

    pub fn shift(&mut self, by: Point) {
        match self {
            Self::Boxed { at, .. } => *at = rounded(*at + by),
            Self::Outline(points) | Self::Line { through: points, .. } => {
                points.iter_mut().for_each(|point| *point = rounded(*point + by));
            }
        }
    }

    /// Each with its place, at so many points of the screen to the inch.
    pub fn handles(&self, scale: f64) -> Vec<(Handle, Point)> {
        match self {
            &Self::Boxed { style, at, size, degrees } => {
                let centre = Pose::new(at, Heading::from_degrees(degrees));
                let ways = [-1.0, 0.0, 1.0].into_iter().flat_map(|x| [-1.0, 0.0, 1.0].map(|y| Point::new(x, y)));
                let has_room = size.min_element() * scale > ROOM_FOR_EDGES;
                let ways = ways.filter(|way| way.x * way.y != 0.0 || has_room && *way != Point::ZERO);
                let edge = |way: Point| (Handle::Edge(way), centre.offset(way.x * size.x / 2.0, way.y * size.y / 2.0));
                let turn = (Handle::Turn, centre.offset(0.0, size.y / 2.0 + STALK / scale));
                ways.map(edge).chain((style != Style::Upright).then_some(turn)).collect()
            }
            Self::Outline(points) | Self::Line { through: points, .. } => {
                let legs = if self.is_closed() { points.len() } else { points.len().saturating_sub(1) };
                let leg = |place: usize| (place, Segment::new(points[place], points[(place + 1) % points.len()]));
                let long = (0..legs).map(leg).filter(|(_, leg)| leg.length() * scale > ROOM_FOR_EDGES / 2.0);
                let corners = points.iter().enumerate().map(|(place, point)| (Handle::Point(place), *point));
                corners.chain(long.map(|(place, leg)| (Handle::Between(place), leg.middle()))).collect()
            }
        }
    }

    /// Drags a handle to a spot. With `keeps_shape`, a box that is dragged by a corner grows evenly.
    pub fn pull(&mut self, handle: Handle, to: Point, keeps_shape: bool) {
        match (self, handle) {
            (Self::Boxed { at, degrees, .. }, Handle::Turn) => {
                *degrees = Heading::between(*at, to).map_or(*degrees, |up| whole_turn(up.right()));
            }
            (Self::Boxed { at, size, degrees, .. }, Handle::Edge(way)) => {
                let centre = Pose::new(*at, Heading::from_degrees(*degrees));
                let along =
                    Point::new(centre.facing.vector().dot(to - *at), centre.facing.left().vector().dot(to - *at));
                let reach = ((along * way + *size / 2.0) * 10.0).round() / 10.0;
                let mut wanted = Point::select(way.cmpeq(Point::ZERO), *size, reach.max(Point::splat(MIN_SIZE)));
                if keeps_shape && way.x * way.y != 0.0 {
                    wanted = *size * (wanted / *size).max_element();
                }
                let drift = (wanted - *size) * way / 2.0;
                *at = (centre.offset(drift.x, drift.y) * 100.0).round() / 100.0;
                *size = rounded(wanted);
            }
            (Self::Outline(points) | Self::Line { through: points, .. }, Handle::Point(place)) => points[place] = to,
            (Self::Outline(points) | Self::Line { through: points, .. }, Handle::Between(place)) => {
                points.insert(place + 1, to);
            }
            _ => {}
        }
    }

    /// Unless too few would be left.
    pub fn remove_point(&mut self, place: usize) {
        let fewest = if self.is_closed() { 3 } else { 2 };
        if let Self::Outline(points) | Self::Line { through: points, .. } = self
            && points.len() > fewest
        {
            points.remove(place);
        }
    }
}

/// A heading in degrees, to the nearest step.
pub fn whole_turn(heading: Heading) -> f64 {
    (heading.degrees() / TURN_STEP).round() * TURN_STEP + 0.0
}

pub fn tame(point: Point) -> Point {
    const FAR: Inches = 1000.0;
    Point::select(point.is_nan_mask(), Point::ZERO, point).clamp(Point::splat(-FAR), Point::splat(FAR))
}
