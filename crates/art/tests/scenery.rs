//! Scenery shows what matters to a player, stands in the right order with the troops, and hides none of them.

mod common;

use std::sync::Arc;

use adelante_art::{self as art, Arrangement, Drawing, Placed, Scenery, Sprite, Style};
use adelante_engine::*;
use adelante_geometry::{Bounds, Heading, Point, Segment};
use common::{assert_all_differ, muster, table};

fn arranged(view: &View, style: Style) -> Arrangement {
    Scenery::new(&view.ground, Climate::Desert).arrange(view, &art::troops(view, |_| None), style)
}

fn drawn(placed: &Placed, style: Style) -> Drawing {
    placed.sprite.drawing(style, 40.0).moved(placed.at)
}

fn picture(view: &View, style: Style) -> Drawing {
    let Arrangement { lying, standing } = arranged(view, style);
    lying.iter().chain(&standing).map(|placed| drawn(placed, style)).collect()
}

fn is_prop(placed: &Placed) -> bool {
    matches!(placed.sprite, Sprite::Prop(_))
}

/// Every kind of building and bridge, in every material.
fn structures(size: &str, degrees: u32) -> Vec<String> {
    let mut all = Vec::new();
    for material in ["Adobe", "Tile", "Iron", "Timber"] {
        let block = format!("at: (24, 18), size: {size}, degrees: {degrees}, made_of: {material}");
        all.extend(["House", "Church", "Farm", "Fort", "Mine"].map(|kind| format!("House({block}, built_as: {kind})")));
        all.extend(["Bridge", "WeakBridge"].map(|kind| format!("{kind}({block})")));
    }
    all.extend(["Tower", "Wood", "Camp"].map(|kind| format!("{kind}(shape: Oval(at: (24, 18), radii: (4, 3)))")));
    all
}

#[test]
fn no_two_structures_look_alike() {
    assert_all_differ(&Vec::from_iter(structures("(5, 3)", 30).iter().map(|it| picture(&table(it), Style::Modelled))));
}

#[test]
fn whatever_its_size_angle_and_state_a_structure_is_within_its_bounds_and_in_a_plan_on_its_own_ground() {
    for (size, degrees) in [("(5, 3)", 0), ("(2.5, 7)", 200), ("(0.1, 0.1)", 45), ("(30, 0.5)", 90)] {
        for (structure, ruined) in structures(size, degrees).iter().flat_map(|it| [(it, false), (it, true)]) {
            let mut view = table(structure);
            let own = &mut Arc::make_mut(&mut view.ground).features[0];
            own.ruined = ruined;
            let ground = own.outline.bounds().grown(1.0);
            let Bounds { min, max } = picture(&view, Style::Plan).bounds();
            assert!(ground.contains(min) && ground.contains(max), "{structure} covers {min} to {max}");
            let Arrangement { lying, standing } = arranged(&view, Style::Modelled);
            for placed in lying.iter().chain(&standing) {
                let Bounds { min, max } = drawn(placed, Style::Modelled).bounds();
                assert!(placed.bounds().contains(min) && placed.bounds().contains(max), "{structure}");
            }
        }
    }
}

#[test]
fn a_house_shows_each_hit_and_its_ruin() {
    let state = |(hits, ruined)| {
        let mut view = table("House(at: (24, 18), size: (5, 3))");
        let house = &mut Arc::make_mut(&mut view.ground).features[0];
        (house.hits, house.ruined) = (hits, ruined);
        picture(&view, Style::Modelled)
    };
    assert_all_differ(&[(0, false), (1, false), (2, false), (2, true)].map(state));
}

#[test]
fn walls_and_breaches_differ_in_shape_and_not_only_in_colour() {
    let line = Segment::new(Point::new(10.0, 10.0), Point::new(14.0, 12.0));
    let mut shapes = Vec::new();
    let breaches = [WallKind::Tall, WallKind::Palisade, WallKind::Rampart].map(|kind| (kind, false));
    for (kind, stands) in WallKind::ALL.map(|kind| (kind, true)).into_iter().chain(breaches) {
        let mut view = table("");
        let ground = Arc::make_mut(&mut view.ground);
        (if stands { &mut ground.walls } else { &mut ground.breaches }).push(Wall { kind, line });
        shapes.push(Vec::from_iter(picture(&view, Style::Modelled).shapes.into_iter().map(|shape| shape.paths)));
    }
    assert_all_differ(&shapes);
}

#[test]
fn a_house_fades_for_a_man_behind_it_and_for_nobody_else_at_any_angle() {
    for degrees in (0..180).step_by(20) {
        for bearing in (0..360).step_by(15).map(|bearing| Heading::from_degrees(f64::from(bearing))) {
            let mut view = table(&format!("House(at: (24, 18), size: (6, 3), degrees: {degrees})"));
            let outline = view.ground.features[0].outline.clone();
            let spots = (0..).map(|step| Point::new(24.0, 18.0) + bearing.vector() * 0.05 * f64::from(step));
            let spot = spots.into_iter().find(|spot| outline.distance_to_point(*spot) > 0.4).unwrap();
            muster(&mut view, "Man", Model::Foot, 1, spot.into(), 0.0);
            let standing = arranged(&view, Style::Modelled).standing;
            let house = standing.iter().find(|placed| is_prop(placed)).unwrap();
            let meets = |north: f64| outline.meets(Segment::new(spot, spot + Point::Y * north));
            if meets(2.0) {
                assert!(is_prop(&standing[0]) && house.opacity == 1.0, "{degrees}°, before it at {spot}");
            } else if meets(-0.5) {
                assert!(is_prop(&standing[1]) && house.opacity < 0.5, "{degrees}°, behind it at {spot}");
            }
        }
    }
}

#[test]
fn men_are_seen_over_every_wall_that_they_stand_behind_and_it_fades_if_they_lie_down() {
    for kind in WallKind::ALL {
        let mut view = table(&format!("Wall(kind: {kind:?}, through: [(20, 18), (28, 18)])"));
        muster(&mut view, "Man", Model::Foot, 1, (24.3, 18.0 + 0.15 + 0.375), 270.0);
        let standing = arranged(&view, Style::Modelled).standing;
        assert!(!is_prop(&standing[0]) && standing.iter().all(|placed| placed.opacity == 1.0), "{kind:?}");
        view.scene.units[0].figures[0].is_prone = true;
        let has_faded = arranged(&view, Style::Modelled).standing.iter().any(|placed| placed.opacity < 1.0);
        assert_eq!(has_faded, kind.is_tall(), "{kind:?}");
    }
}

#[test]
fn only_the_trees_that_hide_troops_fade_and_none_grows_outside_its_wood() {
    let mut view = table("Wood(shape: Rect(from: (10, 10), to: (40, 26)))");
    muster(&mut view, "Men", Model::Foot, 12, (15.0, 18.0), 0.0);
    let trees = Vec::from_iter(arranged(&view, Style::Modelled).standing.into_iter().filter(is_prop));
    assert!(trees.iter().any(|tree| tree.opacity < 1.0));
    assert!(trees.iter().all(|tree| tree.opacity == 1.0 || tree.at.x < 17.0));
    assert!(trees.iter().all(|tree| view.ground.features[0].outline.contains(tree.at)));
}

#[test]
fn a_roof_comes_off_for_a_garrison_and_only_then_do_the_fallen_within_show() {
    let mut view = table("House(at: (24, 18), size: (9, 7))");
    view.fallen.push(Fallen { side: SideId::Second, unit: UnitId(7), at: Point::new(22.0, 17.0) });
    assert_eq!(arranged(&view, Style::Modelled).lying, []);

    muster(&mut view, "Garrison", Model::Foot, 4, (24.0, 18.0), 0.0).inside = Some(FeatureId(0));
    let Arrangement { lying, standing } = arranged(&view, Style::Modelled);
    assert_eq!(Vec::from_iter(lying.iter().map(is_prop)), [true, false]);
    assert_eq!(Vec::from_iter(standing.iter().map(is_prop)), [true, false, false, false, false]);
    assert_eq!(standing[0].opacity, 1.0);
}
