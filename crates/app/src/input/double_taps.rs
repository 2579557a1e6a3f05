//! Making sure that a key struck twice by one player does not answer for the other.

use std::time::Duration;

use adelante_engine::SideId;
use adelante_play::Game;
use bevy::prelude::*;
use bevy_egui::{EguiInput, egui};

/// Sooner than the other player could have read his question and reached for the key.
const DOUBLE_TAP_TIME: Duration = Duration::from_millis(300);
/// The keys that give an order by themselves.
const ORDER_KEYS: [egui::Key; 3] = [egui::Key::Enter, egui::Key::H, egui::Key::A];

#[derive(Default)]
pub struct DoubleTapGuard {
    last_tap: Option<Tap>,
}

struct Tap {
    key: egui::Key,
    /// Whose decision it answered.
    side: SideId,
    time: Duration,
}

pub fn drop_tails_of_double_taps(
    mut input: Single<&mut EguiInput>,
    game: Option<Res<Game>>,
    time: Res<Time<Real>>,
    mut guard: Local<DoubleTapGuard>,
) {
    if let Some(game) = game
        && game.is_hot_seat()
        && let Some(decision) = game.decision()
    {
        guard.filter(&mut input.events, decision.side, time.elapsed());
    }
}

impl DoubleTapGuard {
    /// Takes the tails out of one frame's events. A frame answers at most one decision with one key.
    fn filter(&mut self, events: &mut Vec<egui::Event>, side: SideId, now: Duration) {
        events.retain(|event| match *event {
            egui::Event::Key { key, pressed: true, .. } if ORDER_KEYS.contains(&key) => self.admits(key, side, now),
            egui::Event::PointerMoved(_) => {
                self.last_tap = None;
                true
            }
            _ => true,
        });
    }

    fn admits(&mut self, key: egui::Key, side: SideId, now: Duration) -> bool {
        if let Some(last) = &self.last_tap
            && last.key == key
            && (last.time == now || (last.side != side && now - last.time < DOUBLE_TAP_TIME))
        {
            return false;
        }
        self.last_tap = Some(Tap { key, side, time: now });
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn enter_struck_twice_answers_for_one_player_only() {
        let key = egui::Key::Enter;
        let enter = egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers: default() };
        let mut guard = DoubleTapGuard::default();
        let mut taken = |taps: usize, side, milliseconds| {
            let mut events = vec![enter.clone(); taps];
            guard.filter(&mut events, side, Duration::from_millis(milliseconds));
            events.len()
        };
        assert_eq!(taken(2, SideId::First, 0), 1);
        assert_eq!(taken(1, SideId::First, 90), 1, "his own next decision");
        assert_eq!(taken(1, SideId::Second, 180), 0);
        assert_eq!(taken(1, SideId::Second, 600), 1);
    }
}
