//! Turning a drawing into one mesh.
//!
//! The plugin of bevy_prototype_lyon would make a mesh of every shape, so this calls its tessellators directly.

use adelante_art::{Cap, Drawing, Paint, Shape};
use bevy::asset::RenderAssetUsages;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_prototype_lyon::prelude::tess::{
    self, BuffersBuilder, FillOptions, FillTessellator, FillVertex, LineCap, LineJoin, StrokeOptions,
    StrokeTessellator, StrokeVertex, VertexBuffers,
};

/// In inches: under a pixel at the closest zoom. Lyon's own is a tenth of an inch.
const TOLERANCE: f32 = 0.004;

/// The mesh of a drawing, unless it has nothing to show.
pub fn tessellate(drawing: &Drawing) -> Option<Mesh> {
    let mut buffers = VertexBuffers::<([f32; 3], [f32; 4]), u32>::new();
    let (mut filler, mut stroker) = (FillTessellator::new(), StrokeTessellator::new());
    for shape in &drawing.shapes {
        let (path, colour) = (path_of(shape), shape.paint.colour().0.map(|part| f32::from(part) / 255.0));
        let vertex = |at: tess::math::Point| ([at.x, at.y, 0.0], colour);
        let result = match shape.paint {
            Paint::Fill(_) => {
                let mut output = BuffersBuilder::new(&mut buffers, |corner: FillVertex| vertex(corner.position()));
                filler.tessellate_path(&path, &FillOptions::non_zero().with_tolerance(TOLERANCE), &mut output)
            }
            Paint::Stroke { width, cap, .. } => {
                let options = StrokeOptions::tolerance(TOLERANCE)
                    .with_line_width(width as f32)
                    .with_line_join(LineJoin::Round)
                    .with_line_cap(if cap == Cap::Round { LineCap::Round } else { LineCap::Butt });
                let mut output = BuffersBuilder::new(&mut buffers, |corner: StrokeVertex| vertex(corner.position()));
                stroker.tessellate_path(&path, &options, &mut output)
            }
        };
        if let Err(error) = result {
            warn!("a shape could not be drawn: {error}");
        }
    }
    let (positions, colours): (Vec<_>, Vec<_>) = buffers.vertices.into_iter().unzip();
    (!buffers.indices.is_empty()).then(|| {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colours)
            .with_inserted_indices(Indices::U32(buffers.indices))
    })
}

fn path_of(shape: &Shape) -> tess::path::Path {
    let mut builder = tess::path::Path::builder();
    for path in &shape.paths {
        let points: Vec<_> = path.iter().map(|point| tess::math::point(point.x as f32, point.y as f32)).collect();
        builder.add_polygon(tess::path::Polygon { points: &points, closed: shape.closed });
    }
    builder.build()
}
