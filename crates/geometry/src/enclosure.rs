//! The pieces of ground that some lines shut in.

use crate::{Inches, Outline, Pose, Segment};

/// Lines are given this thickness, so that ends which meet on paper meet in the arithmetic.
const THICKNESS: Inches = 0.04;

/// Each piece of ground that the lines go all the way round. One piece may lie within another.
pub fn enclosed_by(lines: &[Segment]) -> Vec<Outline> {
    let mut strips = Vec::new();
    for line in lines {
        let centre = Pose::new(line.middle(), line.heading());
        strips.push(Outline::rectangle(centre, line.length() + THICKNESS, THICKNESS).to_geo());
    }
    let mut pieces = Vec::new();
    for shape in geo::unary_union(&strips) {
        pieces.extend(shape.interiors().iter().map(Outline::from_ring));
    }
    pieces
}
