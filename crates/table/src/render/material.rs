//! The materials: one for meshes that carry their own colours, and two for pictures.
//!
//! Bevy's `ColorMaterial` would do for all three, but software rendering pays for its generality at every pixel.

use adelante_geometry::Bounds;
use adelante_report::Raster;
use bevy::asset::{RenderAssetUsages, uuid_handle};
use bevy::image::ImageSampler;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::prelude::*;
use bevy::render::render_resource::{
    AsBindGroup, BlendState, CompareFunction, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError,
    TextureDimension, TextureFormat,
};
use bevy::shader::ShaderRef;
use bevy::sprite_render::{AlphaMode2d, Material2d, Material2dKey, Material2dPlugin};

pub fn plugin(app: &mut App) {
    app.add_plugins(Material2dPlugin::<VertexColours>::default());
    app.add_plugins((Material2dPlugin::<OpaquePicture>::default(), Material2dPlugin::<CutOut>::default()));
    add_shader(app, &COLOURS_SHADER, COLOURS_SOURCE);
    for (shader, colour) in [
        (OPAQUE_SHADER, "textureLoad(image, vec2<i32>(mesh.uv * vec2<f32>(textureDimensions(image))), 0)"),
        (CUT_OUT_SHADER, "textureSampleLevel(image, image_sampler, mesh.uv, 0.0) * mesh.color.a"),
    ] {
        add_shader(app, &shader, &PICTURE_SOURCE.replace("COLOUR", colour));
    }
    // Inserting fails only for a stale index, and this handle has none.
    let _ = app.world_mut().resource_mut::<Assets<VertexColours>>().insert(&MATERIAL.0, VertexColours {});
}

pub const MATERIAL: MeshMaterial2d<VertexColours> =
    MeshMaterial2d(uuid_handle!("0b0f3c52-6d1e-4a37-9c55-3f1d8a7e2b10"));

const COLOURS_SHADER: Handle<Shader> = uuid_handle!("5c9a1e74-82b3-4f06-b1d2-7e4c60a9f3d8");
const OPAQUE_SHADER: Handle<Shader> = uuid_handle!("2f6d8b90-1a47-4c3e-a5d9-60be47c1f823");
const CUT_OUT_SHADER: Handle<Shader> = uuid_handle!("c4a05e37-9b12-4d88-b7f0-3e91d5a2c646");

/// A smoothed line is widened by half a pixel on each side, and fades over its outermost pixel.
const COLOURS_SOURCE: &str = "
#import bevy_sprite::{mesh2d_functions::get_world_from_local, mesh2d_view_bindings::view}
struct Corner { @builtin(position) at: vec4<f32>, @location(0) colour: vec4<f32>, @location(1) across: vec2<f32> }
@vertex fn vertex(
    @location(0) at: vec3<f32>, @location(1) outwards: vec3<f32>, @location(2) across: vec2<f32>, @location(4) colour: vec4<f32>,
    @builtin(instance_index) instance: u32,
) -> Corner {
    let pixel = 2.0 / (view.clip_from_view[0][0] * view.viewport.z);
    let half_width = select(across.y / pixel, 0.3, across.y < 0.0);
    let widened = at + outwards * pixel * select(0.5, 0.8, across.y < 0.0);
    let place = get_world_from_local(instance) * vec4(widened, 1.0);
    return Corner(view.clip_from_world * place, colour, vec2(across.x * (half_width + 0.5), half_width));
}
@fragment fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    let cover = clamp(corner.across.y + 0.5 - abs(corner.across.x), 0.0, min(1.0, 2.0 * corner.across.y));
    return vec4(corner.colour.rgb, corner.colour.a * cover);
}";

const PICTURE_SOURCE: &str = "
#import bevy_sprite::mesh2d_vertex_output::VertexOutput
@group(#{MATERIAL_BIND_GROUP}) @binding(0) var image: texture_2d<f32>;
@group(#{MATERIAL_BIND_GROUP}) @binding(1) var image_sampler: sampler;
@fragment fn fragment(mesh: VertexOutput) -> @location(0) vec4<f32> { return COLOUR; }";

pub fn add_shader(app: &mut App, handle: &Handle<Shader>, source: &str) {
    let shader = Shader::from_wgsl(source.to_owned(), format!("{}.wgsl", handle.id()));
    let _ = app.world_mut().resource_mut::<Assets<Shader>>().insert(handle, shader);
}

#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct VertexColours {}

/// An opaque picture that lies square to the screen, a pixel to a pixel.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct OpaquePicture {
    #[texture(0)]
    pub image: Handle<Image>,
}

/// A picture with a clear ground, smoothed so that it can be stretched. Its mesh's colours give its opacity.
#[derive(Asset, AsBindGroup, TypePath, Clone)]
pub struct CutOut {
    #[texture(0)]
    #[sampler(1)]
    pub image: Handle<Image>,
}

/// Everything is painted from the bottom up, so nothing needs the depth buffer.
macro_rules! painted {
    ($material:ty, $vertex:expr, $shader:expr, $blend:expr) => {
        impl Material2d for $material {
            fn vertex_shader() -> ShaderRef {
                $vertex
            }

            fn fragment_shader() -> ShaderRef {
                $shader.into()
            }

            fn alpha_mode(&self) -> AlphaMode2d {
                AlphaMode2d::Blend
            }

            fn specialize(
                descriptor: &mut RenderPipelineDescriptor,
                _: &MeshVertexBufferLayoutRef,
                _: Material2dKey<Self>,
            ) -> Result<(), SpecializedMeshPipelineError> {
                let targets = descriptor.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
                targets.flatten().for_each(|target| target.blend = $blend);
                if let Some(depth) = &mut descriptor.depth_stencil {
                    depth.depth_compare = Some(CompareFunction::Always);
                }
                Ok(())
            }
        }
    };
}

painted!(VertexColours, COLOURS_SHADER.into(), COLOURS_SHADER, Some(BlendState::ALPHA_BLENDING));
painted!(OpaquePicture, ShaderRef::Default, OPAQUE_SHADER, None);
painted!(CutOut, ShaderRef::Default, CUT_OUT_SHADER, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING));

/// A picture, and the rectangle in inches that it is to be shown on.
pub fn mount(Raster { part: Bounds { min, max }, size: [width, height], bytes }: Raster) -> (Image, Mesh) {
    let size = Extent3d { width, height, depth_or_array_layers: 1 };
    let image =
        Image::new(size, TextureDimension::D2, bytes, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD);
    let rectangle = Mesh::from(Rectangle::from_size((max - min).as_vec2()))
        .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![[1.0; 4]; 4]);
    (
        Image { sampler: ImageSampler::linear(), ..image },
        rectangle.translated_by(min.midpoint(max).as_vec2().extend(0.0)),
    )
}
