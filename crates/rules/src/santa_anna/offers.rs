//! What the waiting side may do, gathered from the rules.

use adelante_engine::Decision;

use super::prelude::*;
use super::sequence::{Interrupt, Stage, Yielded};
use super::{command, fire, melee, morale, movement};
use crate::tabletop::deploy::offer_place;

/// The decision that the battle is waiting on, if any.
pub fn decision(table: &Table) -> Option<Decision> {
    let (side, prompt, choices) = match (table.interrupt, table.stage) {
        (Some(Interrupt::Charged(clash)), _) => melee::reply::offer_reply(table, clash),
        (Some(Interrupt::Pursuit { winner, loser }), _) => {
            melee::reply::offer_pursuit(table.troop(winner), table.troop(loser))
        }
        (None, Stage::SetUp(side)) => {
            let movable = table.army(side).filter(|troop| troop.profile.is_deployable);
            let choices =
                movable.filter_map(|troop| offer_place(table, troop, Action::Deploy.key(), &troop.formations()));
            (side, "sets up: drag your units into place, then press Ready.".into(), until_ready(choices, "Ready")?)
        }
        (None, Stage::Command(side)) => {
            let mut choices = until_ready(table.army(side).flat_map(command::offer), "Roll the dice")?;
            choices.last_mut()?.answers = Some("In the command phase");
            (side, "commands: post leaders and give rally orders if you wish, then roll.".into(), choices)
        }
        (None, Stage::Action) => action(table),
        _ => return None,
    };
    let (prompt, is_set_up) = (format!("{} {prompt}", table.side_name(side)), matches!(table.stage, Stage::SetUp(_)));
    Some(Decision { side, prompt, is_set_up, is_private: false, choices })
}

/// Some choices and the way to finish with them; `None` if there is nothing to choose.
fn until_ready(choices: impl Iterator<Item = Choice>, label: &str) -> Option<Vec<Choice>> {
    let mut choices: Vec<Choice> = choices.collect();
    choices.first()?;
    choices.push(Action::Ready.choice(
        Subject::Side,
        Gesture::PassAll,
        label,
        "Leave everything as it now is, and go on.",
    ));
    Some(choices)
}

fn action(table: &Table) -> (SideId, String, Vec<Choice>) {
    let side = table.go.side;
    if let Some(troop) = table.go.active.map(|active| table.troop(active)) {
        let done = Action::Done.choice(
            troop.subject(),
            Gesture::Pass,
            "Stop here",
            "It keeps its points, and can act again later.",
        );
        let prompt = format!("acts: {} has {} left.", troop.name, counted(troop.points.count, "point"));
        return (side, prompt, choices_of(table, troop).into_iter().chain([done]).collect());
    }
    let passes = [
        Action::Pass.choice(Subject::Side, Gesture::Pass, "Wait", "Let the enemy go. If he passes too, the turn ends."),
        Action::PassTurn.choice(
            Subject::Side,
            Gesture::PassAll,
            "End turn",
            "Units keep their points for firing at chargers.",
        ),
    ];
    let choices = table.army(side).flat_map(|troop| choices_of(table, troop)).chain(passes);
    (side, "acts: pick a unit that has points.".into(), choices.collect())
}

fn choices_of(table: &Table, troop: &Troop) -> Vec<Choice> {
    if why_idle(troop).is_some() {
        return Vec::new();
    }
    let mut choices = Vec::from_iter(morale::rally::offer(table, troop));
    if troop.nerve() < Nerve::Routed {
        choices.extend(movement::offer(table, troop));
        choices.extend(fire::offer(table, troop));
    }
    choices
}

/// Whether a unit can spend a point on anything. Lines of fire are only measured if nothing cheaper says so.
pub fn can_act(table: &Table, troop: &Troop) -> bool {
    let can_move = || troop.nerve() < Nerve::Routed && !movement::offer(table, troop).is_empty();
    why_idle(troop).is_none() && (can_move() || !choices_of(table, troop).is_empty())
}

/// What keeps a unit from acting at all.
pub fn why_idle(troop: &Troop) -> Option<&'static str> {
    match troop.points.count {
        _ if troop.gone.is_some() => Some("It is out of the battle."),
        _ if troop.men.is_empty() => Some("It has no crew."),
        0 => Some("It has no command points."),
        _ => None,
    }
}

pub fn check_yield(table: &Table, yielded: Yielded) -> Ruling {
    let name = table.side_name(table.go.side);
    let (headline, told) = match yielded {
        Yielded::Pass => ("Wait for the enemy", Some(format!("{name} passed."))),
        Yielded::PassForTheTurn => {
            ("Do nothing more this turn", Some(format!("{name} passed for the rest of the turn.")))
        }
        Yielded::Stop => ("Stop, and keep the points", None),
        _ => ("Go on", None),
    };
    let mut preview = Preview::new(headline);
    // A point or so is worth keeping against a charge. More than that is being thrown away.
    let idle: Vec<&Troop> = table
        .army(table.go.side)
        .filter(|troop| yielded == Yielded::PassForTheTurn && troop.points.count > 1)
        .collect();
    let points: usize = idle.iter().map(|troop| troop.points.count).sum();
    preview.risks.extend(
        (points > 0).then(|| Odds::new(format!("{points} points go unspent, in {}", counted(idle.len(), "unit")), 1.0)),
    );
    let checked = Checked::new(preview).then(yielded);
    Ok(told.into_iter().fold(checked, |checked, text| checked.then(Told(Rule::Sequence.says(text).by(table.go.side)))))
}
