//! Charges: the test to go in, the halt just short of the target, and the target's test to stand.

use adelante_engine::components::Unit;
use adelante_geometry::Aspect;
use adelante_tabletop::movement::UnitMoved;
use adelante_tabletop::movement::approach::{approach, is_parted_by_wall};
use adelante_tabletop::movement::journey::{Facing, Journey};
use adelante_tabletop::movement::route::Route;
use adelante_tabletop::placing::Nearness;
use adelante_tabletop::special::waiting::Attacked;
use adelante_tabletop::table::BOX_SLACK;
use adelante_tabletop::wording::Names;

use super::factors::{Fighters, Pair, chance_of_most};
use crate::rules::morale::{Morale, MoraleTest, Occasion};
use crate::rules::movement::pace::{Pace, Paces};
use crate::rules::movement::{CannotMove, MoveSpent};
use crate::rules::prelude::*;

/// A charger that the ground or other troops hold back by more than this has not reached.
const CROWDED_OUT: Inches = 1.5;
/// A garrison comes out by a door, which may be this much nearer than its stands are.
const DOOR_ROOM: Inches = 1.5;

#[derive(Event)]
pub struct Charge {
    /// The move to where it halts.
    pub moved: UnitMoved,
    /// The whole way to contact, which is what is measured.
    pub route: Route,
    pub pace: Pace,
    pub charging: Charging,
}

/// The chances at each step of a charge, fire apart.
pub struct ChargeOdds {
    pub goes_in: f64,
    /// That the target passes its test.
    pub stands: f64,
    /// That the charger wins most of the pairs.
    pub wins: f64,
    pub pairs: Vec<Pair>,
}

impl Charge {
    pub fn odds(
        &self,
        table: &Table,
        charts: &Charts,
        profiles: &Profiles,
        morale: &Morale,
        fighters: &Fighters,
    ) -> ChargeOdds {
        let charger = table.unit(self.moved.unit);
        let target = table.unit(self.charging.target);
        let mut arrived = charger.clone();
        self.moved.placing.apply_to(&mut arrived);
        let pairs = fighters.pairs(table, &arrived, self.charging);
        ChargeOdds {
            goes_in: morale.test(table, charger).chance(),
            stands: if profiles.is_officer(target) { 1.0 } else { morale.test_to_stand(table, target).chance() },
            wins: chance_of_most(charts, &pairs),
            pairs,
        }
    }
}

impl ChargeOdds {
    /// The chance that the target runs or is beaten, once the charge has gone in.
    pub fn drives_off(&self) -> f64 {
        1.0 - self.stands * (1.0 - self.wins)
    }
}

/// A unit has tested to charge, and goes in if it has passed.
pub struct ChargeTested<'a> {
    pub charge: &'a Charge,
    pub roll: &'a Roll,
}

pub enum CannotCharge {
    OwnSide,
    NobodyThere,
    HorseAtHouse,
    TooFar { gap: Inches, reach: Inches },
    NoWayThrough(UnitId),
    WayTooLong { length: Inches, reach: Inches },
    NoRoom(UnitId),
}

/// Answers who is charging whom.
#[derive(SystemParam)]
pub struct Charges<'w, 's> {
    chargers: Query<'w, 's, (&'static Unit, &'static Charging)>,
}

impl Charges<'_, '_> {
    /// Every unit that is charging, in order.
    pub fn all(&self) -> Vec<(UnitId, Charging)> {
        let mut chargers: Vec<_> = self.chargers.iter().map(|(unit, charging)| (unit.id, *charging)).collect();
        chargers.sort_by_key(|(unit, _)| *unit);
        chargers
    }

    pub fn chargers_of(&self, target: &Body) -> Vec<UnitId> {
        self.all().into_iter().filter(|(_, charging)| charging.target == target.id).map(|(unit, _)| unit).collect()
    }

    pub fn is_charging(&self, unit: &Body) -> bool {
        self.chargers.contains(unit.entity)
    }

    pub fn is_charged(&self, unit: &Body) -> bool {
        self.chargers.iter().any(|(_, charging)| charging.target == unit.id)
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(launch);
}

fn launch(charge: On<Charge>, table: Table, names: Names, morale: Morale, mut commands: RuleCommands) {
    let unit = table.unit(charge.moved.unit);
    let roll = morale.test(&table, unit).roll(&names, &mut commands);
    commands.log(&ChargeTested { charge: &charge, roll: &roll });
    if !roll.succeeded() {
        commands.entity(unit.entity).insert(StaysPut).remove::<Orders>();
        return;
    }
    commands.entity(unit.entity).insert((charge.charging, HasCharged));
    commands.trigger(MoveSpent { unit: unit.entity, orders_left: None });
    commands.trigger(charge.moved.clone());
    commands.trigger(Attacked::by_a_charge(charge.charging.target));
    let danger = Some(charge.moved.placing.pose.at);
    commands.trigger(MoraleTest { unit: charge.charging.target, occasion: Occasion::Charged, danger });
}

/// Guns, squares and officers never charge.
pub fn can_charge(unit: &Body, profile: &Profile, formation: Formation) -> bool {
    unit.arm != Arm::Gun && formation != Formation::Square && !profile.is_officer()
}

pub fn is_horse_at_house(unit: &Body, target: &Body) -> bool {
    unit.arm == Arm::Horse && target.house.is_some()
}

/// Whether a charge from a spot takes troops in the flank or rear. A square has neither.
pub fn is_flank_attack(from: Point, target: Pose, formation: Formation) -> bool {
    formation != Formation::Square && target.aspect_from(from) != Aspect::Front
}

pub fn offer(table: &Table, paces: &Paces, unit: &Body, profile: &Profile, orders: Orders) -> Option<Choice> {
    if !can_charge(unit, profile, unit.formation) {
        return None;
    }
    let reach = paces.of(unit).full * orders.left;
    let area = unit.extent(&table.ground).grown(reach + 2.0 * DOOR_ROOM + BOX_SLACK);
    let targets = table.enemies_near(unit.side, area).filter(|target| check_target(table, unit, target, reach).is_ok());
    let targets: Vec<UnitId> = targets.map(|target| target.id).collect();
    if targets.is_empty() {
        return None;
    }
    Some(Action::Charge.choice(unit.subject(), Gesture::Attack).asking("target", FieldKind::Unit(targets)))
}

/// The checks that need no route, and so are cheap enough to make of every enemy nearby.
fn check_target(table: &Table, unit: &Body, target: &Body, reach: Inches) -> Result<(), CannotCharge> {
    let door_room = |unit: &Body| if unit.house.is_some() { DOOR_ROOM } else { 0.0 };
    if target.side == unit.side {
        Err(CannotCharge::OwnSide)
    } else if !target.is_present() {
        Err(CannotCharge::NobodyThere)
    } else if is_horse_at_house(unit, target) {
        Err(CannotCharge::HorseAtHouse)
    } else if !unit.is_near(&table.ground, reach + door_room(unit) + door_room(target), target) {
        Err(CannotCharge::TooFar { gap: unit.gap_to(target), reach })
    } else {
        Ok(())
    }
}

pub fn check(
    InRef(order): InRef<Order>,
    table: Table,
    profiles: Profiles,
    paces: Paces,
    orders: Query<&Orders>,
) -> Result<Charge, Objection> {
    let unit = table.actor_of(order)?;
    let target = table.target_of(order)?;
    let orders = orders.get(unit.entity).map_err(|_| CannotMove::NoOrders)?;
    let pace = paces.of(unit);
    check_target(&table, unit, target, pace.full * orders.left)?;

    let route = approach(&table, unit, target, |route| pace.share_for(route));
    let route = route.ok_or(CannotCharge::NoWayThrough(target.id))?;
    let length = route.path.length();
    let reach = pace.reach(&route, orders.left);
    if !within(length, reach) {
        return Err(CannotCharge::WayTooLong { length, reach }.into());
    }
    let moved = halt_short(&table, unit, target, &route).ok_or(CannotCharge::NoRoom(target.id))?;

    let has_flanks = target.house.is_none() && !profiles.is_officer(target);
    let is_in_flank =
        has_flanks && target.pose.is_some_and(|pose| is_flank_attack(unit.centre(), pose, target.formation));
    Ok(Charge { moved, route, pace, charging: Charging { target: target.id, is_in_flank } })
}

/// The move along a route that leaves a charger just short of its target, if there is room there.
fn halt_short(table: &Table, unit: &Body, target: &Body, route: &Route) -> Option<UnitMoved> {
    let length = route.path.length();
    let facing = route.path.legs().last().map_or(Facing::Towards(target.centre()), |leg| Facing::Given(leg.heading()));
    let mut journey = Journey::new(unit, route.clone(), unit.formation, facing);
    // A unit that is at close quarters already has no distance to keep.
    if within(length, table.rules.keep_off) {
        journey.nearness = Nearness::Charges(target.id);
    }
    let wanted = (length - table.rules.keep_off).max(0.0);
    let stop = journey.stop_within(table, wanted).ok()?;
    let placing = stop.placing?;
    if !within(wanted - stop.distance, CROWDED_OUT) || is_parted_by_wall(&table.ground, &placing.bases(), target) {
        return None;
    }
    Some(UnitMoved { unit: unit.id, path: route.path.truncated(stop.distance), placing })
}
