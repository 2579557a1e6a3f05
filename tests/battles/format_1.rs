//! The saves of format 1 tell their history as it was, and gain the typed fields that they lacked.

use std::io::Read;
use std::path::PathBuf;

use adelante_engine::{Event, Happening, Save, Viewer};
use adelante_platform::is_save;
use adelante_platform::read_save;
use serde_json::{Value, json};

use crate::{in_repository, library};

fn saves() -> Vec<PathBuf> {
    let files = std::fs::read_dir(in_repository("tests/format-1")).unwrap();
    let saves: Vec<PathBuf> = files.map(|file| file.unwrap().path()).filter(|path| is_save(path)).collect();
    assert!(saves.len() > 10);
    saves
}

#[test]
fn every_order_sentence_die_and_change_is_as_it_was_written() {
    for path in saves() {
        let mut text = String::new();
        flate2::read::GzDecoder::new(std::fs::File::open(&path).unwrap()).read_to_string(&mut text).unwrap();
        let written: Value = serde_json::from_str(text.lines().nth(1).unwrap()).unwrap();
        let save = read_save(&path).unwrap();
        assert!(Save::from_bytes(save.to_bytes().unwrap().as_slice()).unwrap() == save);
        let read = json!(save);
        assert_eq!(read["players"], written["players"]);

        let [old_steps, new_steps] = [&written, &read].map(|save| save["record"]["steps"].as_array().unwrap());
        assert_eq!(old_steps.len(), new_steps.len());
        for (old, new) in old_steps.iter().zip(new_steps) {
            assert!(["order", "reason", "turn", "changes"].iter().all(|field| old[field] == new[field]));
            let [old_events, new_events] = [old, new].map(|step| step["events"].as_array().unwrap());
            assert_eq!(old_events.len(), new_events.len());
            for (old, new) in old_events.iter().zip(new_events) {
                let fields = ["audience", "side", "text", "rule", "rolls", "cards", "is_reveal"];
                assert!(fields.iter().all(|field| old[field] == new[field]), "{old} became {new}");
                assert_eq!(old["happening"]["Measured"], new["marks"]);
            }
        }
    }
}

#[test]
fn shots_gain_their_targets_and_withdrawals_become_moves() {
    let library = library();
    let mut withdrawals = 0;
    let mut places_taken = 0;
    for path in saves() {
        let battle = library.resume(read_save(&path).unwrap().record).unwrap();
        let view = battle.view(Viewer::Umpire);
        let is_shot = |event: &&Event| matches!(event.happening, Happening::Fired { .. });
        for shot in battle.events(Viewer::Umpire).filter(is_shot) {
            for (id, _, unit) in view.scenario.units().filter(|(id, ..)| Some(*id) != shot.actor) {
                if shot.text.contains(&format!(" at {} (", unit.name)) {
                    assert_eq!(shot.target, Some(id), "{}", shot.text);
                    assert!(shot.in_brief().contains(&format!(" at {}:", unit.name)), "{}", shot.in_brief());
                }
            }
        }
        for event in battle.events(Viewer::Umpire) {
            let is_forced = matches!(event.happening, Happening::Moved { is_forced: true, .. });
            withdrawals += usize::from(is_forced && !event.marks.is_empty());
            let is_taking = matches!(event.happening, Happening::PlaceTaken { .. });
            assert_eq!(is_taking, event.text.contains(" took control of "), "{}", event.text);
            places_taken += usize::from(is_taking);
        }
    }
    assert!(withdrawals > 0 && places_taken > 0);
}
