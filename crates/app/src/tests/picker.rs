use std::fs;

use adelante_engine::SideId;
use tempfile::TempDir;

use super::*;
use crate::navigation::{Depart, Departure};

fn drop_file(rig: &mut Rig, path: &Path) {
    rig.app.world_mut().write_message(Depart::from(Departure::Open(path.into())));
    rig.settle();
}

#[test]
fn a_newcomer_is_offered_the_battle_that_teaches_and_later_the_last_battle_and_opponent() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::new(data.path());
    assert!(rig.shows("Start here"));
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.game().view().scenario.title, "School");

    let mut rig = Rig::new(data.path());
    rig.click("Plain");
    rig.click("counter");
    rig.click("Start");

    let mut rig = Rig::new(data.path());
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.game().view().scenario.title, "Plain");
    assert_eq!(rig.game().slot(SideId::Second).who(), "counter");
}

#[test]
fn the_players_own_scenarios_are_listed_and_a_broken_one_shows_its_fault() {
    let data = TempDir::new().unwrap();
    let folder = Folders::under(data.path()).scenarios;
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("good.ron"), scenario_text("Peña <b>", "")).unwrap();
    fs::write(folder.join("bad.ron"), scenario_text("Bad", "climat: Desert,")).unwrap();
    fs::write(folder.join("notes.txt"), "").unwrap();
    let mut rig = Rig::new(data.path());
    assert!(!rig.shows("notes"));
    rig.click("bad.ron");
    assert!(rig.shows("\"climate\"") && rig.find("Start").is_none());
    rig.key(Modifiers::NONE, Key::ArrowDown);
    rig.click("Start");
    assert_eq!(rig.game().view().scenario.title, "Peña <b>");
}

#[test]
fn a_dropped_scenario_opens_its_page_but_a_broken_one_does_not_end_a_battle() {
    let data = TempDir::new().unwrap();
    let good = data.path().join("good.ron");
    let bad = data.path().join("bad.ron");
    fs::write(&good, scenario_text("Dropped", "")).unwrap();
    fs::write(&bad, "").unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    drop_file(&mut rig, &bad);
    assert!(rig.notices()[0].contains("empty") && rig.game().view().scenario.title == "Toy");
    drop_file(&mut rig, &good);
    rig.key(Modifiers::NONE, Key::Enter);
    assert_eq!(rig.game().view().scenario.title, "Dropped");
}

#[test]
fn the_rule_book_opens_from_the_picker_and_enter_in_its_search_starts_no_battle() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::new(data.path());
    rig.click("Rules");
    assert!(rig.find("Printed").is_some() && rig.find("House rule").is_some());
    rig.key(Modifiers::COMMAND, Key::F);
    rig.frame(vec![egui::Event::Text("STOPS".into())]);
    rig.key(Modifiers::NONE, Key::Enter);
    assert!(rig.find("Cover\nHouse rule. A wall stops a shot.").is_some());
    rig.key(Modifiers::NONE, Key::Escape);
    assert!(!rig.shows("Rule book") && rig.find("Start").is_some());
}
