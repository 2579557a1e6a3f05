//! Limbering and unlimbering, mounting and dismounting. Each costs as much as a change of formation.

use super::march::SHARE_SLACK;
use super::{Spent, lost_shot};
use crate::mexican_war::prelude::*;
use crate::mexican_war::profile::piece;
use crate::tabletop::figures::{Refitted, room_to_refit};
use crate::tabletop::placing::Relocated;

/// A gun is hitched to its team, or else is not.
#[derive(Event)]
struct Hitch(Entity, bool);

pub fn plugin(world: &mut World) {
    world.add_observer(|hitch: On<Hitch>, mut commands: Commands| {
        _ = commands.entity(hitch.0).remove::<Hitched>().insert_if(Hitched, || hitch.1)
    });
}

/// A unit gets ready to travel before it moves, and ready to fight before or after.
pub fn offer(table: &Table, troop: &Troop, orders: Orders) -> Option<Choice> {
    let (action, label, help) = match troop.arm() {
        _ if orders.left < table.charts.movement.formation_change - SHARE_SLACK || troop.house.is_some() => {
            return None;
        }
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
    let orders = troop.orders.ok_or("It may not move now.")?;
    let (is_hitched, mut body) = (action == Action::Limber, Body { arm, ..troop.body.clone() });
    body.piece.iter_mut().for_each(|gun| (gun.model, gun.size) = piece(&table.charts, is_hitched));
    for (man, base) in body.men.iter_mut().zip(troop.profile.bases(&table.charts, arm, troop.strength)) {
        (man.model, man.size) = base;
    }
    let placing = room_to_refit(table, &body).ok_or("There is no room for that here.")?;

    let change = table.charts.movement.formation_change;
    let mut preview = Preview::new(format!("{}: {}", troop.name, action.name()));
    preview.line("Costs", format!("{} of its move", percent(change)), rule.key());
    preview.risks.extend(lost_shot(table, troop));
    preview.marks.push(placing.ghost());
    let left = Some(Orders { left: orders.left - change, ..orders }).filter(|orders| orders.left > SHARE_SLACK);
    Ok(Checked::new(preview)
        .then(Spent(troop.entity, left))
        .then(Told(rule.deed(troop, deed)))
        .then(Hitch(troop.entity, is_hitched))
        .then(Refitted(body))
        .then(Relocated(placing)))
}
