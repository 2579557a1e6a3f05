//! The tray under each unit: flocked, rimmed in its side's colour, and pointed where it faces.
//!
//! Men in close order share one, which bends with them. The first side's are rounded, and the second's cut square.

use adelante_engine::{Climate, FigureView, Model, SideId, UnitView, View};
use adelante_geometry::{Base, Inches, Outline, Point, Pose, min_by_score};

use crate::figures::{is_in_sight, usual_height};
use crate::pen::Pen;
use crate::shapes::{anticlockwise, at, eased, footprint, local, rounded_rect, shifted, signed_area};
use crate::{Drawing, Rgba, Style};

/// Bases nearer than this share a tray.
const CLOSE_ORDER: Inches = 0.3;
/// The same for a gun and its crew, who stand wider.
const CREW_GAP: Inches = 0.7;
/// A hole in a tray is filled if it is smaller than this many square inches.
const SMALLEST_HOLE: f64 = 0.5;
const RIM: Inches = 0.065;
/// In pixels.
const MIN_RIM: f64 = 1.9;
const POINT: Inches = 0.3;

/// Every unit's tray.
pub fn trays(view: &View, style: Style, pixels_per_inch: f64) -> Drawing {
    view.scene.units.iter().map(|unit| tray(unit, view, style, pixels_per_inch)).collect()
}

/// One unit's. A plan also shows each base on it, exactly.
pub fn tray(unit: &UnitView, view: &View, style: Style, pixels_per_inch: f64) -> Drawing {
    let Pen { mut drawing, pixel } = Pen::new(pixels_per_inch);
    let bases = Vec::from_iter(unit.figures.iter().filter(|it| is_in_sight(it, view)).map(|figure| figure.base));
    let side = Rgba::from(view.scenario.side(unit.side).colour);
    let rim = if unit.is_wrecked() { side.mixed(Rgba::hex(0x57504a), 0.7) } else { side.brighter(1.15) };
    // From across the table the rim is what tells the sides apart, so it thickens outwards.
    let spread = (MIN_RIM * pixel - RIM).clamp(0.0, 0.16);
    if let Some(house) = unit.inside.filter(|_| style == Style::Modelled && !bases.is_empty()) {
        // A garrison stands on the floor, and the house is its tray.
        drawing.edge(view.ground.feature(house).outline.corners().to_vec(), rim, RIM + spread);
        return drawing;
    }
    let has_pale_coats = Rgba::from(unit.dress.coat).lettering() == Rgba::INK;
    let flock = match (style, view.scenario.climate) {
        (Style::Modelled, _) if has_pale_coats => Rgba::hex(0x7c8048),
        (Style::Modelled, Climate::Desert) => Rgba::hex(0xaaa668),
        (Style::Modelled, Climate::Grassland) => Rgba::hex(0xc6bf88),
        (Style::Plan, _) => side.lighter(0.7),
    };
    let has_crew = unit.figures.iter().any(|figure| figure.model == Model::Gunner);
    let rings = outline(&bases, unit.side, if has_crew { CREW_GAP } else { CLOSE_ORDER }, spread / 2.0);
    if style == Style::Modelled {
        drawing.fill_with_holes(rings.iter().map(|ring| shifted(ring, at(0.06, -0.09))), Rgba::SHADOW);
    }
    let has_facing = unit.inside.is_none() && !unit.is_wrecked() && bases.len() == unit.figures.len();
    if let Some(front) = front_of(unit, style).filter(|_| has_facing) {
        let size = POINT + 2.0 * spread;
        let point = vec![front.offset(-RIM, size * 0.72), front.offset(-RIM, size * -0.72), front.offset(size, 0.0)];
        drawing.fill(point.clone(), rim);
        drawing.edge(point, rim.darker(0.45), 0.025);
    }
    drawing.fill_with_holes(rings.clone(), flock);
    drawing.edge_all(rings, rim, RIM + spread);
    if style == Style::Plan {
        drawing.edge_all(bases.iter().map(|base| footprint(base, 0.0)), side.darker(0.4), 0.02);
    }
    if unit.is_hidden { drawing.faded(0.55) } else { drawing }
}

fn edge_of(base: &Base, side: SideId, margin: Inches) -> Vec<Point> {
    let half = (at(base.size.depth, base.size.width) / 2.0 - RIM / 3.0 + margin).max(Point::splat(0.02));
    let ring = match side {
        SideId::First => {
            // Drawn large, since a circle gets its number of sides from its size.
            let large = rounded_rect(half * -3.0, half * 3.0, half.min_element().min(0.4 + margin) * 3.0);
            large.into_iter().map(|corner| corner / 3.0).collect()
        }
        SideId::Second => {
            let cut = half.min_element() * 0.22;
            let corner = [at(half.x, half.y - cut), at(half.x - cut, half.y)];
            let side = [corner[0], corner[1], corner[1] * at(-1.0, 1.0), corner[0] * at(-1.0, 1.0)];
            [side, side.map(|point| -point)].concat()
        }
    };
    ring.into_iter().map(|point| base.pose.offset(point.x, point.y)).collect()
}

/// Anticlockwise rings round each body of men, and clockwise ones round any hollow in it.
fn outline(bases: &[Base], side: SideId, gap: Inches, margin: Inches) -> Vec<Vec<Point>> {
    let edges = Vec::from_iter(bases.iter().map(|base| edge_of(base, side, margin)));
    let mut parts = Vec::new();
    let mut is_joined = vec![false; bases.len()];
    for (first, base) in bases.iter().enumerate() {
        for second in (first + 1..bases.len()).filter(|second| base.crowds(&bases[*second], gap)) {
            let both = edges[first].iter().chain(&edges[second]).copied();
            parts.push(polygon(Outline::hull(both, 0.0, 1).corners()));
            is_joined[first] = true;
            is_joined[second] = true;
        }
    }
    let singles = edges.into_iter().zip(is_joined).filter(|(_, is_joined)| !is_joined);
    let mut rings = Vec::from_iter(singles.map(|(edge, _)| edge));
    for body in geo::unary_union(&parts) {
        rings.push(corners(body.exterior()));
        let holes = body.interiors().iter().map(corners).filter(|hole| signed_area(hole) > SMALLEST_HOLE);
        rings.extend(holes.map(|hole| hole.into_iter().rev().collect()));
    }
    rings
}

fn polygon(corners: &[Point]) -> geo::Polygon {
    geo::Polygon::new(corners.iter().map(|corner| (corner.x, corner.y)).collect(), Vec::new())
}

/// Anticlockwise, and without the corners that hardly bend it.
fn corners(ring: &geo::LineString) -> Vec<Point> {
    let ring = geo::Simplify::simplify(ring, 0.002);
    anticlockwise(ring.coords().skip(1).map(|corner| Point::new(corner.x, corner.y)).collect())
}

/// Where a unit's facing is shown from: before the foremost figure that is near the middle of its front.
/// For men who face north that is beyond their heads, or they would hide it.
pub fn front_of(unit: &UnitView, style: Style) -> Option<Pose> {
    let middle = unit.pose().or(unit.figures.first().map(|figure| figure.base.pose))?;
    let from_middle = |figure: &&FigureView| {
        let place = local(middle, figure.base.at());
        place.y.abs() - place.x
    };
    let figure = min_by_score(&unit.figures, from_middle)?;
    let Base { pose, size } = figure.base;
    let northwards = eased(pose.facing.vector().y * 2.0 - 0.5);
    let overhang = (usual_height(figure) - size.radius()).max(0.0) * northwards;
    Some(Pose::new(pose.offset(size.depth / 2.0, 0.0) + style.lift(overhang), pose.facing))
}
