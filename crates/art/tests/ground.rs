//! The ground is made from any outlines, shows where each feature ends, and is the same however it is cut up.

mod common;

use adelante_art::{Landscape, Style};
use adelante_engine::{Climate, View};
use adelante_geometry::{Bounds, Point};
use common::{assert_all_differ, table};

const PATCHES: [&str; 9] = ["Mountains", "Hill", "Dune", "Wood", "Rough", "Marsh", "Crops", "Camp", "Pond"];
const BANDS: [&str; 4] = ["Road", "Riverbed", "Stream", "River"];

/// Each covers the ground from 15 to 21 north, at 24 east.
fn features() -> Vec<String> {
    let patches = PATCHES.map(|kind| format!("{kind}(shape: Rect(from: (18, 15), to: (30, 21)))"));
    let bands = BANDS.map(|kind| format!("{kind}(width: 6, through: [(0, 18), (48, 18)])"));
    [patches.as_slice(), &bands].concat()
}

fn landscape(view: &View, climate: Climate) -> Landscape {
    Landscape::new(&view.ground, climate, Style::Modelled)
}

/// Ten pixels to the inch, from a north-west corner.
fn pixels(landscape: &Landscape, corner: (f64, f64), width: usize, height: usize) -> Vec<u8> {
    let mut pixels = vec![0; width * height * 4];
    landscape.paint(&mut pixels, width, corner.into(), 10.0);
    pixels
}

fn mean_difference(one: &[u8], other: &[u8]) -> f64 {
    one.iter().zip(other).map(|(a, b)| f64::from(a.abs_diff(*b))).sum::<f64>() / (one.len() / 4) as f64
}

#[test]
fn every_feature_shows_just_inside_its_outline_and_not_well_outside_it_in_each_climate() {
    for climate in [Climate::Desert, Climate::Grassland] {
        let bare = landscape(&table(""), climate);
        for feature in features() {
            let with_it = landscape(&table(&feature), climate);
            let change = |north: f64| {
                let [before, after] = [&bare, &with_it].map(|it| pixels(it, (21.0, north), 60, 3));
                mean_difference(&before, &after)
            };
            assert!(change(20.6) > 15.0, "{feature} in {climate:?} changes its north edge by {}", change(20.6));
            assert!(change(15.7) > 15.0, "{feature} in {climate:?} changes its south edge by {}", change(15.7));
            assert!(change(22.7) < 1.0, "{feature} in {climate:?} spills");
        }
    }
}

#[test]
fn no_two_features_look_alike_in_either_style_and_each_always_looks_the_same() {
    let modelled = |feature: &String| pixels(&landscape(&table(feature), Climate::Desert), (22.0, 21.0), 40, 40);
    // A pond is the same water as a river, and differs by its shape.
    let all = Vec::from_iter(features().iter().filter(|feature| !feature.starts_with("Pond")).map(modelled));
    assert_all_differ(&all);
    assert!(all[0] == modelled(&features()[0]));
    let plan = |feature: &String| Landscape::new(&table(feature).ground, Climate::Desert, Style::Plan).markings;
    assert_all_differ(&Vec::from_iter(features().iter().map(plan)));
}

#[test]
fn a_hill_is_lit_from_the_north_west_and_a_ravine_the_other_way_about() {
    let brightness = |it: &Landscape, corner| pixels(it, corner, 5, 5).iter().map(|part| u32::from(*part)).sum::<u32>();
    let hill = landscape(&table("Hill(shape: Oval(at: (24, 18), radii: (6, 6)))"), Climate::Grassland);
    assert!(brightness(&hill, (20.8, 21.2)) > brightness(&hill, (26.8, 15.2)) * 11 / 10);
    let ravine = landscape(&table("Riverbed(width: 4, through: [(24, 0), (24, 36)])"), Climate::Desert);
    assert!(brightness(&ravine, (25.4, 18.0)) > brightness(&ravine, (22.1, 18.0)) * 11 / 10);
}

#[test]
fn tiles_meet_without_a_seam() {
    let view =
        table("Mountains(shape: Rect(from: (0, 0), to: (20, 36))), River(width: 3, through: [(0, 20), (48, 16)])");
    let landscape = landscape(&view, Climate::Desert);
    let whole = pixels(&landscape, (14.0, 24.0), 80, 80);
    let corner = Vec::from_iter(whole.chunks(80 * 4).skip(45).flat_map(|row| &row[30 * 4..]).copied());
    assert!(mean_difference(&corner, &pixels(&landscape, (17.0, 19.5), 50, 35)) < 0.5);
}

#[test]
fn a_plan_has_each_features_exact_outline_and_no_relief() {
    for feature in features() {
        let view = table(&feature);
        let plan = Landscape::new(&view.ground, Climate::Grassland, Style::Plan);
        let drawn = Vec::from_iter(plan.markings.shapes.iter().flat_map(|shape| shape.paths.concat()));
        let mut corners =
            view.ground.features[0].outline.corners().iter().filter(|it| view.ground.bounds().contains(**it));
        assert!(corners.all(|corner| drawn.contains(corner)) && !plan.has_relief(), "{feature}");
    }
}

#[test]
fn terrain_of_any_size_is_painted_and_cut_off_at_the_frame() {
    let view = table(
        "Mountains(shape: Rect(from: (-20, -20), to: (70, 60))), Hill(shape: Oval(at: (-10, -10), radii: (2, 2))),
        Road(width: 9, through: [(-20, 5), (70, 30)]), Riverbed(width: 0.1, through: [(5, 5), (5.1, 5)]),
        Wood(shape: Oval(at: (0, 0), radii: (200, 0.1))), Dune(shape: Oval(at: (7, 7), radii: (0.1, 0.1))),
        Crops(shape: Rect(from: (47.9, 35.9), to: (60, 50))), Pond(shape: Oval(at: (48, 0), radii: (0.1, 9)))",
    );
    for style in [Style::Modelled, Style::Plan] {
        let Bounds { min, max } = Landscape::new(&view.ground, Climate::Desert, style).markings.bounds();
        assert!(min.min_element() > -0.1 && (max - Point::new(48.0, 36.0)).max_element() < 0.1);
    }
    let painted = pixels(&landscape(&view, Climate::Desert), (-1.0, 37.0), 500, 380);
    let opacity = |column: usize, row: usize| painted[(row * 500 + column) * 4 + 3];
    assert!((10..490).all(|column| (10..370).all(|row| opacity(column, row) == u8::MAX)));
    assert_eq!([opacity(5, 100), opacity(495, 100), opacity(100, 5), opacity(100, 375)], [0; 4]);
}

#[test]
fn damage_leaves_the_ground_as_it_was_and_an_edit_does_not() {
    let view = table("House(at: (24, 18), size: (5, 3))");
    let landscape = landscape(&view, Climate::Desert);
    let mut shelled = (*view.ground).clone();
    shelled.features[0].ruined = true;
    assert!(landscape.is_of(&shelled, Climate::Desert, Style::Modelled));
    assert!(!landscape.is_of(&shelled, Climate::Grassland, Style::Modelled));
    assert!(!landscape.is_of(&table("House(at: (25, 18), size: (5, 3))").ground, Climate::Desert, Style::Modelled));
}
