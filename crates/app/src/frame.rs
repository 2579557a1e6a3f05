//! The window's size, the order of work in a frame, and sleeping between frames.

use std::time::Duration;

use bevy::diagnostic::FrameCount;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::window::{Monitor, RequestRedraw};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiInput, EguiPrimaryContextPass, PrimaryEguiContext, egui,
};

use crate::curtain::Curtain;
use crate::game::Game;
use crate::{Launch, computer, theme};

pub fn plugin(app: &mut App) {
    app.insert_resource(waking_every(ASLEEP));
    app.configure_sets(Update, (Stage::Computer, Stage::Interface, Stage::Keeping, Stage::Table).chain());
    app.configure_sets(
        EguiPrimaryContextPass,
        (Pass::Begin, Pass::Input, Pass::Panels, Pass::Table, Pass::Dialogs, Pass::End).chain(),
    );
    for step in [Pass::Input, Pass::Panels, Pass::Table] {
        app.configure_sets(EguiPrimaryContextPass, step.run_if(table_is_shown));
    }
    let interface = (drop_unchanged_modifiers, keep_brief_modifiers, keep_clicks_in_place, run_interface).chain();
    app.add_systems(Update, (fill_monitor, stay_awake_at_first, interface.in_set(Stage::Interface)));
    app.add_systems(Update, computer::is_at_work.pipe(set_alarm).after(Stage::Keeping));
}

const PREFERRED_SIZE: Vec2 = Vec2::new(1600.0, 900.0);
const ASLEEP: Duration = Duration::from_secs(60);
const WATCHING_THE_COMPUTER: Duration = Duration::from_millis(100);

/// The steps of `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Computer,
    Interface,
    Keeping,
    Table,
}

/// The steps of egui's pass.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pass {
    Begin,
    Input,
    Panels,
    Table,
    Dialogs,
    End,
}

/// The window's egui context.
#[derive(Resource, Clone, Deref)]
pub struct Screen(pub egui::Context);

impl Screen {
    /// A `Ui` that fills the window, beneath every dialog.
    pub fn backdrop(&self, id: &'static str) -> egui::Ui {
        let whole = egui::UiBuilder::new().layer_id(egui::LayerId::background()).max_rect(self.viewport_rect());
        egui::Ui::new(self.0.clone(), id.into(), whole)
    }

    pub fn has_dialog(&self) -> bool {
        self.memory(|memory| memory.top_modal_layer().is_some())
    }

    /// Whether a card or a dialog keeps the mouse from what is beneath.
    pub fn is_covered_at(&self, pos: egui::Pos2) -> bool {
        self.has_dialog() || self.layer_id_at(pos).is_some_and(|layer| layer.order != egui::Order::Background)
    }
}

/// Makes a camera carry the interface. [`run_interface`] runs its pass.
pub fn interface() -> impl Bundle {
    (PrimaryEguiContext, EguiContextSettings { run_manually: true, ..default() })
}

pub fn table_is_shown(game: Option<Res<Game>>) -> bool {
    game.is_some_and(|game| !matches!(game.curtain(), Curtain::HandingOver(..)))
}

fn waking_every(wait: Duration) -> WinitSettings {
    let mode = UpdateMode::reactive_low_power(wait);
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

/// Opens at the preferred size, or as near to it as the smallest monitor allows.
fn fill_monitor(monitors: Query<&Monitor>, mut window: Single<&mut Window>, mut is_done: Local<bool>) {
    let sizes = monitors.iter().map(|monitor| monitor.physical_size().as_vec2() / monitor.scale_factor as f32);
    if let Some(room) = sizes.reduce(Vec2::min).filter(|_| !*is_done) {
        let size = room.min(PREFERRED_SIZE * crate::preferences::Scale::Automatic.factor(room.to_array()));
        window.resolution.set(size.x, size.y);
        *is_done = true;
    }
}

/// Shaders load over the first few frames, and nothing is drawn until they have.
fn stay_awake_at_first(frames: Res<FrameCount>, mut redraw: MessageWriter<RequestRedraw>) {
    if frames.0 < 12 {
        redraw.write(RequestRedraw);
    }
}

fn set_alarm(In(is_watching): In<bool>, mut settings: ResMut<WinitSettings>) {
    *settings = waking_every(if is_watching { WATCHING_THE_COMPUTER } else { ASLEEP });
}

/// bevy_egui reports the modifier keys every frame, which would make egui redraw for ever.
fn drop_unchanged_modifiers(mut input: Single<&mut EguiInput>, mut known: Local<egui::Modifiers>) {
    input.events.retain(|event| match event {
        egui::Event::ModifiersChanged(now) => std::mem::replace(&mut *known, *now) != *now,
        _ => true,
    });
}

/// bevy_egui gives each key the modifiers at the end of the frame, so a Ctrl+Z inside one frame would be a plain Z.
fn keep_brief_modifiers(mut input: Single<&mut EguiInput>, mut keys: MessageReader<KeyboardInput>) {
    let mut held = egui::Modifiers::NONE;
    // Going backwards, a modifier is held from its release to its press.
    for key in keys.read().collect::<Vec<_>>().into_iter().rev() {
        let is_release = !key.state.is_pressed();
        match key.logical_key {
            Key::Control if !cfg!(target_os = "macos") => held.command = is_release,
            Key::Super if cfg!(target_os = "macos") => held.command = is_release,
            Key::Shift => held.shift = is_release,
            _ if is_release => {}
            _ => {
                let place = bevy_egui::helpers::bevy_to_egui_physical_key(&key.key_code);
                for event in &mut input.events {
                    if let egui::Event::Key { physical_key, modifiers, pressed: true, .. } = event
                        && *physical_key == place
                    {
                        *modifiers = modifiers.plus(held);
                    }
                }
            }
        }
    }
}

/// egui takes a click to be wherever the pointer ends the frame, so any move after one waits for the next frame.
fn keep_clicks_in_place(
    mut input: Single<&mut EguiInput>,
    mut waiting: Local<Vec<egui::Event>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    input.events.splice(0..0, waiting.drain(..));
    let from_click =
        input.events.iter().enumerate().skip_while(|(_, event)| !matches!(event, egui::Event::PointerButton { .. }));
    let mut moves = from_click.filter(|(_, event)| matches!(event, egui::Event::PointerMoved(_)));
    if let Some((place, _)) = moves.next() {
        *waiting = input.events.split_off(place);
        redraw.write(RequestRedraw);
    }
}

/// Left to bevy_egui, the pass would run after `Update`, and the table would trail its labels by a frame.
fn run_interface(world: &mut World, parts: &mut QueryState<(&mut EguiContext, &mut EguiInput, &mut EguiFullOutput)>) {
    let Ok((mut context, mut input, _)) = parts.single_mut(world) else { return };
    let (context, input) = (context.get_mut().clone(), input.take());
    if !world.contains_resource::<Screen>() {
        theme::apply(&context, &world.resource::<Launch>().fonts);
        world.insert_resource(Screen(context.clone()));
    }
    let drawn = context.run_ui(input, |_| {
        // Tab and the arrow keys belong to the table, not to egui's focus.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        world.run_schedule(EguiPrimaryContextPass);
    });
    if let Ok((.., mut output)) = parts.single_mut(world) {
        output.0 = Some(drawn);
    }
}
