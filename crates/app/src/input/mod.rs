//! Putting the mouse, the keyboard and fingers right before the interface sees them. A slow frame brings many events at once.

mod clicks;
mod double_taps;
mod fingers;
mod keyboard;

use adelante_platform::browser::PageEvent;
use adelante_ui::frame::{Screen, UpdateSet};
use bevy::prelude::*;
use bevy_egui::{EguiGlobalSettings, EguiInput, egui};

/// It needs bevy_egui's plugin.
pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_keyboard_input_messages_system = false;
    settings.input_system_settings.run_write_ime_messages_system = false;
    settings.input_system_settings.run_write_window_touch_messages_system = false;
    app.add_message::<PageEvent>();
    let systems = (
        drop_unchanged_modifiers,
        scroll_in_points,
        keyboard::read_keys,
        read_page_input,
        fingers::read_fingers,
        clicks::take_one_click_a_frame,
        clicks::drop_tails_of_double_clicks,
        double_taps::drop_tails_of_double_taps,
    );
    app.add_systems(Update, systems.chain().in_set(UpdateSet::Input).run_if(resource_exists::<Screen>));
}

/// What a browser's canvas does not hear for itself.
fn read_page_input(mut events: MessageReader<PageEvent>, mut input: Single<&mut EguiInput>) {
    for event in events.read() {
        match event {
            PageEvent::Typed { erased, text } => {
                (0..*erased).for_each(|_| input.events.extend(keyboard::stroke(egui::Key::Backspace)));
                input.events.push(egui::Event::Text(text.clone()));
            }
            PageEvent::Entered => input.events.extend(keyboard::stroke(egui::Key::Enter)),
            PageEvent::Pasted { text } => input.events.extend(keyboard::paste(text)),
            PageEvent::Pinched { factor } => input.events.push(egui::Event::Zoom(*factor)),
            _ => {}
        }
    }
}

/// bevy_egui reports the modifier keys every frame, which would make egui redraw for ever.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *known, *now) != *now,
        _ => true,
    });
}

/// bevy_egui passes a trackpad's pixels on as points, which on a fine screen would scroll twice as far.
fn scroll_in_points(mut input: Single<&mut EguiInput>, screen: Res<Screen>) {
    for event in &mut input.events {
        if let egui::Event::MouseWheel { unit: egui::MouseWheelUnit::Point, delta, .. } = event {
            *delta /= screen.pixels_per_point();
        }
    }
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;

    use super::*;

    #[test]
    fn a_trackpad_scrolls_as_far_on_a_fine_screen_as_on_a_plain_one() {
        let screen = Screen(egui::Context::default());
        screen.set_zoom_factor(2.0);
        screen.run_ui(default(), |_| {}).textures_delta.clear();
        let scroll = |y| egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta: egui::vec2(0.0, y),
            modifiers: default(),
            phase: egui::TouchPhase::Move,
        };
        let mut world = World::new();
        world.insert_resource(screen);
        let input = world.spawn(EguiInput(egui::RawInput { events: vec![scroll(30.0)], ..default() })).id();
        world.run_system_once(scroll_in_points).unwrap();
        assert_eq!(world.get::<EguiInput>(input).unwrap().events, [scroll(15.0)]);
    }
}
