//! The table as it stands, saved as a scenario.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Battle, Library, Presence, TerrainKind, Viewer};
use rayon::prelude::*;

use super::at_turn;
use crate::saves::step;
use crate::{library, players, start};

/// Through the text of its file, as a player would come by it.
fn begun_afresh(library: &Library, battle: &Battle, step: usize, viewer: Viewer) -> Result<Battle, String> {
    let scenario = library.scenario_at(&mut library.replay(battle.record().clone()).unwrap(), step, viewer)?;
    Ok(library.start(Arc::new(library.parse(&scenario.to_ron()).unwrap()), 1).unwrap())
}

#[test]
fn it_begins_with_each_unit_where_it_stood_and_as_strong() {
    let library = library();
    for id in ["agua-nada", "camerone", "first-volley", "kerrville"] {
        let battle = at_turn(&library, id, 3);
        let afresh = begun_afresh(&library, &battle, battle.history().len() - 1, Viewer::Public).unwrap();
        assert_eq!(afresh.scenario().turns, battle.scenario().turns - 2);
        let units = afresh.view(Viewer::Umpire).scene.units;
        for old in battle.view(Viewer::Public).scene.units.into_iter().filter(|unit| unit.strength > 0) {
            let Presence::OnTable(pose) = old.presence else { continue };
            let new = units.iter().find(|new| new.name == old.name).unwrap_or_else(|| panic!("{}", old.name));
            assert_eq!(new.strength, old.strength, "{}", old.name);
            let is_on_a_winding_road = battle.view(Viewer::Public).ground.find(TerrainKind::Road, pose.at).is_some();
            assert!(is_on_a_winding_road || new.pose().unwrap().at.distance(pose.at) <= 2.0, "{}", old.name);
        }
    }
}

#[test]
fn the_middle_of_every_battle_makes_a_scenario_that_plays() {
    let library = library();
    library.scenarios.par_iter().for_each(|built_in| {
        let id = &built_in.id;
        let mut battle = start(&library, id, 1);
        battle.play_out(&mut players(&battle, [Level::Normal, Level::Rush], 1)).unwrap();
        for share in [0, 1, 2] {
            let afresh = begun_afresh(&library, &battle, battle.history().len() * share / 3, Viewer::Umpire);
            let mut afresh = afresh.unwrap_or_else(|problem| panic!("{id}, {share} thirds in: {problem}"));
            let mut players = players(&afresh, [Level::Normal; 2], 1);
            while afresh.turn() < 2 && step(&mut afresh, &mut players) {}
            assert!(afresh.turn() > 0, "{id}");
        }
    });
}

#[test]
fn it_tells_nothing_of_troops_that_are_hidden_from_whoever_saves_it() {
    let library = library();
    let battle = at_turn(&library, "national-bridge", 1);
    let afresh = begun_afresh(&library, &battle, battle.history().len() - 1, Viewer::Public).unwrap();
    let units = battle.view(Viewer::Umpire).scene.units;
    let hidden: Vec<_> = units.iter().filter(|unit| unit.is_hidden).collect();
    assert!(!hidden.is_empty());
    for unit in hidden {
        let entry = afresh.scenario().unit_named(&unit.name).ok();
        assert!(entry.is_none_or(|(.., spec)| spec.at.is_none()), "{}", unit.name);
    }
}
