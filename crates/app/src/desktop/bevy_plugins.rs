//! The parts of Bevy that the window uses, and how they are set.

use adelante_platform::IS_BROWSER;
use adelante_ui::preferences::MIN_WINDOW;
use bevy::a11y::AccessibilityPlugin;
use bevy::app::PanicHandlerPlugin;
use bevy::camera::CameraPlugin;
use bevy::core_pipeline::CorePipelinePlugin;
use bevy::diagnostic::FrameCountPlugin;
use bevy::input::InputPlugin;
use bevy::log::{Level, LogPlugin};
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::render::RenderPlugin;
use bevy::render::settings::{MemoryHints, WgpuFeatures, WgpuSettings};
use bevy::sprite_render::Mesh2dRenderPlugin;
use bevy::state::app::StatesPlugin;
use bevy::time::TimePlugin;
use bevy::window::WindowResizeConstraints;
use bevy::winit::WinitPlugin;

/// In bytes: the least that wgpu allows. Its usual 128 MB would be the program's own in software, and never given back.
const MEMORY_BLOCK: u64 = 4 << 20;

/// Bevy's own list would bring lights and sprites, which a browser must download even if they are switched off.
pub fn plugin(app: &mut App) {
    let filter = "wgpu=error,bevy_render=error,winit=error,egui_extras=error,sctk_adwaita=off".into();
    app.add_plugins((PanicHandlerPlugin, LogPlugin { level: Level::WARN, filter, ..default() }));
    app.add_plugins((
        TaskPoolPlugin::default(),
        FrameCountPlugin,
        TimePlugin,
        TransformPlugin,
        InputPlugin,
        StatesPlugin,
    ));

    let window = if IS_BROWSER { canvas() } else { window() };
    // Unsaved work is asked about before the window closes.
    app.add_plugins(WindowPlugin { primary_window: Some(window), close_when_requested: false, ..default() });
    app.add_plugins((AccessibilityPlugin, AssetPlugin::default(), WinitPlugin::default()));

    app.add_plugins((renderer(), ImagePlugin::default(), MeshPlugin, CameraPlugin));
    #[cfg(not(target_family = "wasm"))]
    app.add_plugins(bevy::render::pipelined_rendering::PipelinedRenderingPlugin);
    // The table is all meshes, and egui sets the text.
    app.add_plugins((CorePipelinePlugin, Mesh2dRenderPlugin));
}

fn window() -> Window {
    Window {
        title: "Adelante".into(),
        // A desktop matches this with the desktop entry, to find the icon.
        name: Some("adelante".into()),
        resize_constraints: WindowResizeConstraints { min_width: MIN_WINDOW.x, min_height: MIN_WINDOW.y, ..default() },
        ..default()
    }
}

fn canvas() -> Window {
    Window { title: "Adelante".into(), canvas: Some("#table".into()), fit_canvas_to_parent: true, ..default() }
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
