//! The camera, which follows the viewport.

use adelante_geometry::{Bounds, Point};
use adelante_ui::frame::{self, Screen, UpdateSet};
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, ScalingMode};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;

use super::renderer::Renderer;
use crate::shown::anything_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, aim_camera.in_set(UpdateSet::Table).run_if(anything_is_shown));
    app.add_systems(Update, anything_is_shown.pipe(show_or_hide_table).in_set(UpdateSet::Table));
}

/// In pixels: more than a picture of the view adds to it, on both sides together.
const PICTURE_SURROUND: f64 = 512.0;

/// A part of the table, and the real pixels that it has to the inch.
#[derive(Clone, Copy)]
pub struct Framing {
    pub part: Bounds,
    pub pixels_per_inch: f64,
}

#[derive(SystemParam)]
pub struct CameraView<'w, 's> {
    camera: Query<'w, 's, (&'static Transform, &'static Projection)>,
    screen: Res<'w, Screen>,
    device: Res<'w, RenderDevice>,
    viewport: Res<'w, Viewport>,
}

impl CameraView<'_, '_> {
    /// What the panels leave in sight, once the camera has been aimed. Its south-west corner is that of a pixel.
    pub fn framing(&self) -> Option<Framing> {
        let (place, Projection::Orthographic(projection)) = self.camera.single().ok()? else { return None };
        let ScalingMode::Fixed { width, height } = projection.scaling_mode else { return None };
        let centre = place.translation.xy().as_dvec2();
        let half = Point::new(width.into(), height.into()) / 2.0;
        let pixels_per_inch = self.pixels_per_inch();
        let corner = centre - half;
        let area = self.viewport.area();
        let [min, max] = [area.left_bottom(), area.right_top()].map(|pos| self.viewport.to_table(pos));
        let part = Bounds { min: corner + ((min - corner) * pixels_per_inch).floor() / pixels_per_inch, max };
        pixels_per_inch.is_normal().then_some(Framing { part, pixels_per_inch })
    }

    /// It goes by the viewport alone: just after a resize, the window's size and the camera's do not agree.
    fn pixels_per_inch(&self) -> f64 {
        let longest_side = f64::from(self.device.limits().max_texture_dimension_2d) - PICTURE_SURROUND;
        let finest = longest_side / f64::from(self.viewport.area().size().max_elem());
        self.viewport.points_per_inch() * f64::from(self.screen.pixels_per_point()).min(finest)
    }
}

fn spawn_camera(mut commands: Commands, renderer: Res<Renderer>) {
    // In software this smoothing costs a third of the frame rate, so terrain and figures are smoothed as pictures.
    let msaa = if *renderer == Renderer::Software { Msaa::Off } else { Msaa::Sample4 };
    commands.spawn((
        Camera2d,
        CompositingSpace::Srgb,
        RenderLayers::none(),
        msaa,
        Tonemapping::None,
        DebandDither::Disabled,
        frame::interface(),
    ));
}

fn aim_camera(viewport: Res<Viewport>, screen: Res<Screen>, mut camera: Single<(&mut Transform, &mut Projection)>) {
    let (transform, projection) = viewport.camera(screen.viewport_rect());
    *camera.0 = transform;
    *camera.1 = Projection::Orthographic(projection);
}

fn show_or_hide_table(In(is_shown): In<bool>, mut layers: Single<&mut RenderLayers, With<Camera>>) {
    layers.set_if_neq(if is_shown { RenderLayers::default() } else { RenderLayers::none() });
}
