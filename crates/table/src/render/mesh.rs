//! Turning a drawing into one mesh.
//!
//! The plugin of bevy_prototype_lyon would make a mesh of every shape, so this calls its tessellators directly.

use adelante_art::{Cap, Drawing, Paint, Rgba, Shape};
use adelante_geometry::{Bounds, Point};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::mesh::allocator::MeshAllocatorSettings;
use bevy_prototype_lyon::prelude::tess::{
    self, BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, TessellationResult, VertexBuffers,
};

/// Each mesh gets buffers of its own. Bevy's shared ones pay off for thousands of meshes, and cost 20 MB for our few dozen.
pub fn plugin(app: &mut App) {
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.world_mut().get_resource_or_init::<MeshAllocatorSettings>().large_threshold = 0;
    }
}

/// In inches: under a pixel at the closest zoom. Lyon's own is a tenth of an inch.
const TOLERANCE: f32 = 0.004;

/// A cloud is drawn as a polygon of this many sides.
const CLOUD_SIDES: u32 = 14;

/// A corner of a triangle. On a smoothed line it has the way outwards, the side that it is on and the half-width.
#[derive(Default)]
struct Corner {
    at: [f32; 3],
    colour: [f32; 4],
    out: [f32; 3],
    across: [f32; 2],
}

/// The half-widths by which the shader knows a corner that is not on a smoothed line, and one on a fill's fringe.
const SOLID: f32 = 1e3;
const FRINGE: f32 = -1.0;

/// The mesh of a drawing, unless it has nothing to show.
pub fn tessellate(drawing: &Drawing) -> Option<Mesh> {
    let mut triangles = Triangles::default();
    for shape in &drawing.shapes {
        if let Err(error) = triangles.add(shape) {
            warn!("a shape could not be drawn: {error}");
        }
    }
    let VertexBuffers { vertices, indices } = triangles.buffers;
    (!indices.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::RENDER_WORLD)
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, Vec::from_iter(vertices.iter().map(|it| it.at)))
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, Vec::from_iter(vertices.iter().map(|it| it.out)))
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(vertices.iter().map(|it| it.across)))
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, Vec::from_iter(vertices.iter().map(|it| it.colour)))
            .with_inserted_indices(Indices::U32(indices))
    })
}

impl Corner {
    fn solid(at: tess::math::Point, colour: Rgba) -> Self {
        let colour = colour.0.map(|part| f32::from(part) / 255.0);
        Self { at: [at.x, at.y, 0.0], colour, out: [0.0; 3], across: [0.0, SOLID] }
    }
}

#[derive(Default)]
struct Triangles {
    buffers: VertexBuffers<Corner, u32>,
    filler: FillTessellator,
    stroker: StrokeTessellator,
}

impl Triangles {
    fn add(&mut self, shape: &Shape) -> TessellationResult {
        let path = path_of(shape);
        match shape.paint {
            Paint::Fill(colour) => {
                let corner = |corner: FillVertex| Corner::solid(corner.position(), colour);
                let options = FillOptions::non_zero().with_tolerance(TOLERANCE);
                self.filler.tessellate_path(&path, &options, &mut BuffersBuilder::new(&mut self.buffers, corner))?;
                // A fringe lies half over its shape, which only an opaque one hides.
                let has_fringe = colour.0[3] == u8::MAX;
                if has_fringe { self.stroke(&path, colour, TOLERANCE, Some(FRINGE), LineCap::Butt) } else { Ok(()) }
            }
            Paint::Soft(colour) => {
                shape.paths.iter().for_each(|ring| self.cloud(Bounds::of(ring.iter().copied()), colour));
                Ok(())
            }
            Paint::Stroke { colour, width, cap: Cap::Butt } => {
                self.stroke(&path, colour, width as f32, Some(width as f32 / 2.0), LineCap::Butt)
            }
            Paint::Stroke { colour, width, cap: Cap::Round } => {
                self.stroke(&path, colour, width as f32, None, LineCap::Round)?;
                // The shader cannot smooth a round end, but an opaque line's sides can be gone over again.
                let is_opaque = colour.0[3] == u8::MAX;
                if is_opaque {
                    self.stroke(&path, colour, width as f32, Some(width as f32 / 2.0), LineCap::Butt)
                } else {
                    Ok(())
                }
            }
        }
    }

    /// Rings about its middle, each fainter than the last.
    fn cloud(&mut self, Bounds { min, max }: Bounds, colour: Rgba) {
        let VertexBuffers { vertices, indices } = &mut self.buffers;
        let first = vertices.len() as u32;
        for (out, share) in Paint::FALLOFF {
            for side in 0..CLOUD_SIDES {
                let way = Point::from_angle(std::f64::consts::TAU * f64::from(side) / f64::from(CLOUD_SIDES));
                let at = (min.midpoint(max) + way * (max - min) / 2.0 * out).as_vec2();
                vertices.push(Corner::solid(tess::math::point(at.x, at.y), colour.faded(share)));
            }
        }
        for ring in 0..Paint::FALLOFF.len() as u32 - 1 {
            for side in 0..CLOUD_SIDES {
                let [here, next] = [side, (side + 1) % CLOUD_SIDES].map(|it| first + ring * CLOUD_SIDES + it);
                indices.extend([here, here + CLOUD_SIDES, next + CLOUD_SIDES, here, next + CLOUD_SIDES, next]);
            }
        }
    }

    /// `smoothed` is the half-width that the shader is told.
    fn stroke(
        &mut self,
        path: &tess::path::Path,
        colour: Rgba,
        width: f32,
        smoothed: Option<f32>,
        cap: LineCap,
    ) -> TessellationResult {
        let corner = |corner: StrokeVertex| {
            let solid = Corner::solid(corner.position(), colour);
            let Some(half_width) = smoothed else { return solid };
            let out = corner.normal().with_max_length(2.0);
            let side = corner.side().to_f32();
            Corner { out: [out.x, out.y, 0.0], across: [side, half_width], ..solid }
        };
        // All the corners of a round join are on one side, so the shader would take it for all edge.
        let join = if smoothed.is_some() { LineJoin::Miter } else { LineJoin::Round };
        let options = StrokeOptions::tolerance(TOLERANCE).with_line_width(width).with_miter_limit(2.0);
        let options = options.with_line_join(join).with_line_cap(cap);
        self.stroker.tessellate_path(path, &options, &mut BuffersBuilder::new(&mut self.buffers, corner))
    }
}

fn path_of(shape: &Shape) -> tess::path::Path {
    let mut builder = tess::path::Path::builder();
    for path in &shape.paths {
        let points: Vec<_> = path.iter().map(|point| tess::math::point(point.x as f32, point.y as f32)).collect();
        builder.add_polygon(tess::path::Polygon { points: &points, closed: shape.closed });
    }
    builder.build()
}
