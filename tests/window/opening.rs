//! The window's opening: its size and icon, its failures, and Wayland.

use std::fs;
use std::process::Stdio;

use super::desktop::{Desktop, wait};
use super::{next_decision, pass_all};
use adelante_platform::read_save;

#[test]
#[ignore = "needs a desktop"]
fn the_whole_window_is_clear_of_the_panel_at_any_display_scale_and_has_an_icon() {
    let mut desktop = Desktop::new();
    let [.., room_width, room_height] = desktop.work_area().unwrap();
    for scale in [1.0, 1.75] {
        desktop.open(&[], scale);
        let [left, top, width, height] = desktop.window_area();
        assert!(left + width <= room_width && top + height <= room_height, "{width} by {height} at {left}, {top}");
        let [x, y] = desktop.wait_for("the picker", |seen| seen.button("Start"));
        assert!(x < width && y < height);
    }
    assert!(
        desktop
            .ask("xprop", &["-id", desktop.window(), "-f", "_NET_WM_ICON", "32c", "_NET_WM_ICON"])
            .contains("48, 48")
    );
}

#[test]
#[ignore = "needs a desktop"]
fn a_file_that_fails_with_no_terminal_to_say_so_is_explained_in_the_picker() {
    let mut desktop = Desktop::new();
    fs::write(desktop.path("friday.adelante"), "").unwrap();
    let entry = include_str!("../../packaging/adelante-save.desktop");
    let line =
        entry.lines().find_map(|line| line.strip_prefix("Exec=adelante ")).unwrap().replace("%f", "friday.adelante");
    let from_file_manager = desktop.command(&Vec::from_iter(line.split(' ')));
    let mut unheard = desktop.command(&["play", "friday.adelante"]);
    unheard.stderr(Stdio::null());
    for command in [from_file_manager, unheard] {
        desktop.open_with(command);
        desktop.wait_for_notice("friday.adelante: it is empty");
    }
    let in_a_script = desktop.command(&["play", "friday.adelante"]).output().unwrap();
    assert_eq!(in_a_script.status.code(), Some(1));
}

#[test]
#[ignore = "needs a desktop"]
fn a_battle_is_played_and_saved_under_wayland_alone() {
    let mut desktop = Desktop::bare(1366, 768);
    // Weston shows its screen in an X window, which is how the mouse and the keys reach it.
    let options =
        "--backend=x11-backend.so --shell=kiosk-shell.so --use-pixman --width=1366 --height=768 --socket=wayland";
    desktop.start_helper("weston", &Vec::from_iter(options.split(' ')));
    wait("weston", || desktop.path("wayland").exists());
    let mut command = desktop.command(&["play", "first-volley", "--player", "mexico=human"]);
    command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
    desktop.open_with(command);
    let start = next_decision(&mut desktop);
    pass_all(&mut desktop, &start);
    desktop.press("Menu");
    desktop.press("Save…");
    desktop.name_file("./wayland");
    desktop.wait_for_notice("battle is saved as");
    assert!(read_save(&desktop.path("wayland.adelante")).unwrap().record.steps().len() > 1);
}

#[test]
#[ignore = "needs a desktop"]
fn a_machine_that_cannot_show_a_window_says_why() {
    let desktop = Desktop::bare(640, 480);
    let missing_screen = format!("{}.9", desktop.display);
    for (variable, value, reason) in [
        ("DISPLAY", "", "no display"),
        ("DISPLAY", missing_screen.as_str(), "does not answer"),
        ("WAYLAND_DISPLAY", "nobody", "does not answer"),
        ("WGPU_BACKEND", "metal", "no graphics driver"),
    ] {
        let display = if variable == "WAYLAND_DISPLAY" { "" } else { &desktop.display };
        let output = desktop.command(&[]).env("DISPLAY", display).env(variable, value).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(reason) && said.contains("simulate") && !said.contains("panicked"), "{said}");
        assert_eq!(output.status.code(), Some(1));
    }
}
