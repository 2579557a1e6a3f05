//! Blending in sRGB, which is what both the art and egui are painted for.
//!
//! Left alone, Bevy blends in linear light: washes come out wrong, and software rendering converts every pixel
//! there and back at each coat. Here the frame holds sRGB values until it is copied to the window.

use adelante_platform::IS_BROWSER;
use bevy::asset::uuid_handle;
use bevy::prelude::*;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache, SpecializedRenderPipeline, TextureFormat};
use bevy::render::{Render, RenderApp, RenderSystems};
use bevy_egui::render::systems::{EguiPipelines, queue_pipelines_system};
use bevy_egui::render::{EguiPipeline, EguiPipelineKey};

use super::material::add_shader;

pub fn plugin(app: &mut App) {
    add_shader(app, &SHADER, SOURCE);
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.add_systems(Render, draw_interface_in_srgb.in_set(RenderSystems::Queue).after(queue_pipelines_system));
    }
}

const FRAME_FORMAT: TextureFormat = if IS_BROWSER { TextureFormat::Rgba16Float } else { TextureFormat::Rgba8Unorm };
const SHADER: Handle<Shader> = uuid_handle!("9e3b7d21-40c8-4b6a-8f15-d27a6c03e594");

/// egui's textures are decoded as they are sampled, so they are encoded again.
const SOURCE: &str = "
@group(1) @binding(0) var image: texture_2d<f32>;
@group(1) @binding(1) var image_sampler: sampler;
@fragment fn fs_main(@location(0) colour: vec4<f32>, @location(1) uv: vec2<f32>) -> @location(0) vec4<f32> {
    let texel = textureSampleLevel(image, image_sampler, uv, 0.0);
    let curve = 1.055 * pow(texel.rgb, vec3(1.0 / 2.4)) - 0.055;
    return vec4(select(curve, texel.rgb * 12.92, texel.rgb < vec3(0.0031308)), texel.a) * colour;
}";

/// bevy_egui knows only linear frames, so its pipeline is exchanged for one that differs in that alone.
fn draw_interface_in_srgb(
    interface: Res<EguiPipeline>,
    cache: Res<PipelineCache>,
    mut pipelines: ResMut<EguiPipelines>,
    mut own: Local<Option<CachedRenderPipelineId>>,
) {
    let own = *own.get_or_insert_with(|| {
        let mut descriptor = interface.specialize(EguiPipelineKey { target_format: FRAME_FORMAT });
        descriptor.fragment.iter_mut().for_each(|fragment| fragment.shader = SHADER);
        cache.queue_render_pipeline(descriptor)
    });
    pipelines.0.values_mut().for_each(|pipeline| *pipeline = own);
}
