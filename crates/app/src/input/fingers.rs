//! Fingers as egui's events. A tap is a click, a long press a right click, and two fingers are a trackpad's.
//!
//! No button goes down until it is known which of those a finger means, so a pinch never begins as a drag.

use std::time::Duration;

use adelante_ui::frame::Screen;
use adelante_ui::touch;
use bevy::input::touch::TouchPhase;
use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy_egui::EguiInput;
use bevy_egui::egui::{self, Event, PointerButton, Pos2};

/// In points: how far a tap may slip.
const SLIP: f32 = 10.0;
const LONG_PRESS: Duration = Duration::from_millis(600);
/// A tap has no time of its own, and a slow frame or two must not make it a long press.
const LONG_PRESS_FRAMES: u32 = 5;

#[derive(Default)]
pub struct Fingers {
    /// In the order that they came down.
    down: Vec<Finger>,
    gesture: Gesture,
    /// Whether one has been lifted in the last frame.
    has_lifted: bool,
}

struct Finger {
    id: u64,
    at: Pos2,
}

#[derive(Clone, Copy, Default)]
enum Gesture {
    /// No finger is down, or what is left of a pinch.
    #[default]
    None,
    Resting {
        at: Pos2,
        since: Duration,
        frames: u32,
    },
    Dragging,
    /// With the fingers as they were last reported.
    Pinching(Pinch),
}

pub fn read_fingers(
    mut window_events: MessageReader<WindowEvent>,
    mut input: Single<&mut EguiInput>,
    screen: Res<Screen>,
    time: Res<Time<Real>>,
    mut fingers: Local<Fingers>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    // Both must wait until the last of the gesture has landed. The first changes the buttons' sizes.
    if std::mem::take(&mut fingers.has_lifted) {
        touch::set_in_use(&screen, true);
        input.events.extend(fingers.down.is_empty().then_some(Event::PointerGone));
    }
    for event in window_events.read() {
        match event {
            WindowEvent::TouchInput(finger) => {
                let at = Pos2::from(finger.position.to_array()) / screen.zoom_factor();
                input.events.extend(fingers.follow(finger.id, finger.phase, at, time.elapsed()));
            }
            WindowEvent::CursorMoved(_) if fingers.down.is_empty() => touch::set_in_use(&screen, false),
            _ => {}
        }
    }
    input.events.extend(fingers.report_pinch());
    if let Gesture::Resting { frames, .. } = &mut fingers.gesture {
        *frames += 1;
    }
    if fingers.has_lifted || matches!(fingers.gesture, Gesture::Resting { .. }) {
        redraw.write(RequestRedraw);
    }
}

impl Fingers {
    fn follow(&mut self, id: u64, phase: TouchPhase, at: Pos2, now: Duration) -> Vec<Event> {
        let place = self.down.iter().position(|finger| finger.id == id);
        match (phase, place) {
            (TouchPhase::Started, _) => self.land(Finger { id, at }, now),
            (TouchPhase::Moved, Some(place)) => self.slide(place, at),
            (TouchPhase::Ended, Some(place)) => self.lift(place, now),
            (TouchPhase::Canceled, Some(place)) => {
                if matches!(self.gesture, Gesture::Resting { .. }) {
                    self.gesture = Gesture::None;
                }
                self.lift(place, now)
            }
            (_, None) => Vec::new(),
        }
    }

    fn land(&mut self, finger: Finger, now: Duration) -> Vec<Event> {
        let at = finger.at;
        self.down.retain(|other| other.id != finger.id);
        self.down.push(finger);
        let Some(pinch) = self.pinch() else {
            self.gesture = Gesture::Resting { at, since: now, frames: 0 };
            return vec![Event::PointerMoved(at)];
        };
        match std::mem::replace(&mut self.gesture, Gesture::Pinching(pinch)) {
            Gesture::Dragging => end_drag(self.down[0].at).into(),
            _ => Vec::new(),
        }
    }

    fn slide(&mut self, place: usize, to: Pos2) -> Vec<Event> {
        self.down[place].at = to;
        match self.gesture {
            Gesture::Resting { at, .. } if at.distance(to) > SLIP => {
                self.gesture = Gesture::Dragging;
                vec![
                    contact(at, egui::TouchPhase::Start),
                    button(at, PointerButton::Primary, true),
                    Event::PointerMoved(to),
                ]
            }
            Gesture::Dragging => vec![Event::PointerMoved(to)],
            _ => Vec::new(),
        }
    }

    /// The fingers' moves come one at a time, and make sense only together.
    fn report_pinch(&mut self) -> Vec<Event> {
        let (Gesture::Pinching(before), Some(after)) = (self.gesture, self.pinch()) else { return Vec::new() };
        if before == after {
            return Vec::new();
        }
        self.gesture = Gesture::Pinching(after);
        let unit = egui::MouseWheelUnit::Point;
        let delta = after.middle - before.middle;
        let slide = Event::MouseWheel { unit, delta, modifiers: default(), phase: egui::TouchPhase::Move };
        vec![Event::PointerMoved(after.middle), slide, Event::Zoom(after.spread / before.spread)]
    }

    fn lift(&mut self, place: usize, now: Duration) -> Vec<Event> {
        let last_of_pinch = self.report_pinch();
        let finger = self.down.remove(place);
        self.has_lifted = true;
        let events = match self.gesture {
            Gesture::Resting { at, since, frames } => {
                let is_long = now - since >= LONG_PRESS && frames >= LONG_PRESS_FRAMES;
                let which = if is_long { PointerButton::Secondary } else { PointerButton::Primary };
                vec![
                    contact(at, egui::TouchPhase::Start),
                    button(at, which, true),
                    button(at, which, false),
                    contact(at, egui::TouchPhase::End),
                ]
            }
            Gesture::Dragging => end_drag(finger.at).into(),
            Gesture::Pinching(_) | Gesture::None => last_of_pinch,
        };
        self.gesture = self.pinch().map_or(Gesture::None, Gesture::Pinching);
        events
    }

    fn pinch(&self) -> Option<Pinch> {
        let [first, second, ..] = self.down.as_slice() else { return None };
        Some(Pinch { middle: first.at.lerp(second.at, 0.5), spread: first.at.distance(second.at).max(SLIP) })
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Pinch {
    middle: Pos2,
    spread: f32,
}

fn button(pos: Pos2, button: PointerButton, pressed: bool) -> Event {
    Event::PointerButton { pos, button, pressed, modifiers: default() }
}

/// It tells the table that the press which follows is a finger's, and egui that lists may be dragged.
fn contact(pos: Pos2, phase: egui::TouchPhase) -> Event {
    Event::Touch { device_id: egui::TouchDeviceId(0), id: egui::TouchId(0), phase, pos, force: None }
}

fn end_drag(at: Pos2) -> [Event; 2] {
    [button(at, PointerButton::Primary, false), contact(at, egui::TouchPhase::End)]
}

#[cfg(test)]
mod tests {
    use bevy::input::touch::TouchPhase::{Canceled, Ended, Moved, Started};
    use egui::pos2;

    use super::*;

    /// Each step is a finger, what it does, and how far across the screen it is.
    fn events_of(steps: &[(u64, TouchPhase, f32)]) -> Vec<Event> {
        let mut fingers = Fingers::default();
        steps.iter().flat_map(|(id, phase, x)| fingers.follow(*id, *phase, pos2(*x, 0.0), Duration::ZERO)).collect()
    }

    fn buttons(events: &[Event]) -> Vec<Event> {
        events.iter().filter(|event| matches!(event, Event::PointerButton { .. })).cloned().collect()
    }

    fn click(from: f32, to: f32, which: PointerButton) -> [Event; 2] {
        [button(pos2(from, 0.0), which, true), button(pos2(to, 0.0), which, false)]
    }

    #[test]
    fn a_tap_that_slips_clicks_where_it_landed_and_a_drag_begins_there() {
        let tap = events_of(&[(1, Started, 50.0), (1, Moved, 58.0), (1, Ended, 58.0)]);
        assert_eq!(buttons(&tap), click(50.0, 50.0, PointerButton::Primary));
        let drag = events_of(&[(1, Started, 50.0), (1, Moved, 90.0), (1, Ended, 90.0)]);
        assert_eq!(buttons(&drag), click(50.0, 90.0, PointerButton::Primary));
        assert_eq!(buttons(&events_of(&[(1, Started, 50.0), (1, Canceled, 50.0)])), []);
    }

    #[test]
    fn two_fingers_zoom_by_their_spread_and_click_nothing() {
        let steps = [
            (1, Started, 100.0),
            (2, Started, 200.0),
            (2, Moved, 300.0),
            (1, Ended, 100.0),
            (2, Moved, 400.0),
            (2, Ended, 400.0),
        ];
        let events = events_of(&steps);
        assert_eq!(buttons(&events), []);
        assert!(events.contains(&Event::Zoom(2.0)));
        assert!(events.iter().any(|event| matches!(event, Event::MouseWheel { delta, .. } if delta.x == 50.0)));
    }

    #[test]
    fn a_long_press_is_a_right_click_but_a_tap_in_a_slow_frame_is_not() {
        for (frames, which) in [(30, PointerButton::Secondary), (1, PointerButton::Primary)] {
            let mut fingers = Fingers::default();
            fingers.follow(1, Started, Pos2::ZERO, Duration::ZERO);
            fingers.gesture = Gesture::Resting { at: Pos2::ZERO, since: Duration::ZERO, frames };
            assert_eq!(buttons(&fingers.follow(1, Ended, Pos2::ZERO, Duration::from_secs(1))), click(0.0, 0.0, which));
        }
    }
}
