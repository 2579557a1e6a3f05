//! Reading a battle under these rules.

use adelante_engine::{Event, Presence, Roll};
use adelante_testing::{Table, TestOrder};
use easy_ext::ext;

use super::Rule;

/// Just inside a limit, on it and just outside, each with whether it counts as within.
pub fn around(limit: impl Into<f64>) -> [(f64, bool); 3] {
    let limit = limit.into();
    [(limit - 0.02, true), (limit, true), (limit + 0.02, false)]
}

#[ext(MexicanWarReading)]
pub impl Table {
    fn is_lost(&self, name: &str) -> bool {
        self.unit(name).presence == Presence::Lost
    }

    /// The die beside it.
    fn rating(&self, name: &str) -> u8 {
        let id = self.unit(name).id;
        self.view().scene.trays.iter().find(|tray| tray.unit == id).unwrap().dice[0].face.unwrap()
    }

    /// The first event of one kind that the last order led to.
    fn event(&self, kind: &str) -> Option<&Event> {
        self.events.iter().find(|event| event.kind.as_str() == kind)
    }

    fn rolls(&self, rule: Rule) -> Vec<Roll> {
        self.told(rule).into_iter().flat_map(|event| event.rolls.clone()).collect()
    }

    /// The length of each move that the last order led a unit to make.
    fn moves(&self, name: &str) -> Vec<f64> {
        self.paths(name).iter().map(|path| path.length()).collect()
    }

    fn went(&self, name: &str) -> f64 {
        self.moves(name).iter().sum()
    }

    /// The dice that a shot's preview promises; none if it is refused.
    fn dice(&mut self, order: TestOrder) -> usize {
        self.preview(&order).map_or(0, |preview| preview.distribution.unwrap().chances.len() - 1)
    }

    /// The lowest face on which a shot's preview promises a hit.
    #[track_caller]
    fn hits_on(&mut self, order: TestOrder) -> u8 {
        let hits = self.preview(&order).unwrap().distribution.unwrap();
        7 - (hits.mean() * 6.0 / (hits.chances.len() - 1) as f64).round() as u8
    }
}
