//! Saving, loading, undoing, watching and replaying in the real window.

use std::fs;

use adelante_engine::Save;

use super::desktop::{Battle, Desktop};
use super::{after, drag, next_decision, pass_all};

pub fn positions(battle: &Battle) -> Vec<Option<[f64; 2]>> {
    battle.units.iter().map(|unit| unit.inches).collect()
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_battle_is_undone_saved_loaded_and_continued_after_a_crash() {
    let mut desktop = Desktop::new(1280, 720);
    desktop.open(&["play", "agua-nada", "--player", "chile=idle", "--player", "germany=human"], 1.0);
    let start = loop {
        let battle = next_decision(&mut desktop);
        if battle.unit("Field gun").can_drag {
            break desktop.point_at([400, 400]).battle.unwrap();
        }
        desktop.xdotool(&["key", "h"]);
        after(&mut desktop, &battle);
    };
    let gun = start.unit("Field gun");
    let [x, y] = gun.at.unwrap();
    assert!(drag(&mut desktop, gun, [x + (6.0 * start.pixels_per_inch).round() as i32, y]));
    let moved = desktop.wait_until("the gun to move", |battle| positions(battle) != positions(&start));

    desktop.xdotool(&["key", "ctrl+s"]);
    desktop.name_file("gun moved");
    desktop.wait_for_notice("battle is saved as");
    assert!(desktop.path("data/adelante/saves/gun moved.adelante").is_file());
    desktop.press("Undo");
    desktop.wait_until("the undo", |battle| positions(battle) == positions(&start));

    desktop.xdotool(&["key", "ctrl+o"]);
    desktop.press("gun moved");
    let loaded = desktop.wait_until("the save", |battle| positions(battle) == positions(&moved));
    assert_eq!(loaded.log, moved.log);

    // Opening the save waited for the autosave of the undo, and has not yet made one of its own.
    desktop.open(&[], 1.0);
    desktop.press("Continue");
    assert_eq!(positions(&next_decision(&mut desktop)), positions(&start));
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_watched_battle_is_taken_over_replayed_exported_and_passed_on() {
    let mut desktop = Desktop::new(1280, 720);
    desktop.open(&["play", "first-volley", "--player", "texas=idle", "--player", "mexico=idle"], 1.0);
    desktop.press("Pause");
    desktop.press("Take over Mexico");
    let asked = next_decision(&mut desktop);
    pass_all(&mut desktop, &asked);
    let present = next_decision(&mut desktop);

    desktop.press("Replay");
    desktop.press("« Turn");
    desktop.wait_until("an earlier moment", |battle| battle.replay.is_some() && battle.log < present.log);
    desktop.press("Leave the replay");
    assert_eq!(next_decision(&mut desktop).log, present.log);

    desktop.press("Menu");
    desktop.press("Export…");
    desktop.name_file("./story.txt");
    desktop.wait_for_notice("saved as");
    assert!(fs::read_to_string(desktop.path("story.txt")).unwrap().contains("Turn 1"));

    desktop.xdotool(&["key", "ctrl+s"]);
    desktop.name_file("./passed");
    desktop.wait_for_notice("battle is saved as");
    let saved = Save::read(&desktop.path("passed.adelante")).unwrap();
    assert_eq!(saved.players.map(|player| player.who), ["idle", "human"]);

    desktop.open(&["play", "passed.adelante", "--player", "texas=human"], 1.0);
    assert_eq!(desktop.wait_until("the hand-over", |_| true).deciding, None);
    desktop.press("I play Mexico");
    assert_eq!(next_decision(&mut desktop).log, present.log);
}
