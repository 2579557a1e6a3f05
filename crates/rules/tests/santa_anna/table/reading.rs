//! Reading a battle under test, and the checks that several topics share.

use adelante_engine::odds::{Query, Working};
use adelante_engine::{DieView, Happening, Mark, Roll, RuleSet, Tone, UnitView, View, Viewer};
use adelante_geometry::{Base, Path};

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

/// Asks one of the odds tables, in the words of the command line.
#[track_caller]
pub fn work_out(name: &str, facts: &str) -> Working {
    let table = RULES.odds_tables().into_iter().find(|table| table.name() == name).unwrap();
    let facts: Vec<String> = facts.split_whitespace().map(String::from).collect();
    table.work_out(&Query::parse(&*table, &facts).unwrap()).unwrap()
}

impl Table {
    pub fn view(&self) -> View {
        self.battle.view(Viewer::Umpire)
    }

    pub fn unit(&self, name: &str) -> UnitView {
        self.view().scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    /// Its figures, leaders among them.
    pub fn figures(&self, name: &str) -> usize {
        self.unit(name).strength as usize
    }

    pub fn is(&self, name: &str, marker: Marker) -> bool {
        self.unit(name).has(&marker.key())
    }

    /// Its worst morale marker.
    pub fn state(&self, name: &str) -> Option<Marker> {
        let (unit, states) = (self.unit(name), [Marker::Routed, Marker::Broken, Marker::Wavering, Marker::Disordered]);
        states.into_iter().find(|marker| unit.has(&marker.key()))
    }

    pub fn is_in(&self, name: &str, formation: Formation) -> bool {
        self.unit(name).summary.contains(formation.phrase())
    }

    fn tray(&self, name: &str) -> Vec<DieView> {
        let id = self.unit(name).id;
        self.view().scene.trays.into_iter().filter(|tray| tray.unit == id).flat_map(|tray| tray.dice).collect()
    }

    /// In the action phase, the sixes in its tray.
    #[track_caller]
    pub fn points(&self, name: &str) -> usize {
        assert!(!self.is_asked(Action::Ready), "the dice have yet to be rolled");
        self.tray(name).len()
    }

    /// In the command phase, the white and red dice that it will roll.
    #[track_caller]
    pub fn command_dice(&self, name: &str) -> (usize, usize) {
        assert!(self.is_asked(Action::Ready), "the dice have been rolled");
        let (red, white): (Vec<_>, Vec<_>) = self.tray(name).into_iter().partition(|die| die.is_red);
        (white.len(), red.len())
    }

    #[track_caller]
    pub fn at(&self, name: &str) -> Point {
        let pose = self.unit(name).pose().unwrap_or_else(|| panic!("{name} is gone:{}", self.log()));
        self.frame.in_plan(pose.at)
    }

    fn bases(&self, name: &str) -> Vec<Base> {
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

    /// The last move that the last order led a unit to make.
    pub fn path(&self, name: &str) -> Option<Path> {
        let id = self.unit(name).id;
        let path = self.events.iter().rev().find_map(|event| match &event.happening {
            Happening::Moved { unit, path } if *unit == id => Some(path),
            // A withdrawal is drawn with its measurements.
            Happening::Measured(marks) if event.text.starts_with(name) => marks.iter().find_map(|mark| match mark {
                Mark::Route(path, Tone::Beyond) => Some(path),
                _ => None,
            }),
            _ => None,
        })?;
        Some(Path::new(self.frame.in_plan(path.start()), path.points().iter().map(|at| self.frame.in_plan(*at))))
    }

    /// The length of that move, or nothing if it made none.
    pub fn went(&self, name: &str) -> f64 {
        self.path(name).map_or(0.0, |path| path.length())
    }

    pub fn hits(&self) -> u32 {
        self.events.iter().map(|event| if let Happening::Fired { hits, .. } = event.happening { hits } else { 0 }).sum()
    }

    /// The charger's roll and the defender's, in the melee that the last order led to.
    #[track_caller]
    pub fn melee_rolls(&self) -> [Roll; 2] {
        let rolls =
            self.events.iter().filter(|event| event.rule == Rule::Melee.key()).flat_map(|event| event.rolls.clone());
        rolls.collect::<Vec<_>>().try_into().unwrap_or_else(|_| panic!("there was not one melee:{}", self.log()))
    }

    /// The last order's events, for a failing test to show.
    pub fn log(&self) -> String {
        self.events.iter().fold(format!(" in {:?}", self.frame), |log, event| format!("{log}\n{event}"))
    }

    /// Checks a shot's dice, in its preview and then as they are rolled.
    #[track_caller]
    pub fn check_shot(&mut self, deed: Deed, dice: usize) {
        let shown = self.dice(deed.clone());
        self.give(deed);
        assert_eq!((shown, self.rolled), (dice, dice), "{}", self.log());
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
