//! Making sure that a click lands on what the player saw when he made it.

use std::time::Duration;

use adelante_play::{Game, PrivacyScreen};
use adelante_ui::frame::Screen;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy_egui::{EguiInput, egui};

/// The usual limits of a double click. The reach is in points.
const DOUBLE_CLICK_TIME: Duration = Duration::from_millis(500);
const DOUBLE_CLICK_REACH: f32 = 6.0;
/// However slow the frames are, what a click brought about is not on the screen until so many have passed.
const FRAMES_UNSEEN: u32 = 2;

/// egui takes a click to be wherever the pointer ends the frame, and two clicks in a frame to be one.
/// So a move or a second press that follows a button waits for the next frame.
pub fn take_one_click_a_frame(
    mut input: Single<&mut EguiInput>,
    mut waiting: Local<Vec<egui::Event>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    input.events.splice(0..0, waiting.drain(..));
    let is_button = |event: &egui::Event| matches!(event, egui::Event::PointerButton { .. });
    let must_wait = |event: &egui::Event| {
        matches!(event, egui::Event::PointerMoved(_) | egui::Event::PointerButton { pressed: true, .. })
    };
    let Some(first_button) = input.events.iter().position(is_button) else { return };
    let after_button = first_button + 1;
    if let Some(offset) = input.events[after_button..].iter().position(must_wait) {
        *waiting = input.events.split_off(after_button + offset);
        redraw.write(RequestRedraw);
    }
}

/// What the window is asking of the player.
#[derive(Clone, Copy, Default, PartialEq)]
struct Asking {
    /// The battle's tag.
    battle: Option<u32>,
    privacy_screen: Option<PrivacyScreen>,
    /// The dialog on top. One that changes its size has changed its question.
    dialog: Option<(egui::Id, Option<egui::Rect>)>,
    /// The length of the battle's history.
    steps: usize,
    /// Whether a click could give an order. Undo, Redo and a watcher's Step are meant to be clicked over and over.
    wants_order: bool,
}

impl Asking {
    fn on(screen: &Screen, game: Option<&Game>) -> Self {
        Self {
            battle: game.map(|game| game.tag),
            privacy_screen: game.map(Game::privacy_screen),
            dialog: screen.memory(|memory| memory.top_modal_layer().map(|top| (top.id, memory.area_rect(top.id)))),
            steps: game.map_or(0, Game::steps),
            wants_order: game.is_some_and(|game| game.decision().is_some() && game.redoable().is_err()),
        }
    }

    fn is_new_since(self, earlier: Self) -> bool {
        let is_next_decision = self.wants_order && self.steps > earlier.steps;
        is_next_decision
            || self.battle != earlier.battle
            || self.privacy_screen != earlier.privacy_screen
            || self.dialog != earlier.dialog
    }
}

#[derive(Default)]
pub struct DoubleClickGuard {
    /// What was being asked when the button last went down.
    asked: Asking,
    last_click: Option<Click>,
    /// Whether the button is down for a press that was dropped.
    is_dropping: bool,
}

struct Click {
    at: egui::Pos2,
    time: Duration,
    frames_since: u32,
}

/// If the first half of a double click answers a question, the second must not answer the next.
pub fn drop_tails_of_double_clicks(
    mut input: Single<&mut EguiInput>,
    screen: Res<Screen>,
    game: Option<Res<Game>>,
    time: Res<Time<Real>>,
    mut guard: Local<DoubleClickGuard>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    guard.filter(&mut input.events, Asking::on(&screen, game.as_deref()), time.elapsed());
    if guard.last_click.as_ref().is_some_and(|click| click.frames_since < FRAMES_UNSEEN) {
        redraw.write(RequestRedraw);
    }
}

impl DoubleClickGuard {
    /// Takes the tails out of one frame's events.
    fn filter(&mut self, events: &mut Vec<egui::Event>, asking: Asking, now: Duration) {
        if let Some(click) = &mut self.last_click {
            click.frames_since += 1;
        }
        self.last_click.take_if(|click| click.frames_since > FRAMES_UNSEEN && now - click.time > DOUBLE_CLICK_TIME);
        events.retain(|event| self.admits(event, asking, now));
    }

    fn admits(&mut self, event: &egui::Event, asking: Asking, now: Duration) -> bool {
        match *event {
            egui::Event::PointerMoved(to) => {
                self.last_click.take_if(|click| click.at.distance(to) > DOUBLE_CLICK_REACH);
                true
            }
            egui::Event::PointerButton { button: egui::PointerButton::Primary, pressed: true, .. } => {
                self.is_dropping = self.last_click.is_some() && asking.is_new_since(self.asked);
                if !self.is_dropping {
                    self.asked = asking;
                }
                !self.is_dropping
            }
            egui::Event::PointerButton { button: egui::PointerButton::Primary, pos, .. } => {
                if !self.is_dropping {
                    self.last_click = Some(Click { at: pos, time: now, frames_since: 0 });
                }
                !std::mem::take(&mut self.is_dropping)
            }
            egui::Event::Key { pressed: true, .. } => {
                self.last_click = None;
                true
            }
            _ => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a second click gets through, so many frames and milliseconds after one that left the history so long.
    fn is_second_click_taken(steps_after: usize, frames: u32, milliseconds: u64, moved: f32) -> bool {
        let button = |pressed| egui::Event::PointerButton {
            pos: egui::Pos2::ZERO,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: default(),
        };
        let mut guard = DoubleClickGuard::default();
        let first = Asking { steps: 5, wants_order: true, ..default() };
        guard.filter(&mut vec![button(true), button(false)], first, Duration::ZERO);
        let next = Asking { steps: steps_after, ..first };
        for _ in 1..frames {
            guard.filter(&mut Vec::new(), next, Duration::ZERO);
        }
        let mut events = vec![egui::Event::PointerMoved(egui::pos2(moved, 0.0)), button(true), button(false)];
        guard.filter(&mut events, next, Duration::from_millis(milliseconds));
        assert_ne!(events.len(), 2, "a press and its release go together");
        events.len() == 3
    }

    #[test]
    fn the_tail_of_a_double_click_never_answers_the_next_decision_however_slow_the_frames() {
        assert!(!is_second_click_taken(6, 9, 150, 2.0));
        assert!(!is_second_click_taken(6, 1, 900, 0.0));
    }

    #[test]
    fn a_later_click_one_elsewhere_or_one_at_the_same_question_is_taken() {
        assert!(is_second_click_taken(6, 9, 600, 0.0));
        assert!(is_second_click_taken(6, 9, 150, 30.0));
        assert!(is_second_click_taken(5, 9, 150, 0.0));
        assert!(is_second_click_taken(4, 9, 150, 0.0), "after an undo");
    }
}
