//! Saving, loading, undoing, watching and replaying in the real window.

use std::fs;

use adelante_engine::{SideId, Viewer};
use adelante_platform::read_save;

use super::desktop::Desktop;
use super::probe::Battle;
use super::{after, drag, next_decision, pass_all};

pub fn positions(battle: &Battle) -> Vec<Option<[f64; 2]>> {
    battle.units.iter().map(|unit| unit.inches).collect()
}

#[test]
#[ignore = "needs a desktop"]
fn a_battle_is_undone_saved_loaded_and_continued_after_a_crash() {
    let mut desktop = Desktop::new();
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
#[ignore = "needs a desktop"]
fn a_watched_battle_is_taken_over_replayed_exported_and_passed_on() {
    let mut desktop = Desktop::new();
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
    let saved = read_save(&desktop.path("passed.adelante")).unwrap();
    assert_eq!(saved.players.map(|player| player.who), ["idle", "human"]);

    desktop.open(&["play", "passed.adelante", "--player", "texas=human"], 1.0);
    assert_eq!(desktop.wait_until("the hand-over", |_| true).deciding, None);
    desktop.press("I play Mexico");
    assert_eq!(next_decision(&mut desktop).log, present.log);
}

#[test]
#[ignore = "needs a desktop"]
fn closing_with_a_failing_autosave_asks_first() {
    let mut desktop = Desktop::new();
    fs::create_dir_all(desktop.path("data/adelante")).unwrap();
    fs::write(desktop.path("data/adelante/autosaves"), "a file where the folder should be").unwrap();
    desktop.open(&["play", "first-volley", "--player", "mexico=human"], 1.0);
    let start = next_decision(&mut desktop);
    pass_all(&mut desktop, &start);
    desktop.close();
    desktop.press("Stay");
    desktop.wait_for("the table", |seen| seen.button("Stay").is_none().then_some(()));
    desktop.xdotool(&["key", "ctrl+q"]);
    desktop.press("Save…");
    desktop.name_file("./rescued");
    desktop.wait_for_notice("battle is saved as");
    desktop.close();
    assert_eq!(desktop.wait_for_exit(), Some(0));
    assert!(read_save(&desktop.path("rescued.adelante")).unwrap().record.steps().len() > 1);
}

#[test]
#[ignore = "needs a desktop"]
fn two_windows_on_one_battle_each_keep_their_own_autosaves() {
    let pass = |desktop: &mut Desktop, times: usize| {
        for _ in 0..times {
            let battle = next_decision(desktop);
            pass_all(desktop, &battle);
        }
    };
    let mut desktop = Desktop::new();
    desktop.prefer(r#"{"speed": "instant", "animation": "off"}"#);
    desktop.open(&["play", "first-volley", "--player", "mexico=idle"], 1.0);
    pass(&mut desktop, 1);
    next_decision(&mut desktop);
    desktop.open_another(desktop.command(&[]));
    desktop.press("Continue");
    pass(&mut desktop, 8);
    let far = next_decision(&mut desktop).log;
    desktop.switch();
    pass(&mut desktop, 3);
    let near = next_decision(&mut desktop).log;
    for _ in 0..2 {
        desktop.close();
        assert_eq!(desktop.wait_for_exit(), Some(0));
    }

    let log_length = |file: std::io::Result<fs::DirEntry>| {
        let record = read_save(&file.unwrap().path()).unwrap().record;
        record.events(Viewer::Side(SideId::First)).count()
    };
    let kept = Vec::from_iter(fs::read_dir(desktop.path("data/adelante/autosaves")).unwrap().map(log_length));
    assert!(near < far && kept.contains(&near) && kept.contains(&far), "{near} and {far} in {kept:?}");
}
