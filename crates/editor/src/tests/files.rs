//! Saving, leaving, recovery and the map.

use std::fs;

use super::*;
use crate::storage::AbandonedWork;
use adelante_platform::read_scenario;

fn on_disk(text: &str) -> (TempDir, PathBuf, Rig) {
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("ford.ron");
    fs::write(&file, text).unwrap();
    let mut rig = Rig::open(&file);
    rig.press("Turns +");
    (folder, file, rig)
}

fn plain() -> String {
    read_scenario(&in_repository("tests/scenarios/ford.ron")).unwrap().to_ron()
}

#[test]
fn a_file_with_comments_is_saved_as_a_copy_unless_they_may_be_lost() {
    let text = format!("// From the club's newsletter.\n{}", plain());
    let (folder, file, mut rig) = on_disk(&text);
    rig.press_all(&["Save", "Save a copy…", "Save it"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), text);
    assert_eq!(read_scenario(&folder.path().join("ford-copy.ron")).unwrap(), *rig.scenario());

    let (_folder, file, mut rig) = on_disk(&text);
    rig.press_all(&["Save", "Save over it, and lose them"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), rig.scenario().to_ron());
}

#[test]
fn what_another_program_wrote_is_not_saved_over_unasked() {
    let (_folder, file, mut rig) = on_disk(&plain());
    let theirs = plain().replace("The ford", "The other ford");
    fs::write(&file, &theirs).unwrap();
    rig.press_all(&["Save", "Cancel"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);
}

#[test]
fn nor_is_a_file_that_can_no_longer_be_read_or_that_changes_while_a_question_is_open() {
    let (_folder, file, mut rig) = on_disk(&plain());
    let theirs = "{\\rtf1 The ford, from a word processor}";
    fs::write(&file, theirs).unwrap();
    rig.press_all(&["Save", "Cancel"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);

    let (_folder, file, mut rig) = on_disk(&format!("// A comment.\n{}", plain()));
    rig.press("Save");
    fs::write(&file, plain()).unwrap();
    rig.press_all(&["Save over it, and lose them", "Cancel"]);
    assert_eq!(fs::read_to_string(&file).unwrap(), plain());
}

#[test]
fn leaving_asks_first_and_goes_only_once_the_work_is_saved_or_given_up() {
    let (folder, file, mut rig) = on_disk(&plain());
    rig.press_all(&["‹ Battles", "Keep editing"]);
    fs::remove_dir_all(&folder).unwrap();
    rig.press_all(&["‹ Battles", "Save them"]);
    assert!(rig.exit.is_none() && rig.notices().contains("not saved"));
    fs::create_dir(&folder).unwrap();
    rig.press_all(&["‹ Battles", "Save them"]);
    assert!(matches!(rig.exit, Some(Exit::Picker)));
    assert_eq!(read_scenario(&file).unwrap(), *rig.scenario());
}

#[test]
fn unsaved_work_outlasts_a_crash_but_not_a_save_and_is_not_offered_while_it_is_open() {
    let mut rig = Rig::skirmish();
    rig.settle();
    let folders = rig.editor.folders.clone();
    let scenario = rig.scenario().clone();
    assert!(AbandonedWork::find(&folders).is_empty());
    let Rig { editor, data: _data, .. } = rig;
    drop(editor);
    let work = AbandonedWork::find(&folders).pop().unwrap();
    assert!(work.document.work.scenario == scenario && work.document.has_unsaved_work());

    let mut rig = Rig::blank("sword");
    rig.editor = Editor::recovering(work, &LIBRARY, &folders, &rig.editor.notices);
    rig.press_all(&["Save", "Save it"]);
    rig.settle();
    assert_eq!(fs::read_dir(&folders.recovery).unwrap().count(), 0);
    assert_eq!(read_scenario(&folders.scenarios.join("a-new-battle.ron")).unwrap(), scenario);
}

#[test]
fn a_new_file_starts_blank_and_a_misspelt_id_is_refused() {
    let folder = TempDir::new().unwrap();
    let mut rig = Rig::open(folder.path().join("Peña's ford.ron"));
    rig.press("Save");
    assert!(folder.path().join("Peña's ford.ron").is_file() && rig.notices().contains("to mend"));
    assert!(Document::open(&LIBRARY, Path::new("alamoo")).is_err_and(|error| error.to_string().contains("\"alamo\"")));
}

#[test]
fn a_dropped_scenario_opens_once_the_work_in_hand_is_given_up() {
    let mut rig = Rig::skirmish();
    rig.editor.take_file(&in_repository("README.md"));
    rig.press("Close");
    rig.editor.take_file(&in_repository("tests/scenarios/ford.ron"));
    rig.settle();
    assert_eq!(rig.scenario().title, "A new battle");
    rig.press("Discard them");
    assert_eq!(rig.scenario().title, "The ford");
}

#[test]
fn a_dropped_picture_is_fitted_to_the_table_moved_scaled_and_undone() {
    let mut rig = Rig::blank("sword");
    for name in ["map.png", "map.JPG"] {
        let file = rig.data.path().join(name);
        image::RgbImage::new(300, 100).save(&file).unwrap();
        rig.editor.take_file(&file);
        rig.settle();
        let lie =
            |rig: &Rig| rig.editor.state.document.work.underlay.as_ref().map(|map| (map.at.into(), map.size.into()));
        assert_eq!(lie(&rig), Some(((30.0, 22.0), (60.0, 20.0))));
        rig.drag((60.0, 32.0), (30.0, 20.0));
        rig.drag((10.0, 15.0), (15.0, 20.0));
        assert_eq!(lie(&rig), Some(((20.0, 22.0), (30.0, 10.0))));
        rig.press_all(&["Undo"; 3]);
        assert_eq!(lie(&rig), None);
    }
}

#[test]
fn a_picture_that_is_huge_or_broken_is_refused_with_the_reason() {
    let mut rig = Rig::blank("sword");
    let file = rig.data.path().join("map.jpg");
    image::RgbImage::new(16, 16).save(&file).unwrap();
    let whole = fs::read(&file).unwrap();
    let mut huge = whole.clone();
    let size = huge.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap() + 5;
    huge[size..size + 4].copy_from_slice(&[0x27, 0x10, 0x27, 0x10]);
    for (bytes, reason) in
        [(&huge[..], "10000 by 10000"), (&whole[..30], "damaged"), (b"GIF89a", "not a PNG or a JPEG")]
    {
        fs::write(&file, bytes).unwrap();
        rig.editor.take_file(&file);
        rig.settle();
        assert!(rig.notices().contains(reason), "{}", rig.notices());
        assert!(rig.editor.state.document.work.underlay.is_none());
    }
}
