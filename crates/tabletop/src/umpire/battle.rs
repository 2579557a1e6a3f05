//! Changing the battle as a whole: who holds what, how long it lasts, whose go it is, its charts, notes and result.

use adelante_engine::{
    Amendments, HouseRule, Key, Log, Mark, Outcome, PinnedNote, Refusal, SideId, Subject, Terrain, Tone,
};
use bevy_ecs::prelude::*;

use super::offers::FIRST_NOTE;
use super::{Act, CannotRule, Ruling, with_names};
use crate::goals::{BattleEnded, Control};
use crate::table::ScenarioFacts;
use crate::wording::{Loggable, Objection};

const MAX_NOTES: usize = 50;
/// The charts of the miniatures' own sizes.
const BASES: &str = "bases";

fn amendments(world: &mut World) -> Mut<'_, Amendments> {
    world.get_resource_or_init()
}

/// The side that is named by an option's place. The place after both is neither.
fn side_in(option: Option<&Key>) -> Option<SideId> {
    SideId::BOTH.get(option?.as_str().parse::<usize>().ok()?).copied()
}

pub fn set_holder(act: &mut Act) -> Result<(), Objection> {
    let number = act.option_number()?;
    let place = *act.world.resource::<ScenarioFacts>().places.get(number).ok_or(CannotRule::NotNow)?;
    let holder = side_in(act.order.options().nth(1));
    if std::mem::replace(&mut act.world.resource_mut::<Control>().0[number], holder) == holder {
        return Err(CannotRule::NoChange.into());
    }
    let outline = act.world.resource::<Terrain>().feature(place).outline.clone();
    act.announce(Ruling::HolderSet { place, holder }, vec![Mark::Area(outline, Tone::Plan)]);
    Ok(())
}

pub fn set_last_turn(act: &mut Act) -> Result<(), Objection> {
    let was = act.world.resource::<ScenarioFacts>().last_turn;
    let turn = act.order.number(0)?;
    if turn == was {
        return Err(CannotRule::NoChange.into());
    }
    amendments(act.world).last_turn = Some(turn);
    act.charts.follow(act.world).map_err(Refusal)?;
    act.announce(Ruling::LastTurnSet { was, turn }, Vec::new());
    Ok(())
}

pub fn give_go(act: &mut Act) -> Result<(), Objection> {
    let to = act.option_number()?;
    let name = act.rules.other_goes(act.world).into_iter().nth(to).ok_or(CannotRule::NotNow)?;
    act.announce(Ruling::GoGiven(name), Vec::new());
    Ok(act.rules.give_go(act.world, to)?)
}

pub fn set_house_rule(act: &mut Act) -> Result<(), Objection> {
    let rule = HouseRule::typed(&act.order.text(0).to_lowercase(), &act.order.text(1));
    if rule.path.is_empty() || act.order.text(1).is_empty() {
        return Err(CannotRule::NoWords.into());
    }
    if rule.path.split('.').next() == Some(BASES) {
        return Err(CannotRule::BasesAreFixed.into());
    }
    let rules = &mut amendments(act.world).into_inner().house_rules;
    rules.retain(|earlier| earlier.path != rule.path);
    rules.push(rule.clone());
    let followed = act.charts.follow(act.world);
    followed.map_err(|problem| {
        Refusal(format!("The charts cannot take that: {}.", problem.trim_end_matches(['.', '?'])))
    })?;
    act.rules.follow_charts(act.world);
    act.announce(Ruling::HouseRuleSet(rule), Vec::new());
    Ok(())
}

pub fn pin_note(act: &mut Act) -> Result<(), Objection> {
    let note = PinnedNote { at: act.order.point()?, text: act.order.text(0) };
    if note.text.is_empty() {
        return Err(CannotRule::NoWords.into());
    }
    if !act.world.resource::<Terrain>().bounds().contains(note.at) {
        return Err(CannotRule::OffTheTable.into());
    }
    let notes = &mut amendments(act.world).into_inner().notes;
    if notes.len() >= MAX_NOTES {
        return Err(CannotRule::TooManyNotes.into());
    }
    notes.push(note.clone());
    act.announce(Ruling::NotePinned(note.text.clone()), vec![Mark::Tag(note.at, note.text)]);
    Ok(())
}

pub fn remove_note(act: &mut Act) -> Result<(), Objection> {
    let Subject::Token(token) = act.order.subject else { return Err(CannotRule::NotNow.into()) };
    let note = amendments(act.world).notes.remove((token.number - FIRST_NOTE) as usize);
    act.announce(Ruling::NoteRemoved(note.text), Vec::new());
    Ok(())
}

pub fn show_secrets(act: &mut Act) -> Result<(), Objection> {
    amendments(act.world).shows_secrets = true;
    act.announce(Ruling::SecretsShown, Vec::new());
    Ok(())
}

pub fn declare_result(act: &mut Act) -> Result<(), Objection> {
    let winner = side_in(act.order.option());
    let grade = if winner.is_some() { "Victory" } else { "Draw" };
    let reason = match act.order.text(0).as_str() {
        "" => "The umpire has ruled so.".into(),
        because => format!("The umpire has ruled so: {}.", because.trim_end_matches('.')),
    };
    let outcome = Outcome { winner, grade: grade.into(), reason };
    act.announce(Ruling::ResultDeclared(winner), Vec::new());
    let event = with_names(act.world, |names| BattleEnded(&outcome).entry(names));
    if let Some(mut log) = act.world.get_resource_mut::<Log>() {
        log.push(event);
    }
    act.world.insert_resource(outcome);
    Ok(())
}
