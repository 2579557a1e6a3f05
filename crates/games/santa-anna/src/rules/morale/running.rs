//! Making a withdrawal: the run or the surrender, and the routers who run again at the end of a turn.

use adelante_engine::components::Unit;
use adelante_tabletop::sequence::Activity;

use super::withdrawal::{Fright, Response, Withdrawal, Withdrawals};
use crate::keys::Rule;
use crate::rules::prelude::*;

/// A router that gives up in contact has been caught.
#[derive(Event)]
pub struct Surrender(pub UnitId);

#[derive(Event)]
struct RunAgain(UnitId);

pub struct Withdrew<'a> {
    pub unit: &'a Body,
    pub withdrawal: &'a Withdrawal,
    pub rule: Rule,
}

pub struct ColoursLost(pub UnitId);

/// Whoever is left of a unit takes no more part.
pub struct Disbanded<'a> {
    pub unit: &'a Body,
    pub how: Disbanding,
}

#[derive(Clone, Copy)]
pub enum Disbanding {
    Prisoners,
    FledTheField,
    AbandonedGun(Rule),
}

pub fn plugin(world: &mut World) {
    world.add_observer(surrender);
    world.add_observer(run_again);
}

/// A unit that routs in contact loses its colours, and three quarters of its points with them.
pub fn lose_colours(unit: &Body, commands: &mut RuleCommands) {
    commands.log(&ColoursLost(unit.id));
    commands.entity(unit.entity).remove::<Colours>().insert(Dismayed::ColoursLost);
    commands.change(unit.entity, |points: &mut Points| points.count /= 4);
}

/// Carries out a withdrawal, which `rule` has called for.
pub fn withdraw(table: &Table, unit: &Body, withdrawal: &Withdrawal, rule: Rule, commands: &mut RuleCommands) {
    match &withdrawal.response {
        Response::Goes(going) => {
            commands.log(&Withdrew { unit, withdrawal, rule });
            commands.trigger(going.run.to_move());
            let meets_edge = going.run.meets_edge;
            let turn = table.turn();
            commands.change(unit.entity, move |routed: &mut Routed| {
                routed.at_edge_since = if meets_edge { routed.at_edge_since.or(Some(turn)) } else { None };
            });
        }
        Response::GoesToGround { goes_prone, .. } => {
            commands.log(&Withdrew { unit, withdrawal, rule });
            commands.entity(unit.entity).insert_if(Prone, || *goes_prone);
        }
        Response::Stands(_) => commands.log(&Withdrew { unit, withdrawal, rule }),
        Response::Surrenders(_) => {
            commands.log(&Withdrew { unit, withdrawal, rule: Rule::Surrender });
            disband(unit, Disbanding::Prisoners, commands);
            let prisoners = unit.men.len();
            commands.change(unit.entity, move |tally: &mut Tally| tally.captured += prisoners);
        }
        Response::Leaves => flee_the_field(unit, commands),
        Response::Abandons => disband(unit, Disbanding::AbandonedGun(rule), commands),
    }
}

fn surrender(caught: On<Surrender>, table: Table, withdrawals: Withdrawals, mut commands: RuleCommands) {
    let unit = table.unit(caught.0);
    let fright = Fright { is_in_contact: true, ..Fright::of_state(Nerve::Routed, unit.centre()) };
    withdraw(&table, unit, &withdrawals.find(&table, unit, fright), Rule::Surrender, &mut commands);
}

/// A limbered gun goes with its crew.
fn flee_the_field(unit: &Body, commands: &mut RuleCommands) {
    disband(unit, Disbanding::FledTheField, commands);
    unit.take_off_table(commands, Gone::Lost);
}

/// A gun stays on the table.
fn disband(unit: &Body, how: Disbanding, commands: &mut RuleCommands) {
    commands.log(&Disbanded { unit, how });
    if unit.piece.is_none() {
        unit.take_off_table(commands, Gone::Lost);
    }
    unit.despawn_men(commands);
    commands.entity(unit.entity).remove::<Colours>();
    commands.trigger(Activity);
}

/// A unit that has had a command roll and is still routed runs again, or leaves if it is at the edge.
pub fn routers_run(table: Table, routers: Query<(&Unit, &Routed)>, mut commands: Commands) {
    let still_routed = routers.iter().filter(|(_, routed)| routed.since < table.turn());
    let mut units: Vec<UnitId> = still_routed.map(|(unit, _)| unit.id).collect();
    units.retain(|unit| table.unit(*unit).is_present());
    units.sort();
    for unit in units {
        commands.trigger(RunAgain(unit));
    }
}

fn run_again(
    router: On<RunAgain>,
    table: Table,
    withdrawals: Withdrawals,
    routers: Query<&Routed>,
    mut commands: RuleCommands,
) {
    let unit = table.unit(router.0);
    let Ok(routed) = routers.get(unit.entity) else { return };
    if routed.at_edge_since.is_some_and(|turn| turn < table.turn()) {
        return flee_the_field(unit, &mut commands);
    }
    let withdrawal = withdrawals.find(&table, unit, Fright::of_state(Nerve::Routed, routed.from));
    withdraw(&table, unit, &withdrawal, Rule::Withdrawals, &mut commands);
}
