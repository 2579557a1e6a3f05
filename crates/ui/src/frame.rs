//! The order of work in a frame, and sleeping between frames.

use std::time::Duration;

use bevy::asset::AssetEventSystems;
use bevy::diagnostic::FrameCount;
use bevy::platform::time::Instant;
use bevy::prelude::*;
use bevy::window::RequestRedraw;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{
    EguiContext, EguiContextSettings, EguiFullOutput, EguiInput, EguiPostUpdateSet, EguiPrimaryContextPass,
    PrimaryEguiContext, egui,
};

use crate::fonts::{BundledFonts, FallbackFonts};
use crate::theme;

pub fn plugin(app: &mut App) {
    app.insert_resource(waking_every(ASLEEP));
    app.configure_sets(
        Update,
        (UpdateSet::Computer, UpdateSet::Input, UpdateSet::Interface, UpdateSet::Storage, UpdateSet::Table).chain(),
    );
    app.configure_sets(
        EguiPrimaryContextPass,
        (Pass::Begin, Pass::Input, Pass::Panels, Pass::Table, Pass::Dialogs, Pass::End).chain(),
    );

    // Otherwise a new font texture reaches the renderer a frame after the meshes that use it, and they blink out.
    app.configure_sets(PostUpdate, EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems));
    app.add_systems(Update, (stay_awake_at_first, run_interface.in_set(UpdateSet::Interface)));
}

const ASLEEP: Duration = Duration::from_secs(60);
const DOZING: Duration = Duration::from_millis(400);
const WATCHING_THE_COMPUTER: Duration = Duration::from_millis(100);

/// The steps of `Update`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UpdateSet {
    Computer,
    Input,
    Interface,
    Storage,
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
    pub fn root_ui(&self, id: &'static str) -> egui::Ui {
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

fn waking_every(wait: Duration) -> WinitSettings {
    let mode = UpdateMode::reactive_low_power(wait);
    WinitSettings { focused_mode: mode, unfocused_mode: mode }
}

/// Shaders load over the first few frames, and nothing is drawn until they have.
fn stay_awake_at_first(frames: Res<FrameCount>, mut redraw: MessageWriter<RequestRedraw>) {
    if frames.0 < 12 {
        redraw.write(RequestRedraw);
    }
}

/// Makes the window wake often for as long as something is being watched.
///
/// Otherwise it wakes once more before it sleeps: under X11, an event that comes while a frame is shown may not wake it.
pub fn set_alarm(In(is_watching): In<bool>, mut settings: ResMut<WinitSettings>, mut last: Local<Option<Alarm>>) {
    let wait = match *last {
        _ if is_watching => WATCHING_THE_COMPUTER,
        Some(Alarm { wait: DOZING, set_at }) if set_at.elapsed() > DOZING / 2 => ASLEEP,
        // A change of alarm brings a frame or two of its own.
        Some(Alarm { wait: ASLEEP, set_at }) if set_at.elapsed() < DOZING / 2 => return,
        _ => DOZING,
    };
    *last = Some(Alarm { wait, set_at: Instant::now() });
    *settings = waking_every(wait);
}

#[derive(Clone, Copy)]
pub struct Alarm {
    wait: Duration,
    set_at: Instant,
}

/// Left to bevy_egui, the pass would run after `Update`, and the table would trail its labels by a frame.
fn run_interface(world: &mut World, parts: &mut QueryState<(&mut EguiContext, &mut EguiInput, &mut EguiFullOutput)>) {
    let Ok((mut context, mut input, _)) = parts.single_mut(world) else { return };
    let context = context.get_mut().clone();
    let input = input.take();
    if !world.contains_resource::<Screen>() {
        theme::apply(&context, world.resource::<BundledFonts>());
        world.insert_resource(Screen(context.clone()));
    }
    let drawn = context.run_ui(input, |_| {
        // Tab and the arrow keys belong to the table, not to egui's focus.
        context.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        world.run_schedule(EguiPrimaryContextPass);
    });
    let own_fonts = world.resource::<BundledFonts>().0;
    world.get_resource_or_init::<FallbackFonts>().add_for(&drawn.shapes, &context, &own_fonts);
    if let Ok((.., mut output)) = parts.single_mut(world) {
        output.0 = Some(drawn);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With no order between them the blink comes and goes, so this shows that the other order is impossible.
    #[test]
    fn new_letters_reach_the_renderer_in_the_frame_that_draws_them() {
        let mut app = App::new();
        app.add_plugins(plugin);
        app.add_systems(PostUpdate, (|| {}).in_set(AssetEventSystems));
        app.add_systems(PostUpdate, (|| {}).in_set(EguiPostUpdateSet::PostProcessOutput).after(AssetEventSystems));
        let built = app.world_mut().schedule_scope(PostUpdate, |world, schedule| schedule.initialize(world));
        assert!(built.is_err());
    }
}
