//! Saving, loading, undoing and replaying change nothing, in every scenario.

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Player, Save, SavedPlayer, SideId, View, Viewer};
use rayon::prelude::*;

use crate::{library, players, start};

const LEVELS: [[Level; 2]; 2] = [[Level::Normal, Level::Random], [Level::Random, Level::Normal]];

pub fn save(battle: &Battle, levels: [Level; 2], players: &[Box<dyn Player>; 2]) -> Save {
    let player = |side: usize| SavedPlayer { who: levels[side].id().into(), memory: players[side].memory() };
    Save { players: [0, 1].map(player), record: battle.record().clone() }
}

/// The new players are given another seed, so that all they have must come from the file.
pub fn load(library: &Library, bytes: &[u8]) -> (Battle, [Box<dyn Player>; 2]) {
    let Save { players: saved, record } = Save::from_bytes(bytes).unwrap();
    let battle = library.resume(record).unwrap();
    let levels = saved.each_ref().map(|it| Level::ALL.into_iter().find(|level| level.id() == it.who).unwrap());
    let mut players = players(&battle, levels, 999);
    players.iter_mut().zip(&saved).for_each(|(player, saved)| player.remember(&saved.memory).unwrap());
    (battle, players)
}

pub fn step(battle: &mut Battle, players: &mut [Box<dyn Player>; 2]) -> bool {
    let Some(seat) = battle.seat() else { return false };
    let player = &mut players[seat.decision.side.index()];
    let order = player.choose(&seat);
    battle.submit_for(order, player.reason()).unwrap();
    true
}

fn games(library: &Library) -> Vec<(&str, u64)> {
    let count = |table: f64| if table < 48.0 { 6 } else { 2 };
    library.scenarios.iter().flat_map(|it| (0..count(it.scenario.table.x)).map(|seed| (it.id.as_str(), seed))).collect()
}

#[test]
fn saving_and_loading_at_any_decision_changes_nothing_that_follows() {
    let library = library();
    games(&library).into_par_iter().for_each(|(id, seed)| {
        let levels = LEVELS[seed as usize % 2];
        let [mut plain, mut reloaded] = [(); 2].map(|()| start(&library, id, seed));
        let [mut plain_players, mut reloaded_players] = [(); 2].map(|()| players(&plain, levels, seed));
        let mut prompts = std::collections::BTreeSet::new();
        while step(&mut plain, &mut plain_players) {
            step(&mut reloaded, &mut reloaded_players);
            let number = plain.history().len();
            // Each kind of question is saved the first time that it is asked, so no interrupt is missed.
            let kind = plain.decision().map(|it| it.choices.iter().map(|choice| choice.action.clone()).max());
            if prompts.insert(kind) || (number as u64 * 31 + seed).is_multiple_of(47) {
                let bytes = save(&reloaded, levels, &reloaded_players).to_bytes().unwrap();
                (reloaded, reloaded_players) = load(&library, &bytes);
                assert!(
                    reloaded.view(Viewer::Umpire) == plain.view(Viewer::Umpire),
                    "{id}, seed {seed}, order {number}"
                );
            }
            assert_eq!(reloaded.history().last(), plain.history().last(), "{id}, seed {seed}, order {number}");
        }
        assert!(reloaded.record() == plain.record(), "{id}, seed {seed}");
    });
}

/// A replay has no decision in front of it.
fn as_replayed(mut view: View) -> View {
    view.scene.units.iter_mut().for_each(|unit| unit.why_idle = None);
    View { waiting_on: None, decision: None, ..view }
}

#[test]
fn undo_restores_everything_and_a_replay_shows_what_each_side_saw() {
    let library = library();
    let undone = games(&library).into_par_iter().map(|(id, seed)| {
        let mut battle = start(&library, id, seed);
        let mut players = players(&battle, LEVELS[seed as usize % 2], seed);
        let viewers = [Viewer::Umpire, Viewer::Side(SideId::First), Viewer::Side(SideId::Second), Viewer::Public];
        let (mut seen, mut undone, mut before) = (Vec::new(), 0, battle.view(Viewer::Umpire));
        assert!(battle.undo().is_err() && battle.redo().is_err());
        while step(&mut battle, &mut players) {
            let (after, last) = (battle.view(Viewer::Umpire), battle.history().last().unwrap().clone());
            let number = battle.history().len() - 1;
            let giver = Viewer::Side(last.order.as_ref().unwrap().0);
            if last.events.iter().any(|event| giver.knows(event.audience) && !event.rolls.is_empty()) {
                assert!(battle.undo().is_err(), "{id}, seed {seed}, order {number}: a roll was undone");
            } else if number.is_multiple_of(3) && battle.undo().is_ok() {
                assert!(battle.view(Viewer::Umpire) == before, "{id}, seed {seed}, order {number}");
                battle.redo().unwrap();
                assert_eq!(battle.history().last().unwrap().events, last.events);
                undone += 1;
            }
            assert!(battle.view(Viewer::Umpire) == after, "{id}, seed {seed}, order {number}");
            if number.is_multiple_of(13) || battle.outcome().is_some() {
                seen.push((number, as_replayed(battle.view(viewers[number % 4]))));
            }
            before = after;
        }
        let mut replay = library.replay(battle.record().clone()).unwrap();
        for (number, view) in seen.into_iter().rev() {
            assert!(replay.view(number, view.viewer).unwrap() == view, "{id}, seed {seed}, order {number}");
        }
        undone
    });
    assert!(undone.sum::<usize>() > 100);
}
