//! Going along a route, and the breakdowns and weak bridges on the way.

use adelante_engine::{FeatureId, Form, UnitId};

use crate::sword::casualties::{Losses, Wreck};
use crate::sword::prelude::*;
use crate::sword::{capture, explosives};
use crate::tabletop::hand::chance_from;
use crate::tabletop::journey::{Ending, Facing, Journey, Stop};
use crate::tabletop::objectives::Stirred;
use crate::tabletop::placing::Relocated;

/// Something on the way that is diced for.
#[derive(Clone, Copy, Debug)]
enum Hazard {
    Breakdown,
    WeakBridge(FeatureId),
}

/// What must be diced for in the first `distance` inches, nearest first.
fn hazards(journey: &Journey, table: &Table, distance: Inches) -> Vec<(Inches, Hazard)> {
    let breaks_down = table.troop(journey.unit).drive().is_some_and(|drive| drive.breaks_down);
    let off_road = journey.route.distance_to(|surface| !surface.is_road()).filter(|_| breaks_down);
    let bridges = table.ground.all(TerrainKind::WeakBridge).filter_map(|bridge| {
        let Form::Block { centre, width, .. } = bridge.form else { return None };
        let mid_span = journey.route.path.first_crossing(Segment::centred(centre.at, centre.facing.left(), width))?;
        Some((mid_span, Hazard::WeakBridge(bridge.id)))
    });
    let mut hazards: Vec<_> = off_road.map(|at| (at, Hazard::Breakdown)).into_iter().chain(bridges).collect();
    // A unit that stops exactly on a hazard meets it when it moves on.
    hazards.retain(|(at, _)| !within(distance, *at));
    hazards.sort_by(|a, b| a.0.total_cmp(&b.0));
    hazards
}

/// The chance of each hazard in the first `distance` inches.
pub fn risks(journey: &Journey, table: &Table, distance: Inches) -> Vec<Odds> {
    let odds = |(_, hazard)| match hazard {
        Hazard::Breakdown => {
            Odds::new("Breaks down for good", f64::from(table.charts.movement.breakdown.min(10)) / 10.0)
        }
        Hazard::WeakBridge(bridge) => Odds::new(
            format!("{} falls, killing all on it", table.ground.feature(bridge).title()),
            chance_from(falls_from(table, table.troop(journey.unit))),
        ),
    };
    hazards(journey, table, distance).into_iter().map(odds).collect()
}

/// Makes the move, and tells it as `story` does for the stop that it comes to.
/// Returns that stop if the unit met with no mishap.
pub fn make(
    journey: &Journey,
    table: &Table,
    hand: &mut Hand,
    reach: Inches,
    story: impl FnOnce(&Stop) -> adelante_engine::Event,
) -> Option<Stop> {
    let troop = table.troop(journey.unit);
    let intended = journey.try_to_stop(table, reach);
    let mut dice = Vec::new();
    let mishap =
        hazards(journey, table, intended.as_ref().map_or(0.0, |stop| stop.distance)).into_iter().find(|(_, hazard)| {
            dice.push(match hazard {
                Hazard::Breakdown => {
                    hand.roll_up_to("Off the road", 1, 10, table.charts.movement.breakdown, "breaks down")
                }
                Hazard::WeakBridge(_) => hand.roll_from("Weak bridge", 1, falls_from(table, troop), "falls"),
            });
            dice.last().is_some_and(|roll| roll.successes() > 0)
        });
    let stop = match mishap {
        Some((at, _)) => in_file(journey, troop).try_to_stop(table, at),
        None => intended,
    };
    let standstill = Stop::standstill(stop.as_ref().err().copied());
    let stop = stop.ok();
    let path = journey.route.path.truncated(stop.as_ref().map_or(0.0, |stop| stop.distance));
    let event = story(stop.as_ref().unwrap_or(&standstill)).by(troop.side).rolling(dice);
    hand.tell(event.showing(Happening::Moved { unit: troop.id, path: path.clone(), is_forced: false }));
    if let Some(placing) = stop.as_ref().and_then(|stop| stop.placing.clone()) {
        hand.commands.trigger(Relocated(placing));
    }
    if path.length() > 0.0 {
        note_move(table, hand, troop, path);
    }
    match mishap {
        Some((_, Hazard::Breakdown)) => {
            hand.commands.entity(troop.entity).insert(Immobile);
            hand.tell(Rule::Breakdowns.deed(troop, "broke down, and will not move again"));
        }
        Some((_, Hazard::WeakBridge(bridge))) => hand.commands.trigger(BridgeFell(bridge)),
        None => {}
    }
    stop.filter(|_| mishap.is_none())
}

/// The same journey as it is while under way, before the unit forms up at its end.
fn in_file(journey: &Journey, troop: &Troop) -> Journey {
    let formation = if troop.is_body_of_men() { Formation::Column } else { journey.formation };
    let facing = if troop.is.reversing { journey.facing } else { Facing::Onward };
    Journey { formation, facing, ending: Ending::Ground, ..journey.clone() }
}

fn falls_from(table: &Table, troop: &Troop) -> u8 {
    let loads = &table.charts.movement.bridge_falls_from;
    if matches!(troop.arm(), Arm::Horse | Arm::Vehicle) { loads.heavy } else { loads.foot }
}

/// Marks a unit, and its tow, as having moved along `path` this turn.
pub fn note_move(table: &Table, hand: &mut Hand, troop: &Troop, path: Path) {
    for mover in std::iter::once(troop).chain(table.tow_of(troop)) {
        hand.commands.entity(mover.entity).insert(Moved(path.clone()));
        mark_until::<Revealed>(&mut hand.commands, mover.entity, table.turn + 1);
    }
    hand.commands.trigger(Stirred);
}

/// A unit has finished a move, forced or not.
#[derive(Event)]
pub struct Arrived(pub UnitId);

/// A weak bridge gives way.
#[derive(Event)]
pub struct BridgeFell(pub FeatureId);

pub fn plugin(world: &mut World) {
    world.add_observer(answer_arrival);
    world.add_observer(drop_bridge);
}

fn answer_arrival(arrived: On<Arrived>, mut commands: Commands) {
    commands.trigger(capture::Reached(arrived.0));
    commands.trigger(explosives::EnemyMoved(arrived.0));
}

fn drop_bridge(fell: On<BridgeFell>, umpire: Umpire, mut hand: Hand) {
    let (table, id) = (umpire.table(), fell.0);
    let bridge = table.ground.feature(id);
    hand.tell(Rule::WeakBridges.says(format!("{} fell, with all who were on it.", bridge.title())));
    hand.alter_ground(move |ground| ground.features[id.0].ruined = true);
    let is_on_it = |base: Option<Base>| base.is_some_and(|base| bridge.outline.contains(base.at()));
    for troop in table.troops.iter() {
        let fallen = troop.men.iter().filter(|man| is_on_it(man.base));
        hand.commands.trigger(Losses::of(troop, fallen, Rule::WeakBridges));
        if troop.piece.is_some_and(|piece| is_on_it(piece.base)) {
            hand.commands.trigger(Wreck(troop.id, Rule::WeakBridges));
        }
    }
}
