//! Dice and pipe cleaners lie beside their unit, on the table, and clear of troops and labels.

mod common;

use adelante_art::{self as art, Drawing, Naming, Paint, Rgba, Style};
use adelante_engine::*;
use adelante_geometry::{Heading, Point};
use common::{labelling, marker, muster, table};

fn equip(view: &mut View, index: usize, dice: u8) {
    let unit = &mut view.scene.units[index];
    unit.markers.extend([Badge::Yellow, Badge::Red, Badge::Yellow].map(|badge| marker("", badge)));
    let dice =
        (0..dice).map(|n| DieView { sides: 6, face: Some(n % 7).filter(|face| *face > 0), is_red: n < 2 }).collect();
    view.scene.trays.push(DiceTray { unit: unit.id, dice });
}

fn points(view: &View) -> Vec<Point> {
    art::over_troops(view, Style::Modelled).shapes.into_iter().flat_map(|shape| shape.paths).flatten().collect()
}

#[track_caller]
fn assert_clear(view: &View) {
    let labels = art::labels(view, labelling(Naming::Names, 16.0));
    assert!(!points(view).is_empty());
    for point in points(view) {
        assert!(view.ground.bounds().contains(point), "{point} is off the table");
        let mut figures = view.scene.units.iter().flat_map(|unit| &unit.figures);
        assert!(figures.all(|figure| figure.base.gap_to_point(point) > 0.0), "{point} is on a base");
        assert_eq!(art::unit_seen_at(view, Style::Modelled, point), None, "{point} is on a figure");
        assert!(
            labels.iter().all(|label| !label.bounds(16.0).grown(-0.05).contains(point)),
            "{point} is under a label"
        );
    }
}

#[test]
fn they_lie_behind_a_unit_in_the_open() {
    for degrees in [0.0, 37.0, 90.0, 200.0, 315.0] {
        let mut view = table("");
        muster(&mut view, "Unit", Model::Foot, 20, (24.0, 18.0), degrees);
        equip(&mut view, 0, 20);
        assert_clear(&view);
        let ahead = |point: &Point| (*point - Point::new(24.0, 18.0)).dot(Heading::from_degrees(degrees).vector());
        assert!(points(&view).iter().all(|point| (-6.0..-1.0).contains(&ahead(point))), "at {degrees}°");
    }
}

#[test]
fn they_find_room_in_a_corner_and_between_two_lines() {
    let mut view = table("");
    for (index, at) in [(1.7, 2.2), (24.0, 18.0), (22.0, 18.0)].into_iter().enumerate() {
        muster(&mut view, "Unit", Model::Foot, 10, at, 0.0);
        equip(&mut view, index, 9);
    }
    assert_clear(&view);
}

#[test]
fn a_garrison_keeps_them_outside() {
    let mut view = table("House(at: (24, 18), size: (9, 7), degrees: 20)");
    muster(&mut view, "Garrison", Model::Foot, 4, (24.0, 18.0), 0.0).inside = Some(FeatureId(0));
    equip(&mut view, 0, 6);
    let house = &view.ground.features[0].outline;
    assert!(points(&view).iter().all(|point| !house.contains(*point) && house.distance_to_point(*point) < 4.0));
}

#[test]
fn there_are_none_for_an_absent_unit_or_an_empty_tray() {
    let mut view = table("");
    muster(&mut view, "Gone", Model::Foot, 0, (9.0, 9.0), 0.0);
    equip(&mut view, 0, 3);
    let unit = muster(&mut view, "Idle", Model::Foot, 4, (9.0, 9.0), 0.0).id;
    let stray = DiceTray { unit: UnitId(99), ..view.scene.trays[0].clone() };
    view.scene.trays.extend([DiceTray { unit, dice: Vec::new() }, stray]);
    assert!(art::over_troops(&view, Style::Modelled).is_empty());
}

#[test]
fn each_marker_is_one_pipe_cleaner_and_the_colours_differ_in_shape() {
    let shapes = |badges: &[Badge]| {
        let mut view = table("");
        let unit = muster(&mut view, "Unit", Model::Foot, 4, (9.0, 9.0), 0.0);
        unit.markers.extend(badges.iter().map(|badge| marker("", *badge)));
        let Drawing { mut shapes } = art::over_troops(&view, Style::Modelled);
        shapes.iter_mut().for_each(|shape| shape.paint = Paint::Fill(Rgba::INK));
        shapes
    };
    assert_ne!(shapes(&[Badge::Yellow]), shapes(&[Badge::Red]));
    assert_eq!(shapes(&[Badge::Yellow; 3]).len(), 3 * shapes(&[Badge::Yellow]).len());
}
