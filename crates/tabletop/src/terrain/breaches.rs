//! Knocking walls down.

use adelante_engine::{Ground, Wall};
use adelante_geometry::{Inches, Point};

/// The lengths of wall inside a circle.
pub fn walls_within(ground: &Ground, centre: Point, radius: Inches) -> Vec<Wall> {
    let cut = |wall: &Wall| wall.line.cut_by_circle(centre, radius).map(|(line, _)| Wall { line, ..*wall });
    ground.walls.iter().filter_map(cut).collect()
}

/// Knocks down whatever wall is inside a circle.
pub fn breach(ground: &mut Ground, centre: Point, radius: Inches) {
    ground.breaches.extend(walls_within(ground, centre, radius));
    let left_of = |wall: &Wall| {
        let kind = wall.kind;
        let lines = wall.line.cut_by_circle(centre, radius).map_or(vec![wall.line], |(_, rest)| rest);
        lines.into_iter().map(move |line| Wall { kind, line })
    };
    ground.walls = ground.walls.iter().flat_map(left_of).collect();
}
