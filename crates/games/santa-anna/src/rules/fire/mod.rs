//! Fire: aiming, reloading, and the rules for each kind of shot.

mod aim;
pub mod batter;
pub mod canister;
pub mod cover;
pub mod flanks;
pub mod multipliers;
pub mod roundshot;
pub mod sum;
pub mod volley;

use adelante_tabletop::sight::shot_cache::ShotCache;
pub use aim::{CannotFire, Gunnery, threats};

use super::prelude::*;

/// A unit reloads if it is empty, and otherwise aims.
#[derive(Event)]
pub struct MakeReady {
    pub unit: UnitId,
    pub is_reload: bool,
}

pub fn plugin(world: &mut World) {
    world.add_observer(make_ready);
    volley::plugin(world);
    batter::plugin(world);
}

pub fn offer(table: &Table, gunnery: &Gunnery, shots: &ShotCache, unit: &Body) -> Vec<Choice> {
    let mut choices = Vec::new();
    if gunnery.has_weapon_out(unit) && gunnery.unloaded.includes(unit) && !unit.is_prone {
        choices.push(Action::Reload.button(unit.subject()));
    }
    if !gunnery.may_fire(unit) {
        return choices;
    }
    let targets = gunnery.targets(table, shots, unit);
    if !targets.is_empty() {
        let at_a_target = |choice: Choice| choice.asking("target", FieldKind::Unit(targets.clone()));
        choices.push(at_a_target(Action::Fire.choice(unit.subject(), Gesture::Attack)));
        if unit.piece.is_some() {
            choices.push(at_a_target(Action::Roundshot.button(unit.subject())));
        }
    }
    choices.extend(batter::offer(table, unit, gunnery.nerves.of(unit)));
    if !gunnery.aimed.includes(unit) {
        choices.push(Action::Aim.button(unit.subject()));
    }
    choices
}

pub fn check_ready(InRef(order): InRef<Order>) -> Result<MakeReady, Objection> {
    Ok(MakeReady { unit: order.actor()?, is_reload: order.action == Action::Reload.key() })
}

fn make_ready(order: On<MakeReady>, table: Table, mut commands: RuleCommands) {
    commands.log(&*order);
    commands.trigger(Spent::a_point(order.unit));
    let mut unit = commands.entity(table.unit(order.unit).entity);
    if order.is_reload {
        unit.remove::<Unloaded>();
    } else {
        unit.insert(Aimed);
    }
}

/// What any shot does to the unit that fires it.
fn discharge(firer: &Body, commands: &mut RuleCommands) {
    commands.entity(firer.entity).insert((Unloaded, HasFired)).remove::<Aimed>();
    commands.change(firer.entity, |turn: &mut ThisTurn| turn.shots += 1);
}
