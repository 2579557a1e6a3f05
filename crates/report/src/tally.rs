//! The figures of a battle: losses and luck.

use adelante_engine::{Happening, SideId, UnitId};

use crate::chronicle::{Chronicle, Entry};

/// The men that a unit lost in some events, less those who came back.
pub fn lost(entries: &[Entry], id: UnitId) -> u32 {
    let change = |entry: &Entry| match entry.event.happening {
        Happening::Lost { unit, figures, .. } if unit == id => i64::from(figures),
        Happening::Rejoined { unit, figures } if unit == id => -i64::from(figures),
        _ => 0,
    };
    entries.iter().map(change).sum::<i64>().try_into().unwrap_or(0)
}

/// How some shooting went, against how it should have.
#[derive(Default)]
pub struct Luck {
    pub volleys: usize,
    pub hits: u32,
    pub expected: f64,
}

impl Luck {
    /// Of the volleys that were fired by a side or a unit that `counts`.
    pub fn of(chronicle: &Chronicle, counts: impl Fn(Option<SideId>, UnitId) -> bool) -> Self {
        let mut luck = Self::default();
        for event in chronicle.entries.iter().map(|entry| &entry.event) {
            if let Happening::Fired { unit, hits, expected, .. } = event.happening
                && counts(event.side.or(chronicle.names.owner(unit)), unit)
            {
                luck.volleys += 1;
                luck.hits = luck.hits.saturating_add(hits);
                luck.expected += expected;
            }
        }
        luck
    }

    /// The hits above the average, in standard deviations. A record keeps only each volley's mean,
    /// which stands in for its variance: for dice that hit or miss it is never less.
    pub fn surprise(&self) -> f64 {
        (f64::from(self.hits) - self.expected) / self.expected.max(1.0).sqrt()
    }

    pub fn verdict(&self) -> &'static str {
        match self.surprise() {
            _ if self.volleys == 0 => "never fired",
            ..-2.0 => "had wretched dice",
            ..-1.0 => "had poor dice",
            ..=1.0 => "had fair dice",
            ..=2.0 => "had good dice",
            _ => "had splendid dice",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_is_judged_by_how_far_chance_should_stray() {
        // Of 100 hits expected, one deviation is 10.
        let verdicts = [79, 85, 90, 110, 115, 121].map(|hits| Luck { volleys: 50, hits, expected: 100.0 }.verdict());
        let words = verdicts.map(|verdict| verdict.split(' ').nth(1).unwrap());
        assert_eq!(words, ["wretched", "poor", "fair", "fair", "good", "splendid"]);
        assert_eq!(Luck::default().verdict(), "never fired");
    }
}
