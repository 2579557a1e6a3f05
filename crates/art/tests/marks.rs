//! Measurements are drawn true, and stay readable together.

mod common;

use adelante_art::{self as art, Drawing, Paint, Style};
use adelante_engine::*;
use adelante_geometry::{Bounds, Heading, Path, Point, Pose, Segment};
use common::{muster, table};

#[test]
fn a_field_of_fire_reaches_its_range_and_no_further() {
    let origin = Pose::new(Point::ZERO, Heading::EAST);
    let front = Segment::new(Point::Y * 2.0, Point::Y * -2.0);
    let drawing = art::marks(&[Mark::Arc { front, origin, half_angle: 30.0, range: 24.0 }], 20.0);
    let Bounds { min, max } = Bounds::of(drawing.shapes[0].paths.concat());
    assert!(min.distance(Point::new(0.0, -14.0)) < 1e-6 && max.distance(Point::new(24.0, 14.0)) < 1e-6, "{min} {max}");
}

#[test]
fn measurements_keep_their_weight_on_screen() {
    let route = [Mark::Route(Path::new(Point::ZERO, [Point::new(9.0, 2.0)]), Tone::Plan)];
    let pixels = |pixels_per_inch: f64| -> Vec<i64> {
        let widths = art::marks(&route, pixels_per_inch).shapes.into_iter().filter_map(|shape| match shape.paint {
            Paint::Stroke { width, .. } => Some((width * pixels_per_inch * 100.0).round() as i64),
            Paint::Fill(_) | Paint::Soft(_) => None,
        });
        widths.collect()
    };
    assert!(!pixels(13.0).is_empty());
    assert_eq!(pixels(13.0), pixels(80.0));
}

#[test]
fn a_move_of_no_length_and_a_unit_with_no_figures_draw_nothing() {
    let mut view = table("");
    let unit = muster(&mut view, "Gone", Model::Foot, 0, (9.0, 9.0), 0.0);
    let stay = Happening::Moved { unit: unit.id, path: Path::new(Point::ONE, []), is_forced: false };
    assert!(
        [
            art::happening(&stay, Style::Modelled, 0.0),
            art::selection(unit, 20.0),
            art::can_act(unit, Style::Modelled, 20.0)
        ]
        .iter()
        .all(Drawing::is_empty)
    );
}

#[test]
fn nested_range_bands_share_one_wash() {
    let origin = Pose::new(Point::ZERO, Heading::EAST);
    let front = Segment::new(Point::Y, -Point::Y);
    let bands = [12.0, 48.0, 100.0].map(|range| Mark::Arc { front, origin, half_angle: 45.0, range });
    let fills = art::marks(&bands, 12.0).shapes.into_iter().filter(|shape| matches!(shape.paint, Paint::Fill(_)));
    let opacities: Vec<u32> = fills.map(|shape| shape.paint.colour().0[3].into()).collect();
    assert!(opacities.len() == 3 && opacities.iter().sum::<u32>() < 50, "{opacities:?}");
}
