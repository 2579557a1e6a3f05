//! The way that a charge takes, and where it stands when it is in contact.

use adelante_engine::{FeatureId, Wall};
use adelante_geometry::Aspect;

use super::movement::pace;
use super::prelude::*;
use super::towns::{edge, halt};
use crate::tabletop::approach::{approach, is_parted_by_wall};
use crate::tabletop::gait::is_barred;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey};
use crate::tabletop::placing::{Nearness, Placing};
use crate::tabletop::routing::Wayfinder;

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

/// From a unit to the nearest base of a target, or to the edge of the target's town.
pub fn gap(table: &Table, troop: &Body, target: &Troop) -> Inches {
    let to_town = |town| troop.bases().map(|base| table.ground.feature(town).outline.gap_to(&base)).fold(1e6, f64::min);
    target.town.map_or_else(|| troop.gap_to(target), to_town)
}

/// The way to a unit in the field: ending square to the face that is struck if there is room, or else head on.
fn ways_to_unit(table: &Table, troop: &Troop, target: &Troop) -> Vec<(Route, Heading)> {
    let pace = pace(&table.charts);
    let (Some(route), Some(pose)) = (approach(table, troop, target, |route| route.turns(pace)), target.pose) else {
        return Vec::new();
    };
    let square = match pose.aspect_from(troop.centre()) {
        Aspect::Front => pose.facing.reversed(),
        Aspect::Rear => pose.facing,
        _ => pose.facing.left().or_reversed_towards(Segment::new(troop.centre(), pose.at).heading()),
    };
    let head_on = route.path.legs().last().map_or(square, Segment::heading);
    vec![(route.clone(), square), (route, head_on)]
}

/// The ways to the nearest parts of a town's edge, each from the stand that is nearest to it.
fn ways_to_town(table: &Table, troop: &Troop, garrison: &Troop, town: FeatureId) -> Vec<(Route, Heading)> {
    let (outline, pace) = (&table.ground.feature(town).outline, pace(&table.charts));
    let mut gates: Vec<Point> = troop.bases().map(|base| outline.nearest_on_edge(base.at())).collect();
    gates.extend(edge(&table.ground, town));
    // A town's edge that lies on a wall, or outside one, is no way in to its garrison.
    gates.retain(|gate| {
        let outside = gate.move_towards(outline.centre(), -Wall::THICKNESS);
        !is_parted_by_wall(&table.ground, &[Base::spot(outside)], garrison)
    });
    gates.sort_by(|a, b| troop.gap_to_point(*a).total_cmp(&troop.gap_to_point(*b)));
    let way = |gate: Point| {
        let stand = least(troop.bases(), |base| base.at().distance(gate))?;
        let goal = gate.move_towards(stand.at(), stand.size.depth / 2.0);
        let finder = Wayfinder::new(table, troop, stand.at(), None);
        let stops = Path::new(stand.at(), [finder.stop_short(stand.at(), goal)]);
        let route = finder.route(&stops, |route| route.turns(pace))?;
        let inwards = Heading::between(route.path.end(), outline.nearest_on_edge(route.path.end()));
        Some((route, inwards.unwrap_or(stand.pose.facing)))
    };
    gates.into_iter().take(GATES_TRIED).filter_map(way).collect()
}

/// The regiment keeps its place beside its leading stand if it can, and otherwise closes in on it.
fn arrive(table: &Table, troop: &Troop, target: &Troop, (route, facing): (Route, Heading)) -> Option<Contact> {
    let across = facing.left().vector();
    let middle = troop.pose?.at;
    let aside = across * across.dot(middle - route.path.start());
    let finder = Wayfinder::new(table, troop, middle, Some(target.id));
    [aside, Point::ZERO].into_iter().find_map(|aside| {
        let path = Path::new(route.path.start() + aside, route.path.points().iter().map(|point| *point + aside));
        let is_open = !is_barred(&table.ground, Segment::new(middle, path.start()))
            && path.legs().all(|leg| finder.can_go_straight(leg));
        if aside != Point::ZERO && !is_open {
            return None;
        }
        let journey = Journey::new(troop, Route::new(table, path.clone()), troop.formation, Facing::Given(facing));
        let (stop, placing) =
            halt(table, &Journey { nearness: Nearness::Charges(target.id), ..journey }, path.length()).ok()?;
        let mut arrived = troop.body.clone();
        placing.apply_to(&mut arrived);
        let is_in_contact = within(gap(table, &arrived, target), table.drill.contact)
            && !is_parted_by_wall(&table.ground, &placing.bases(), target)
            && (target.town.is_some() || arrived.touches(&table.ground, table.drill.contact, target));
        is_in_contact.then(|| Contact { route: route.clone(), path: path.truncated(stop.distance), placing })
    })
}

/// The first way that is within a move and ends in contact.
pub fn close(table: &Table, troop: &Troop, target: &Troop) -> Result<Contact, Refusal> {
    let (pace, reach) = (pace(&table.charts), table.charts.movement.distance);
    let ways =
        target.town.map_or_else(|| ways_to_unit(table, troop, target), |town| ways_to_town(table, troop, target, town));
    let cost = |(route, _): &(Route, Heading)| route.turns(pace) * reach;
    let cheapest = least(ways.iter().map(cost), |cost| *cost);
    let cheapest = cheapest.ok_or_else(|| format!("There is no way through to {}.", target.name))?;
    if !within(cheapest, reach) {
        return Err(format!("Too far: the way counts as {}, and a move is {}.", inches(cheapest), inches(reach)).into());
    }
    let contact =
        ways.into_iter().filter(|way| within(cost(way), reach)).find_map(|way| arrive(table, troop, target, way));
    contact.ok_or_else(|| format!("There is no room to get at {}.", target.name).into())
}
