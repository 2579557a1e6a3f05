//! Reading a battle under test.

use adelante_engine::{Event, Happening, Presence, Roll, UnitView, View, Viewer};
use adelante_geometry::{Base, Point};

use super::*;

/// For lengths, which are stored to four places.
#[track_caller]
pub fn assert_inches(found: f64, expected: impl Into<f64>) {
    let expected = expected.into();
    assert!((found - expected).abs() < 0.005, "found {found}″, expected {expected}″");
}

#[track_caller]
pub fn assert_chance(found: f64, times: u32, out_of: u32) {
    assert!((found - f64::from(times) / f64::from(out_of)).abs() < 1e-9, "found {found}, expected {times}/{out_of}");
}

/// Just inside a limit, on it and just outside, each with whether it counts as within.
pub fn around(limit: impl Into<f64>) -> [(f64, bool); 3] {
    let limit = limit.into();
    [(limit - 0.02, true), (limit, true), (limit + 0.02, false)]
}

impl Table {
    pub fn view(&self) -> View {
        self.battle.view(Viewer::Umpire)
    }

    pub fn unit(&self, name: &str) -> UnitView {
        self.view().scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    pub fn is(&self, name: &str, marker: Marker) -> bool {
        self.unit(name).has(&marker.key())
    }

    pub fn is_lost(&self, name: &str) -> bool {
        self.unit(name).presence == Presence::Lost
    }

    pub fn men(&self, name: &str) -> u32 {
        self.unit(name).strength
    }

    /// The die beside it.
    pub fn rating(&self, name: &str) -> u8 {
        let id = self.unit(name).id;
        self.view().scene.trays.iter().find(|tray| tray.unit == id).unwrap().dice[0].face.unwrap()
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> Point {
        self.frame.in_plan(self.unit(name).pose().unwrap_or_else(|| panic!("{name} is gone:{}", self.log())).at)
    }

    /// What has happened since the last order was given.
    pub fn events(&self) -> impl Iterator<Item = &Event> {
        self.battle.history()[self.since..].iter().flat_map(|step| &step.events)
    }

    pub fn rolls(&self, rule: Rule) -> Vec<Roll> {
        self.events().filter(|event| event.rule == rule.key()).flat_map(|event| event.rolls.clone()).collect()
    }

    /// The length of each move that a unit has made since then.
    pub fn moves(&self, name: &str) -> Vec<f64> {
        let id = self.unit(name).id;
        let length = |event: &Event| match &event.happening {
            Happening::Moved { unit, path } if *unit == id => Some(path.length()),
            _ => None,
        };
        self.events().filter_map(length).collect()
    }

    pub fn went(&self, name: &str) -> f64 {
        self.moves(name).iter().sum()
    }

    /// The dice that a shot's preview promises; none if it is refused.
    pub fn dice(&mut self, deed: Deed) -> usize {
        self.preview(deed).map_or(0, |preview| preview.distribution.unwrap().chances.len() - 1)
    }

    /// The lowest face on which a shot's preview promises a hit.
    #[track_caller]
    pub fn hits_on(&mut self, deed: Deed) -> u8 {
        let hits = self.preview(deed).unwrap().distribution.unwrap();
        7 - (hits.mean() * 6.0 / (hits.chances.len() - 1) as f64).round() as u8
    }

    pub fn log(&self) -> String {
        self.events().fold(format!(" in {:?}", self.frame), |log, event| format!("{log}\n{event}"))
    }

    /// After any order, every base is on the table and none overlaps another outside a house.
    #[track_caller]
    pub(super) fn check_bases(&self) {
        let view = self.view();
        let outdoors = view.scene.units.iter().filter(|unit| unit.inside.is_none());
        let bases: Vec<Base> = outdoors.flat_map(|unit| &unit.figures).map(|figure| figure.base).collect();
        for (index, base) in bases.iter().enumerate() {
            assert!(view.ground.holds(base), "a base is off the table:{}", self.log());
            assert!(!bases[..index].iter().any(|other| other.overlaps(base)), "bases overlap:{}", self.log());
        }
    }
}
