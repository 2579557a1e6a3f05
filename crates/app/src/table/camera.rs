//! The camera, which follows the lens.

use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use super::Lens;
use crate::frame::{self, Screen, Stage};
use crate::machine::Renderer;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, aim_camera.in_set(Stage::Table).run_if(frame::table_is_shown));
    app.add_systems(Update, frame::table_is_shown.pipe(show_or_hide_table).in_set(Stage::Table));
}

fn spawn_camera(mut commands: Commands, renderer: Res<Renderer>) {
    // In software, smoothing costs a third of the frame rate.
    let msaa = if *renderer == Renderer::Software { Msaa::Off } else { Msaa::Sample4 };
    commands.spawn((
        Camera2d,
        RenderLayers::none(),
        msaa,
        Tonemapping::None,
        DebandDither::Disabled,
        frame::interface(),
    ));
}

fn aim_camera(lens: Res<Lens>, screen: Res<Screen>, mut camera: Single<(&mut Transform, &mut Projection)>) {
    let (transform, projection) = lens.camera(screen.viewport_rect());
    *camera.0 = transform;
    *camera.1 = Projection::Orthographic(projection);
}

fn show_or_hide_table(In(is_shown): In<bool>, mut layers: Single<&mut RenderLayers, With<Camera>>) {
    layers.set_if_neq(if is_shown { RenderLayers::default() } else { RenderLayers::none() });
}
