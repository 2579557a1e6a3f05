//! Reading a battle under test, and the checks that several topics share.

use adelante_engine::odds::{Query, Working};
use adelante_engine::{DieView, Happening, Roll, RuleSet};
use adelante_geometry::Path;

use super::*;

/// Asks one of the odds tables, in the words of the command line.
#[track_caller]
pub fn work_out(name: &str, facts: &str) -> Working {
    let table = RULES.odds_tables().into_iter().find(|table| table.name() == name).unwrap();
    let facts: Vec<String> = facts.split_whitespace().map(String::from).collect();
    table.work_out(&Query::parse(&*table, &facts).unwrap()).unwrap()
}

impl Table {
    /// Its figures, leaders among them.
    pub fn figures(&self, name: &str) -> usize {
        self.unit(name).strength as usize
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

    /// The last move that the last order led a unit to make.
    pub fn path(&self, name: &str) -> Option<Path> {
        let id = self.unit(name).id;
        let path = self.events.iter().rev().find_map(|event| match &event.happening {
            Happening::Moved { unit, path, .. } if *unit == id => Some(path),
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
}
