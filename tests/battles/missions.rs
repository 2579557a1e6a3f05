//! Units that a human hands to the computer with a mission, under every rule set.

use std::collections::BTreeMap;

use adelante_ai::Level;
use adelante_engine::{Mission, SideId, Subject};
use adelante_geometry::Point;
use adelante_platform::open_scenario;

use crate::{in_repository, library};

/// A scenario of each rule set, in which the first side's first unit of foot has room to move.
const SCENARIOS: [&str; 4] = [
    "tests/scenarios/ford.ron",
    "scenarios/first-volley.ron",
    "scenarios/resaca-de-la-palma.ron",
    "scenarios/kerrville.ron",
];

/// The human passes whenever the computer has nothing to say, and the enemy is idle. It gives where the unit began and ended.
fn hand_over(scenario: &str, mission: impl Fn(Point) -> Mission) -> (Point, Point) {
    let library = library();
    let mut battle = library.start(open_scenario(&library, &in_repository(scenario)).unwrap(), 4).unwrap();
    let mut aide = Level::Normal.player(&battle, SideId::First, 4);
    let units = battle.view(adelante_engine::Viewer::Umpire).scene.units;
    let unit = units.iter().find(|unit| unit.model == adelante_engine::Model::Foot && unit.strength > 3).unwrap();
    let start = unit.pose().unwrap().at;
    let missions = BTreeMap::from([(unit.id, mission(start))]);
    while let Some(seat) = battle.seat().filter(|_| battle.turn() < 6) {
        let order = (seat.side() == SideId::First).then(|| aide.choose_for(&seat, &missions)).flatten();
        assert!(
            order.iter().all(|order| order.subject == Subject::Unit(unit.id) && aide.reason().is_some()),
            "{scenario}"
        );
        battle.submit(order.unwrap_or_else(|| seat.pass())).unwrap();
    }
    (start, battle.view(adelante_engine::Viewer::Umpire).unit(unit.id).unwrap().pose().unwrap().at)
}

#[test]
fn a_unit_told_to_hold_where_it_stands_stays_there() {
    for scenario in SCENARIOS {
        let (start, end) = hand_over(scenario, Mission::Hold);
        assert!(start.distance(end) < 4.0, "{scenario}: from {start} to {end}");
    }
}

#[test]
fn a_unit_told_to_hold_another_spot_goes_there_whatever_the_objectives() {
    for scenario in SCENARIOS {
        // Not straight along its own line, where a friend may be standing.
        let aside = |start: Point| start + Point::new(7.0, if start.y > 13.0 { -7.0 } else { 7.0 });
        let (start, end) = hand_over(scenario, |start| Mission::Hold(aside(start)));
        assert!(end.distance(aside(start)) < 5.0, "{scenario}: from {start} to {end}");
    }
}
