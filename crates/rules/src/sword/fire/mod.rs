//! The fire phase: who may fire, and the rules for each kind of shot.

mod aim;
pub mod armour;
pub mod bombard;
mod cover;
pub mod damage;
pub mod indirect;
pub mod shot;
mod spotting;
pub mod volley;

pub use aim::{arms, field_of_fire};
pub use cover::covers;

use super::explosives::molotov;
use super::prelude::*;

pub fn plugin(world: &mut World) {
    let plugins = [volley::plugin, armour::plugin, damage::plugin, bombard::plugin, indirect::plugin];
    plugins.into_iter().for_each(|plugin| plugin(world));
}

/// What keeps a unit that could otherwise act from firing.
pub fn why_idle(troop: &Troop) -> Option<&'static str> {
    match troop.weapon() {
        None => Some("It has nothing to fire."),
        _ if troop.pose.is_none() => Some("It is not on the table yet."),
        _ if troop.towed_by.is_some() => Some("It is in tow. Its vehicle can unlimber it."),
        _ if troop.is.hitching => Some("Its crew has spent the turn getting it ready."),
        _ if troop.is.has_charged => Some("It charged, and so does not fire."),
        _ if troop.is.hauled => Some("It moved at its best speed, and so does not fire."),
        _ if troop.is.disarmed => Some("Its gun is out of action for good."),
        _ if troop.is.gun_jammed => Some("Its gun is out of action for now."),
        _ => None,
    }
}

/// What one unit may do with a fire card.
pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let mut choices = shot::offer(table, troop);
    choices.extend(other_shots(table, troop));
    choices
}

/// Whether that is anything, which the first target settles.
pub fn has_offer(table: &Table, troop: &Troop) -> bool {
    shot::targets(table, troop).next().is_some() || other_shots(table, troop).next().is_some()
}

fn other_shots(table: &Table, troop: &Troop) -> impl Iterator<Item = Choice> {
    bombard::offer(table, troop).into_iter().chain(indirect::offer(table, troop)).chain(molotov::offer(table, troop))
}

/// Firing gives a unit away.
fn reveal(table: &Table, hand: &mut Hand, firer: &Troop) {
    mark_until::<Revealed>(&mut hand.commands, firer.entity, table.turn + 1);
}
