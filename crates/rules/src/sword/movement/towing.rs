//! Guns: a vehicle takes a whole turn to hitch or unhitch one, and one that stands may pivot.

use adelante_engine::UnitId;
use adelante_engine::components::FigurePosition;

use crate::sword::prelude::*;
use crate::tabletop::placing::{Placing, Relocated, Stance, stand};

pub fn plugin(world: &mut World) {
    world.add_observer(limber);
    world.add_observer(unlimber);
    world.add_observer(pivot);
}

pub fn offer(table: &Table, troop: &Troop) -> Option<Choice> {
    let of = troop.subject();
    if troop.arm() == Arm::Gun {
        let help = "Drag towards where it should point. It may still fire this turn.";
        // Dragging a gun that its crew can move, moves it.
        let (gesture, help) = match troop.moves_by_hand() {
            true => (Gesture::Button, "Pick where it should point. It may still fire this turn."),
            false => (Gesture::Drag, help),
        };
        return Some(Action::Pivot.choice(of, gesture, "Pivot", help).asking("Towards", FieldKind::Path));
    }
    let help = "This takes the whole turn, for the vehicle and the gun.";
    match table.tow_of(troop) {
        Some(gun) => Some(Action::Unlimber.button(of, format!("Unlimber {}", gun.name), help)),
        None => gun_to_hitch(table, troop).map(|gun| Action::Limber.button(of, format!("Limber {}", gun.name), help)),
    }
}

fn gun_to_hitch<'a>(table: &'a Table, vehicle: &Troop) -> Option<&'a Troop> {
    let is_ready = |gun: &&Troop| {
        gun.arm() == Arm::Gun
            && gun.towed_by.is_none()
            && !(gun.is_wrecked || gun.is.acted)
            && gun.touches(&table.ground, table.charts.movement.hitch_reach, vehicle)
    };
    let guns = table.army(vehicle.side).filter(|_| vehicle.drive().is_some() && !vehicle.is.immobile).filter(is_ready);
    min_by_score(guns, |gun| gun.gap_to(vehicle))
}

pub fn check_limber(table: &Table, vehicle: &Troop) -> Ruling {
    let gun = gun_to_hitch(table, vehicle).ok_or("There is no gun beside it.")?;
    let mut preview = Preview::new(format!("{}: take {} in tow", vehicle.name, gun.name));
    preview.line("Takes", "the whole turn", Rule::Towing.key());
    Ok(Checked::new(preview)
        .then(Limber { vehicle: vehicle.id, gun: gun.id })
        .then(GoUsed(vec![vehicle.entity, gun.entity])))
}

#[derive(Event)]
struct Limber {
    vehicle: UnitId,
    gun: UnitId,
}

/// The crew climbs aboard. The gun swings in behind when the vehicle next moves.
fn limber(order: On<Limber>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let (vehicle, gun) = (table.troop(order.vehicle), table.troop(order.gun));
    hand.commands.entity(gun.entity).insert((Limbered(vehicle.id), Hitching(table.turn)));
    for man in &gun.men {
        hand.commands.entity(man.entity).remove::<FigurePosition>();
    }
    hand.tell(Rule::Towing.deed(vehicle, format!("took {} in tow", gun.name)));
}

/// Where a towed gun would stand with its crew round it, pointing at the nearest enemy if there is room.
pub fn deployed(table: &Table, gun: &Troop) -> Result<Placing, Refusal> {
    let pose = gun.pose.ok_or("The gun is not on the table.")?;
    let enemy = table.nearest_enemy(gun.side, pose.at).and_then(|enemy| Heading::between(pose.at, enemy.centre()));
    let facings = enemy.into_iter().chain([pose.facing]);
    let poses = facings.flat_map(|facing| [0.0, 0.5].map(|back| Pose::new(pose.offset(back, 0.0), facing)));
    let stance = |front| Stance::desperate(front, Formation::Crew);
    let mut placings = poses.map(|front| stand(table, gun, &stance(front)));
    placings.find_map(Result::ok).ok_or_else(|| "There is no room here for the crew to work the gun.".into())
}

pub fn check_unlimber(table: &Table, vehicle: &Troop) -> Ruling {
    let gun = table.tow_of(vehicle).ok_or("It has nothing in tow.")?;
    let placing = deployed(table, gun)?;
    let mut preview = Preview::new(format!("{}: unlimber {}", vehicle.name, gun.name));
    preview.line("Takes", "the whole turn", Rule::Towing.key());
    preview.marks.push(placing.ghost());
    Ok(Checked::new(preview).then(Unlimber { gun: gun.id, placing }).then(GoUsed(vec![vehicle.entity, gun.entity])))
}

#[derive(Event)]
pub struct Unlimber {
    pub gun: UnitId,
    pub placing: Placing,
}

fn unlimber(order: On<Unlimber>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let gun = table.troop(order.gun);
    hand.commands.entity(gun.entity).remove::<Limbered>().insert(Hitching(table.turn));
    hand.commands.trigger(Relocated(order.placing.clone()));
    hand.tell(Rule::Towing.deed(gun, "unlimbered"));
}

pub fn check_pivot(table: &Table, gun: &Troop, order: &Order) -> Ruling {
    let ((waypoints, facing), at) = (order.path()?, gun.pose.ok_or("It is not on the table.")?.at);
    let towards = waypoints.last().and_then(|point| Heading::between(at, *point));
    let front = Pose::new(at, facing.or(towards).ok_or("Drag towards where it should point.")?);
    let placing = stand(table, gun, &Stance::desperate(front, Formation::Crew))?;
    let mut preview = Preview::new(format!("{}: pivot", gun.name));
    let label = if gun.moves_by_hand() { "It rolls no dice" } else { "Guns move only in tow" };
    preview.line(label, "it may still fire", pivot_rule(gun).key());
    preview.marks.push(placing.ghost());
    preview.marks.extend(gun.weapon().map(|weapon| Mark::Arc {
        front: Segment::new(at, at),
        origin: front,
        half_angle: table.charts.fire.arc,
        range: weapon.range() + gun.piece.map_or(0.0, |piece| piece.size.reach()),
    }));
    Ok(Checked::new(preview).then(Pivoted(gun.id)).then(Relocated(placing)).then(GoUsed::by(gun)))
}

fn pivot_rule(gun: &Troop) -> Rule {
    if gun.moves_by_hand() { Rule::GunsByHand } else { Rule::Towing }
}

#[derive(Event)]
struct Pivoted(UnitId);

fn pivot(order: On<Pivoted>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let gun = table.troop(order.0);
    hand.tell(pivot_rule(gun).deed(gun, "pivoted"));
}
