//! The camera, which follows the lens.

use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::prelude::*;

use super::Lens;
use crate::frame::{self, Screen, Stage};
use crate::machine::Renderer;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, aim_camera.in_set(Stage::Table).run_if(frame::table_is_shown));
}

fn spawn_camera(mut commands: Commands, renderer: Res<Renderer>) {
    // In software, smoothing costs a third of the frame rate.
    let msaa = if *renderer == Renderer::Software { Msaa::Off } else { Msaa::Sample4 };
    commands.spawn((Camera2d, msaa, Tonemapping::None, DebandDither::Disabled, frame::interface()));
}

fn aim_camera(lens: Res<Lens>, screen: Res<Screen>, mut camera: Single<(&mut Transform, &mut Projection)>) {
    let (transform, projection) = lens.camera(screen.viewport_rect());
    *camera.0 = transform;
    *camera.1 = Projection::Orthographic(projection);
}
