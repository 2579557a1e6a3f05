//! Fire: aiming, reloading, and the rules for each kind of shot.

pub mod batter;
mod canister;
mod lie;
mod multipliers;
mod roundshot;
pub mod shot;
mod sum;
pub mod volley;

pub use lie::{shelter, shelter_of};
pub use multipliers::{crew_factor, marksmanship};
pub use shot::range_bands;
pub use sum::{With, pool, roundshot_rolls, short_crew};

use super::movement::drill::for_a_point;
use super::prelude::*;

/// A unit reloads if it is empty, and otherwise aims.
#[derive(Event)]
struct Readied(Entity);

pub fn plugin(world: &mut World) {
    world.add_observer(make_ready);
    [volley::plugin, batter::plugin].into_iter().for_each(|plugin| plugin(world));
}

fn is_armed(troop: &Troop) -> bool {
    troop.weapon().is_some() && !troop.is_only_leaders() && !troop.is.hitched
}

/// What keeps a unit from firing at anything. A broken one may still fire at a charger in contact.
pub fn why_silent(table: &Table, troop: &Troop, is_in_contact: bool) -> Option<&'static str> {
    match troop.nerve() {
        _ if !is_armed(troop) => Some("It has nothing ready to fire."),
        _ if troop.is.rallying => Some("It is under a rally order."),
        _ if troop.is.unloaded => Some("It must reload."),
        _ if troop.this_turn.shots >= table.charts.fire.shots_a_turn => {
            Some("It has fired as often as it may this turn.")
        }
        Nerve::Routed => Some("Routed troops never fire."),
        Nerve::Broken if !is_in_contact => Some("Broken troops fire only at a charger in contact."),
        _ => None,
    }
}

pub fn offer(table: &Table, troop: &Troop) -> Vec<Choice> {
    let mut choices = Vec::new();
    if is_armed(troop) && troop.is.unloaded && !troop.is.prone {
        choices.push(Action::Reload.button(troop.subject(), "Reload", "It cannot fire again until it does."));
    }
    if why_silent(table, troop, false).is_none() {
        choices.extend(shot::offer(table, troop));
        choices.extend(batter::offer(table, troop));
        let help = "Its next shot has twice the dice, and twice again from a wall. Moving spoils the aim.";
        choices.extend((!troop.is.aimed).then(|| Action::Aim.button(troop.subject(), "Aim", help)));
    }
    choices
}

pub fn check_ready(troop: &Troop) -> Ruling {
    let words = if troop.is.unloaded { ("reload", "reloaded") } else { ("take aim", "took aim") };
    Ok(for_a_point(troop, words, Rule::Fire).then(Readied(troop.entity)))
}

fn make_ready(readied: On<Readied>, empty: Query<(), bevy_ecs::query::With<Unloaded>>, mut commands: Commands) {
    commands.entity(readied.0).insert_if(Aimed, || !empty.contains(readied.0)).remove::<Unloaded>();
}

/// What any shot does to the unit that fires it.
fn discharge(hand: &mut Hand, firer: &Troop) {
    hand.commands.entity(firer.entity).insert((Unloaded, HasFired)).remove::<Aimed>();
    hand.change(firer.entity, |turn: &mut ThisTurn| turn.shots += 1);
}
