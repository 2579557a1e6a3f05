use std::fs;

use adelante_ui::preferences::{Preferences, Speed};
use tempfile::TempDir;

use super::*;

#[test]
fn settings_outlast_the_window() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::new(data.path());
    rig.click("Settings");
    for words in ["Instant", "Off", "Larger"] {
        rig.click(words);
    }
    let rig = Rig::new(data.path());
    assert!(!rig.get::<Preferences>().shows_lessons && rig.notices().is_empty());
    assert_eq!((*rig.get::<Speed>(), rig.screen.zoom_factor()), (Speed::Instant, 1.1));
}

#[test]
fn the_opponent_chosen_in_the_settings_takes_its_seat_at_once() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::new(data.path());
    for words in ["Settings", "counter", "Done", "Start"] {
        rig.click(words);
    }
    assert_eq!(rig.game().slot(adelante_engine::SideId::Second).who(), "counter");
}

#[test]
fn keys_scale_the_interface_as_far_as_the_window_allows() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    let zooms = [Key::Plus, Key::Equals, Key::Plus, Key::Minus, Key::Num0].map(|key| {
        rig.key(Modifiers::COMMAND, key);
        rig.screen.zoom_factor()
    });
    assert_eq!(zooms, [1.1, 1.2, 1.2, 1.1, 1.0]);
    rig.size = egui::vec2(3840.0, 2160.0);
    rig.settle();
    assert_eq!(rig.screen.zoom_factor(), 2.0);
}

#[test]
fn settings_that_notepad_has_saved_with_its_mark_are_read() {
    let data = TempDir::new().unwrap();
    fs::write(Folders::under(data.path()).preferences, "\u{feff}{\"speed\": \"instant\"}\r\n").unwrap();
    assert_eq!(*Rig::new(data.path()).get::<Speed>(), Speed::Instant);
}

#[test]
fn a_damaged_file_gives_a_notice_and_is_left_until_a_setting_changes() {
    for damage in [&b"{\"scale\": "[..], b"\xff\x00", b"{\"animation\": 7}", b""] {
        let data = TempDir::new().unwrap();
        let path = Folders::under(data.path()).preferences;
        fs::write(&path, damage).unwrap();
        let rig = Rig::new(data.path());
        assert!(rig.notices()[0].contains("cannot be read"));
        assert_eq!((rig.get::<Preferences>(), &fs::read(path).unwrap()[..]), (&Preferences::default(), damage));
    }
}

#[test]
fn a_file_that_cannot_be_written_is_told_once_and_the_setting_still_holds() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::new(data.path());
    fs::create_dir(Folders::under(data.path()).preferences).unwrap();
    rig.key(Modifiers::COMMAND, Key::Plus);
    assert!(rig.notices()[0].contains("cannot be written"));
    rig.click("OK");
    rig.key(Modifiers::COMMAND, Key::Plus);
    assert_eq!((rig.notices().len(), rig.screen.zoom_factor()), (0, 1.2));
}
