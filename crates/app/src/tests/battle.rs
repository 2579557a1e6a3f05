use adelante_engine::{Order, SideId, Subject, UnitId, Value};
use adelante_geometry::Point;
use adelante_play::OrderInput;
use adelante_table::Viewport;
use tempfile::TempDir;

use super::*;
use crate::dialogs::CONTROLS;
use crate::rule_book::RuleBook;

const LESSONS: &str = r#"lessons: [
    (when: Rule("wait"), title: "Waited", text: ""),
    (when: Selected("fire"), title: "Shoot", text: "", rule: "cover"),
    (when: Marker("pinned"), title: "Never", text: ""),
    (when: Offered("move"), title: "March", text: "Click a company, and then the ground."),
],"#;
const FAR_CORNER: Point = Point::new(46.0, 34.0);

fn blast(rig: &mut Rig) {
    let values = vec![Value::Unit(UnitId(2)), Value::Point(FAR_CORNER)];
    rig.game().give(Order { values, ..adelante_toy::order("lead", Subject::Unit(UnitId(0))) }).unwrap();
    rig.settle();
}

fn look_at(rig: &mut Rig, spot: Point, zoom: f64) {
    let mut viewport = rig.app.world_mut().resource_mut::<Viewport>();
    let anchor = viewport.to_screen(spot);
    viewport.zoom_at(anchor, zoom);
    rig.settle();
}

fn is_in_sight(rig: &Rig, spot: Point) -> bool {
    rig.get::<Viewport>().area().contains(rig.get::<Viewport>().to_screen(spot))
}

#[test]
fn the_roster_selects_and_shows_a_unit_of_either_army_and_stays_at_hand() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    look_at(&mut rig, adelante_toy::PLACES[0], 6.0);
    assert!(!is_in_sight(&rig, adelante_toy::PLACES[2]));
    rig.key(Modifiers::NONE, Key::O);
    rig.click("Unit 2");
    assert_eq!(rig.get::<OrderInput>().draft.selected(), Some(Subject::Unit(UnitId(2))));
    assert!(is_in_sight(&rig, adelante_toy::PLACES[2]) && rig.find("Unit 1").is_some());
}

#[test]
fn a_click_on_the_log_brings_its_event_into_view_until_the_player_goes_on() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    blast(&mut rig);
    look_at(&mut rig, Point::ZERO, 6.0);
    assert!(!is_in_sight(&rig, FAR_CORNER));
    rig.click("lead");
    rig.point_at(egui::pos2(300.0, 300.0));
    assert!(is_in_sight(&rig, FAR_CORNER));
    assert_eq!(rig.get::<OrderInput>().recalled, Some(rig.get::<Game>().log().len() - 1));
    rig.key(Modifiers::NONE, Key::Escape);
    assert_eq!(rig.get::<OrderInput>().recalled, None);
}

#[test]
fn a_roll_opens_its_events_rule_and_a_modifier_its_own() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    blast(&mut rig);
    for (words, rule) in [("Blast · 1D6", "lead"), ("· −1 wall", "cover")] {
        rig.click(words);
        assert_eq!(rig.get::<RuleBook>().open_rule(), Some(rule));
    }
}

#[test]
fn each_lesson_comes_once_at_its_cue() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), LESSONS);
    let on_show = |rig: &Rig| ["Waited", "Shoot", "Never", "March"].into_iter().find(|title| rig.find(title).is_some());
    assert_eq!(on_show(&rig), Some("March"));
    for expected in [Some("Waited"), None] {
        adelante_toy::give(&mut rig.game(), "wait");
        rig.settle();
        assert_eq!(on_show(&rig), expected);
    }
    rig.click("Unit 0");
    assert_eq!(on_show(&rig), Some("Shoot"));
    rig.click("Got it");
    assert_eq!(on_show(&rig), None);
}

#[test]
fn lessons_can_be_turned_off_for_good() {
    let data = TempDir::new().unwrap();
    Rig::at_table(data.path(), LESSONS).click("No more lessons");
    assert!(Rig::at_table(data.path(), LESSONS).find("March").is_none());
}

#[test]
fn a_lesson_keeps_clear_of_its_troops_wherever_the_table_is_panned() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), LESSONS);
    look_at(&mut rig, adelante_toy::PLACES[1], 2.0);
    let card = |rig: &Rig| rig.find("March").unwrap().union(rig.find("No more lessons").unwrap());
    for _ in 0..4 {
        let before = card(&rig);
        let mut viewport = rig.app.world_mut().resource_mut::<Viewport>();
        let by = before.center() - viewport.to_screen(adelante_toy::PLACES[1]);
        viewport.pan(by);
        rig.settle();
        let own = adelante_toy::PLACES[..2].iter().map(|place| rig.get::<Viewport>().to_screen(*place));
        assert!(own.into_iter().all(|figure| !card(&rig).contains(figure)));
    }
}

#[test]
fn buttons_fill_the_half_row_that_the_group_above_leaves() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    for _ in 0..2 {
        let labels = ["roll", "lead", "Turn on the spot", "quit", "wait", "peek", "ask", "tell", "Hand over"];
        let places: Vec<Rect> = labels
            .into_iter()
            .filter_map(|label| rig.words.iter().find(|(text, _)| text == label))
            .map(|(_, rect)| *rect)
            .collect();
        for pair in places.chunks_exact(2) {
            assert!(
                (pair[0].center().y - pair[1].center().y).abs() < 5.0 && pair[0].right() < pair[1].left(),
                "{places:?}"
            );
        }
        rig.click("Unit 0");
    }
}

#[test]
fn a_hint_can_be_asked_for_with_a_unit_selected() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    rig.click("Unit 0");
    assert!(rig.find("Hand over").is_some());
    rig.click("Hint");
    assert_eq!(rig.get::<OrderInput>().draft.selected(), None);
}

#[test]
fn a_refusal_does_not_follow_the_cursor_about() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    rig.point_at([300.0, 300.0].into());
    rig.app.world_mut().resource_mut::<OrderInput>().refusal = Some("Not there.".into());
    rig.settle();
    rig.point_at([305.0, 300.0].into());
    assert!(rig.shows("Not there."));
    rig.point_at([600.0, 20.0].into());
    assert!(!rig.shows("Not there."));
}

#[test]
fn the_help_shows_every_control_without_scrolling_in_a_small_window() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    rig.key(Modifiers::SHIFT, Key::Questionmark);
    for (action, control) in CONTROLS.iter().flat_map(|(_, controls)| *controls) {
        assert!(rig.find(action).is_some() && rig.find(control).is_some(), "{action}");
    }
    rig.key(Modifiers::NONE, Key::F1);
    assert!(!rig.shows("How to play"));
}

#[test]
fn the_result_gives_each_sides_losses_and_a_rematch_with_sides_swapped() {
    let data = TempDir::new().unwrap();
    let mut rig = Rig::at_table(data.path(), "");
    adelante_toy::give(&mut rig.game(), "quit");
    rig.settle();
    assert!(["A draw", "Lost 0 of 2 men", "Lost 0 of 1 men"].iter().all(|words| rig.find(words).is_some()));
    rig.click("Rematch, sides swapped");
    assert_eq!(SideId::BOTH.map(|side| rig.game().slot(side).who().to_owned()), ["counter", "human"]);
    assert!(!rig.game().is_over());
}
