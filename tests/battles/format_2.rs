//! The kept files of format 2 open whole, and play to the end.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{DiceMode, SideId, Viewer};
use adelante_platform::{open_scenario, read_save};
use adelante_play::{Commander, Game, Lobby, Opening, Start};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{in_repository, library, players};

fn kept(ending: &str) -> Vec<PathBuf> {
    let files = std::fs::read_dir(in_repository("tests/format-2")).unwrap().map(|file| file.unwrap().path());
    files.filter(|path| path.extension().is_some_and(|own| own == ending)).collect()
}

/// A later format may add to what was written.
fn has_all_of(read: &Value, written: &Value) -> bool {
    match (read, written) {
        (Value::Object(_), Value::Object(fields)) => fields.iter().all(|(name, field)| has_all_of(&read[name], field)),
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(item, other)| has_all_of(item, other))
        }
        _ => read == written,
    }
}

#[test]
fn every_save_is_read_as_it_was_written_is_replayed_and_plays_on() {
    let library = library();
    let play_on = |path: PathBuf| {
        let mut text = String::new();
        flate2::read::GzDecoder::new(std::fs::File::open(&path).unwrap()).read_to_string(&mut text).unwrap();
        assert!(text.starts_with(r#"{"adelante_save":2,"#));
        let save = read_save(&path).unwrap();
        assert!(
            has_all_of(&json!(save), &serde_json::from_str(text.lines().nth(1).unwrap()).unwrap()),
            "{}",
            path.display()
        );
        let mut replay = library.replay(save.record.clone()).unwrap();
        (0..save.record.steps().len()).step_by(7).for_each(|step| _ = replay.view(step, Viewer::Umpire).unwrap());

        let mut battle = library.resume(save.record).unwrap();
        assert_eq!(battle.dice_wait().is_some(), path.ends_with("real-dice.adelante"));
        SideId::BOTH.into_iter().for_each(|side| battle.set_dice_mode(side, DiceMode::Program).unwrap());
        let half_fought = battle.waiting_on().map(|_| battle.scenario().rules.clone());
        let level_of = |who: &str| Level::ALL.into_iter().find(|level| level.id() == who);
        let levels = save.players.each_ref().map(|saved| level_of(&saved.who).unwrap_or(Level::Normal));
        let mut players = players(&battle, levels, 1);
        for (player, saved) in players.iter_mut().zip(&save.players).filter(|(_, saved)| saved.who != "human") {
            player.remember(&saved.memory).unwrap();
        }
        battle.play_out(&mut players).unwrap();
        half_fought
    };
    let half_fought: BTreeSet<String> = kept("adelante").into_par_iter().filter_map(play_on).collect();
    assert_eq!(half_fought.len(), library.rule_sets.len());
}

#[test]
fn a_human_keeps_his_missions_orders_of_intent_and_standing_answers() {
    let lobby = Lobby { library: Arc::new(library()), computers: Vec::new(), usual: 0, chance_of_winning: |_, _| None };
    let opening = Opening::Save(Box::new(read_save(&in_repository("tests/format-2/human.adelante")).unwrap()));
    let game = Game::new(&lobby, Start::new(opening, [Commander::Human, Commander::Human])).unwrap();
    let slot = game.slot(SideId::First);
    assert_eq!([slot.missions.len(), slot.intents.marches.len()], [1, 1]);
    assert!(slot.intents.fires_at_will && !slot.standing.is_empty());
}

#[test]
fn every_scenario_plays_to_the_end() {
    let library = library();
    let play = |path: PathBuf| {
        let mut battle = library.start(open_scenario(&library, &path).unwrap(), 1).unwrap();
        let mut players = players(&battle, [Level::Rush; 2], 1);
        battle.play_out(&mut players).unwrap();
        battle.scenario().rules.clone()
    };
    assert_eq!(kept("ron").into_par_iter().map(play).collect::<BTreeSet<_>>().len(), library.rule_sets.len());
}
