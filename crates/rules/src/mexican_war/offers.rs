//! What the waiting side may do, gathered from the rules.

use adelante_engine::Decision;

use super::brigades::Brigade;
use super::command::is_unattached;
use super::fire::{Salvo, declare};
use super::movement::{self, advance};
use super::muster::formations;
use super::prelude::*;
use super::sequence::{Finished, Stage};
use crate::tabletop::deploy::offer_place;

/// The decision that the battle is waiting on. A side that could only pass is not asked.
pub fn decision(table: &Table) -> Option<Decision> {
    let (side, prompt, mut choices, (label, help)) = match table.stage {
        Stage::SetUp(side) => {
            let movable = table.army(side).filter(|troop| troop.profile.is_deployable);
            let place = |troop: &Troop| offer_place(table, troop, Action::Deploy.key(), formations(troop.profile.kind));
            let prompt = "sets up: drag your units into place, then press Ready.".into();
            (side, prompt, movable.filter_map(place).collect(), ("Ready", "Leave everything as it now is, and go on."))
        }
        Stage::Movement(brigade) => {
            let brigade = table.brigade(brigade);
            let done = ("Next card", "The rest of the brigade stays where it is.");
            let (prompt, choices) = moves(table, brigade);
            (brigade.side, prompt, choices, done)
        }
        Stage::Declare(salvo, side) => {
            let whose = if salvo == Salvo::Artillery { "guns" } else { "small arms" };
            let prompt = format!("aims its {whose}: pick targets, or fire at will.");
            (side, prompt, declare::offer(table, salvo, side), ("Rest hold fire", "Units with no target do not fire."))
        }
        _ => return None,
    };
    choices.first()?;
    let is_general =
        |choice: &Choice| matches!(choice.subject, Subject::Unit(id) if is_unattached(table, table.troop(id)));
    let answers = match table.stage {
        Stage::Declare(salvo, _) => Some(declare::question(salvo)),
        Stage::Movement(_) => choices.iter().all(is_general).then_some("When only generals may move"),
        _ => None,
    };
    choices.push(Choice { answers, ..Action::Done.choice(Subject::Side, Gesture::PassAll, label, help) });
    let (prompt, is_set_up) = (format!("{} {prompt}", table.side_name(side)), matches!(table.stage, Stage::SetUp(_)));
    Some(Decision { side, prompt, is_set_up, is_private: false, choices })
}

/// Generals go along with any card, but hold the game up only on their side's last.
fn moves(table: &Table, brigade: &Brigade) -> (String, Vec<Choice>) {
    let own = table.members(brigade).filter(|troop| !is_unattached(table, troop));
    let own: Vec<Choice> = own.flat_map(|troop| movement::offer(table, troop)).collect();
    let is_last = table.undrawn.iter().all(|other| table.brigade(*other).side != brigade.side);
    let generals = table.army(brigade.side).filter(|troop| (is_last || !own.is_empty()) && is_unattached(table, troop));
    let generals: Vec<Choice> = generals.flat_map(|general| movement::offer(table, general)).collect();
    let prompt = match own.is_empty() {
        true => "has had its last card: move your generals if you wish.".into(),
        false => format!("moves {}: drag a unit, or pick an enemy for it to charge.", brigade.name),
    };
    (prompt, advance::offer(table, brigade).into_iter().chain(own).chain(generals).collect())
}

pub fn check_done(table: &Table) -> Ruling {
    let mut preview = Preview::new("Go on");
    if let Stage::Declare(salvo, side) = table.stage {
        let silent = counted(declare::undeclared(table, salvo, side).count(), "unit");
        preview.risks.push(Odds::new(format!("{silent} with a shot will not fire"), 1.0));
    }
    Ok(Checked::new(preview).then(Finished))
}
