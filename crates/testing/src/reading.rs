//! Reading a battle under test: its units, and what the last order led to.

use adelante_engine::{Event, Happening, Key, UnitView, View, Viewer};
use adelante_geometry::{Base, Path, Point};

use crate::{Spot, Table};

impl Table {
    pub fn view(&self) -> View {
        self.battle.view(Viewer::Umpire)
    }

    #[track_caller]
    pub fn unit(&self, name: &str) -> UnitView {
        self.view().scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    /// Its strength, leaders included.
    pub fn men(&self, name: &str) -> u32 {
        self.unit(name).strength
    }

    pub fn is(&self, name: &str, marker: impl Into<Key>) -> bool {
        self.unit(name).has(&marker.into())
    }

    /// Where a unit is, in the plan's frame.
    #[track_caller]
    pub fn at(&self, name: &str) -> Point {
        self.frame.in_plan(self.unit(name).pose().unwrap_or_else(|| panic!("{name} is gone:{}", self.log())).at)
    }

    #[track_caller]
    pub fn assert_at(&self, name: &str, expected: impl Spot) {
        let found = self.at(name);
        let expected = expected.point();
        assert!(found.distance(expected) < 0.005, "{name} is at {found}, not {expected}:{}", self.log());
    }

    pub fn bases(&self, name: &str) -> Vec<Base> {
        self.unit(name).figures.iter().map(|figure| figure.base).collect()
    }

    /// Where each of a unit's figures stands.
    pub fn places(&self, name: &str) -> Vec<Point> {
        self.bases(name).iter().map(|base| self.frame.in_plan(base.at())).collect()
    }

    pub fn gap(&self, first: &str, second: &str) -> f64 {
        let others = self.bases(second);
        let nearest = |base: &Base| others.iter().map(|other| base.gap_to(other)).fold(f64::INFINITY, f64::min);
        self.bases(first).iter().map(nearest).fold(f64::INFINITY, f64::min)
    }

    /// The last order's events under one rule.
    pub fn told(&self, rule: impl Into<Key>) -> Vec<&Event> {
        let rule = rule.into();
        self.events.iter().filter(|event| event.rule == rule).collect()
    }

    /// Every event of the battle so far that is of one kind.
    pub fn history_of(&self, kind: &str) -> Vec<&Event> {
        self.battle.events(Viewer::Umpire).filter(|event| event.kind.as_str() == kind).collect()
    }

    /// Whether the last order led to an event of one kind.
    pub fn happened(&self, kind: &str) -> bool {
        self.events.iter().any(|event| event.kind.as_str() == kind)
    }

    /// Whether it led to one that a unit did, or that befell that unit.
    pub fn did(&self, name: &str, kind: &str) -> bool {
        let unit = self.unit(name).id;
        self.events.iter().any(|event| event.kind.as_str() == kind && event.actor == Some(unit))
    }

    /// The moves that the last order led a unit to make, in the plan's frame.
    pub fn paths(&self, name: &str) -> Vec<Path> {
        let mover = self.unit(name).id;
        let mut paths = Vec::new();
        for event in &self.events {
            if let Happening::Moved { unit, path, .. } = &event.happening
                && *unit == mover
            {
                let points = path.points().iter().map(|at| self.frame.in_plan(*at));
                paths.push(Path::new(self.frame.in_plan(path.start()), points));
            }
        }
        paths
    }

    /// The hits that the last order led to.
    pub fn hits(&self) -> u32 {
        self.events.iter().map(|event| if let Happening::Fired { hits, .. } = event.happening { hits } else { 0 }).sum()
    }

    /// The last order's events, for a failing test to show.
    pub fn log(&self) -> String {
        self.events.iter().fold(format!(" in {:?}", self.frame), |log, event| format!("{log}\n{event}"))
    }

    /// After any order, every base is on the table and none overlaps another outside a house.
    #[track_caller]
    pub fn check_bases(&self) {
        let view = self.view();
        let outdoors = view.scene.units.iter().filter(|unit| unit.inside.is_none());
        let bases: Vec<Base> = outdoors.flat_map(|unit| &unit.figures).map(|figure| figure.base).collect();
        for (index, base) in bases.iter().enumerate() {
            assert!(view.ground.holds(base), "a base is off the table:{}", self.log());
            assert!(!bases[..index].iter().any(|other| other.overlaps(base)), "bases overlap:{}", self.log());
        }
    }
}
