//! The keyboard at the table.

use adelante_engine::DiceEntry;
use adelante_platform::Notices;
use adelante_play::{Direction, Game, OrderInput, Tool};
use adelante_table::{TURN_STEP, Viewport, ZOOM_STEP};
use adelante_ui::frame::{Pass, Screen};
use adelante_ui::preferences::Preferences;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Key, vec2};

use super::computer::Pace;
use super::mouse::follow_mouse;
use super::side_panel::Tools;
use crate::navigation::Dialog;

pub fn plugin(app: &mut App) {
    let systems =
        (replay_by_keys, dice_by_keys, look_by_keys, order_by_keys).chain().after(follow_mouse).run_if(has_the_keys);
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::Input));
}

/// Points for each press of an arrow key.
const PAN_STEP: f32 = 40.0;
/// Keys that enter real dice, and must not go on to give an order once the last die is in.
const DICE_KEYS: [Key; 9] = [Key::Enter, Key::N, Key::Space, Key::A, Key::K, Key::Q, Key::T, Key::H, Key::C];

fn has_the_keys(screen: Res<Screen>, dialog: Res<Dialog>) -> bool {
    *dialog == Dialog::None && !screen.has_dialog() && !screen.text_edit_focused()
}

fn dice_by_keys(screen: Res<Screen>, mut game: ResMut<Game>, mut order_input: ResMut<OrderInput>) {
    if game.dice_wait().is_none() {
        return;
    }
    for event in screen.input(|input| input.events.clone()) {
        let typed = &mut order_input.typed_dice;
        match event {
            _ if game.dice_wait().is_none() => {}
            egui::Event::Text(text) | egui::Event::Paste(text) => typed.push(&text),
            egui::Event::Key { key, pressed: true, repeat, modifiers, .. } => match key {
                Key::Backspace => typed.rub_out(),
                Key::Escape => *typed = default(),
                Key::Enter => typed.enter(&mut game),
                Key::N if repeat => {}
                Key::N if modifiers.shift => typed.refusal = game.roll_the_rest().err(),
                Key::N => typed.give(&mut game, DiceEntry::Rolled),
                _ => {}
            },
            _ => {}
        }
        order_input.catch_up(&game);
    }
    let is_taken = |event: &egui::Event| matches!(event, egui::Event::Key { key, .. } if DICE_KEYS.contains(key));
    screen.input_mut(|input| input.events.retain(|event| !is_taken(event)));
}

/// It takes its keys from the table.
fn replay_by_keys(screen: Res<Screen>, notices: Res<Notices>, mut game: ResMut<Game>) {
    for key in [Key::ArrowLeft, Key::ArrowRight, Key::PageUp, Key::PageDown, Key::Space] {
        let presses = |input: &mut egui::InputState| input.count_and_consume_key(default(), key);
        for _ in 0..game.review().map_or(0, |_| screen.input_mut(presses)) {
            let Some(review) = game.review() else { return };
            let direction =
                if matches!(key, Key::ArrowLeft | Key::PageUp) { Direction::Back } else { Direction::Forward };
            let is_turn = matches!(key, Key::PageUp | Key::PageDown);
            let place = if is_turn { review.next_turn(direction) } else { review.next_step(direction) };
            let playing = review.playing().xor(Some(direction));
            notices.check_replay(if key == Key::Space { game.play(playing) } else { game.seek(place) });
        }
    }
}

fn look_by_keys(screen: Res<Screen>, mut viewport: ResMut<Viewport>) {
    let presses = |key| screen.input(|input| input.num_presses(key)) as f32;
    let pan = vec2(presses(Key::ArrowLeft) - presses(Key::ArrowRight), presses(Key::ArrowUp) - presses(Key::ArrowDown));
    if pan != egui::Vec2::ZERO {
        viewport.pan(pan * PAN_STEP);
    }
    let zoom = presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus);
    if zoom != 0.0 {
        let anchor =
            screen.pointer_hover_pos().filter(|pos| viewport.area().contains(*pos)).unwrap_or(viewport.area().center());
        viewport.zoom_at(anchor, ZOOM_STEP.powf(zoom.into()));
    }
    if presses(Key::F) + presses(Key::Home) > 0.0 {
        viewport.fit();
    }
}

fn order_by_keys(
    screen: Res<Screen>,
    mut game: ResMut<Game>,
    mut order_input: ResMut<OrderInput>,
    mut viewport: ResMut<Viewport>,
    mut pace: ResMut<Pace>,
    mut preferences: ResMut<Preferences>,
    tools: Tools,
) {
    for event in screen.input(|input| input.events.clone()) {
        let egui::Event::Key { key, pressed: true, repeat, modifiers, .. } = event else { continue };
        // A key that is held down must not pass phase after phase.
        if repeat && !matches!(key, Key::Q | Key::E | Key::X | Key::C) {
            continue;
        }
        order_input.resume();
        if key == Key::Escape && order_input.is_carrying_on() && order_input.draft.selected().is_none() {
            order_input.stop_carrying_on();
            continue;
        }
        let can_halt_marches = order_input.can_halt_marches(&game);
        let OrderInput { draft, target, measuring, marches, .. } = &mut *order_input;
        let mut order = None;
        match (key, game.question(), *target) {
            (Key::Escape, ..) if measuring.tool.is_some() => order_input.cancel(),
            (Key::Escape, ..) if can_halt_marches => marches.clear(),
            (Key::Escape, ..) if game.review().is_some() && draft.selected().is_none() => game.end_review(),
            (Key::Escape, ..) => order_input.cancel(),
            (Key::M, ..) if !modifiers.command => measuring.toggle(Tool::Ruler, draft.selected()),
            (Key::V, ..) if !modifiers.command => measuring.toggle(Tool::Sight, draft.selected()),
            (Key::L, ..) if !modifiers.command => preferences.shows_names = !preferences.shows_names,
            (Key::P, ..) if !modifiers.command => preferences.shows_plan = !preferences.shows_plan,
            (Key::A, Some(question), _) if !modifiers.command => match draft.on_engage_key(question) {
                Some(choice) => order = draft.order_of(choice),
                None => order_input.fire_at_will(&mut game),
            },
            (Key::K, Some(_), _) => order_input.toggle_picking_target(&game),
            (Key::G, Some(_), _) => game.resume_marches(),
            (Key::I, Some(_), _) => order_input.ask_for_hint(&mut game),
            (Key::Z, ..) if modifiers.command && !modifiers.shift => tools.undo(&mut game, &mut order_input),
            (Key::Y | Key::Z, ..) if modifiers.command => tools.redo(&mut game),
            (Key::U, ..) if !modifiers.command => tools.toggle_hand(&mut game, &mut order_input),
            (Key::R, ..) => tools.toggle_replay(&mut game),
            (Key::N, ..) if !game.has_human() && game.awaits_computer() => pace.step(),
            (Key::Space, None, _) if !game.has_human() && !game.is_remote() => pace.toggle_pause(),
            (Key::Space, None, _) => pace.hurry(),
            (Key::Space, Some(question), Some(target)) => _ = draft.add_waypoint(question, target),
            (Key::Q, Some(question), Some(target)) => _ = draft.turn(question, target, TURN_STEP),
            (Key::E, Some(question), Some(target)) => _ = draft.turn(question, target, -TURN_STEP),
            (Key::X, Some(question), _) if !modifiers.command => draft.widen(question, -1),
            (Key::C, Some(question), _) if !modifiers.command => draft.widen(question, 1),
            (Key::T, Some(question), _) => draft.toggle_pivot(question),
            (Key::Tab, Some(question), _) => {
                if modifiers.shift {
                    draft.select_previous(question)
                } else {
                    draft.select_next(question)
                }
                if let Some(pose) = draft.selected().and_then(|subject| question.pose_of(subject)) {
                    viewport.reveal(pose.at);
                }
            }
            (Key::H, Some(question), _) => {
                order = draft.on_hold_key(question).and_then(|choice| draft.order_of(choice))
            }
            (Key::Enter, Some(_), _) => {
                order_input.go_on(&mut game);
                // Or it would also answer the dialog that it may open.
                screen.input_mut(|input| input.consume_key(modifiers, key));
            }
            _ => {}
        }
        order_input.give(&mut game, order);
    }
}
