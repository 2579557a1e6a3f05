//! Labels say the right things and keep out of the way.

mod common;

use adelante_art::{Label, Naming, labels, labels_after, name_tag, tags, unit_labels};
use adelante_engine::{Badge, Mark, MarkerView, Model, SideId, UnitState, View};
use adelante_geometry::{Bounds, Point};
use common::{assert_all_differ, labelling, marker, muster, table};

/// What is written on the table, less the numbers on its frame.
fn texts(view: &View) -> Vec<String> {
    let on_table = labels(view, labelling(Naming::Names, 16.0))
        .into_iter()
        .filter(|label| view.ground.bounds().contains(label.centre));
    on_table.map(|label| label.text()).collect()
}

/// Nine units close together, some against the table's edges.
fn crowd() -> View {
    let mut view = table(r#"Village(name: "Middleton", shape: Rect(from: (2, 2), to: (16, 16)))"#);
    for index in 0..9 {
        let at = (1.5 + f64::from(index % 3) * 5.0, 2.5 + f64::from(index / 3) * 6.0);
        muster(&mut view, &format!("Company {index}"), Model::Foot, 10, at, f64::from(index) * 5.0);
    }
    view
}

#[track_caller]
fn assert_clear(view: &View, labels: &[Label], pixels_per_inch: f64) {
    for (index, label) in labels.iter().enumerate() {
        let room = label.bounds(pixels_per_inch);
        for other in &labels[..index] {
            assert!(!room.meets(other.bounds(pixels_per_inch)), "{} covers {}", label.text(), other.text());
        }
        for base in view.scene.units.iter().flat_map(|unit| &unit.figures).map(|figure| figure.base) {
            let nearest = base.at().clamp(room.min, room.max);
            assert!(base.gap_to_point(nearest) > 0.0, "{} covers troops at {pixels_per_inch} px", label.text());
        }
    }
}

#[test]
fn every_unit_in_a_crowd_is_named_without_covering_anything() {
    let view = crowd();
    for pixels_per_inch in [13.0, 20.0, 80.0] {
        let placed = labels(&view, labelling(Naming::Names, pixels_per_inch));
        assert_clear(&view, &placed, pixels_per_inch);
        assert_eq!(placed, labels(&view, labelling(Naming::Names, pixels_per_inch)));
        let pills: Vec<Bounds> =
            placed.iter().filter(|it| it.unit.is_some()).map(|it| it.bounds(pixels_per_inch)).collect();
        assert_eq!(pills.len(), 9);
        assert!(
            pills.iter().all(|pill| view.ground.bounds().contains(pill.min) && view.ground.bounds().contains(pill.max))
        );
    }
}

#[test]
fn a_label_has_a_leader_only_when_it_stands_off() {
    let mut view = table("");
    muster(&mut view, "Gun", Model::MachineGun, 1, (24.0, 18.0), 0.0);
    let leader = |view: &View| {
        labels(view, labelling(Naming::Names, 16.0)).into_iter().find(|label| label.text() == "Gun").unwrap().leader
    };
    assert_eq!(leader(&view), None);
    for (x, y, degrees) in [(22.8, 18.0, 0.0), (25.2, 18.0, 180.0), (24.0, 19.2, 270.0), (24.0, 16.8, 90.0)] {
        muster(&mut view, "Escort", Model::Foot, 8, (x, y), degrees);
    }
    assert!(view.scene.units[0].figures[0].base.gap_to_point(leader(&view).unwrap().to) < 0.1);
}

#[test]
fn a_name_comes_with_the_strength_and_all_but_quiet_markers() {
    let mut view = table("");
    let markers = [marker("pinned", Badge::Warning), marker("fired", Badge::Quiet), marker("prone", Badge::Plain)];
    muster(&mut view, "2nd\nMiners", Model::Foot, 10, (9.0, 9.0), 0.0).markers.extend(markers);
    muster(&mut view, "Truck", Model::Truck, 1, (30.0, 9.0), 0.0);
    muster(&mut view, "Wiped out", Model::Foot, 0, (30.0, 30.0), 0.0);
    assert_eq!(texts(&view), ["Truck", "10 2nd Miners · pinned · prone"]);
}

#[test]
fn an_endless_name_is_cut_short() {
    let mut view = table("");
    muster(&mut view, &"ñ".repeat(5000), Model::Foot, 2, (9.0, 9.0), 0.0);
    assert_eq!(texts(&view), [format!("2 {}…", "ñ".repeat(72))]);
}

#[test]
fn places_are_named_but_of_roads_only_the_ways_in_and_out() {
    let view = table(
        r#"Road(name: "Way in", width: 2, through: [(0, 9), (48, 9)]), Road(name: "Lane", width: 2, through: [(9, 0), (9, 36)]),
        Hill(name: "Knoll", shape: Oval(at: (30, 25), radii: (5, 4))), House(at: (40, 30), size: (3, 3)),
        House(name: "Off the table", at: (60, 30), size: (3, 3))"#,
    );
    assert_eq!(texts(&view), ["Way in", "Knoll"]);
    let placed = labels(&view, labelling(Naming::Names, 16.0));
    assert!(placed.iter().any(|label| label.text() == "Way in" && label.centre.x < 9.0));
}

#[test]
fn a_tag_stays_put_unless_it_would_cover_something() {
    let view = crowd();
    let open = Point::new(36.0, 28.0);
    let on_troops = Point::new(11.5, 14.5);
    let marks = [open, on_troops, open].map(|at| Mark::Tag(at, "14.2″ · 62%".into()));
    let placed = labels(&view, labelling(Naming::Names, 20.0));
    let tags = tags(&marks, &view, &placed, labelling(Naming::Names, 20.0));
    assert_eq!((tags.len(), tags[0].centre), (3, open));
    assert_clear(&view, &[placed, tags].concat(), 20.0);
}

fn shield(view: &View) -> Label {
    labels(view, labelling(Naming::Shields, 16.0)).into_iter().find(|label| label.unit.is_some()).unwrap()
}

#[test]
fn a_shield_has_only_the_strength_and_the_name_comes_when_it_is_asked_for() {
    let mut view = table("");
    muster(&mut view, "Miners", Model::Foot, 10, (20.0, 20.0), 0.0).markers.push(marker("pinned", Badge::Warning));
    let unit = &view.scene.units[0];
    let shield = shield(&view);
    assert_eq!(shield.text(), "10");
    let tag = name_tag(unit, Some(&shield), &view, labelling(Naming::Shields, 16.0)).unwrap();
    assert_eq!(tag.text(), "Miners · pinned");
    assert_clear(&view, &[shield, tag], 16.0);

    let named = labels(&view, labelling(Naming::Names, 16.0)).pop().unwrap();
    assert_eq!(name_tag(unit, Some(&named), &view, labelling(Naming::Names, 16.0)), None);
}

#[test]
fn each_state_has_an_icon_of_its_own_and_a_quiet_or_unnamed_marker_has_none() {
    use UnitState::*;
    let plate = |markers: Vec<MarkerView>| {
        let mut view = table("");
        muster(&mut view, "A", Model::Foot, 4, (9.0, 9.0), 0.0).markers = markers;
        shield(&view).plate
    };
    let states = [
        Running, Shaken, Pinned, Charging, Engaged, Leaderless, Crewless, Halted, Silent, Unloaded, Firing, Prone,
        Burning, Wrecked, Captured, Rallying, Hidden, Busy,
    ];
    assert_all_differ(&states.map(|state| plate(vec![MarkerView { state, ..marker("so", Badge::Warning) }])));
    assert_eq!(plate(vec![marker("moved", Badge::Quiet), marker("", Badge::Yellow)]), plate(Vec::new()));
}

#[test]
fn long_tags_about_one_spot_stay_apart_and_on_the_table() {
    let view = table("");
    for (spot, scale) in [(24.0, 18.0), (0.0, 0.0), (140.0, 90.0)].into_iter().flat_map(|it| [(it, 12.0), (it, 80.0)]) {
        let tags = tags(&vec![Mark::Tag(spot.into(), "x".repeat(45)); 8], &view, &[], labelling(Naming::Names, scale));
        assert_clear(&view, &tags, scale);
        let corners = tags.iter().flat_map(|tag| [tag.bounds(scale).min, tag.bounds(scale).max]);
        let leaders = tags.iter().filter_map(|tag| Some(tag.leader?.to));
        assert!(corners.chain(leaders).all(|point| view.ground.bounds().contains(point)));
    }
}

#[test]
fn the_sides_labels_differ_in_shape() {
    let mut view = table("");
    muster(&mut view, "A", Model::Foot, 4, (9.0, 9.0), 0.0);
    muster(&mut view, "B", Model::Foot, 4, (30.0, 9.0), 0.0).side = SideId::Second;
    let shields = labels(&view, labelling(Naming::Shields, 16.0)).into_iter().filter(|it| it.unit.is_some());
    assert_eq!(Vec::from_iter(shields.map(|it| it.plate.shapes[0].paths[0].len())), [5, 4]);
}

#[test]
fn a_label_keeps_its_place_until_its_unit_marches_off() {
    let mut view = table("");
    let own = |placed: &[Label]| placed.iter().find(|label| label.text() == "4 A").unwrap().centre;
    muster(&mut view, "A", Model::Foot, 4, (20.0, 20.0), 0.0);
    let usual = own(&labels(&view, labelling(Naming::Names, 16.0)));
    muster(&mut view, "In the way", Model::Foot, 6, usual.into(), 0.0);
    let crowded = labels(&view, labelling(Naming::Names, 16.0));
    view.scene.units.pop();
    assert!(
        own(&crowded) != usual && own(&labels_after(&crowded, &view, labelling(Naming::Names, 16.0))) == own(&crowded)
    );
    view.scene.units[0].figures.iter_mut().for_each(|figure| figure.base.pose.at.x += 15.0);
    assert!(
        own(&labels_after(&crowded, &view, labelling(Naming::Names, 16.0))).distance(usual + Point::X * 15.0) < 1e-6
    );
}

#[test]
fn a_units_label_gives_way_to_lettering_that_cannot_move() {
    let mut view = table("");
    muster(&mut view, "Company", Model::Foot, 4, (20.0, 20.0), 0.0);
    let usual = unit_labels(&view, &[], labelling(Naming::Names, 16.0));
    let moved = unit_labels(&view, &usual, labelling(Naming::Names, 16.0));
    assert_clear(&view, &[usual, moved.clone()].concat(), 16.0);
    assert_eq!(moved.len(), 1);
}
