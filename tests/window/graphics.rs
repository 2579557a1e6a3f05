//! Upright figures and the plan, a window that shrinks to nothing, and letters that the program's fonts lack.

use std::fs;

use super::desktop::Desktop;
use super::probe::Seen;
use super::{differing_share, next_decision};

#[test]
#[ignore = "needs a desktop"]
fn a_click_on_a_mans_hat_selects_his_unit_unless_the_table_is_a_plan() {
    let mut desktop = Desktop::new();
    desktop.prefer(r#"{"shows_lessons": false, "shows_plan": true}"#);
    desktop.open(&["play", "first-volley", "--seed", "1", "--player", "mexico=human"], 1.0);
    let rovers = |seen: Seen| seen.battle.unwrap().unit("Red Rovers").clone();
    let mut spot = next_decision(&mut desktop).unit("Red Rovers").at.unwrap();
    // Up the line to just past its northernmost base, where that man's head will be.
    while rovers(desktop.point_at(spot)).is_under_cursor {
        spot[1] -= 2;
    }
    desktop.click(spot);
    assert!(!rovers(desktop.let_frames_pass()).is_selected);

    desktop.xdotool(&["key", "p"]);
    desktop.let_frames_pass();
    desktop.click(spot);
    desktop.wait_until("the unit to be selected", |battle| battle.unit("Red Rovers").is_selected);
}

#[test]
#[ignore = "needs a desktop"]
fn a_window_that_shrinks_to_a_dot_and_back_shows_what_it_did() {
    // A window manager would hold it to its least size.
    let mut desktop = Desktop::bare(1366, 768);
    desktop.open(&["play", "first-volley", "--player", "mexico=human"], 1.0);
    next_decision(&mut desktop);
    let before = desktop.picture([500, 370], 200);
    let origin = next_decision(&mut desktop).origin;
    for _ in 0..3 {
        desktop.xdotool(&["windowsize", desktop.window(), "1", "1"]);
        desktop.wait_until("the window to shrink", |battle| battle.origin != origin);
        desktop.xdotool(&["windowsize", desktop.window(), "1366", "768"]);
        desktop.wait_until("the window to grow", |battle| battle.origin == origin);
    }
    assert!(differing_share(&before, &desktop.picture([500, 370], 200)) < 0.05);
}

/// Two names of one length would be the same row of boxes.
#[test]
#[ignore = "needs a desktop"]
fn chinese_and_arabic_names_are_drawn_in_the_window_and_in_pictures() {
    let mut desktop = Desktop::new();
    desktop.prefer(r#"{"shows_names": true}"#);
    for names in [["步兵", "民团"], ["مشاة", "جنود"]] {
        let [first, second] = names.map(|name| {
            fs::write(desktop.path("ford.ron"), include_str!("../scenarios/ford.ron").replace("Militia", name))
                .unwrap();
            assert!(desktop.command(&["render", "ford.ron", "--out", "ford.png"]).status().unwrap().success());
            desktop.open(&["play", "ford.ron", "--seed", "1", "--player", "red=human"], 1.0);
            let unit = desktop.let_frames_pass().battle.unwrap().unit(name).at.unwrap();
            (desktop.picture(unit, 120), fs::read(desktop.path("ford.png")).unwrap())
        });
        assert!(first.0 != second.0, "{names:?} look alike in the window");
        assert!(first.1 != second.1, "{names:?} look alike in a picture");
    }
}
