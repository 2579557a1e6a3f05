//! Undo and redo, and resting.

use super::*;

#[test]
fn each_gesture_is_one_step_back_and_one_step_on() {
    let mut rig = Rig::skirmish();
    let gestures: [&dyn Fn(&mut Rig); 7] = [
        &|rig| rig.drag((30.0, 8.0), (40.0, 12.0)),
        &|rig| rig.fill("Name", "Zapadores"),
        &|rig| rig.press("Duplicate"),
        &|rig| rig.drag_from(rig.find("Figures").unwrap(), (90.0, 20.0)),
        &|rig| rig.key(Modifiers::NONE, Key::Delete),
        &|rig| {
            rig.press("Horse");
            rig.drag((10.0, 10.0), (20.0, 20.0));
        },
        &|rig| {
            rig.press("Stream");
            rig.drag((0.0, 22.0), (60.0, 22.0));
        },
    ];
    let mut states = vec![rig.scenario().clone()];
    for gesture in gestures {
        gesture(&mut rig);
        assert_ne!(Some(rig.scenario()), states.last());
        states.push(rig.scenario().clone());
    }
    for state in states.iter().rev().skip(1) {
        rig.press("Undo");
        assert_eq!(rig.scenario(), state);
    }
    for state in &states[1..] {
        rig.key(Modifiers::COMMAND, Key::Y);
        assert_eq!(rig.scenario(), state);
    }
    assert!(rig.find("Redo").is_none());
}

#[test]
fn a_drag_that_is_called_off_leaves_no_trace() {
    let mut rig = Rig::skirmish();
    rig.press("Undo");
    let before = rig.scenario().clone();
    rig.button(rig.spot((30.0, 36.0)), PointerButton::Primary, true);
    rig.frame(vec![Event::PointerMoved(rig.spot((10.0, 20.0)))]);
    assert_ne!(*rig.scenario(), before);
    rig.key(Modifiers::NONE, Key::Escape);
    rig.button(rig.spot((10.0, 20.0)), PointerButton::Primary, false);
    assert_eq!(*rig.scenario(), before);
    rig.press("Redo");
    assert_eq!(rig.scenario().units().count(), 2);
}

#[test]
fn keys_that_are_typed_into_a_name_do_nothing_on_the_table() {
    let mut rig = Rig::skirmish();
    rig.click((30.0, 8.0));
    rig.press("Name");
    [Key::Q, Key::ArrowLeft, Key::Backspace, Key::Escape].into_iter().for_each(|key| rig.key(Modifiers::NONE, key));
    rig.expect(r#"(name: "2nd Foot", troops: "foot", at: (30, 8))"#);
    assert!(rig.find("Duplicate").is_some());
}

#[test]
fn left_alone_it_asks_for_no_frames() {
    let mut rig = Rig::skirmish();
    rig.click((30.0, 8.0));
    rig.press("Name");
    (0..2).for_each(|_| rig.settle());
    assert!(!rig.frame(Vec::new()));
}
