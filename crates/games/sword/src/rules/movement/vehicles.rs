//! Driving: fixed rates, leaving the table, clearing wrecks and backing away.

use adelante_tabletop::movement::ON_THE_SPOT;
use adelante_tabletop::movement::journey::{Ending, Facing, Journey, NoRoute, Stop, plan};
use adelante_tabletop::movement::pathfinder::{Pathfinder, starting_point};
use adelante_tabletop::movement::route::Route;

use super::Move;
use super::allowance::on_wheels;
use super::travel::{Gear, MoveEnded, Trip};
use crate::charts::Drive;
use crate::rules::capture::Seized;
use crate::rules::prelude::*;
use crate::rules::troop::{leave_table, units_round, with_tow};

/// A destination this near an exit is an order to leave by it.
const EXIT_REACH: Inches = 1.5;
/// A drive that ends this near an exit has reached it.
const AT_EXIT: Inches = 0.3;
/// How much longer a road may take before a vehicle that can break down leaves it.
const ROAD_PREFERENCE: f64 = 1.6;
/// How finely a vehicle that cannot steer feels its way up to an obstacle.
const STRAIGHT_STEP: Inches = 0.25;

/// The vehicles that cannot be driven this turn.
pub type Halted<'w, 's> = Query<'w, 's, (), Or<(With<Immobile>, With<Stalled>, With<Reversing>, With<Hitching>)>>;

pub struct Driven {
    pub journey: Journey,
    pub stop: Stop,
    pub drive: Drive,
}

pub struct Drove<'a> {
    pub unit: &'a Body,
    pub trip: &'a Trip,
}

pub struct RanDown {
    pub hunter: UnitId,
    pub fugitive: UnitId,
}

#[derive(Event)]
pub struct ClearWreck {
    pub by: UnitId,
    pub wreck: UnitId,
}

#[derive(Event)]
struct MustReverse(UnitId);

pub struct Reversed<'a>(pub &'a Trip);

pub enum CannotDrive {
    NotAVehicle,
    OnlyStraightAhead,
    NoWayOut,
    NoWreck,
}

/// Measures a vehicle's drive.
#[derive(SystemParam)]
pub struct Driving<'w, 's> {
    profiles: Profiles<'w, 's>,
    forward_only: Marked<'w, 's, ForwardOnly>,
}

impl Driving<'_, '_> {
    pub fn measure(
        &self,
        table: &Table,
        troop: Troop,
        waypoints: &[Point],
        facing: Option<Heading>,
    ) -> Result<Driven, Objection> {
        let drive = troop.drive().ok_or(CannotDrive::NotAVehicle)?;
        let (&asked, via) = waypoints.split_last().ok_or(NoRoute::NoDestination)?;
        let is_meant = |exit: &Point| within(exit.distance(asked.clamp(Point::ZERO, table.ground.size)), EXIT_REACH);
        let exit = exit_near(table, &self.profiles, troop, asked).filter(is_meant);
        let goal = exit.unwrap_or(asked);

        let is_forward_only = self.forward_only.contains(troop.entity);
        let mut journey = match troop.pose {
            Some(pose) if is_forward_only => {
                straight(table, troop.body, pose, (goal - pose.at).dot(pose.facing.vector()).max(0.0))
            }
            _ => {
                plan(table, troop.body, &[via, &[goal]].concat(), facing, Formation::Crew, |route| turns(drive, route))?
            }
        };
        if exit.is_some_and(|exit| within(journey.route.path.end().distance(exit), AT_EXIT)) {
            journey.ending = Ending::Exit;
        }
        if is_forward_only && journey.route.path.length() < ON_THE_SPOT {
            return Err(CannotDrive::OnlyStraightAhead.into());
        }
        let stop = journey.stop_within(table, journey.route.walk(on_wheels(drive)))?;
        Ok(Driven { journey, stop, drive })
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(drive);
    world.add_observer(clear_wreck);
    world.add_observer(reverse);
}

/// For a vehicle that can be driven.
pub fn offer(table: &Table, charts: &Charts, profiles: &Profiles, troop: Troop) -> Vec<Choice> {
    let mut choices = Vec::new();
    if exit_near(table, profiles, troop, troop.centre()).is_some() {
        choices.push(Action::Leave.button(troop.subject()));
    }
    if wreck_beside(table, charts, troop.body).is_some() {
        choices.push(Action::ClearWreck.button(troop.subject()));
    }
    choices
}

/// A side's vehicles that have left the table and can still be caught, each with where it left.
fn fugitives<'a>(table: &'a Table, profiles: &Profiles, side: SideId) -> Vec<(&'a Body, Point)> {
    let mut fugitives = Vec::new();
    for unit in table.army(side) {
        if let Some(Gone::Left(at)) = unit.gone
            && !unit.is_wrecked
            && profiles.of(unit).profile.escape.is_some()
        {
            fugitives.push((unit, at));
        }
    }
    fugitives
}

/// The point nearest to `point` on the same table edge as `exit`.
fn on_same_edge(table: &Table, exit: Point, point: Point) -> Point {
    let size = table.ground.size;
    let inside = point.clamp(Point::ZERO, size);
    if exit.y.min(size.y - exit.y) <= exit.x.min(size.x - exit.x) {
        inside.with_y(exit.y)
    } else {
        inside.with_x(exit.x)
    }
}

/// Where a vehicle may leave the table: by its own road, or anywhere along the edge that a fugitive left by.
fn exit_near(table: &Table, profiles: &Profiles, troop: Troop, point: Point) -> Option<Point> {
    if let Some(exit) = troop.own_exit() {
        return Some(exit);
    }
    let exits =
        fugitives(table, profiles, troop.side.enemy()).into_iter().map(|(_, at)| on_same_edge(table, at, point));
    min_by_score(exits, |exit| exit.distance(point))
}

/// How routes are compared.
pub fn turns(drive: Drive, route: &Route) -> f64 {
    let turns = route.turns(on_wheels(drive));
    if drive.breaks_down && !route.is_all_road() { turns.max(1.0) * ROAD_PREFERENCE } else { turns }
}

pub fn check_leave(InRef(order): InRef<Order>, table: Table, driving: Driving) -> Result<Move, Objection> {
    let profiles = &driving.profiles;
    let troop = profiles.of(table.actor_of(order)?);
    let drive = troop.drive().ok_or(CannotDrive::NotAVehicle)?;

    // A chaser may follow a fugitive's road or cut straight for the edge, whichever is quicker.
    let here = starting_point(&table, troop.body, troop.centre());
    let mut exits = Vec::from_iter(exit_near(&table, profiles, troop, here));
    exits.extend(fugitives(&table, profiles, troop.side.enemy()).into_iter().map(|(_, at)| at));
    let turns_to = |exit: &Point| {
        let journey = plan(&table, troop.body, &[*exit], None, Formation::Crew, |route| turns(drive, route));
        journey.map_or(f64::INFINITY, |journey| turns(drive, &journey.route))
    };
    let exit = min_by_score(exits, turns_to).ok_or(CannotDrive::NoWayOut)?;
    Ok(Move::Drive(driving.measure(&table, troop, &[exit], None)?))
}

/// A move along a vehicle's own facing, backwards if `distance` is negative, up to the first obstacle.
fn straight(table: &Table, unit: &Body, pose: Pose, distance: Inches) -> Journey {
    let finder = Pathfinder::new(table, unit, pose.at, None);
    let is_open = |to: &Point| {
        table.ground.bounds().grown(0.01).contains(*to) && finder.can_go_straight(Segment::new(pose.at, *to))
    };
    let wanted = Path::new(pose.at, [pose.offset(distance, 0.0)]);
    let end = wanted.stations(STRAIGHT_STEP).map(|step| step.at).take_while(is_open).last();
    Journey::new(unit, Route::new(table, Path::new(pose.at, end)), Formation::Crew, Facing::Given(pose.facing))
}

fn drive(order: On<Move>, table: Table, charts: Res<Charts>, profiles: Profiles, mut commands: RuleCommands) {
    let Move::Drive(Driven { journey, stop, .. }) = &*order else { return };
    let troop = profiles.of(table.unit(journey.unit));
    commands.trigger(GoUsed::by(troop.body));
    let trip = Trip::roll(&table, &charts, troop, journey, Gear::Forward, Ok(stop.clone()), &mut commands);
    commands.log(&Drove { unit: troop.body, trip: &trip });
    trip.make(&table, &mut commands);
    let has_left = trip.went_as_intended() && trip.stop.placing.is_none();
    if !has_left {
        return commands.trigger(MoveEnded(troop.id));
    }

    let exit = journey.route.path.end();
    for leaver in with_tow(&table, troop.body) {
        leave_table(&mut commands, leaver, Gone::Left(exit));
    }
    for (fugitive, left_at) in fugitives(&table, &profiles, troop.side.enemy()) {
        if within(on_same_edge(&table, left_at, exit).distance(exit), AT_EXIT) {
            commands.log(&RanDown { hunter: troop.id, fugitive: fugitive.id });
            for prize in with_tow(&table, fugitive) {
                commands.trigger(Seized { prize: prize.id, by: troop.id });
            }
        }
    }
}

fn wreck_beside(table: &Table, charts: &Charts, unit: &Body) -> Option<UnitId> {
    let reach = charts.movement.hitch_reach;
    let wrecks =
        units_round(table, unit, reach).filter(|other| other.is_wrecked && other.touches(&table.ground, reach, unit));
    min_by_score(wrecks, |wreck| wreck.gap_to(unit)).map(|wreck| wreck.id)
}

pub fn check_clear_wreck(
    InRef(order): InRef<Order>,
    table: Table,
    charts: Res<Charts>,
) -> Result<ClearWreck, Objection> {
    let unit = table.actor_of(order)?;
    Ok(ClearWreck { by: unit.id, wreck: wreck_beside(&table, &charts, unit).ok_or(CannotDrive::NoWreck)? })
}

fn clear_wreck(order: On<ClearWreck>, table: Table, mut commands: RuleCommands) {
    commands.trigger(GoUsed::by(table.unit(order.by)));
    leave_table(&mut commands, table.unit(order.wreck), Gone::Lost);
    commands.log(&*order);
}

/// Vehicles that must reverse do so before any card is turned.
pub fn back_away(table: Table, reversing: Marked<Reversing>, mut commands: Commands) {
    for unit in table.units().filter(|unit| reversing.contains(unit.entity)) {
        commands.trigger(MustReverse(unit.id));
    }
}

fn reverse(
    order: On<MustReverse>,
    table: Table,
    charts: Res<Charts>,
    profiles: Profiles,
    held: Query<(), Or<(With<Stunned>, With<Immobile>, With<Stalled>)>>,
    mut commands: RuleCommands,
) {
    let troop = profiles.of(table.unit(order.0));
    let Some((pose, drive)) = troop.pose.zip(troop.drive()) else { return };
    if !troop.is_present() || held.contains(troop.entity) {
        return;
    }
    let journey = straight(&table, troop.body, pose, -drive.open);
    let intended = journey.stop_within(&table, drive.open);
    let trip = Trip::roll(&table, &charts, troop, &journey, Gear::Reverse, intended, &mut commands);
    commands.log(&Reversed(&trip));
    trip.make(&table, &mut commands);
    commands.entity(troop.entity).insert(Backed(table.turn()));
    commands.trigger(MoveEnded(troop.id));
}
