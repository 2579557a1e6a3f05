//! The camera, which follows the viewport.

use adelante_geometry::Bounds;
use adelante_platform::IS_BROWSER;
use adelante_ui::frame::{self, Screen, UpdateSet};
use bevy::camera::visibility::RenderLayers;
use bevy::camera::{CompositingSpace, Hdr};
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::render::renderer::RenderDevice;

use crate::shown::anything_is_shown;
use crate::viewport::Viewport;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, spawn_camera);
    app.add_systems(Update, aim_camera.in_set(UpdateSet::Table).run_if(anything_is_shown));
    app.add_systems(Update, anything_is_shown.pipe(show_or_hide_table).in_set(UpdateSet::Table));
}

/// A part of the table, and the real pixels that it has to the inch.
#[derive(Clone, Copy)]
pub struct Framing {
    pub part: Bounds,
    pub pixels_per_inch: f64,
}

#[derive(SystemParam)]
pub struct CameraView<'w> {
    screen: Res<'w, Screen>,
    device: Res<'w, RenderDevice>,
    viewport: Res<'w, Viewport>,
}

impl CameraView<'_> {
    /// What the panels leave in sight.
    pub fn framing(&self) -> Option<Framing> {
        let area = self.viewport.area();
        let [min, max] = [area.left_bottom(), area.right_top()].map(|pos| self.viewport.to_table(pos));
        let pixels_per_inch = pixels_per_inch(&self.viewport, &self.screen);
        pixels_per_inch.is_normal().then_some(Framing { part: Bounds { min, max }, pixels_per_inch })
    }

    /// In pixels along a side.
    pub fn largest_texture(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}

fn pixels_per_inch(viewport: &Viewport, screen: &Screen) -> f64 {
    viewport.points_per_inch() * f64::from(screen.pixels_per_point())
}

fn spawn_camera(mut commands: Commands) {
    let mut camera = commands.spawn((
        Camera2d,
        CompositingSpace::Srgb,
        RenderLayers::none(),
        // In software it costs a third of the frame rate, so pictures and meshes smooth their own edges.
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
        frame::interface(),
    ));
    // Bevy gives an 8-bit frame a second format, which WebGL2 refuses.
    if IS_BROWSER {
        camera.insert(Hdr);
    }
}

/// The table's origin is put on the corner of a pixel, so that tiles and sprites fall on the screen's own.
fn aim_camera(viewport: Res<Viewport>, screen: Res<Screen>, mut camera: Single<(&mut Transform, &mut Projection)>) {
    let window = screen.viewport_rect();
    let (mut transform, projection) = viewport.camera(window);
    let scale = pixels_per_inch(&viewport, &screen);
    let corner = viewport.to_table(window.left_bottom());
    transform.translation += ((corner * scale).round() / scale - corner).as_vec2().extend(0.0);
    *camera.0 = transform;
    *camera.1 = Projection::Orthographic(projection);
}

fn show_or_hide_table(In(is_shown): In<bool>, mut layers: Single<&mut RenderLayers, With<Camera>>) {
    layers.set_if_neq(if is_shown { RenderLayers::default() } else { RenderLayers::none() });
}
