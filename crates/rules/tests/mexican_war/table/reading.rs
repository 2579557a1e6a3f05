//! Reading a battle under test.

use adelante_engine::{Event, Happening, Presence, Roll};

use super::*;

/// Just inside a limit, on it and just outside, each with whether it counts as within.
pub fn around(limit: impl Into<f64>) -> [(f64, bool); 3] {
    let limit = limit.into();
    [(limit - 0.02, true), (limit, true), (limit + 0.02, false)]
}

impl Table {
    pub fn is_lost(&self, name: &str) -> bool {
        self.unit(name).presence == Presence::Lost
    }

    /// The die beside it.
    pub fn rating(&self, name: &str) -> u8 {
        let id = self.unit(name).id;
        self.view().scene.trays.iter().find(|tray| tray.unit == id).unwrap().dice[0].face.unwrap()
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
            Happening::Moved { unit, path, .. } if *unit == id => Some(path.length()),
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
}
