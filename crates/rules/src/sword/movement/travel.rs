//! Going along a route: where the unit stops, and the breakdowns and weak bridges on the way.

use adelante_engine::{FeatureId, Form, UnitId};

use super::going::Route;
use super::placing::{Placing, Relocated, Stance, stand};
use super::slots::ranks;
use crate::sword::casualties::{Losses, Wreck};
use crate::sword::prelude::*;
use crate::sword::table::chance_from;
use crate::sword::victory::Stirred;
use crate::sword::{capture, explosives};

/// How finely a blocked unit looks back along its route for somewhere to stop.
const BACK_OFF_STEP: Inches = 0.25;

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
    pub is_flight: bool,
}

/// Where a journey stops. A unit that leaves the table has no placing.
pub struct Stop {
    pub distance: Inches,
    pub placing: Option<Placing>,
}

/// Something on the way that is diced for.
#[derive(Clone, Copy, Debug)]
enum Hazard {
    Breakdown,
    WeakBridge(FeatureId),
}

impl Journey {
    pub fn new(troop: &Troop, route: Route, formation: Formation, facing: Facing) -> Self {
        Self { unit: troop.id, route, formation, facing, ending: Ending::Ground, is_flight: false }
    }

    fn stance_at(&self, troop: &Troop, distance: Inches) -> Stance {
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
        Stance { front: Pose::new(gone.end(), facing), formation: self.formation, trail, is_desperate: self.is_flight }
    }

    /// The last legal place to stop within `reach` of the start.
    pub fn stop_within(&self, table: &Table, reach: Inches) -> Result<Stop, Refusal> {
        let (troop, length) = (table.troop(self.unit), self.route.path.length());
        // A unit that enters at all brings its whole length onto the table.
        let least = if troop.queued.is_some() { entry_length(table, troop) } else { 0.0 };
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
            let earlier = (1..).map(|steps| furthest - f64::from(steps) * BACK_OFF_STEP);
            earlier.take_while(|distance| *distance > least).find_map(|distance| stop_at(distance).ok()).ok_or(refusal)
        })
    }

    /// What must be diced for in the first `distance` inches, nearest first.
    fn hazards(&self, table: &Table, distance: Inches) -> Vec<(Inches, Hazard)> {
        let breaks_down = table.troop(self.unit).drive().is_some_and(|drive| drive.breaks_down);
        let off_road = self.route.distance_to(|surface| !surface.is_road()).filter(|_| breaks_down);
        let bridges = table.ground.all(TerrainKind::WeakBridge).filter_map(|bridge| {
            let Form::Block { centre, width, .. } = bridge.form else { return None };
            let mid_span = self.route.path.first_crossing(Segment::centred(centre.at, centre.facing.left(), width))?;
            Some((mid_span, Hazard::WeakBridge(bridge.id)))
        });
        let mut hazards: Vec<_> = off_road.map(|at| (at, Hazard::Breakdown)).into_iter().chain(bridges).collect();
        // A unit that stops exactly on a hazard meets it when it moves on.
        hazards.retain(|(at, _)| !within(distance, *at));
        hazards.sort_by(|a, b| a.0.total_cmp(&b.0));
        hazards
    }

    /// The chance of each hazard in the first `distance` inches.
    pub fn risks(&self, table: &Table, distance: Inches) -> Vec<Odds> {
        let odds = |(_, hazard)| match hazard {
            Hazard::Breakdown => {
                Odds::new("Breaks down for good", f64::from(table.charts.movement.breakdown.min(10)) / 10.0)
            }
            Hazard::WeakBridge(bridge) => Odds::new(
                format!("{} falls, killing all on it", table.ground.feature(bridge).title()),
                chance_from(falls_from(table, table.troop(self.unit))),
            ),
        };
        self.hazards(table, distance).into_iter().map(odds).collect()
    }

    /// Makes the move, and tells it as `story` does for the stop that it comes to.
    /// Returns that stop if the unit met with no mishap.
    pub fn make(
        &self,
        table: &Table,
        hand: &mut Hand,
        reach: Inches,
        story: impl FnOnce(&Stop) -> adelante_engine::Event,
    ) -> Option<Stop> {
        let troop = table.troop(self.unit);
        let intended = self.stop_within(table, reach).ok();
        let mut dice = Vec::new();
        let mishap =
            self.hazards(table, intended.as_ref().map_or(0.0, |stop| stop.distance)).into_iter().find(|(_, hazard)| {
                dice.push(match hazard {
                    Hazard::Breakdown => {
                        hand.roll_up_to("Off the road", 1, 10, table.charts.movement.breakdown, "breaks down")
                    }
                    Hazard::WeakBridge(_) => hand.roll_from("Weak bridge", 1, falls_from(table, troop), "falls"),
                });
                dice.last().is_some_and(|roll| roll.successes() > 0)
            });
        let stop = match mishap {
            Some((at, _)) => self.in_file(troop).stop_within(table, at).ok(),
            None => intended,
        };
        let standstill = Stop { distance: 0.0, placing: None };
        let path = self.route.path.truncated(stop.as_ref().map_or(0.0, |stop| stop.distance));
        let event = story(stop.as_ref().unwrap_or(&standstill)).by(troop.side).rolling(dice);
        hand.tell(event.showing(Happening::Moved { unit: troop.id, path: path.clone() }));
        if let Some(placing) = stop.as_ref().and_then(|stop| stop.placing.clone()) {
            hand.commands.trigger(Relocated(placing));
        }
        if path.length() > 0.0 {
            note_move(table, hand, troop, path);
        }
        match mishap {
            Some((_, Hazard::Breakdown)) => {
                hand.commands.entity(troop.entity).insert(Immobile);
                hand.tell(
                    Rule::Breakdowns
                        .says(format!("{} broke down, and will not move again.", troop.name))
                        .by(troop.side),
                );
            }
            Some((_, Hazard::WeakBridge(bridge))) => hand.commands.trigger(BridgeFell(bridge)),
            None => {}
        }
        stop.filter(|_| mishap.is_none())
    }

    /// The same journey as it is while under way, before the unit forms up at its end.
    fn in_file(&self, troop: &Troop) -> Self {
        let formation = if troop.is_body_of_men() { Formation::Column } else { self.formation };
        let facing = if troop.is.reversing { self.facing } else { Facing::Onward };
        Self { formation, facing, ending: Ending::Ground, ..self.clone() }
    }
}

fn falls_from(table: &Table, troop: &Troop) -> u8 {
    let loads = &table.charts.movement.bridge_falls_from;
    if matches!(troop.arm(), Arm::Horse | Arm::Vehicle) { loads.heavy } else { loads.foot }
}

fn entry_length(table: &Table, troop: &Troop) -> Inches {
    let depth = |troop: &Troop| troop.piece.map_or(0.0, |piece| piece.size.depth);
    match troop.men.first() {
        Some(man) if troop.is_body_of_men() => ranks(troop, Formation::Column).depth() + man.size.depth,
        _ => depth(troop) / 2.0 + table.tow_of(troop).map_or(0.0, depth) + 1.2,
    }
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
    for troop in &table.troops {
        let fallen = troop.men.iter().filter(|man| is_on_it(man.base));
        hand.commands.trigger(Losses::of(troop, fallen, Rule::WeakBridges));
        if troop.piece.is_some_and(|piece| is_on_it(piece.base)) {
            hand.commands.trigger(Wreck(troop.id, Rule::WeakBridges));
        }
    }
}
