//! A move along a route: planning it from a player's waypoints, and finding where it stops.

use adelante_engine::{FeatureId, UnitId};

use super::going::{Route, surface_at};
use super::placing::{Placing, Stance, stand};
use super::prelude::*;
use super::routing::{Wayfinder, door, starting_point};
use super::slots::ranks;

/// A blocked retreat tries headings this many degrees apart, out to a right angle each way.
const SWERVE_STEP: f64 = 15.0;
/// How far from the table's edge a running unit's front halts.
pub const EDGE_MARGIN: Inches = 0.8;
/// How far past its distance a running unit may go to get clear of friends in its way.
const PAST_FRIENDS: Inches = 4.0;
/// How finely a blocked unit looks back along its route for somewhere to stop.
const BACK_OFF_STEP: Inches = 0.25;

/// A unit of more men than this is slow to fit to the ground, and looks back in longer steps.
const GREAT_BODY: usize = 24;

/// Which way a unit faces when it stops.
#[derive(Clone, Copy, Debug)]
pub enum Facing {
    Given(Heading),
    /// The way that it was going.
    Onward,
    /// Towards a point, wherever it stops.
    Towards(Point),
}

/// What awaits a unit that gets to the very end of its route.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Ground,
    House(FeatureId),
    /// The table's edge, which it leaves by.
    Exit,
}

/// A move, ready to be made as far as the dice allow.
#[derive(Clone, Debug)]
pub struct Journey {
    pub unit: UnitId,
    pub route: Route,
    pub formation: Formation,
    pub facing: Facing,
    pub ending: Ending,
    /// Whether it may end right up against the enemy, as a flight or a charge may.
    pub is_desperate: bool,
}

/// Where a journey stops. A unit that leaves the table has no placing.
pub struct Stop {
    pub distance: Inches,
    pub placing: Option<Placing>,
}

impl Journey {
    pub fn new(troop: &Body, route: Route, formation: Formation, facing: Facing) -> Self {
        Self { unit: troop.id, route, formation, facing, ending: Ending::Ground, is_desperate: false }
    }

    fn stance_at(&self, troop: &Body, distance: Inches) -> Stance {
        let gone = self.route.path.truncated(distance);
        let onward = match gone.legs().last() {
            Some(leg) => leg.heading(),
            None => troop.pose.map_or(self.route.path.pose_at(0.0).facing, |pose| pose.facing),
        };
        let facing = match self.facing {
            Facing::Given(facing) => facing,
            Facing::Onward => onward,
            Facing::Towards(point) => Heading::between(gone.end(), point).unwrap_or(onward),
        };
        // The tail follows the old trail too, unless the unit has doubled back on it.
        let carries_on = |old: &&Path| {
            distance <= 0.0 || old.pose_at(old.length()).facing.is_within(100.0, gone.pose_at(0.0).facing)
        };
        let trail = troop.trail.as_ref().filter(carries_on).map_or(gone.clone(), |old| old.then(&gone));
        let trail = (trail.length() > 0.0 && facing.is_within(30.0, onward)).then_some(trail);
        Stance {
            front: Pose::new(gone.end(), facing),
            formation: self.formation,
            trail,
            is_desperate: self.is_desperate,
        }
    }

    /// The last legal place to stop within `reach` of the start.
    pub fn stop_within(&self, table: &Board<impl Mustered>, reach: Inches) -> Result<Stop, Refusal> {
        self.stop_between(table, 0.0, reach)
    }

    /// The fewest whole inches that a move must allow, for there to be anywhere to stop.
    pub fn least_reach(&self, table: &Board<impl Mustered>) -> Option<Inches> {
        let (troop, length) = (table.troop(self.unit), self.route.path.length());
        // Every reach that is too short to bring the unit on comes to the same thing.
        let is_new = |reach: &Inches| *reach == 0.0 || *reach > entry_length(table, troop);
        // A shorter reach has tried the stops further back, unless these are counted from the route's end.
        let untried = back_off_step(troop).max(1.0 - BACK_OFF_STEP);
        let floor = |reach: Inches| if reach < length { reach - untried } else { 0.0 };
        let mut reaches = (0..=length.ceil() as u32).map(f64::from).filter(is_new);
        reaches.find(|reach| self.stop_between(table, floor(*reach), *reach).is_ok())
    }

    /// [`Self::stop_within`], looking no further back than `floor`.
    fn stop_between(&self, table: &Board<impl Mustered>, floor: Inches, reach: Inches) -> Result<Stop, Refusal> {
        let (troop, length) = (table.troop(self.unit), self.route.path.length());
        let least = entry_length(table, troop);
        let furthest = if within(length, reach) { length } else { reach.max(least).min(length) };
        match self.ending {
            Ending::Exit if furthest == length => return Ok(Stop { distance: length, placing: None }),
            Ending::House(house) if furthest == length => {
                let mut stance = self.stance_at(troop, length);
                stance.front.at = table.ground.feature(house).outline.centre();
                return Ok(Stop { distance: length, placing: Some(stand(table, troop, &stance)?) });
            }
            _ => {}
        }
        let stop_at = |distance: Inches| {
            stand(table, troop, &self.stance_at(troop, distance))
                .map(|placing| Stop { distance, placing: Some(placing) })
        };
        stop_at(furthest).or_else(|refusal| {
            let earlier = (1..).map(|steps| furthest - f64::from(steps) * back_off_step(troop));
            earlier
                .take_while(|distance| *distance > least && within(floor, *distance))
                .find_map(|distance| stop_at(distance).ok())
                .ok_or(refusal)
        })
    }

    /// Where a running unit stops. It passes through friends, going on a little to get beyond them
    /// before it settles for less.
    pub fn run(&self, table: &Board<impl Mustered>, reach: Inches) -> Option<Stop> {
        let further = (0..=PAST_FRIENDS as u32)
            .filter_map(|extra| self.stop_between(table, reach, reach + f64::from(extra)).ok());
        further.into_iter().find(|stop| within(reach, stop.distance)).or_else(|| self.stop_within(table, reach).ok())
    }

    /// Whether it comes up against the table's edge within `reach`.
    pub fn meets_edge(&self, table: &Board<impl Mustered>, reach: Inches) -> bool {
        let path = &self.route.path;
        within(path.length(), reach) && !table.ground.bounds().grown(-EDGE_MARGIN - 0.05).contains(path.end())
    }
}

/// Whether a path ever comes nearer to the enemy, or goes forward past the nearest of them.
pub fn advances(table: &Board<impl Mustered>, side: SideId, path: &Path) -> bool {
    const SLACK: Inches = 0.25;
    let (start, room) =
        (path.start(), |at: Point| table.enemies_of(side).map(|enemy| enemy.gap_to_point(at)).fold(1e6, f64::min));
    let forward =
        table.nearest_enemy(side, start).map_or(Point::ZERO, |enemy| (enemy.centre() - start).normalize_or_zero());
    let floor = room(start) - SLACK;
    path.stations(0.5).any(|pose| room(pose.at) < floor || (pose.at - start).dot(forward) > SLACK)
}

/// The straight lines of retreat that are open for `distance` or as far as the table's edge:
/// along `from`'s facing first, then swerving more and more.
pub fn lines_of_retreat<'a, T: Mustered>(
    table: &'a Board<T>,
    finder: &'a Wayfinder<'a, T>,
    from: Pose,
    distance: Inches,
) -> impl Iterator<Item = Route> + 'a {
    let swerve =
        |step: u32| f64::from(step.div_ceil(2)) * if step.is_multiple_of(2) { SWERVE_STEP } else { -SWERVE_STEP };
    (0..=12).filter_map(move |step| {
        let line =
            Path::new(from.at, [from.at + from.facing.turned(swerve(step)).vector() * (distance + PAST_FRIENDS)]);
        let inland = table.ground.bounds().grown(-EDGE_MARGIN / 2.0);
        let path = Path::new(
            from.at,
            line.stations(0.25).skip(1).map(|pose| pose.at).take_while(|at| inland.contains(*at)).last(),
        );
        let needed = path.truncated(distance);
        let is_open = |path: &Path| path.legs().all(|leg| finder.can_go_straight(leg));
        [path, needed].into_iter().find(is_open).map(|path| Route::new(table, path))
    })
}

fn back_off_step(troop: &Body) -> Inches {
    if troop.men.len() > GREAT_BODY { BACK_OFF_STEP * 6.0 } else { BACK_OFF_STEP }
}

/// A unit that enters at all brings its whole length onto the table.
fn entry_length(table: &Board<impl Mustered>, troop: &Body) -> Inches {
    let depth = |troop: &Body| troop.piece.map_or(0.0, |piece| piece.size.depth);
    match troop.men.first() {
        _ if troop.queued.is_none() => 0.0,
        Some(man) if troop.is_body_of_men() => ranks(table.drill, troop, Formation::Column).depth() + man.size.depth,
        _ => depth(troop) / 2.0 + table.tow_of(troop).map_or(0.0, |gun| depth(gun)) + 1.2,
    }
}

/// Turns the stops that a player picked into a journey.
pub fn plan(
    table: &Board<impl Mustered>,
    troop: &Body,
    (waypoints, facing): (&[Point], Option<Heading>),
    formation: Formation,
    turns: impl Fn(&Route) -> f64,
) -> Result<Journey, Refusal> {
    let ground = &table.ground;
    let (&goal, via) = waypoints.split_last().ok_or("The move needs a destination.")?;
    if !waypoints.iter().all(|point| ground.bounds().contains(*point)) {
        return Err("That is off the table.".into());
    }
    let house = ground.find(TerrainKind::House, goal);
    if house.is_some() && house.map(|house| house.id) == troop.house {
        return Err("It is in that house already.".into());
    }
    if let Some(reason) = waypoints.iter().find_map(|point| surface_at(ground, *point).why_closed_to(troop.arm())) {
        return Err(reason.into());
    }
    let start = starting_point(table, troop, waypoints[0]);
    let finder = Wayfinder::new(table, troop, start, None);
    let mut stops = Path::new(start, []);
    for point in via {
        stops = stops.then(&Path::new(finder.stop_short(stops.end(), *point), []));
    }
    let last = house.map_or_else(|| finder.stop_short(stops.end(), goal), |house| door(ground, house, stops.end()));
    let route = finder.route(&stops.then(&Path::new(last, [])), turns).ok_or("There is no way through to there.")?;
    let facing = match (facing, table.nearest_enemy(troop.side, goal)) {
        (Some(facing), _) => Facing::Given(facing),
        (None, Some(enemy)) if formation != Formation::Column && troop.arm() != Arm::Vehicle => {
            Facing::Towards(enemy.centre())
        }
        _ => Facing::Onward,
    };
    let ending = house.map_or(Ending::Ground, |house| Ending::House(house.id));
    Ok(Journey { ending, ..Journey::new(troop, route, formation, facing) })
}
