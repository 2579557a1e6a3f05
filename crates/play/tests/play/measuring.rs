use std::sync::Arc;

use adelante_engine::{Feature, FeatureId, Form, Material, TerrainKind, UnitId, View};
use adelante_geometry::{Heading, Outline, Point, Pose};
use adelante_play::{Anchor, Lookout, Measuring, Tool, ToolReading};
use adelante_toy::{PLACES, solo};

const OWN: Anchor = Anchor::Unit(UnitId(0));
const ENEMY: Anchor = Anchor::Unit(UnitId(2));

/// The toy's table, with a square four inches wide of each kind.
fn table_with(features: &[(TerrainKind, Point)]) -> View {
    let mut view = solo().view().clone();
    Arc::make_mut(&mut view.ground).features.extend(features.iter().enumerate().map(|(place, (kind, at))| Feature {
        id: FeatureId(place),
        name: None,
        kind: *kind,
        outline: Outline::rectangle(Pose::new(*at, Heading::EAST), 4.0, 4.0),
        form: Form::Area,
        material: Material::Adobe,
        building: Default::default(),
        hits: 0,
        ruined: false,
        is_wet: false,
    }));
    view
}

fn words(view: &View, tool: Tool, from: Anchor, to: Anchor) -> String {
    let measuring = Measuring { tool: Some(tool), from: Some(from), to: None, cursor: Some(to) };
    ToolReading::of(view, measuring).line.unwrap().words
}

#[test]
fn the_ruler_runs_from_edge_to_edge_unless_it_is_kept_from_snapping() {
    let view = table_with(&[]);
    let at = |spot, snaps| Anchor::at(&view, spot, 0.2, snaps);
    let line = at(PLACES[0], true).line_to(at(PLACES[2] + 0.5, true), &view).unwrap();
    assert_eq!([line.from, line.to], [PLACES[0] + Point::X, PLACES[2] - Point::X]);
    assert_eq!(at(PLACES[0], false).line_to(at(PLACES[2], false), &view).unwrap().length(), 20.0);
}

#[test]
fn a_wood_hides_what_is_behind_it_except_from_a_hill() {
    let wood = (TerrainKind::Wood, Point::new(20.0, 10.0));
    let view = table_with(&[wood]);
    assert!(words(&view, Tool::Sight, OWN, ENEMY).starts_with("Hidden by a wood · 18"));
    let dead = Lookout::new(&view, OWN).dead_ground();
    assert!(dead.contains(Point::new(26.0, 11.0)) && !dead.contains(Point::new(26.0, 16.0)));
    let view = table_with(&[wood, (TerrainKind::Hill, PLACES[0])]);
    assert!(words(&view, Tool::Sight, OWN, ENEMY).starts_with("In sight"));
    assert!(!Lookout::new(&view, OWN).dead_ground().contains(Point::new(26.0, 11.0)));
}

#[test]
fn troops_hide_what_is_behind_them_if_the_rules_say_so() {
    let mut view = table_with(&[]);
    let behind = Anchor::Spot(Point::new(40.0, 10.0));
    assert!(words(&view, Tool::Sight, OWN, behind).starts_with("Hidden by Unit 2"));
    view.scene.units[2].blocks_sight = false;
    assert!(words(&view, Tool::Sight, OWN, behind).starts_with("In sight"));
}
