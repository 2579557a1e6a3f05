//! Guns: a vehicle takes a whole turn to hitch or unhitch one, and one that stands may pivot.

use adelante_engine::components::FigurePosition;
use adelante_tabletop::components::Limbered;
use adelante_tabletop::placing::{Placing, Relocated, Stance, stand};

use crate::rules::prelude::*;
use crate::rules::troop::units_round;

/// How far a gun may be run forward to make room for its crew.
const RUN_OUT: [Inches; 2] = [0.0, 0.5];

#[derive(Event)]
pub struct Limber {
    pub vehicle: UnitId,
    pub gun: UnitId,
}

#[derive(Event)]
pub struct Unlimber {
    pub vehicle: UnitId,
    pub gun: UnitId,
    pub placing: Placing,
}

/// A gun comes off its vehicle, by order or because the driver is bailing out.
#[derive(Event)]
pub struct Unlimbered {
    pub gun: UnitId,
    pub placing: Placing,
}

#[derive(Event)]
pub struct Pivot {
    pub gun: UnitId,
    pub front: Pose,
    pub placing: Placing,
    pub moves_by_hand: bool,
}

pub enum CannotHandleGun {
    NoneBeside,
    NoneInTow,
    TowOffTable,
    NoRoomForCrew,
    OffTable,
    NoFacing,
}

/// Answers which gun a vehicle could take in tow.
#[derive(SystemParam)]
pub struct Towing<'w, 's> {
    charts: Res<'w, Charts>,
    acted: Marked<'w, 's, Acted>,
    immobile: Marked<'w, 's, Immobile>,
}

impl Towing<'_, '_> {
    pub fn gun_to_hitch(&self, table: &Table, vehicle: &Body) -> Option<UnitId> {
        if vehicle.arm != Arm::Vehicle || self.immobile.contains(vehicle.entity) {
            return None;
        }
        let reach = self.charts.movement.hitch_reach;
        let is_ready = |gun: &&Body| {
            gun.side == vehicle.side
                && gun.arm == Arm::Gun
                && gun.towed_by.is_none()
                && !gun.is_wrecked
                && !self.acted.contains(gun.entity)
                && gun.touches(&table.ground, reach, vehicle)
        };
        let guns = units_round(table, vehicle, reach).filter(is_ready);
        min_by_score(guns, |gun| gun.gap_to(vehicle)).map(|gun| gun.id)
    }
}

pub fn plugin(world: &mut World) {
    world.add_observer(limber);
    world.add_observer(unlimber);
    world.add_observer(stand_to_gun);
    world.add_observer(pivot);
}

pub fn offer(table: &Table, towing: &Towing, troop: Troop) -> Option<Choice> {
    if troop.arm == Arm::Gun {
        // Dragging a gun that its crew can move, moves it.
        let gesture = if troop.moves_by_hand() { Gesture::Button } else { Gesture::Drag };
        Some(Action::Pivot.choice(troop.subject(), gesture).asking("towards", FieldKind::Path))
    } else if table.tow_of(troop.body).is_some() {
        Some(Action::Unlimber.button(troop.subject()))
    } else {
        towing.gun_to_hitch(table, troop.body).map(|_| Action::Limber.button(troop.subject()))
    }
}

pub fn check_limber(InRef(order): InRef<Order>, table: Table, towing: Towing) -> Result<Limber, Objection> {
    let vehicle = table.actor_of(order)?;
    let gun = towing.gun_to_hitch(&table, vehicle).ok_or(CannotHandleGun::NoneBeside)?;
    Ok(Limber { vehicle: vehicle.id, gun })
}

/// The crew climbs aboard. The gun swings in behind when the vehicle next moves.
fn limber(order: On<Limber>, table: Table, mut commands: RuleCommands) {
    let gun = table.unit(order.gun);
    commands.trigger(GoUsed(vec![table.unit(order.vehicle).entity, gun.entity]));
    commands.entity(gun.entity).insert((Limbered(order.vehicle), Hitching(table.turn())));
    for man in &gun.men {
        commands.entity(man.entity).remove::<FigurePosition>();
    }
    commands.log(&*order);
}

/// Where a towed gun would stand with its crew round it, pointing at the nearest enemy if there is room.
pub fn deployed(table: &Table, gun: &Body) -> Result<Placing, CannotHandleGun> {
    let pose = gun.pose.ok_or(CannotHandleGun::TowOffTable)?;
    let at_enemy = table.nearest_enemy(gun.side, pose.at).and_then(|enemy| Heading::between(pose.at, enemy.centre()));
    for facing in at_enemy.into_iter().chain([pose.facing]) {
        for ahead in RUN_OUT {
            let front = Pose::new(pose.offset(ahead, 0.0), facing);
            if let Ok(placing) = stand(table, gun, &Stance::desperate(front, Formation::Crew)) {
                return Ok(placing);
            }
        }
    }
    Err(CannotHandleGun::NoRoomForCrew)
}

pub fn check_unlimber(InRef(order): InRef<Order>, table: Table) -> Result<Unlimber, Objection> {
    let vehicle = table.actor_of(order)?;
    let gun = table.tow_of(vehicle).ok_or(CannotHandleGun::NoneInTow)?;
    Ok(Unlimber { vehicle: vehicle.id, gun: gun.id, placing: deployed(&table, gun)? })
}

fn unlimber(order: On<Unlimber>, table: Table, mut commands: Commands) {
    commands.trigger(GoUsed(vec![table.unit(order.vehicle).entity, table.unit(order.gun).entity]));
    commands.trigger(Unlimbered { gun: order.gun, placing: order.placing.clone() });
}

fn stand_to_gun(unlimbered: On<Unlimbered>, table: Table, mut commands: RuleCommands) {
    commands.entity(table.unit(unlimbered.gun).entity).remove::<Limbered>().insert(Hitching(table.turn()));
    commands.trigger(Relocated(unlimbered.placing.clone()));
    commands.log(&*unlimbered);
}

pub fn check_pivot(InRef(order): InRef<Order>, table: Table, profiles: Profiles) -> Result<Pivot, Objection> {
    let gun = profiles.of(table.actor_of(order)?);
    let (waypoints, facing) = order.path()?;
    let at = gun.pose.ok_or(CannotHandleGun::OffTable)?.at;
    let towards = waypoints.last().and_then(|point| Heading::between(at, *point));
    let front = Pose::new(at, facing.or(towards).ok_or(CannotHandleGun::NoFacing)?);
    let placing = stand(&table, gun.body, &Stance::desperate(front, Formation::Crew))?;
    Ok(Pivot { gun: gun.id, front, placing, moves_by_hand: gun.moves_by_hand() })
}

fn pivot(order: On<Pivot>, table: Table, mut commands: RuleCommands) {
    commands.trigger(GoUsed::by(table.unit(order.gun)));
    commands.trigger(Relocated(order.placing.clone()));
    commands.log(&*order);
}
