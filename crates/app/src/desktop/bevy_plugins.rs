//! The parts of Bevy that the window uses, and how they are set.

use adelante_ui::preferences::MIN_WINDOW;
use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{MemoryHints, WgpuFeatures, WgpuSettings};
use bevy::sprite::SpritePlugin;
use bevy::sprite_render::{Mesh2dRenderPlugin, SpriteRenderPlugin};
use bevy::window::WindowResizeConstraints;

/// In bytes: the least that wgpu allows. Its usual 128 MB would be the program's own in software, and never given back.
const MEMORY_BLOCK: u64 = 4 << 20;

pub fn bevy() -> impl PluginGroup {
    let window = Window {
        title: "Adelante".into(),
        // A desktop matches this with the desktop entry, to find the icon.
        name: Some("adelante".into()),
        resize_constraints: WindowResizeConstraints { min_width: MIN_WINDOW.x, min_height: MIN_WINDOW.y, ..default() },
        ..default()
    };
    DefaultPlugins
        // Unsaved work is asked about before the window closes.
        .set(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() })
        .set(LogPlugin {
            level: Level::WARN,
            filter: "wgpu=error,bevy_render=error,winit=error,egui_extras=error,sctk_adwaita=off".into(),
            ..default()
        })
        .set(renderer())
        // A sleeping window would not notice Ctrl+C in the terminal, if Bevy caught that.
        .disable::<TerminalCtrlCHandlerPlugin>()
        // The table is all meshes, and egui sets the text.
        .disable::<SpritePlugin>()
        .disable::<SpriteRenderPlugin>()
        .add(Mesh2dRenderPlugin)
}

fn renderer() -> RenderPlugin {
    let settings = WgpuSettings {
        memory_hints: MemoryHints::Manual { suballocated_device_memory_block_size: MEMORY_BLOCK..MEMORY_BLOCK },
        // With it, Bevy would compile shaders for culling a 3D scene.
        disabled_features: Some(WgpuFeatures::INDIRECT_FIRST_INSTANCE),
        ..default()
    };
    // A sleeping window would not notice a pipeline that became ready later.
    RenderPlugin { render_creation: settings.into(), synchronous_pipeline_compilation: true, ..default() }
}
