//! The built-in scenario: its forces, its map and its set-up.

use adelante_engine::{Feature, Form, Model, Presence, TerrainKind};

use crate::table::*;

const GERMAN_FOOT: [&str; 4] = ["German veterans", "1st Miners", "2nd Miners", "3rd Miners"];
const TRUCK: &str = "Brass truck";

/// Germany has drawn a mine and three short walls, and is setting up.
fn deploying() -> Table {
    let mut table = agua_nada();
    for (unit, card) in GERMAN_FOOT.into_iter().zip([Rank::King, Rank::Two, Rank::Three, Rank::Four]) {
        table.deal(unit, &clubs(&[card]));
    }
    table
}

fn begun() -> Table {
    let mut table = deploying();
    table.give(defender(Action::Ready));
    table.give(by(Actor::Side(SideId::First), Action::Ready));
    table
}

fn features(kind: TerrainKind) -> Vec<Feature> {
    agua_nada().view().ground.all(kind).cloned().collect()
}

/// Checks each unit's strength and the words on its sheet, and returns the men who are not crews.
fn check_army(side: SideId, expected: &[(u32, &[&str])]) -> u32 {
    let units: Vec<_> = agua_nada().view().scene.units.into_iter().filter(|unit| unit.side == side).collect();
    assert_eq!(units.len(), expected.len());
    for (unit, (men, words)) in units.iter().zip(expected) {
        assert_eq!(unit.strength, *men, "{}", unit.name);
        assert!(words.iter().all(|word| unit.summary.contains(word)), "{}: {}", unit.name, unit.summary);
    }
    units.iter().filter(|unit| matches!(unit.model, Model::Foot | Model::Rider)).map(|unit| unit.strength).sum()
}

#[test]
fn chile_has_a_hundred_and_sixteen_men_besides_crews() {
    let horse = (10, &["Veteran horse", "carbines"][..]);
    let line = (12, &["Regular foot", "rifles"][..]);
    let peasants = (20, &["Green foot", "muskets"][..]);
    let car = (3, &["Armoured car", "machine gun"][..]);
    let howitzer = (4, &["howitzer"][..]);
    let french = (12, &["Veteran foot", "rifles"][..]);
    let machine_gun = (3, &["machine gun"][..]);
    let army = [horse, horse, car, howitzer, french, machine_gun, line, line, peasants, peasants, peasants];
    assert_eq!(check_army(SideId::First, &army), 116);
    assert!(agua_nada().is("Howitzer", Marker::Limbered) && agua_nada().is("Armoured car", Marker::Towing));
}

#[test]
fn germany_has_fifty_four_men_besides_crews() {
    let green = (12, &["Green foot", "muskets"][..]);
    let army = [
        (18, &["Veteran foot", "rifles"][..]),
        (3, &["machine gun"]),
        (12, &["Regular foot", "rifles"]),
        green,
        green,
        (4, &["field gun"]),
        (2, &["Truck"]),
    ];
    assert_eq!(check_army(SideId::Second, &army), 54);
}

/// Checks the middle and the size of the box round each feature of a kind.
#[track_caller]
fn check_patches(kind: TerrainKind, expected: &[((f64, f64), (f64, f64))]) {
    assert_eq!(features(kind).len(), expected.len());
    for (feature, (middle, size)) in features(kind).iter().zip(expected) {
        let bounds = feature.outline.bounds();
        assert!(bounds.min.midpoint(bounds.max).distance(middle.point()) < 0.05, "{kind:?} at {middle:?}");
        assert!((bounds.max - bounds.min).distance(size.point()) < 0.1, "{kind:?} at {middle:?}");
    }
}

#[test]
fn the_high_ground_and_the_village_are_where_the_map_has_them() {
    assert_eq!(agua_nada().view().ground.size, (72, 48).point());
    check_patches(TerrainKind::Mountains, &[((6.0, 24.0), (12.0, 48.0))]);
    check_patches(TerrainKind::Hill, &[((46.0, 41.0), (13.0, 8.8))]);
    check_patches(TerrainKind::Village, &[((47.5, 24.5), (13.0, 15.0))]);
    check_patches(TerrainKind::Tower, &[((49.5, 15.2), (2.6, 2.6))]);
    let dunes = [
        ((21.0, 39.5), (10.0, 6.0)),
        ((20.0, 8.0), (10.0, 6.0)),
        ((27.5, 22.5), (7.2, 5.2)),
        ((45.0, 6.5), (9.0, 5.2)),
        ((65.0, 13.0), (8.0, 5.6)),
    ];
    check_patches(TerrainKind::Dune, &dunes);
}

#[test]
fn the_buildings_and_bridges_are_where_the_map_has_them() {
    let houses = [
        [42.3, 23.9, 3.0, 3.6, 6.0],
        [48.2, 29.8, 4.2, 3.2, -25.0],
        [52.4, 27.9, 3.0, 3.6, 0.0],
        [51.4, 20.2, 4.2, 3.2, 0.0],
        [41.0, 19.4, 2.8, 3.0, 40.0],
        [61.5, 35.0, 7.0, 5.0, 0.0],
    ];
    let numbers = |feature: Feature| match feature.form {
        Form::Block { centre, length, width } => {
            [centre.at.x, centre.at.y, length, width, centre.facing.degrees().round()]
        }
        _ => panic!("{} is not a block", feature.title()),
    };
    let blocks = |kind| features(kind).into_iter().map(numbers).collect::<Vec<_>>();
    assert_eq!(blocks(TerrainKind::House), houses);
    assert_eq!(blocks(TerrainKind::Bridge), [[35.0, 32.0, 6.0, 3.2, 0.0]]);
    assert_eq!(blocks(TerrainKind::WeakBridge), [[33.2, 13.0, 6.0, 2.8, 0.0]]);
}

#[test]
fn the_roads_and_the_riverbed_run_where_the_map_has_them() {
    let expected: [(f64, &[(f64, f64)]); 5] = [
        (2.5, &[(0., 24.), (4., 25.5), (8., 25.), (12., 24.), (17., 24.)]),
        (2.5, &[(17., 24.), (22., 28.), (28., 31.5), (35., 32.), (41., 30.5), (46., 26.), (50., 24.), (56., 24.)]),
        (2.5, &[(17., 24.), (21., 18.5), (27., 14.), (33., 13.), (40., 14.), (45., 18.5), (48., 25.)]),
        (2.5, &[(56., 37.), (56., 0.)]),
        (3.2, &[(37.5, 48.), (35.5, 41.), (35., 32.), (36.2, 23.), (33.2, 13.), (34., 6.), (32., 0.)]),
    ];
    let bands = [features(TerrainKind::Road), features(TerrainKind::Riverbed)].concat();
    assert_eq!(bands.len(), expected.len());
    for (band, (across, through)) in bands.iter().zip(expected) {
        let Form::Band { line, width } = &band.form else { panic!("{} is not a band", band.title()) };
        assert_eq!(*width, across);
        through.iter().for_each(|at| assert_inches(line.nearest(at.point()).at.distance(at.point()), 0));
    }
}

#[test]
fn germany_sets_up_beyond_the_riverbed_and_within_twelve_inches_of_the_village() {
    let mut table = deploying();
    // The village's east side is at 54 and its south side at 17. The gun's crew stands just behind it.
    let cases =
        [((64.5, 24.0), true), ((66.1, 24.0), false), ((51.0, 6.5), true), ((51.0, 4.9), false), ((31.0, 26.0), false)];
    for (at, is_allowed) in cases {
        assert_eq!(table.allows(order("German machine gun", Action::Deploy).placed(at, 180)), is_allowed, "{at:?}");
    }
    assert!(!table.allows(defender(Action::BuildShortWall).placed((30, 24), 180)));
    assert!(table.allows(defender(Action::BuildShortWall).placed((60, 24), 180)));
}

#[test]
fn mines_go_anywhere_on_germanys_side_of_the_riverbed() {
    let mut table = deploying();
    for (at, is_allowed) in [((70, 2), true), ((39, 24), true), ((30, 24), false), ((6, 25), false)] {
        assert_eq!(table.allows(defender(Action::LayLargeMine).at(at)), is_allowed, "{at:?}");
    }
}

#[test]
fn only_the_four_german_foot_units_have_walls_and_cards() {
    let mut table = deploying();
    assert!(table.allows(defender(Action::Ready)), "nobody else draws");
    for x in 58..66 {
        table.give(defender(Action::BuildTallWall).placed((x, 24), 180));
    }
    assert!(!table.allows(defender(Action::BuildTallWall).placed((55, 12), 180)));
    assert!(!table.allows(defender(Action::BuildTallWall).placed((58, 30), 90)));
}

#[test]
fn the_truck_starts_thirty_six_inches_from_its_exit_and_is_away_in_three_turns() {
    assert!(!deploying().offers(TRUCK, Action::Deploy));
    let mut table = begun();
    for y in [36, 24, 12] {
        table.assert_at(TRUCK, (56, y));
        table.give(order(TRUCK, Action::Leave));
        table.end_turn();
    }
    assert_eq!(table.unit(TRUCK).presence, Presence::Left);
}

#[test]
fn chile_marches_on_by_the_foothill_road_and_keeps_to_it_until_the_plain() {
    let mut table = begun();
    let chile = table.view().scene.units.into_iter().filter(|unit| unit.side == SideId::First);
    assert!(
        chile.into_iter().all(|unit| matches!(unit.presence, Presence::Waiting(pose) if pose.at == (0, 24).point()))
    );
    assert!(!table.allows(go("Cazadores", (11.9, 30))));
    table.rest(6).give(go("Cazadores", (14, 30)));
    let view = table.view();
    let road = &view.ground.named("Foothill road").unwrap().outline;
    assert!(table.path().stations(0.1).all(|pose| pose.at.x > 11.999 || road.distance_to_point(pose.at) < 0.001));
    table.assert_at("Cazadores", (14, 30));
}

#[test]
fn the_whole_chilean_army_can_march_on_and_the_car_can_tow_its_howitzer_over_the_new_bridge() {
    let mut table = begun();
    table.rest(6).give(go("Cazadores", (16, 34)));
    table.rest(6).give(go("Granaderos", (16, 14)));
    let marchers = [
        "French veterans",
        "French machine gun",
        "1st Line",
        "2nd Line",
        "1st Peasants",
        "2nd Peasants",
        "3rd Peasants",
    ];
    let goals = [(26, 36), (22, 33), (24, 10), (22, 22), (28, 17), (16, 42), (15, 5)];
    for _ in 0..4 {
        table.give(go("Armoured car", (39, 31.2)));
        for (name, goal) in marchers.into_iter().zip(goals) {
            if table.allows(go(name, goal)) {
                table.rest(5).give(go(name, goal));
            }
        }
        table.end_turn();
    }
    table.assert_at("Armoured car", (39, 31.2));
    assert!(table.gap("Armoured car", "Howitzer") < 1.0);
    assert!(marchers.iter().all(|name| table.at(name).x > 12.0), "{:?}", marchers.map(|name| table.at(name)));
}

#[test]
fn germany_starts_with_every_objective_and_wins_by_keeping_them_for_eighteen_turns() {
    let mut table = begun();
    let objectives = table.view().scene.objectives;
    let names: Vec<&str> = objectives.iter().map(|objective| objective.name.as_str()).collect();
    assert_eq!(names, ["Agua Nada", "New bridge", "Mine building", "Field gun", TRUCK]);
    assert!(objectives.iter().all(|objective| objective.holder == Some(SideId::Second)));
    // The truck creeps along its road, or the battle would end early for want of movement.
    for turn in 1..=18 {
        table.give(go(TRUCK, (56, 36 - turn)));
        table.end_turn();
    }
    assert_eq!((table.battle.turn(), table.battle.outcome().unwrap().winner), (18, Some(SideId::Second)));
}
