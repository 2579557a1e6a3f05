//! The fire phase: what a unit may do with a fire card, and the rules for each kind of shot.

mod aim;
pub mod armour;
pub mod bombard;
pub mod cover;
pub mod damage;
pub mod indirect;
pub mod shot;
mod spotting;
pub mod volley;

pub use aim::Gunnery;

use super::explosives::molotov;
use super::prelude::*;

pub fn plugin(world: &mut World) {
    shot::plugin(world);
    volley::plugin(world);
    armour::plugin(world);
    damage::plugin(world);
    bombard::plugin(world);
    indirect::plugin(world);
}

pub fn offer(table: &Table, gunnery: &Gunnery, troop: Troop) -> Vec<Choice> {
    let mut choices = shot::offer(table, gunnery, troop);
    choices.extend(bombard::offer(table, gunnery, troop));
    choices.extend(indirect::offer(&gunnery.charts, troop));
    choices.extend(molotov::offer(table, &gunnery.charts, &gunnery.carriers, troop.body));
    choices
}

/// Whether that is anything, which the first target settles.
pub fn has_offer(table: &Table, gunnery: &Gunnery, troop: Troop) -> bool {
    indirect::offer(&gunnery.charts, troop).is_some()
        || shot::targets(table, gunnery, troop).next().is_some()
        || bombard::offer(table, gunnery, troop).is_some()
        || !molotov::offer(table, &gunnery.charts, &gunnery.carriers, troop.body).is_empty()
}
