//! Limbering and unlimbering, mounting and dismounting. Each costs as much as a change of formation.

use adelante_engine::components::Figure;

use super::march::SHARE_SLACK;
use super::{Spent, lost_shot};
use crate::mexican_war::prelude::*;
use crate::mexican_war::profile::piece;
use crate::tabletop::placing::{Relocated, Stance, stand};

/// A unit takes a new look. `Arm` and the figures come from the body given.
#[derive(Event)]
struct Refitted {
    body: Body,
    is_hitched: bool,
}

pub fn plugin(world: &mut World) {
    world.add_observer(refit);
}

/// A unit gets ready to travel before it moves, and ready to fight before or after.
pub fn offer(table: &Table, troop: &Troop, orders: Orders) -> Option<Choice> {
    let (action, label, help) = match troop.arm() {
        _ if orders.left < table.charts.movement.change - SHARE_SLACK || troop.house.is_some() => return None,
        Arm::Gun if troop.is.hitched => (Action::Unlimber, "Unlimber", "Ready to fire, and moved only by hand."),
        Arm::Horse if troop.profile.can_dismount() => {
            (Action::Dismount, "Dismount", "It moves and fights as infantry, and can man a wall or a house.")
        }
        _ if orders.has_marched => return None,
        Arm::Gun => (Action::Limber, "Limber", "Faster on the move, and unable to fire."),
        _ if troop.is_dismounted() => (Action::Mount, "Mount", "Back into the saddle."),
        _ => return None,
    };
    Some(action.button(troop.subject(), label, help))
}

pub fn check(table: &Table, troop: &Troop, action: Action) -> Ruling {
    let (arm, deed, rule) = match action {
        Action::Limber => (Arm::Gun, "limbered", Rule::Guns),
        Action::Unlimber => (Arm::Gun, "unlimbered", Rule::Guns),
        Action::Mount => (Arm::Horse, "mounted", Rule::Cavalry),
        _ => (Arm::Foot, "dismounted", Rule::Cavalry),
    };
    let (orders, pose) = troop.orders.zip(troop.pose).ok_or("It may not move now.")?;
    let (is_hitched, mut body) = (action == Action::Limber, Body { arm, ..troop.body.clone() });
    body.piece.iter_mut().for_each(|gun| (gun.model, gun.size) = piece(&table.charts, is_hitched));
    for (man, base) in body.men.iter_mut().zip(troop.profile.bases(&table.charts, arm, troop.strength)) {
        (man.model, man.size) = base;
    }
    // A longer base may need to give a little ground.
    let spots = [0.0, -0.5, -1.25].map(|ahead| Stance::at(pose.shifted(ahead, 0.0), body.formation));
    let mut placings = spots.iter().filter_map(|stance| stand(table, &body, stance).ok());
    let placing = placings.find(|placing| placing.house.is_none()).ok_or("There is no room for that here.")?;

    let change = table.charts.movement.change;
    let mut preview = Preview::new(format!("{}: {}", troop.name, action.name()));
    preview.line("Costs", format!("{} of its move", percent(change)), rule.key());
    preview.risks.extend(lost_shot(table, troop));
    preview.marks.push(placing.ghost());
    let left = Some(Orders { left: orders.left - change, ..orders }).filter(|orders| orders.left > SHARE_SLACK);
    Ok(Checked::new(preview)
        .then(Spent(troop.entity, left))
        .then(Told(rule.says(format!("{} {deed}.", troop.name)).by(troop.side)))
        .then(Refitted { body, is_hitched })
        .then(Relocated(placing)))
}

fn refit(refitted: On<Refitted>, mut commands: Commands) {
    let body = &refitted.body;
    commands.entity(body.entity).insert(body.arm()).remove::<Hitched>().insert_if(Hitched, || refitted.is_hitched);
    for &Man { entity, number, model, size, .. } in body.piece.iter().chain(&body.men) {
        commands.entity(entity).insert(Figure { number, model, size });
    }
}
