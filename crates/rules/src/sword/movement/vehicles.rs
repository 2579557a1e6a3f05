//! Driving: fixed rates, leaving the table, clearing wrecks and backing away.

use adelante_engine::UnitId;

use super::allowance::driving;
use super::march::{preview_of, tell_move};
use super::travel::Arrived;
use crate::sword::capture::Seized;
use crate::sword::charts::Drive;
use crate::sword::prelude::*;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Ending, Facing, Journey, plan};
use crate::tabletop::marks::ON_THE_SPOT;
use crate::tabletop::routing::{Wayfinder, starting_point};

/// A destination this near an exit is an order to leave by it.
const EXIT_REACH: Inches = 1.5;
/// A drive that ends this near an exit has reached it.
const AT_EXIT: Inches = 0.3;

/// How much longer a road may take before a vehicle that can break down leaves it.
const ROAD_PREFERENCE: f64 = 1.6;

pub fn plugin(world: &mut World) {
    world.add_observer(drive);
    world.add_observer(clear_wreck);
    world.add_observer(reverse);
}

pub fn can_drive(troop: &Troop) -> bool {
    troop.drive().is_some() && !(troop.is.immobile || troop.is.stalled || troop.is.reversing || troop.is.hitching)
}

pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let mut choices = Vec::new();
    if can_drive(troop) && exit_near(table, troop, troop.centre()).is_some() {
        choices.push(match troop.profile.escape {
            Some(_) => Action::Leave.button(troop.subject(), "Run for the exit", "It drives for its exit, and leaves."),
            None => Action::Leave.button(troop.subject(), "Give chase", "It leaves for good, and takes what escaped."),
        });
    }
    if can_drive(troop) && wreck_beside(table, troop).is_some() {
        choices.push(Action::ClearWreck.button(
            troop.subject(),
            "Clear the wreck",
            "It spends its move shoving it aside.",
        ));
    }
    choices
}

/// The enemy vehicles that have left the table and can still be caught, each with where it left.
fn fugitives<'a>(table: &'a Table, hunter: &Troop) -> impl Iterator<Item = (&'a Troop, Point)> {
    let escaped = table.army(hunter.side.enemy()).filter(|troop| troop.profile.escape.is_some() && !troop.is_wrecked);
    escaped.filter_map(|troop| if let Some(Gone::Left(at)) = troop.gone { Some((troop, at)) } else { None })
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

/// Where a vehicle may leave the table: by its own road, or anywhere along the edge that its quarry left by.
fn exit_near(table: &Table, troop: &Troop, point: Point) -> Option<Point> {
    let chase =
        || min_by_score(fugitives(table, troop).map(|(_, at)| on_same_edge(table, at, point)), |at| at.distance(point));
    troop.profile.escape.filter(|_| troop.side == troop.profile.owner).or_else(chase)
}

pub fn turns(drive: Drive, route: &Route) -> f64 {
    let turns = route.turns(driving(drive));
    if drive.breaks_down && !route.is_all_road() { turns.max(1.0) * ROAD_PREFERENCE } else { turns }
}

pub fn check_drive(table: &Table, troop: &Troop, drive: Drive, (stops, facing): (&[Point], Option<Heading>)) -> Ruling {
    let mut stops = stops.to_vec();
    let goal = stops.last_mut().ok_or("The move needs a destination.")?;
    let is_at = |exit: &Point| within(exit.distance(goal.clamp(Point::ZERO, table.ground.size)), EXIT_REACH);
    let exit = exit_near(table, troop, *goal).filter(is_at);
    *goal = exit.unwrap_or(*goal);
    let mut journey = match troop.pose.filter(|_| troop.is.forward_only) {
        Some(pose) => straight(table, troop, pose, (*goal - pose.at).dot(pose.facing.vector()).max(0.0)),
        None => plan(table, troop, (&stops, facing), Formation::Crew, |route| turns(drive, route))?,
    };
    if exit.is_some_and(|exit| within(journey.route.path.end().distance(exit), AT_EXIT)) {
        journey.ending = Ending::Exit;
    }
    if troop.is.forward_only && journey.route.path.length() < ON_THE_SPOT {
        return Err("It can only go straight ahead, and only if the way is clear.".into());
    }
    let reach = journey.route.walk(driving(drive));
    let stop = journey.stop_within(table, reach)?;
    let mut preview = preview_of(table, troop, &journey, &stop);
    preview.line("Speed", format!("{} road, {} off", inches(drive.road), inches(drive.open)), Rule::Vehicles.key());
    let moves = (journey.route.turns(driving(drive)) - 1e-6).ceil();
    if moves > 1.0 {
        preview.line("The whole way takes", counted(moves as usize, "turn"), Rule::Vehicles.key());
    }
    preview.line(
        if stop.placing.is_none() { "Leaves the table after" } else { "Goes" },
        inches(stop.distance),
        Rule::Vehicles.key(),
    );
    preview.marks.push(Mark::Tag(journey.route.path.pose_at(stop.distance / 2.0).at, inches(stop.distance)));
    Ok(Checked::new(preview).then(Driven { journey, reach }).then(GoUsed::by(troop)))
}

pub fn check_leave(table: &Table, troop: &Troop) -> Ruling {
    let drive = troop.drive().ok_or("Only a vehicle can leave the table.")?;
    let here = starting_point(table, troop, troop.centre());
    // A chaser may follow its quarry's road or cut straight for the edge, whichever is quicker.
    let exits = exit_near(table, troop, here).into_iter().chain(fugitives(table, troop).map(|(_, at)| at));
    let turns_to = |exit: &Point| {
        let journey = plan(table, troop, (&[*exit], None), Formation::Crew, |route| turns(drive, route));
        journey.map_or(f64::INFINITY, |journey| turns(drive, &journey.route))
    };
    check_drive(table, troop, drive, (&[min_by_score(exits, turns_to).ok_or("It has no way out.")?], None))
}

/// A move along a vehicle's own facing, backwards if `distance` is negative, up to the first obstacle.
fn straight(table: &Table, troop: &Troop, pose: Pose, distance: Inches) -> Journey {
    let finder = Wayfinder::new(table, troop, pose.at, None);
    let is_open = |to: &Point| {
        table.ground.bounds().grown(0.01).contains(*to) && finder.can_go_straight(Segment::new(pose.at, *to))
    };
    let end =
        Path::new(pose.at, [pose.offset(distance, 0.0)]).stations(0.25).map(|step| step.at).take_while(is_open).last();
    Journey::new(troop, Route::new(table, Path::new(pose.at, end)), Formation::Crew, Facing::Given(pose.facing))
}

#[derive(Event)]
struct Driven {
    journey: Journey,
    reach: Inches,
}

fn drive(order: On<Driven>, umpire: Umpire, mut hand: Hand) {
    let (table, journey) = (umpire.table(), &order.journey);
    let troop = table.troop(journey.unit);
    let stop = super::travel::make(journey, &table, &mut hand, order.reach, |stop| {
        Rule::Vehicles.says(tell_move(&table, troop, stop, ""))
    });
    if stop.is_none_or(|stop| stop.placing.is_some()) {
        return hand.commands.trigger(Arrived(troop.id));
    }
    let exit = journey.route.path.end();
    for leaver in std::iter::once(troop).chain(table.tow_of(troop)) {
        leaver.leave(&mut hand.commands, Gone::Left(exit));
    }
    for (quarry, _) in
        fugitives(&table, troop).filter(|(_, at)| within(on_same_edge(&table, *at, exit).distance(exit), AT_EXIT))
    {
        hand.tell(Rule::Leaving.deed(troop, format!("ran down {}", quarry.name)));
        for prize in std::iter::once(quarry).chain(table.tow_of(quarry)) {
            hand.commands.trigger(Seized { prize: prize.id, by: troop.side });
        }
    }
}

fn wreck_beside<'a>(table: &'a Table, troop: &Troop) -> Option<&'a Troop> {
    let wrecks = table.troops.iter().filter(|wreck| wreck.is_wrecked);
    min_by_score(
        wrecks.filter(|wreck| wreck.touches(&table.ground, table.charts.movement.hitch_reach, troop)),
        |wreck| wreck.gap_to(troop),
    )
}

pub fn check_clear_wreck(table: &Table, troop: &Troop) -> Ruling {
    let wreck = wreck_beside(table, troop).ok_or("There is no wreck beside it.")?;
    let mut preview = Preview::new(format!("{}: clear away the wreck of {}", troop.name, wreck.name));
    preview.line("Takes", "its whole move", Rule::Wrecks.key());
    Ok(Checked::new(preview).then(ClearWreck { by: troop.id, wreck: wreck.id }).then(GoUsed::by(troop)))
}

#[derive(Event)]
struct ClearWreck {
    by: UnitId,
    wreck: UnitId,
}

fn clear_wreck(order: On<ClearWreck>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (troop, wreck) = (table.troop(order.by), table.troop(order.wreck));
    wreck.leave(&mut hand.commands, Gone::Lost);
    hand.tell(Rule::Wrecks.deed(troop, format!("cleared away the wreck of {}", wreck.name)));
}

#[derive(Event)]
struct Reversed(UnitId);

/// Vehicles that must reverse do so before any card is turned.
pub fn back_away(umpire: Umpire, mut commands: Commands) {
    for troop in umpire.table().troops.iter().filter(|troop| troop.is.reversing) {
        commands.trigger(Reversed(troop.id));
    }
}

fn reverse(reversed: On<Reversed>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(reversed.0);
    let is_held = !troop.is_present() || troop.is.stunned || troop.is.immobile || troop.is.stalled;
    if let (Some(pose), Some(drive), false) = (troop.pose, troop.drive(), is_held) {
        super::travel::make(&straight(&table, troop, pose, -drive.open), &table, &mut hand, drive.open, |stop| {
            Rule::Damage.says(format!("{} reversed {}.", troop.name, inches(stop.distance)))
        });
        hand.commands.entity(troop.entity).insert(Backed(table.turn));
        hand.commands.trigger(Arrived(troop.id));
    }
}
