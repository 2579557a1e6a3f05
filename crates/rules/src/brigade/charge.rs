//! A charge: a move into contact, for one low die. The melee waits until the fire phases are over.

use adelante_engine::FeatureId;
use adelante_geometry::Aspect;

use super::dice::{self, Deed, Spent};
use super::movement::{self, Went, pace};
use super::prelude::*;
use super::score::{self, Score};
use super::towns::{edge, garrison, halt};
use crate::tabletop::approach::approach;
use crate::tabletop::going::Route;
use crate::tabletop::journey::{Facing, Journey};
use crate::tabletop::placing::Placing;
use crate::tabletop::routing::Wayfinder;

/// How many points of a town's edge a charger tries, nearest first.
const GATES_TRIED: usize = 16;

#[derive(Event)]
struct Closed(Entity, Charging);

pub fn plugin(world: &mut World) {
    world.add_observer(|closed: On<Closed>, mut commands: Commands| _ = commands.entity(closed.0).insert(closed.1));
}

fn is_charging(charger: &Troop, other: &Troop) -> bool {
    match charger.charging {
        Some(Charging::Unit { target, .. }) => target == other.id,
        Some(Charging::Town(town)) => other.town == Some(town) && other.side != charger.side,
        None => false,
    }
}

/// The enemy units that one is in contact with.
pub fn opponents<'a>(table: &'a Table, troop: &'a Troop) -> impl Iterator<Item = &'a Troop> {
    table.enemies_of(troop.side).filter(move |other| is_charging(troop, other) || is_charging(other, troop))
}

/// Who meets a charge. In a town it is the regiment, or the battery if that is alone.
pub fn defender(table: &Table, side: SideId, charging: Charging) -> Option<&Troop> {
    match charging {
        Charging::Unit { target, .. } => Some(table.troop(target)),
        Charging::Town(town) => garrison(table, town).find(|troop| troop.side != side),
    }
}

/// From a unit to the nearest base of a target, or to the edge of the target's town.
fn gap(table: &Table, troop: &Body, target: &Troop) -> Inches {
    let to_town = |town| troop.bases().map(|base| table.ground.feature(town).outline.gap_to(&base)).fold(1e6, f64::min);
    target.town.map_or_else(|| troop.gap_to(target), to_town)
}

pub fn offer(table: &Table, troop: &Troop, gesture: Gesture) -> Option<Choice> {
    let reach = table.charts.movement.distance;
    let targets = table.enemies_of(troop.side).filter(|it| !troop.is_battery() && within(gap(table, troop, it), reach));
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    let help = "It takes a low die to move into contact, and fights if it stands the defensive fire.";
    let choice = Action::Charge.choice(troop.subject(), gesture, "Charge", help);
    (!targets.is_empty()).then(|| choice.asking("Target", FieldKind::Unit(targets)))
}

/// The way into contact with a unit in the field: square to the face that is struck if there is room, or else head on.
fn ways_to_unit(table: &Table, troop: &Troop, target: &Troop) -> Vec<(Route, Facing)> {
    let pace = pace(&table.charts);
    let (Some(route), Some(pose)) = (approach(table, troop, target, |route| route.turns(pace)), target.pose) else {
        return Vec::new();
    };
    let square = match pose.aspect_from(troop.centre()) {
        Aspect::Front => pose.facing.reversed(),
        Aspect::Rear => pose.facing,
        _ => pose.facing.left().or_reversed_towards(Segment::new(troop.centre(), pose.at).heading()),
    };
    vec![(route.clone(), Facing::Given(square)), (route, Facing::Onward)]
}

/// The ways to the nearest parts of a town's edge, each from the stand that is nearest to it.
fn ways_to_town(table: &Table, troop: &Troop, town: FeatureId) -> Vec<(Route, Facing)> {
    let (outline, pace) = (&table.ground.feature(town).outline, pace(&table.charts));
    let mut gates = edge(&table.ground, town);
    gates.push(outline.nearest_on_edge(troop.centre()));
    gates.sort_by(|a, b| a.distance(troop.centre()).total_cmp(&b.distance(troop.centre())));
    let way = |gate: Point| {
        let stand = least(troop.bases(), |base| base.at().distance(gate))?;
        let goal = gate.move_towards(stand.at(), stand.size.depth / 2.0);
        let finder = Wayfinder::new(table, troop, stand.at(), None);
        let stops = Path::new(stand.at(), [finder.stop_short(stand.at(), goal)]);
        let route = finder.route(&stops, |route| route.turns(pace))?;
        let inwards = outline.nearest_on_edge(route.path.end());
        Some((route, Facing::Towards(inwards)))
    };
    gates.into_iter().take(GATES_TRIED).filter_map(way).collect()
}

/// The first way that is within a move and ends in contact.
fn close(table: &Table, troop: &Troop, target: &Troop) -> Result<(Route, Placing), Refusal> {
    let (pace, chart) = (pace(&table.charts), &table.charts.movement);
    let ways = target.town.map_or_else(|| ways_to_unit(table, troop, target), |town| ways_to_town(table, troop, town));
    let shortest = least(ways.iter().map(|(route, _)| route.turns(pace) * chart.distance), |cost| *cost);
    let cost = shortest.ok_or_else(|| format!("There is no way through to {}.", target.name))?;
    if !within(cost, chart.distance) {
        return Err(
            format!("Too far: the way counts as {}, and a move is {}.", inches(cost), inches(chart.distance)).into()
        );
    }
    let in_reach = ways.into_iter().filter(|(route, _)| within(route.turns(pace) * chart.distance, chart.distance));
    let mut arrivals = in_reach.filter_map(|(route, facing)| {
        let journey = Journey { is_flight: true, ..Journey::new(troop, route, troop.formation, facing) };
        let (distance, placing) = halt(table, &journey, journey.route.path.length()).ok()?;
        let mut arrived = troop.body.clone();
        placing.apply_to(&mut arrived);
        within(gap(table, &arrived, target), chart.contact)
            .then(|| (Route::new(table, journey.route.path.truncated(distance)), placing))
    });
    arrivals.next().ok_or_else(|| format!("There is no room to get at {}.", target.name).into())
}

pub fn check(table: &Table, troop: &Troop, target: &Troop) -> Ruling {
    if target.side == troop.side {
        return Err("That is your own side.".into());
    }
    let pose = target.pose.ok_or("It has left the field.")?;
    let (route, placing) = close(table, troop, target)?;
    let (charging, name) = match target.town {
        Some(town) => (Charging::Town(town), table.ground.feature(town).title()),
        None => {
            let is_in_flank = pose.aspect_from(troop.centre()) != Aspect::Front;
            (Charging::Unit { target: target.id, is_in_flank }, target.name.as_str())
        }
    };
    let defender = defender(table, troop.side, charging).unwrap_or(target);
    let [mine, theirs] = Score::of_melee(table, troop, defender, charging);
    let [wins, ..] = score::odds(&mine, &theirs);

    let mut preview = Preview::new(format!("{}: charge {name}", troop.name));
    movement::explain(&table.charts, &route, &mut preview);
    dice::explain(table, troop, Deed::Move, &mut preview);
    mine.explain(&troop.name, &mut preview);
    theirs.explain(&defender.name, &mut preview);
    preview.line("Wins the melee, bids aside", percent(wins), Rule::Melee.key());
    (preview.odds, preview.outlook) = (Some(Odds::new("Wins the melee, bids aside", wins)), Some(wins));
    let length = route.path.length();
    let tag = Mark::Tag(route.path.pose_at(length / 2.0).at, format!("{} · {}", inches(length), percent(wins)));
    preview.marks = vec![Mark::Route(route.path.clone(), Tone::Danger), placing.ghost(), tag];

    let flank = if matches!(charging, Charging::Unit { is_in_flank: true, .. }) { " in the flank" } else { "" };
    let account = Rule::Charges.says(format!("{} charged {name}{flank}, from {}.", troop.name, inches(length)));
    let went = Went { unit: troop.id, path: route.path, placing, account };
    Ok(Checked::new(preview).then(Spent(troop.id, Deed::Move)).then(went).then(Closed(troop.entity, charging)))
}
