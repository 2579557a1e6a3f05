//! Charging into contact.

use adelante_geometry::Aspect;

use super::reply::{Reached, may_reply};
use super::{Clash, sum};

use crate::santa_anna::morale::gives_up;
use crate::santa_anna::movement::rate::Pace;
use crate::santa_anna::prelude::*;
use crate::santa_anna::sequence::Yielded;
use crate::tabletop::approach::{approach, is_parted_by_wall};
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey};
use crate::tabletop::marks;
use crate::tabletop::placing::{Nearness, Placing};
use crate::tabletop::routing::{Wayfinder, starting_point};
use crate::tabletop::went::Went;

/// A charger that the ground or other troops hold back by more than this has not reached.
pub const CROWDED_OUT: Inches = 3.0;
/// A route that meets a wall this near its end is a charge at the men behind that wall.
const AT_A_WALL: Inches = 1.5;

/// A garrison comes out by a door, which may be this much nearer than its walls are.
const DOOR_ROOM: Inches = 1.5;

/// From a wall's centre line to the men at its foot.
const WALL_FOOT: Inches = 0.6;

pub fn can_charge(troop: &Troop) -> bool {
    let is_free = !troop.is.prone && !troop.is.rallying && troop.nerve() < Nerve::Wavering;
    is_free && troop.is_present() && troop.is_body_of_men() && !troop.is_only_leaders() && troop.points.count > 0
}

fn why_not(table: &Table, troop: &Troop, target: &Troop) -> Option<String> {
    let (pace, fights) =
        (Pace::of(table, troop), troop.this_turn.fought.iter().filter(|enemy| **enemy == target.id).count());
    let most = (pace.each * troop.points.count as f64).min(pace.cap_left);
    match () {
        _ if target.side == troop.side => Some("That is your own side.".into()),
        _ if !target.is_present() => Some("Nobody is there to charge. Move up to a gun to capture it.".into()),
        _ if target.house.is_some() && troop.arm() == Arm::Horse => Some("Horse cannot charge a house.".into()),
        _ if fights >= table.charts.melee.fights_a_turn.into() => {
            Some("These two have fought as often as they may this turn.".into())
        }
        _ if !troop.is_near(&table.ground, most + DOOR_ROOM, target) => {
            Some(format!("Too far: its points take it only {}.", inches(most)))
        }
        _ => None,
    }
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let targets =
        table.enemies_of(troop.side).filter(|target| can_charge(troop) && why_not(table, troop, target).is_none());
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    let choice = Action::Charge.button(
        troop.subject(),
        "Charge",
        "It pays for the moves into contact, and the melee is fought at once.",
    );
    (!targets.is_empty()).then(|| choice.asking("Target", FieldKind::Unit(targets)))
}

/// The way to the foot of the tall wall that a target mans, for troops with ladders.
fn by_ladder(table: &Table, troop: &Troop, target: &Troop, turns: impl Fn(&Route) -> f64) -> Option<Route> {
    let start = starting_point(table, troop, target.centre());
    let tall = table.ground.walls.iter().filter(|wall| troop.has(Trait::Ladders) && wall.kind.is_tall());
    let manned = tall.flat_map(|wall| {
        target
            .bases()
            .filter(|base| within(wall.gap_to(base), table.drill.behind_wall))
            .map(move |base| (wall, base.at()))
    });
    let feet = manned.filter_map(|(wall, man)| {
        let top = wall.line.nearest(man);
        let out = Heading::between(man, top)?.vector();
        ((start - top).dot(out) > 0.0).then_some(top + out * WALL_FOOT)
    });
    let foot = min_by_score(feet, |foot| foot.distance(start))?;
    Wayfinder::new(table, troop, start, Some(target.id)).route(&Path::new(start, [foot]), turns)
}

/// The quicker way into contact, and whether it is by ladder.
fn way_in(table: &Table, troop: &Troop, target: &Troop, pace: &Pace) -> Option<(Route, bool)> {
    let moves = |route: &Route| pace.moves(route);
    let ways = [(approach(table, troop, target, moves), false), (by_ladder(table, troop, target, moves), true)];
    let ways = ways.into_iter().filter_map(|(route, is_by_ladder)| Some((route?, is_by_ladder)));
    let (Route { path, .. }, is_by_ladder) = min_by_score(ways, |(route, _)| moves(route))?;
    // Men at a wall are fought across it, so the charge halts on this side.
    let crossings = table.ground.walls.iter().filter_map(|wall| path.first_crossing(wall.line));
    let halts = crossings.filter(|at| path.length() - at < AT_A_WALL).map(|at| at - WALL_FOOT);
    Some((Route::new(table, path.truncated(halts.fold(path.length(), f64::min))), is_by_ladder))
}

pub fn check(table: &Table, troop: &Troop, target: &Troop) -> Ruling {
    if let Some(reason) = why_not(table, troop, target) {
        return Err(reason.into());
    }
    let pace = Pace::of(table, troop);
    let (route, is_by_ladder) =
        way_in(table, troop, target, &pace).ok_or_else(|| format!("There is no way through to {}.", target.name))?;
    let (cost, length) = (pace.cost(&route), route.path.length());
    let too_far =
        |why: String| Err(format!("Too far to charge: {} is {} away, {why}.", target.name, inches(length)).into());
    if !within(length, pace.cap_left) {
        return too_far(format!("and it may go only {} more this turn", inches(pace.cap_left)));
    }
    if cost > troop.points.count {
        return too_far(format!("which needs {}, and it has {}", counted(cost, "point"), troop.points.count));
    }
    let facing = if is_by_ladder { Facing::Towards(target.centre()) } else { Facing::Onward };
    let journey =
        Journey { nearness: Nearness::Charges(target.id), ..Journey::new(troop, route, troop.formation, facing) };
    let no_room = || format!("There is no room to get at {}.", target.name);
    let stop = journey
        .stop_within(table, length)
        .ok()
        .filter(|stop| within(length - stop.distance, CROWDED_OUT))
        .ok_or_else(no_room)?;
    let is_in_contact = |placing: &Placing| is_by_ladder || !is_parted_by_wall(&table.ground, &placing.bases(), target);
    let placing = stop.placing.clone().filter(is_in_contact).ok_or_else(no_room)?;

    let is_straight_ahead = troop.pose.is_some_and(|pose| pose.aspect_from(target.centre()) == Aspect::Front);
    let clash = Clash { charger: troop.id, defender: target.id, from: troop.centre(), is_straight_ahead, is_by_ladder };
    let mut preview =
        Preview::new(format!("{}: charge {}{}", troop.name, target.name, if is_by_ladder { " by ladder" } else { "" }));
    preview.line("To contact", format!("{}, {}", inches(length), counted(cost, "point")), Rule::Charges.key());
    stop.reached().explain(table, Rule::Formations.key(), &mut preview);
    let mut arrived = troop.clone();
    placing.apply_to(&mut arrived.body);
    let wins = add_to_preview(table, clash, &arrived, &mut preview);
    (preview.odds, preview.outlook) = (Some(Odds::new("Wins the melee", wins)), Some(wins));
    preview.risks.extend(may_reply(table, target).then(|| Odds::new("The target is loaded, and may fire first", 1.0)));
    preview.marks = marks::of_charge(&journey.route.path, Some(&placing), length, wins);

    let verb = if table.interrupt.is_some() { "pursued" } else { "charged" };
    let way = format!("{}{}", inches(length), stop.reached().hindrances(table));
    let account = Rule::Charges.deed(troop, format!("{verb} {}: {way}, for {}", target.name, counted(cost, "point")));
    let went = Went { unit: troop.id, path: journey.route.path.truncated(stop.distance), placing, account };
    Ok(Checked::new(preview).then(Spent(troop.id, cost)).then(Yielded::Answer).then(went).then(Reached(clash)))
}

/// Adds each side's dice to a preview, and returns the chance that the charger wins.
fn add_to_preview(table: &Table, clash: Clash, charger: &Troop, preview: &mut Preview) -> f64 {
    let defender = table.troop(clash.defender);
    if gives_up(defender) {
        preview.line("Routed, with no leader", "surrenders on contact", Rule::Surrender.key());
        return 1.0;
    }
    let pools = sum::pools(table, clash, charger);
    for (pool, who) in pools.iter().zip([charger, defender]) {
        preview.line(format!("{}: {}", who.name, pool.sum()), pool.result(), Rule::Melee.key());
    }
    let [wins, ties, loses] = sum::odds(&pools[0], &pools[1]);
    preview.line("Wins / ties / loses", [wins, ties, loses].map(percent).join(" / "), Rule::Melee.key());
    wins
}
