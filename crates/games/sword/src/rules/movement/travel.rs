//! Going along a route, and the breakdowns and weak bridges on the way.

use adelante_engine::{Form, Happening};
use adelante_tabletop::movement::UnitMoved;
use adelante_tabletop::movement::journey::{Ending, Facing, Journey, Stop};
use adelante_tabletop::placing::Obstacle;
use adelante_tabletop::sequence::Activity;

use crate::charts::D10;
use crate::rules::capture::Reached;
use crate::rules::casualties::{Destroyed, Harm, Losses, chance_from};
use crate::rules::explosives::watch::KeepWatch;
use crate::rules::prelude::*;
use crate::rules::troop::{reveal, with_tow};

/// Something on the way that is diced for.
#[derive(Clone, Copy, Debug)]
pub enum Hazard {
    Breakdown,
    WeakBridge(FeatureId),
}

/// A move whose hazards have been diced for. It is logged, and then made.
pub struct Trip {
    pub unit: UnitId,
    pub stop: Stop,
    /// The part of the route that is covered.
    pub path: Path,
    pub rolls: Vec<Roll>,
    found_room: bool,
    mishap: Option<Hazard>,
}

/// A vehicle that is backing away does not turn to face the way that it goes.
#[derive(Clone, Copy, PartialEq)]
pub enum Gear {
    Forward,
    Reverse,
}

pub struct BrokeDown(pub UnitId);

/// A unit has finished a move, forced or not, and all that befell it on the way has been settled.
#[derive(Event)]
pub struct MoveEnded(pub UnitId);

/// A weak bridge gives way.
#[derive(Event)]
pub struct BridgeFell(pub FeatureId);

impl Hazard {
    pub fn chance(self, charts: &Charts, unit: &Body) -> f64 {
        match self {
            Self::Breakdown => f64::from(charts.movement.breakdown.min(D10)) / f64::from(D10),
            Self::WeakBridge(_) => chance_from(bridge_falls_from(charts, unit)),
        }
    }

    fn throw(self, charts: &Charts, unit: &Body) -> Throw {
        match self {
            Self::Breakdown => Throw::new("Off the road", 1, D10)
                .at_most(charts.movement.breakdown, "breaks down")
                .dreaded(Purpose::Movement),
            Self::WeakBridge(_) => Throw::new("Weak bridge", 1, D6)
                .at_least(bridge_falls_from(charts, unit), "falls")
                .dreaded(Purpose::Movement),
        }
    }
}

fn bridge_falls_from(charts: &Charts, unit: &Body) -> u8 {
    let loads = &charts.movement.bridge_falls_from;
    if matches!(unit.arm, Arm::Horse | Arm::Vehicle) { loads.heavy } else { loads.foot }
}

/// What must be diced for in the first `distance` inches, each with how far along it is, nearest first.
pub fn hazards(table: &Table, troop: Troop, journey: &Journey, distance: Inches) -> Vec<(Inches, Hazard)> {
    let mut hazards = Vec::new();
    if troop.drive().is_some_and(|drive| drive.breaks_down)
        && let Some(off_road) = journey.route.distance_to(|surface| !surface.is_road())
    {
        hazards.push((off_road, Hazard::Breakdown));
    }
    for bridge in table.ground.all(TerrainKind::WeakBridge) {
        let Form::Block { centre, width, .. } = bridge.form else { continue };
        let mid_span = Segment::centred(centre.at, centre.facing.left(), width);
        hazards.extend(journey.route.path.first_crossing(mid_span).map(|at| (at, Hazard::WeakBridge(bridge.id))));
    }
    // A unit that stops exactly on a hazard meets it when it moves on.
    hazards.retain(|(at, _)| !within(distance, *at));
    hazards.sort_by(|(one, _), (other, _)| one.total_cmp(other));
    hazards
}

impl Trip {
    /// Dices for each hazard on the way to the stop that is `intended`, until one of them stops the unit.
    pub fn roll(
        table: &Table,
        charts: &Charts,
        troop: Troop,
        journey: &Journey,
        gear: Gear,
        intended: Result<Stop, Obstacle>,
        commands: &mut RuleCommands,
    ) -> Self {
        let mut stop = intended;
        let mut rolls = Vec::new();
        let mut mishap = None;
        for (at, hazard) in hazards(table, troop, journey, stop.as_ref().map_or(0.0, |stop| stop.distance)) {
            let roll = commands.roll(troop.id, hazard.throw(charts, troop.body));
            let befalls = roll.succeeded();
            rolls.push(roll);
            if befalls {
                mishap = Some(hazard);
                stop = in_file(journey, troop.body, gear).stop_within(table, at);
                break;
            }
        }

        let found_room = stop.is_ok();
        let stop = stop.unwrap_or_else(|obstacle| Stop::standstill(Some(obstacle)));
        Self { unit: troop.id, path: journey.route.path.truncated(stop.distance), stop, rolls, found_room, mishap }
    }

    /// What the log shows of it, if the unit chose to go.
    pub fn willingly(&self) -> Happening {
        Happening::Moved { unit: self.unit, path: self.path.clone(), is_forced: false }
    }

    /// The same, if it had no choice.
    pub fn forced(&self) -> Happening {
        Happening::Moved { unit: self.unit, path: self.path.clone(), is_forced: true }
    }

    pub fn went_as_intended(&self) -> bool {
        self.found_room && self.mishap.is_none()
    }

    pub fn make(&self, table: &Table, commands: &mut RuleCommands) {
        let unit = table.unit(self.unit);
        if let Some(placing) = self.stop.placing.clone() {
            commands.trigger(UnitMoved { unit: unit.id, path: self.path.clone(), placing });
        }
        if self.path.length() > 0.0 {
            note_move(table, commands, unit, &self.path);
        }
        match self.mishap {
            Some(Hazard::Breakdown) => {
                commands.entity(unit.entity).insert(Immobile);
                commands.log(&BrokeDown(unit.id));
            }
            Some(Hazard::WeakBridge(bridge)) => commands.trigger(BridgeFell(bridge)),
            None => {}
        }
    }
}

/// The same journey as it is while under way, before the unit forms up at its end.
fn in_file(journey: &Journey, unit: &Body, gear: Gear) -> Journey {
    let formation = if unit.is_body_of_men() { Formation::Column } else { journey.formation };
    let facing = if gear == Gear::Reverse { journey.facing } else { Facing::Onward };
    Journey { formation, facing, ending: Ending::Ground, ..journey.clone() }
}

/// Marks a unit, and its tow, as having moved along `path` this turn.
pub fn note_move(table: &Table, commands: &mut Commands, unit: &Body, path: &Path) {
    for mover in with_tow(table, unit) {
        commands.entity(mover.entity).insert(Moved(path.clone()));
        reveal(table, commands, mover);
    }
    commands.trigger(Activity);
}

pub fn plugin(world: &mut World) {
    world.add_observer(end_move);
    world.add_observer(drop_bridge);
}

fn end_move(ended: On<MoveEnded>, table: Table, mut commands: Commands) {
    commands.trigger(Reached(ended.0));
    commands.trigger(KeepWatch(table.unit(ended.0).side.enemy()));
}

fn drop_bridge(fell: On<BridgeFell>, table: Table, mut commands: RuleCommands) {
    let bridge = fell.0;
    commands.log(&*fell);
    commands.alter_ground(move |ground| ground.features[bridge.0].ruined = true);

    let outline = &table.ground.feature(bridge).outline;
    let is_on_it = |man: &&Man| man.base.is_some_and(|base| outline.contains(base.at()));
    for unit in table.near(outline.bounds()) {
        commands.trigger(Losses::of(unit, unit.men.iter().filter(is_on_it), Harm::FALLING_BRIDGE));
        if unit.piece.iter().any(|piece| is_on_it(&piece)) {
            commands.trigger(Destroyed { unit: unit.id, harm: Harm::FALLING_BRIDGE });
        }
    }
}
