//! The one material. Every mesh carries its own colours.
//!
//! Bevy's `ColorMaterial` would do, but software rendering pays for its texture look-up at every pixel.

use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::AsBindGroup;
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dPlugin};

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<VertexColours>::default());
    // Inserting fails only for a stale index, and these handles have none.
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(&SHADER, Shader::from_wgsl(SOURCE, file!()));
    let _ = app.world_mut().resource_mut::<Assets<VertexColours>>().insert(&MATERIAL.0, VertexColours {});
}

pub const MATERIAL: MeshMaterial2d<VertexColours> =
    MeshMaterial2d(uuid_handle!("0b0f3c52-6d1e-4a37-9c55-3f1d8a7e2b10"));
const SHADER: Handle<Shader> = uuid_handle!("5c9a1e74-82b3-4f06-b1d2-7e4c60a9f3d8");
const SOURCE: &str = "
#import bevy_sprite::mesh2d_vertex_output::VertexOutput

@fragment
fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> {
    return mesh.color;
}";

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct VertexColours {}

impl Material2d for VertexColours {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn alpha_mode(&self) -> AlphaMode2d {
        AlphaMode2d::Blend
    }
}
