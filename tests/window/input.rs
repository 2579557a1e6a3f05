//! The clipboard, brisk keys and double clicks.

use std::fs;

use adelante_platform::read_save;

use super::desktop::{Desktop, wait};
use super::{after, next_decision};

fn clipboard(desktop: &Desktop) -> String {
    desktop.ask("xclip", &["-selection", "clipboard", "-out"])
}

#[test]
#[ignore = "needs a desktop"]
fn a_field_is_copied_from_and_pasted_into() {
    let mut desktop = Desktop::new();
    desktop.open(&["play", "alamo"], 1.0);
    desktop.xdotool(&["key", "ctrl+s"]);
    desktop.wait_for_file_dialog();
    desktop.xdotool(&["key", "ctrl+x"]);
    wait("the suggested name", || clipboard(&desktop).contains("alamo"));

    fs::write(desktop.path("copied"), "./Peña’s ford\n").unwrap();
    desktop.start_helper("xclip", &["-selection", "clipboard", "-quiet", "copied"]);
    wait("the other program's text", || clipboard(&desktop).contains("ford"));
    desktop.xdotool(&["key", "ctrl+v", "Return"]);
    desktop.wait_for_notice("battle is saved as");
    assert!(desktop.path("Peña’s ford.adelante").is_file());
}

#[test]
#[ignore = "needs a desktop"]
fn a_brisk_ctrl_s_types_nothing() {
    let mut desktop = Desktop::new();
    desktop.open(&["edit", "ford.ron"], 1.0);
    desktop.press("Title");
    desktop.let_frames_pass();
    desktop.xdotool(&["key", "ctrl+a", "F", "o", "r", "d"]);
    for _ in 0..10 {
        desktop.xdotool(&["key", "--delay", "0", "ctrl+s"]);
    }
    desktop.wait_for_notice("scenario is saved as");
    assert_eq!(desktop.let_frames_pass().editor.unwrap().title, "Ford");
}

#[test]
#[ignore = "needs a desktop"]
fn a_double_click_answers_only_one_players_decision() {
    let mut desktop = Desktop::new();
    desktop.prefer(r#"{"animation": "off"}"#);
    desktop.open(&["play", "first-volley", "--seed", "1", "--player", "mexico=human"], 1.0);
    let delays = ["0", "40", "150"];
    for delay in delays {
        let before = next_decision(&mut desktop);
        let label = desktop.wait_for("a button that goes on", |seen| {
            ["Ready", "Roll the dice"].into_iter().find(|label| seen.button(label).is_some())
        });
        desktop.point_at_button(label);
        desktop.xdotool(&["click", "--repeat", "2", "--delay", delay, "1"]);
        after(&mut desktop, &before);
        desktop.let_frames_pass();
    }
    desktop.xdotool(&["key", "ctrl+s"]);
    desktop.name_file("./clicked");
    desktop.wait_for_notice("battle is saved as");
    let record = read_save(&desktop.path("clicked.adelante")).unwrap().record;
    assert_eq!(record.steps().iter().filter(|step| step.order.is_some()).count(), delays.len());
}

#[test]
#[ignore = "needs a desktop"]
fn a_dead_key_types_its_accent_in_its_place() {
    let mut desktop = Desktop::new();
    desktop.ask("setxkbmap", &["es"]);
    let mut command = desktop.command(&["edit", "ford.ron"]);
    command.env("LC_ALL", "C.UTF-8");
    desktop.open_with(command);
    desktop.press("Title");
    desktop.let_frames_pass();
    desktop.xdotool(&["key", "ctrl+a", "C", "a", "ntilde", "dead_acute", "o", "n"]);
    desktop.wait_for("the title", |seen| seen.editor.filter(|editor| editor.title == "Cañón"));
}
