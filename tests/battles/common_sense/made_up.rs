//! Each check catches a fault that is made up for it, and passes the nearest thing that is allowed.

use std::sync::Arc;

use adelante_engine::{
    Badge, Event, Happening, Key, MarkerView, Order, Presence, Roll, Subject, UnitId, UnitState, UnitView, View, Viewer,
};
use adelante_geometry::{Path, Point, Segment};

use super::{CommonSense, Kind};
use crate::library;

const SCENARIO: &str = r#"Scenario(
    rules: "sword",
    table: (80, 60),
    terrain: [
        Wall(kind: Rampart, through: [(10, 14), (10, 20), (20, 20), (20, 10), (14, 10), (10, 10), (10, 11)]),
        Wall(kind: Tall, through: [(30, 5), (30, 25)]),
        Pond(shape: Oval(at: (5, 40), radii: (3, 3))),
        House(at: (15, 50), size: (3, 3)),
    ],
    sides: [
        (name: "Blue", units: [
            (name: "Rifles", troops: "foot", figures: 3, at: (40, 40), facing: East),
            (name: "Scouts", troops: "foot", figures: 3, at: (40, 50), facing: East),
        ]),
        (name: "Red", units: [(name: "Militia", troops: "foot", figures: 3, at: (60, 40), facing: West)]),
    ],
)"#;
const RIFLES: UnitId = UnitId(0);

/// A table whose figures are moved about by hand.
struct Table {
    view: View,
    umpire: CommonSense,
}

impl Table {
    fn with_rifles_at(x: f64, y: f64) -> Self {
        let library = library();
        let scenario = Arc::new(library.parse(SCENARIO).unwrap());
        let mut view = library.start(scenario, 0).unwrap().view(Viewer::Umpire);
        put(&mut view.scene.units[0], Point::new(x, y));
        Self { umpire: CommonSense::new(view.clone()), view }
    }

    fn rifles(&mut self) -> &mut UnitView {
        &mut self.view.scene.units[0]
    }

    fn faults_of(&mut self, events: &[Event]) -> Vec<Kind> {
        let order = Order { action: Key::new("move"), subject: Subject::Unit(RIFLES), values: Vec::new() };
        self.umpire.check(Some(&order), events, self.view.clone()).iter().map(|fault| fault.kind).collect()
    }

    /// Puts the rifles somewhere, and tells of a straight move there.
    fn go(&mut self, rule: &'static str, x: f64, y: f64) -> Event {
        let path = Path::new(self.rifles().pose().unwrap().at, [Point::new(x, y)]);
        put(self.rifles(), path.end());
        Event::new("made-up", Key::new(rule), "Rifles went.").showing(Happening::Moved {
            unit: RIFLES,
            path,
            is_forced: false,
        })
    }

    fn faults_of_move(mut self, rule: &'static str, x: f64, y: f64) -> Vec<Kind> {
        let event = self.go(rule, x, y);
        self.faults_of(&[event])
    }

    fn faults_of_shot(mut self, x: f64, y: f64) -> Vec<Kind> {
        let lines = vec![Segment::new(self.rifles().figures[0].base.pose.at, Point::new(x, y))];
        let fired = Happening::Fired { unit: RIFLES, lines, hits: 0, expected: 0.0 };
        self.faults_of(&[Event::new("made-up", Key::new("volleys"), "Rifles fired.").showing(fired)])
    }
}

fn put(unit: &mut UnitView, at: Point) {
    let mut pose = unit.pose().unwrap();
    for figure in &mut unit.figures {
        figure.base.pose.at += at - pose.at;
    }
    pose.at = at;
    unit.presence = Presence::OnTable(pose);
}

#[test]
fn a_path_through_a_wall_a_pond_or_a_house_is_caught() {
    let caught = [Kind::PathThroughBarrier];
    assert_eq!(Table::with_rifles_at(28.0, 15.0).faults_of_move("movement-dice", 32.0, 15.0), caught);
    assert_eq!(Table::with_rifles_at(5.0, 33.0).faults_of_move("movement-dice", 5.0, 47.0), caught);
    assert_eq!(Table::with_rifles_at(11.0, 50.0).faults_of_move("movement-dice", 19.0, 50.0), caught);
    assert_eq!(Table::with_rifles_at(28.0, 15.0).faults_of_move("climbing-walls", 32.0, 15.0), []);
    assert_eq!(Table::with_rifles_at(28.0, 27.0).faults_of_move("movement-dice", 32.0, 27.0), []);
}

#[test]
fn a_figure_put_beyond_a_wall_is_caught() {
    let mut table = Table::with_rifles_at(25.0, 15.0);
    let event = table.go("movement-dice", 29.4, 15.0);
    table.rifles().figures[2].base.pose.at.x = 30.6;
    assert_eq!(table.faults_of(&[event]), [Kind::FigureBeyondBarrier]);
}

#[test]
fn a_shot_across_a_wall_that_nobody_mans_is_caught() {
    assert_eq!(Table::with_rifles_at(28.4, 15.0).faults_of_shot(40.0, 15.0), [Kind::BlockedShot]);
    assert_eq!(Table::with_rifles_at(28.5, 15.0).faults_of_shot(40.0, 15.0), []);
}

#[test]
fn a_shot_from_the_outer_foot_of_a_fort_is_caught() {
    assert_eq!(Table::with_rifles_at(20.6, 15.0).faults_of_shot(15.0, 15.0), [Kind::BlockedShot]);
    assert_eq!(Table::with_rifles_at(19.4, 15.0).faults_of_shot(25.0, 15.0), []);
}

#[test]
fn a_split_unit_is_caught() {
    let mut table = Table::with_rifles_at(40.0, 40.0);
    let event = table.go("movement-dice", 45.0, 40.0);
    table.rifles().figures[2].base.pose.at.x += 2.0;
    assert_eq!(table.faults_of(&[event]), [Kind::Split]);
}

#[test]
fn units_that_lie_across_each_other_are_caught() {
    let mut table = Table::with_rifles_at(40.0, 40.0);
    let event = table.go("movement-dice", 40.0, 50.0);
    for (figure, x) in table.rifles().figures.iter_mut().zip([39.2, 40.8, 41.6]) {
        figure.base.pose.at = Point::new(x, 50.4);
    }
    assert_eq!(table.faults_of(&[event]), [Kind::Mingled]);
}

#[test]
fn a_run_towards_the_enemy_is_caught() {
    assert_eq!(Table::with_rifles_at(45.0, 40.0).faults_of_move("running", 51.0, 40.0), [Kind::RetreatTowardsEnemy]);
    assert_eq!(Table::with_rifles_at(45.0, 40.0).faults_of_move("running", 39.0, 40.0), []);
}

#[test]
fn a_fourth_break_is_caught_though_the_marker_never_came_off() {
    let mut table = Table::with_rifles_at(40.0, 40.0);
    let routed = MarkerView {
        key: Key::new("routed"),
        label: String::new(),
        meaning: "",
        badge: Badge::Alarm,
        state: UnitState::Other,
    };
    table.rifles().markers.push(routed);
    let rally = [Event::new("made-up", Key::new("morale-tests"), "Rifles rallied.")
        .with_actor(RIFLES)
        .rolling([Roll::new("Rally", 6, &[1], |_| true)])];
    assert_eq!(table.faults_of(&[]), []);
    assert_eq!(table.faults_of(&rally), []);
    assert_eq!(table.faults_of(&rally), []);
    assert_eq!(table.faults_of(&rally), [Kind::TooManyBreaks]);
}
