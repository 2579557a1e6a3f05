//! Loose stones and broken beams.

use adelante_geometry::{Inches, Point};

use crate::scatter::Scatter;
use crate::shapes::{SUN, shifted, towards};
use crate::{Drawing, Rgba};

/// A stone at each place, none reaching further than `largest`, in three shades of one colour.
pub fn stones(places: &[Point], largest: Inches, colour: Rgba, scatter: &mut Scatter) -> Drawing {
    let stone = |place: &Point| {
        let radius = largest * scatter.between(0.4, 1.0);
        scatter.lump(*place, radius, 6, 0.3)
    };
    let stones: Vec<Vec<Point>> = places.iter().map(stone).collect();
    let mut drawing = Drawing::default();
    drawing.fill_all(stones.iter().map(|stone| shifted(stone, SUN * largest * 0.3)), Rgba::SHADOW);
    for (first, shade) in [colour.darker(0.25), colour, colour.lighter(0.3)].into_iter().enumerate() {
        drawing.fill_all(stones.iter().skip(first).step_by(3).cloned(), shade);
    }
    drawing
}

/// A beam lying anyhow at each place.
pub fn beams(places: &[Point], longest: Inches, colour: Rgba, scatter: &mut Scatter) -> Drawing {
    let beam = |place: &Point| {
        let half = towards(scatter.between(0.0, 180.0)) * longest * scatter.between(0.25, 0.5);
        vec![*place - half, *place + half]
    };
    let beams: Vec<Vec<Point>> = places.iter().map(beam).collect();
    let mut drawing = Drawing::default();
    drawing.lines(beams.clone(), colour.darker(0.6), 0.19);
    drawing.lines(beams, colour, 0.12);
    drawing
}
