//! What the waiting side may do, gathered from the rules.

use adelante_engine::Decision;

use super::muster::FORMATIONS;
use super::prelude::*;
use super::{charge, dice, fire, melee, morale, movement, top_ups};
use crate::tabletop::deploy::offer_place;

/// The side that this stage asks, if it asks anybody.
pub fn asked(table: &Table) -> Option<SideId> {
    match table.stage {
        Stage::SetUp(side) | Stage::Bidding(side) | Stage::ToppingUp(side) => Some(side),
        Stage::Acting(phase) => Some(phase.firer(table.active)),
        Stage::Steadying(phase) => Some(phase.firer(table.active).enemy()),
        _ => None,
    }
}

/// Everything that a side may do but pass, worked out only as far as it is read.
fn choices(table: &Table, side: SideId) -> Box<dyn Iterator<Item = Choice> + '_> {
    let units = table.fielded(side);
    match table.stage {
        Stage::SetUp(_) => Box::new(
            units
                .filter(|troop| !troop.has.fixed)
                .filter_map(|troop| offer_place(table, troop, Action::Deploy.key(), FORMATIONS)),
        ),
        Stage::Acting(phase) => Box::new(units.flat_map(move |troop| choices_of(table, troop, phase))),
        Stage::Steadying(_) => Box::new(units.filter_map(|troop| morale::offer(table, troop))),
        Stage::Bidding(_) => Box::new(melee::offer(table, side).into_iter()),
        _ => Box::new(top_ups::offer(table, side).into_iter()),
    }
}

fn choices_of(table: &Table, troop: &Troop, phase: Phase) -> Vec<Choice> {
    let shot = fire::offer(table, troop, phase);
    if phase != Phase::Action || dice::why_not_move(table, troop).is_some() {
        return Vec::from_iter(shot);
    }
    // A click on the enemy fires if it can, and otherwise charges.
    let charge = charge::offer(table, troop, if shot.is_some() { Gesture::Button } else { Gesture::Attack });
    [Some(movement::offer(table, troop)), shot, charge].into_iter().flatten().collect()
}

/// Whether this stage asks a side that can only pass.
pub fn is_idle(table: &Table) -> bool {
    asked(table).is_some_and(|side| choices(table, side).next().is_none())
}

/// The decision that the battle is waiting on, if any.
pub fn decision(table: &Table) -> Option<Decision> {
    let side = asked(table)?;
    let mut choices: Vec<Choice> = choices(table, side).collect();
    choices.first()?;
    if matches!(table.stage, Stage::Acting(Phase::Defensive | Phase::Exhaustion)) {
        choices.push(fire::at_will::choice());
    }
    let pool = table.pool(side);
    let prompt = match table.stage {
        Stage::SetUp(_) => "sets up: drag your units into place, then press Ready.".into(),
        Stage::Acting(Phase::Action) => "acts: a low die moves a unit, and a high die fires one.".into(),
        Stage::Acting(Phase::Defensive) => "fires in defence: each high die fires one unit.".into(),
        Stage::Acting(Phase::Exhaustion) => {
            format!("may fire again: each shot costs its own brigade {}.", table.charts.fire.exhaustion_cost)
        }
        Stage::Steadying(_) => {
            format!("tests morale, with {} in hand: pick a unit to help it.", counted(pool.morale as usize, "point"))
        }
        Stage::Bidding(_) => format!("bids in secret: {}.", melee::title(table)?),
        _ => format!("may top up before the assessment, with {} in hand.", counted(pool.efficiency as usize, "point")),
    };
    let (label, help) = pass(table.stage);
    choices.push(Action::Done.choice(Subject::Side, Gesture::PassAll, label, help));
    // A shot at one target is no answer for another day.
    for choice in choices.iter_mut().filter(|choice| choice.gesture != Gesture::Attack) {
        choice.answers = question(table.stage);
    }
    Some(Decision {
        side,
        prompt: format!("{} {prompt}", table.side_name(side)),
        is_set_up: matches!(table.stage, Stage::SetUp(_)),
        // A bid needs hiding only from an enemy who has yet to make his own.
        is_private: table.stage == Stage::Bidding(table.active) && table.pool(side.enemy()).combat > 0,
        choices,
    })
}

/// What a standing answer is given to.
fn question(stage: Stage) -> Option<&'static str> {
    match stage {
        Stage::Acting(Phase::Defensive) => Some("Defensive fire"),
        Stage::Acting(Phase::Exhaustion) => Some("Exhaustion fire"),
        Stage::Steadying(_) => Some("Morale tests"),
        Stage::Bidding(_) => Some("Melee bids"),
        Stage::ToppingUp(_) => Some("Top-ups"),
        _ => None,
    }
}

fn pass(stage: Stage) -> (&'static str, &'static str) {
    match stage {
        Stage::SetUp(_) => ("Ready", "Leave everything as it now is, and go on."),
        Stage::Acting(Phase::Action) => ("End phase", "Dice that are left over are lost."),
        Stage::Acting(_) => ("Cease fire", "Nobody else fires in this phase."),
        Stage::Steadying(_) => ("Test unaided", "Roll every test that is left, and keep the points."),
        Stage::Bidding(_) => ("Bid nothing", "Fight without combat points."),
        _ => ("Keep the points", "Go on to the assessment."),
    }
}

pub fn check_done(table: &Table) -> Ruling {
    let side = asked(table).ok_or("Nothing is being asked.")?;
    let mut preview = Preview::new(pass(table.stage).0);
    match table.stage {
        Stage::Bidding(_) => return melee::check_bid(table, side, 0),
        Stage::Steadying(_) => morale::foretell(table, side, &mut preview),
        Stage::ToppingUp(_) => top_ups::foretell(table, side, &[], &mut preview),
        _ => {}
    }
    Ok(Checked::new(preview).then(Answered))
}
