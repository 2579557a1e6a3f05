//! Keys as egui's events. bevy_egui would give each key the modifiers at the end of the frame, so that a brisk Ctrl+S
//! typed an "s", and would put an input method's letters out of order with the rest.

use adelante_platform::IS_BROWSER;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::ModifierKeysState;
use bevy_egui::{EguiClipboard, EguiInput, egui};

use crate::navigation::{Depart, Departure};

#[derive(Default)]
pub struct Keyboard {
    held: ModifierKeysState,
    /// The key of the last shortcut. It types nothing until it is pressed afresh, even if Ctrl is let go first.
    shortcut: Option<KeyCode>,
}

pub fn read_keys(
    mut window_events: MessageReader<WindowEvent>,
    mut input: Single<&mut EguiInput>,
    mut clipboard: ResMut<EguiClipboard>,
    mut departures: MessageWriter<Depart>,
    mut keyboard: Local<Keyboard>,
) {
    for window_event in window_events.read() {
        let events = match window_event {
            WindowEvent::KeyboardInput(key) => keyboard.translate(key, || clipboard.get_text()),
            WindowEvent::Ime(composed) => Vec::from_iter(input_method_event(composed).map(egui::Event::Ime)),
            // A key that is let go in another window is never heard of again.
            WindowEvent::WindowFocused(change) if !change.focused => {
                *keyboard = default();
                continue;
            }
            _ => continue,
        };
        for event in events {
            match event {
                egui::Event::Key { key: egui::Key::Q, pressed: true, modifiers, .. }
                    if modifiers.command_only() && !IS_BROWSER =>
                {
                    departures.write(Departure::Quit.into());
                }
                _ => input.events.push(event),
            }
        }
    }
}

impl Keyboard {
    fn translate(&mut self, input: &KeyboardInput, clipboard: impl FnOnce() -> Option<String>) -> Vec<egui::Event> {
        let pressed = input.state.is_pressed();
        match input.logical_key {
            Key::Shift => self.held.shift = pressed,
            Key::Control => self.held.ctrl = pressed,
            Key::Alt => self.held.alt = pressed,
            Key::Super | Key::Meta => self.held.win = pressed,
            _ => {}
        }
        let may_type = self.held.text_input_is_allowed();
        if pressed && !input.repeat {
            self.shortcut = if may_type { None } else { Some(input.key_code) };
        }
        let is_left_from_shortcut = may_type && self.shortcut == Some(input.key_code);
        // A held Enter would answer one question after another.
        if input.repeat && (is_left_from_shortcut || input.logical_key == Key::Enter) {
            return Vec::new();
        }

        let mut events = Vec::new();
        if pressed
            && may_type
            && let Some(text) = &input.text
            && !text.contains(char::is_control)
        {
            events.push(egui::Event::Text(text.to_string()));
        }
        // On a keyboard with no Latin letters, a shortcut goes by where its key is.
        let physical_key = bevy_to_egui_physical_key(&input.key_code);
        let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { return events };
        let modifiers = self.held.to_egui_modifiers();
        events.push(egui::Event::Key { key, physical_key, pressed, repeat: false, modifiers });
        if pressed {
            events.extend(clipboard_event(key, modifiers, clipboard));
        }
        events
    }
}

fn input_method_event(composed: &Ime) -> Option<egui::ImeEvent> {
    match composed {
        Ime::Preedit { value, cursor, .. } => {
            let letters_before = |byte: usize| value.get(..byte).map_or(0, |start| start.chars().count());
            let active_range_chars = cursor.map(|(start, end)| letters_before(start)..letters_before(end));
            Some(egui::ImeEvent::Preedit { text: value.clone(), active_range_chars })
        }
        Ime::Commit { value, .. } => Some(egui::ImeEvent::Commit(value.clone())),
        Ime::Enabled { .. } | Ime::Disabled { .. } => None,
    }
}

fn clipboard_event(
    key: egui::Key,
    modifiers: egui::Modifiers,
    clipboard: impl FnOnce() -> Option<String>,
) -> Option<egui::Event> {
    // Ctrl with Alt is AltGr, which types.
    let is_command = modifiers.command && !modifiers.alt;
    match key {
        egui::Key::X if is_command => Some(egui::Event::Cut),
        egui::Key::C | egui::Key::Insert if is_command => Some(egui::Event::Copy),
        egui::Key::V if is_command => paste(&clipboard()?),
        egui::Key::Insert if modifiers.shift => paste(&clipboard()?),
        _ => None,
    }
}

/// A key going down and coming up.
pub fn stroke(key: egui::Key) -> [egui::Event; 2] {
    [true, false].map(|pressed| egui::Event::Key {
        key,
        physical_key: None,
        pressed,
        repeat: false,
        modifiers: default(),
    })
}

/// A line copied from a terminal or a spreadsheet brings its end with it.
pub fn paste(text: &str) -> Option<egui::Event> {
    let mut text = text.trim_end_matches(['\r', '\n']).replace('\t', " ");
    text.retain(|letter| letter == '\n' || !letter.is_control());
    if text.is_empty() { None } else { Some(egui::Event::Paste(text)) }
}

#[cfg(test)]
mod tests {
    use bevy::input::ButtonState;

    use super::*;

    #[derive(Clone, Copy)]
    enum Stroke {
        Down(char),
        Repeat(char),
        Up(char),
    }
    use Stroke::{Down, Repeat, Up};

    /// The command key: Ctrl, or Cmd on a Mac.
    const COMMAND: char = '^';

    fn events_of(strokes: &[Stroke]) -> Vec<egui::Event> {
        let mut keyboard = Keyboard::default();
        let mut events = Vec::new();
        for stroke in strokes {
            let (Down(letter) | Repeat(letter) | Up(letter)) = *stroke;
            let (key_code, logical_key) = match letter {
                COMMAND if cfg!(target_os = "macos") => (KeyCode::SuperLeft, Key::Super),
                COMMAND => (KeyCode::ControlLeft, Key::Control),
                'v' => (KeyCode::KeyV, Key::Character("v".into())),
                _ => (KeyCode::KeyS, Key::Character("s".into())),
            };
            let input = KeyboardInput {
                key_code,
                text: if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None },
                logical_key,
                state: if matches!(stroke, Up(_)) { ButtonState::Released } else { ButtonState::Pressed },
                repeat: matches!(stroke, Repeat(_)),
                window: Entity::PLACEHOLDER,
            };
            events.extend(keyboard.translate(&input, || Some("Peña\r\nford\u{7}\r\n".into())));
        }
        events
    }

    fn typed(strokes: &[Stroke]) -> String {
        let text = |event| match event {
            egui::Event::Text(text) | egui::Event::Paste(text) => Some(text),
            _ => None,
        };
        events_of(strokes).into_iter().filter_map(text).collect()
    }

    #[test]
    fn a_key_pressed_under_ctrl_types_nothing_however_soon_ctrl_is_let_go() {
        let brisk = [Down(COMMAND), Down('s'), Up(COMMAND), Repeat('s'), Up('s')];
        assert_eq!(typed(&brisk), "");
        let is_shortcut = |event: &egui::Event| matches!(event, egui::Event::Key { key: egui::Key::S, pressed: true, modifiers, .. } if modifiers.command);
        assert!(events_of(&brisk).iter().any(is_shortcut));
        assert_eq!(typed(&[Down('s'), Repeat('s'), Up('s'), Down(COMMAND)]), "ss");
    }

    #[test]
    fn pasted_text_comes_without_control_codes() {
        assert_eq!(typed(&[Down(COMMAND), Down('v'), Up(COMMAND), Up('v')]), "Peña\nford");
    }
}
