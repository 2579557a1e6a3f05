//! What the waiting side may do, gathered from the rules, and the choice to do nothing.

use adelante_engine::Decision;

use super::prelude::*;
use super::sequence::Stage;
use super::{explosives, fire, movement, set_up, victory};

/// The decision that the battle is waiting on, if any.
pub fn decision(table: &Table) -> Option<Decision> {
    let side = table.go?.side;
    let name = table.side_name(side);
    let (prompt, mut choices) = match table.stage {
        Stage::SetUp => return set_up::decision(table),
        Stage::Claim => victory::offer(name),
        _ => match table.army(side).find(|troop| troop.rolled.is_some() && can_act(table, troop)) {
            Some(troop) => {
                (format!("{name} moves: the dice are down, so move {}.", troop.name), choices_of(table, troop))
            }
            None if table.stage == Stage::Move => (format!("{name} moves: pick a unit."), army_choices(table, side)),
            None => (format!("{name} fires: pick a unit."), army_choices(table, side)),
        },
    };
    choices.extend(explosives::offer_free_actions(table, side));
    Some(Decision { side, prompt, is_set_up: false, is_private: false, choices })
}

fn army_choices(table: &Table, side: SideId) -> Vec<Choice> {
    let label = if table.stage == Stage::Move { "All hold" } else { "All hold fire" };
    let all = Action::HoldAll.choice(Subject::Side, Gesture::PassAll, label, "Nobody else acts in this phase.");
    table.army(side).flat_map(|troop| choices_of(table, troop)).chain([all]).collect()
}

fn choices_of(table: &Table, troop: &Troop) -> Vec<Choice> {
    let (mut choices, label) = match table.stage {
        _ if why_idle(table, troop).is_some() => return Vec::new(),
        Stage::Move => (movement::offer(table, troop), "Stay here"),
        _ => (fire::offer(table, troop), "Hold fire"),
    };
    if !choices.is_empty() {
        choices.push(Action::Hold.choice(troop.subject(), Gesture::Pass, label, "It does nothing, and uses this go."));
    }
    choices
}

/// Whether a unit has anything to do in this phase.
pub fn can_act(table: &Table, troop: &Troop) -> bool {
    match table.stage {
        _ if why_idle(table, troop).is_some() => false,
        Stage::Move => movement::has_offer(table, troop),
        _ => fire::has_offer(table, troop),
    }
}

/// What keeps a unit from acting in this phase at all.
pub fn why_idle(table: &Table, troop: &Troop) -> Option<&'static str> {
    match table.stage {
        _ if troop.gone.is_some() => Some("It is out of the battle."),
        _ if troop.due.is_some() => Some("It has yet to arrive."),
        _ if troop.is_wrecked => Some("It is a wreck."),
        _ if troop.men.is_empty() => Some("It has no crew."),
        _ if troop.routed.is_some() => Some("It is running, and takes no orders until it rallies."),
        _ if troop.is.stunned => Some("Its crew is stunned."),
        _ if troop.is.acted => Some("It has had its go in this phase."),
        Stage::Move => movement::why_idle(table, troop),
        Stage::Fire => fire::why_idle(troop),
        _ => None,
    }
}

fn held(table: &Table, who: &str, side: SideId) -> Told {
    let verb = if table.stage == Stage::Move { "stayed put" } else { "held fire" };
    Told(Rule::Cards.says(format!("{who} {verb}.")).by(side))
}

pub fn check_hold(table: &Table, troop: &Troop) -> Ruling {
    let preview = Preview::new(format!("{}: do nothing in this phase", troop.name));
    Ok(Checked::new(preview).then(held(table, &troop.name, troop.side)).then(GoUsed::by(troop)))
}

pub fn check_hold_all(table: &Table, side: SideId) -> Ruling {
    let name = table.side_name(side);
    let mut preview = Preview::new(format!("{name} does nothing more in this phase"));
    let has_shot = |troop: &&Troop| {
        table.stage == Stage::Fire
            && why_idle(table, troop).is_none()
            && fire::shot::targets(table, troop).next().is_some()
    };
    let wasted = adelante_engine::words::listed(table.army(side).filter(has_shot).map(|troop| &troop.name));
    preview.risks.extend((!wasted.is_empty()).then(|| Odds::new(format!("Shots given up: {wasted}"), 1.0)));
    let everyone = GoUsed(table.army(side).map(|troop| troop.entity).collect());
    Ok(Checked::new(preview).then(held(table, &format!("{name}: the rest"), side)).then(everyone))
}
