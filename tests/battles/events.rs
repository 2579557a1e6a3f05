//! An event's typed fields say all that its sentence does about who did what to whom.

use adelante_ai::Level;
use adelante_engine::{Event, Happening, LossCause, UnitId, View, Viewer};
use rayon::prelude::*;

use crate::{library, players, start};

#[test]
fn every_event_has_its_kind_its_actor_and_its_target() {
    let library = library();
    let battles: Vec<_> = library.scenarios.iter().flat_map(|it| (0..3).map(move |seed| (&it.id, seed))).collect();
    battles.into_par_iter().for_each(|(id, seed)| {
        let mut battle = start(&library, id, seed);
        let enemy = [Level::Normal, Level::Rush, Level::Random][seed as usize];
        battle.play_out(&mut players(&battle, [Level::Normal, enemy], seed)).unwrap();
        let view = battle.view(Viewer::Umpire);
        let events: Vec<&Event> = battle.events(Viewer::Umpire).collect();
        for (place, event) in events.iter().enumerate() {
            if let Err(fault) = check(event, &events[..place], &view) {
                panic!("{id}, seed {seed}: {fault}: {event:?}");
            }
        }
    });
}

fn check(event: &Event, earlier: &[&Event], view: &View) -> Result<(), &'static str> {
    let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
    let kind = event.kind.as_str();
    require(!kind.is_empty() && kind.chars().all(|it| it.is_ascii_lowercase() || it == '-'), "its kind is no key")?;

    let begins_with = |id: UnitId| event.text.starts_with(&format!("{} ", view.unit(id).unwrap().name));
    let is_about_a_unit = view.scene.units.iter().any(|unit| begins_with(unit.id));
    let is_about_a_command = view.scene.commands.iter().any(|command| event.text.starts_with(&command.name));
    require(!is_about_a_unit || is_about_a_command || event.actor.is_some(), "it has no actor")?;

    let this_turn = earlier.iter().rev().take_while(|other| other.happening != Happening::TurnBegan);
    let mut this_turn = this_turn.map(|other| &other.happening);
    match event.happening {
        Happening::Moved { unit, .. } | Happening::Fired { unit, .. } => {
            require(event.actor == Some(unit), "its actor is wrong")
        }
        Happening::Clashed { units } => {
            require(units.iter().all(|unit| event.units().any(|it| it == *unit)), "it lacks a party")
        }
        Happening::Lost { cause: LossCause::Fire, .. } => {
            require(this_turn.any(|other| matches!(other, Happening::Fired { .. })), "nobody has fired")
        }
        Happening::Lost { cause: LossCause::Melee, .. } => {
            require(this_turn.any(|other| matches!(other, Happening::Clashed { .. })), "nobody has fought")
        }
        _ => Ok(()),
    }
}
