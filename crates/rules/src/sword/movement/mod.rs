//! The movement phase: who may move, and the rules for each way of moving.

mod allowance;
pub mod charge;
pub mod climb;
pub mod dismount;
mod flight;
mod leaderless;
pub mod march;
mod reach;
mod scatter;
pub mod storm;
pub mod towing;
mod travel;
pub mod vehicles;

pub use allowance::Rolled;
pub use flight::{Flees, run_for_home};
pub use reach::reach;
pub use scatter::Scattered;
pub use travel::BridgeFell;
pub use vehicles::back_away;

use super::prelude::*;
use super::{capture, explosives, reserves};

pub fn plugin(world: &mut World) {
    let plugins = [
        scatter::plugin,
        travel::plugin,
        march::plugin,
        charge::plugin,
        climb::plugin,
        dismount::plugin,
        flight::plugin,
        towing::plugin,
        vehicles::plugin,
    ];
    plugins.into_iter().for_each(|plugin| plugin(world));
}

/// What keeps a unit that could otherwise act from doing so in the movement phase.
pub fn why_idle(table: &Table, troop: &Troop) -> Option<&'static str> {
    let is_next = || table.army(troop.side).filter_map(|other| other.queued).min() == troop.queued;
    match troop.queued {
        Some(_) if !is_next() => Some("It waits for its place in the order of march."),
        None if troop.pose.is_none() => Some("It enters in tow."),
        None if troop.towed_by.is_some() => Some("It is in tow. Its vehicle can unlimber it."),
        _ if table.troops.iter().any(|other| other.charging.is_some_and(|charge| charge.target == troop.id)) => {
            Some("A charge has reached it, so it must face the melee.")
        }
        _ => None,
    }
}

/// What one unit may do with a movement card.
pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let mut choices = march::offer(table, troop);
    if troop.rolled.is_none() && troop.queued.is_none() {
        choices.extend(charge::offer(table, troop));
        choices.extend(climb::offer(table, troop));
        choices.extend(dismount::offer(troop));
        choices.extend(reserves::offer_withdraw(table, troop));
        choices.extend(towing::offer(table, troop));
        choices.extend(vehicles::offer(table, troop));
        choices.extend(capture::offer(table, troop));
        choices.extend(explosives::molotov::offer_bail_out(troop));
    }
    choices
}

/// Whether that is anything, which an ordinary move nearly always settles.
pub fn has_offer(table: &Table, troop: &Troop) -> bool {
    !march::offer(table, troop).is_empty() || !offer(table, troop).is_empty()
}
