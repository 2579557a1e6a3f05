//! The end of a side's deployment, and the order in which a column marches on.

use adelante_tabletop::components::Queued;

use super::{SetUp, Step, Stock};
use crate::rules::prelude::*;
use crate::rules::sequence::Go;

/// A side finishes a step of its set-up.
#[derive(Event)]
pub enum Ready {
    Deployed(SideId),
    /// First to enter first.
    ToMarch(Vec<UnitId>),
}

/// What a side did not place is lost.
pub struct StockLost<'a>(pub &'a Stock);

pub fn plugin(world: &mut World) {
    world.add_observer(finish_step);
}

/// A side's waiting units, first to enter first.
pub fn column(table: &Table, side: SideId) -> Vec<UnitId> {
    let mut waiting: Vec<&Body> = table.army(side).filter(|unit| unit.queued.is_some()).collect();
    waiting.sort_by_key(|unit| unit.queued);
    waiting.into_iter().map(|unit| unit.id).collect()
}

pub fn offer_order_of_march(table: &Table, side: SideId) -> Choice {
    Action::OrderOfMarch.button(Subject::Side).asking("order-of-march", FieldKind::UnitOrder(column(table, side)))
}

pub fn check_order_of_march(InRef(order): InRef<Order>) -> Result<Ready, Objection> {
    Ok(Ready::ToMarch(order.units()?.to_vec()))
}

pub fn check_ready(_: InRef<Order>, table: Table, set_up: Res<SetUp>, go: Res<Go>) -> Result<Ready, Objection> {
    Ok(match set_up.step() {
        Some(Step::OrderOfMarch(side)) => Ready::ToMarch(column(&table, side)),
        _ => Ready::Deployed(go.side),
    })
}

fn finish_step(ready: On<Ready>, table: Table, mut set_up: ResMut<SetUp>, mut commands: RuleCommands) {
    match &*ready {
        Ready::Deployed(side) => {
            let unused = std::mem::take(set_up.stock_mut(*side));
            if !unused.is_empty() {
                commands.log_secret(*side, &StockLost(&unused));
            }
        }
        Ready::ToMarch(units) => {
            for (place, unit) in units.iter().enumerate() {
                commands.entity(table.unit(*unit).entity).insert(Queued(place));
            }
        }
    }
    commands.log(&*ready);
    set_up.steps.pop_front();
}
