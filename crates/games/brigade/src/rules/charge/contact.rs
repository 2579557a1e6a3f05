//! The way that a charge takes, and where it stands when it is in contact.

use adelante_engine::Wall;
use adelante_geometry::Aspect;
use adelante_tabletop::movement::approach::{approach, is_parted_by_wall};
use adelante_tabletop::movement::journey::{Facing, Journey};
use adelante_tabletop::movement::pathfinder::Pathfinder;
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::placing::{Nearness, Placing};
use adelante_tabletop::terrain::movement_class::is_barred;

use super::CannotCharge;
use crate::rules::movement::pace;
use crate::rules::prelude::*;
use crate::rules::towns::{edge, halt};

/// How many points of a town's edge a charger tries, nearest first.
const GATES_TRIED: usize = 20;

/// A charge that gets there.
pub struct Contact {
    /// The way of the leading stand, which is what is measured.
    pub route: Route,
    /// The way of the regiment's middle.
    pub path: Path,
    pub placing: Placing,
}

/// One way to a target, and the facing that it ends on.
struct Way {
    route: Route,
    facing: Heading,
}

/// From a unit to the nearest base of a target, or to the edge of the target's town.
pub fn gap(table: &Table, unit: &Body, target: &Body) -> Inches {
    let to_town = |town| unit.bases().map(|base| table.ground.feature(town).outline.gap_to(&base)).fold(1e6, f64::min);
    target.town.map_or_else(|| unit.gap_to(target), to_town)
}

/// The way to a unit in the field: ending square to the face that is struck if there is room, or else head on.
fn ways_to_unit(table: &Table, charts: &Charts, unit: &Body, target: &Body) -> Vec<Way> {
    let pace = pace(charts);
    let (Some(route), Some(pose)) = (approach(table, unit, target, |route| route.turns(pace)), target.pose) else {
        return Vec::new();
    };
    let square = match pose.aspect_from(unit.centre()) {
        Aspect::Front => pose.facing.reversed(),
        Aspect::Rear => pose.facing,
        _ => pose.facing.left().or_reversed_towards(Segment::new(unit.centre(), pose.at).heading()),
    };
    let head_on = route.path.legs().last().map_or(square, Segment::heading);
    vec![Way { route: route.clone(), facing: square }, Way { route, facing: head_on }]
}

/// The ways to the nearest parts of a town's edge, each from the stand that is nearest to it.
fn ways_to_town(table: &Table, charts: &Charts, unit: &Body, garrison: &Body, town: FeatureId) -> Vec<Way> {
    let outline = &table.ground.feature(town).outline;
    let pace = pace(charts);
    let mut gates: Vec<Point> = unit.bases().map(|base| outline.nearest_on_edge(base.at())).collect();
    gates.extend(edge(&table.ground, town));
    // A town's edge that lies on a wall, or outside one, is no way in to its garrison.
    gates.retain(|gate| {
        let outside = gate.move_towards(outline.centre(), -Wall::THICKNESS);
        !is_parted_by_wall(&table.ground, &[Base::spot(outside)], garrison)
    });
    gates.sort_by(|a, b| unit.gap_to_point(*a).total_cmp(&unit.gap_to_point(*b)));
    let way = |gate: Point| {
        let stand = min_by_score(unit.bases(), |base| base.at().distance(gate))?;
        let goal = gate.move_towards(stand.at(), stand.size.depth / 2.0);
        let finder = Pathfinder::new(table, unit, stand.at(), None);
        let stops = Path::new(stand.at(), [finder.stop_short(stand.at(), goal)]);
        let route = finder.route(&stops, |route| route.turns(pace))?;
        let inwards = Heading::between(route.path.end(), outline.nearest_on_edge(route.path.end()));
        Some(Way { route, facing: inwards.unwrap_or(stand.pose.facing) })
    };
    gates.into_iter().take(GATES_TRIED).filter_map(way).collect()
}

/// The regiment keeps its place beside its leading stand if it can, and otherwise closes in on it.
fn arrive(table: &Table, unit: &Body, target: &Body, Way { route, facing }: Way) -> Option<Contact> {
    let across = facing.left().vector();
    let middle = unit.pose?.at;
    let aside = across * across.dot(middle - route.path.start());
    let finder = Pathfinder::new(table, unit, middle, Some(target.id));
    [aside, Point::ZERO].into_iter().find_map(|aside| {
        let path = Path::new(route.path.start() + aside, route.path.points().iter().map(|point| *point + aside));
        let is_open = !is_barred(&table.ground, Segment::new(middle, path.start()))
            && path.legs().all(|leg| finder.can_go_straight(leg));
        if aside != Point::ZERO && !is_open {
            return None;
        }
        let journey = Journey::new(unit, Route::new(table, path.clone()), unit.formation, Facing::Given(facing));
        let (stop, placing) =
            halt(table, &Journey { nearness: Nearness::Charges(target.id), ..journey }, path.length()).ok()?;
        let mut arrived = unit.clone();
        placing.apply_to(&mut arrived);
        let is_in_contact = within(gap(table, &arrived, target), table.rules.contact)
            && !is_parted_by_wall(&table.ground, &placing.bases(), target)
            && (target.town.is_some() || arrived.touches(&table.ground, table.rules.contact, target));
        is_in_contact.then(|| Contact { route: route.clone(), path: path.truncated(stop.distance), placing })
    })
}

/// The first way that is within a move and ends in contact.
pub fn close(table: &Table, charts: &Charts, unit: &Body, target: &Body) -> Result<Contact, CannotCharge> {
    let reach = charts.movement.distance;
    let mut ways = match target.town {
        Some(town) => ways_to_town(table, charts, unit, target, town),
        None => ways_to_unit(table, charts, unit, target),
    };
    let cost = |way: &Way| way.route.turns(pace(charts)) * reach;
    let cheapest = ways.iter().map(cost).min_by(f64::total_cmp).ok_or(CannotCharge::NoWayThrough(target.id))?;
    if !within(cheapest, reach) {
        return Err(CannotCharge::TooFar { counts_as: cheapest, reach });
    }
    ways.retain(|way| within(cost(way), reach));
    ways.into_iter().find_map(|way| arrive(table, unit, target, way)).ok_or(CannotCharge::NoRoom(target.id))
}
