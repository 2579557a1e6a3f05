//! Making a withdrawal: the run or the surrender, and the routers who run again at the end of a turn.

use super::withdrawal::{Retreat, Withdrawal};
use crate::santa_anna::movement::march::Forced;
use crate::santa_anna::prelude::*;
use crate::tabletop::objectives::Stirred;
use crate::tabletop::went::Went;

#[derive(Event)]
struct RunsAgain(UnitId);

pub fn plugin(world: &mut World) {
    world.add_observer(run_again);
}

/// Whether a unit that is already routing surrenders as soon as it is in contact.
pub fn gives_up(troop: &Troop) -> bool {
    troop.nerve() == Nerve::Routed && !troop.has_leader() && !troop.profile.class.1.fights_on_in_contact
}

/// A router that [`gives_up`] has been caught.
pub fn surrender(table: &Table, hand: &mut Hand, troop: &Troop) {
    let withdrawal = Withdrawal::find(table, troop, troop.centre(), Nerve::Routed, None, true);
    withdraw(table, hand, troop, withdrawal, Rule::Surrender);
}

pub fn withdraw(table: &Table, hand: &mut Hand, troop: &Troop, withdrawal: Withdrawal, rule: Rule) {
    let says = |rule: Rule| rule.deed(troop, &withdrawal.deed);
    let measured = withdrawal.marks(troop, "");
    match &withdrawal.retreat {
        Retreat::Goes { path, placing, meets_edge } => {
            let mut account = says(rule).marking(measured);
            account
                .text
                .extend(withdrawal.gap.map(|gap| format!(" Its way out was a gap of {}.", inches(gap.length()))));
            hand.commands.trigger(Forced(Went {
                unit: troop.id,
                path: path.clone(),
                placing: (**placing).clone(),
                account,
            }));
            let at_edge = meets_edge.then_some(table.turn);
            hand.change(troop.entity, move |routed: &mut Routed| {
                routed.at_edge_since = at_edge.map(|now| routed.at_edge_since.unwrap_or(now))
            });
        }
        Retreat::Stays => {
            hand.tell(says(rule).marking(measured));
            hand.commands.entity(troop.entity).insert_if(Prone, || withdrawal.goes_prone);
        }
        Retreat::Surrenders => {
            hand.tell(says(Rule::Surrender).marking(measured));
            disband(hand, troop, Rule::Surrender, format!("{} of {} became prisoners.", troop.men.len(), troop.name));
            let men = troop.men.len();
            hand.change(troop.entity, move |tally: &mut Tally| tally.captured += men);
        }
        Retreat::Leaves => flee_the_field(hand, troop),
        Retreat::Abandons => disband(hand, troop, rule, format!("The crew of {} abandoned it.", troop.name)),
    }
}

fn flee_the_field(hand: &mut Hand, troop: &Troop) {
    disband(hand, troop, Rule::Withdrawals, format!("{} fled the field: {} lost.", troop.name, troop.men.len()));
    troop.take_off_table(&mut hand.commands, Gone::Lost);
}

/// Whoever is left of a unit takes no more part. A gun stays on the table.
fn disband(hand: &mut Hand, troop: &Troop, rule: Rule, text: String) {
    hand.tell(rule.says(text).by(troop.side).showing(troop.loses_all()));
    if troop.piece.is_none() {
        troop.take_off_table(&mut hand.commands, Gone::Lost);
    }
    troop.despawn_men(&mut hand.commands);
    hand.commands.entity(troop.entity).remove::<Colours>();
    hand.commands.trigger(Stirred);
}

/// A unit that has had a command roll and is still routed runs again, or leaves if it is at the edge.
pub fn routers_run(umpire: Umpire, mut commands: Commands) {
    let table = umpire.table();
    let is_still_routed =
        |troop: &&Troop| troop.is_present() && troop.routed.is_some_and(|routed| routed.since < table.turn);
    for troop in table.troops.iter().filter(is_still_routed) {
        commands.trigger(RunsAgain(troop.id));
    }
}

fn run_again(runs: On<RunsAgain>, umpire: Umpire, mut hand: Hand) {
    let table = umpire.table();
    let troop = table.troop(runs.0);
    match troop.routed {
        Some(Routed { at_edge_since: Some(turn), .. }) if turn < table.turn => flee_the_field(&mut hand, troop),
        Some(routed) => {
            let withdrawal = Withdrawal::find(&table, troop, routed.from, Nerve::Routed, None, false);
            withdraw(&table, &mut hand, troop, withdrawal, Rule::Withdrawals);
        }
        None => {}
    }
}
