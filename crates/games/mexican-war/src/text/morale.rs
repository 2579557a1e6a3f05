//! Ratings, officers' bonuses, morale tests and falling back.

use std::fmt;

use adelante_tabletop::text::movement::account_of_run;

use super::prelude::*;
use crate::charts::D6;
use crate::rules::morale::{FellBack, MoraleTested, Occasion, RatingFaces, RatingRolled, StragglerLeft};
use crate::rules::officers::{BonusFaces, BonusRange, BonusRolled};

impl fmt::Display for RatingFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "faces {} give {}", span(1, D6), self.0.map(|rating| rating.to_string()).join(", "))
    }
}

impl Loggable for RatingRolled {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("has a morale rating of {}", self.rating);
        names.deed("rating-rolled", Rule::Ratings, self.unit, deed).rolling([self.roll.clone()])
    }
}

/// "+2", or "+1 or +2".
impl fmt::Display for BonusRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, .. } = self;
        if low == high { write!(f, "+{low}") } else { write!(f, "+{low} or +{high}") }
    }
}

impl fmt::Display for BonusFaces {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let BonusRange { low, high, low_up_to } = self.0;
        write!(f, "+{low} on {}, +{high} on {}", span(1, low_up_to), span(low_up_to + 1, D6))
    }
}

impl Loggable for BonusRolled {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("was put to the proof: his bonus is +{}", self.bonus);
        names.deed("bonus-rolled", Rule::Officers, self.officer, deed).rolling([self.roll.clone()])
    }
}

impl Loggable for MoraleTested<'_> {
    fn entry(&self, names: &Names) -> Event {
        let has_passed = self.roll.succeeded();
        let (kind, rule, deed) = match self.test.occasion {
            Occasion::Panic(runner) => {
                let (kind, deed) = if has_passed { ("kept-calm", "stood fast") } else { ("panicked", "took fright") };
                let deed = format!("{deed} as {} gave way", names.unit(runner));
                let event = names.deed(kind, Rule::Panic, self.test.unit, deed).rolling([self.roll.clone()]);
                return event.meaning_if(!has_passed, Gist::Shaken);
            }
            Occasion::Casualties if has_passed => ("passed-morale", Rule::Tests, "bore its losses"),
            Occasion::Casualties => ("failed-morale", Rule::Tests, "was shaken by its losses"),
            Occasion::Charged if has_passed => ("stood", Rule::Tests, "stood to receive the charge"),
            Occasion::Charged => ("failed-to-stand", Rule::Tests, "would not face the charge"),
            Occasion::Rally if has_passed => ("rallied", Rule::Rallying, "rallied"),
            Occasion::Rally => ("failed-to-rally", Rule::Rallying, "failed to rally"),
        };
        let gist = match (self.test.occasion, has_passed) {
            (Occasion::Casualties, false) => Gist::Shaken,
            (Occasion::Charged, false) => Gist::GaveWay,
            (Occasion::Rally, true) => Gist::Rallied,
            _ => Gist::Detail,
        };
        names.deed(kind, rule, self.test.unit, deed).rolling([self.roll.clone()]).meaning(gist)
    }
}

impl Loggable for FellBack<'_> {
    fn entry(&self, names: &Names) -> Event {
        let rating = self.new_rating.map_or(String::new(), |rating| format!("; its rating is now {rating}"));
        let Some(run) = self.run else {
            return names.deed("trapped", Rule::FallingBack, self.unit, format!("could fall back no further{rating}"));
        };
        let deed = format!("fell back {}{rating}", account_of_run(run));
        names.deed("fell-back", Rule::FallingBack, self.unit, deed).showing(run.to_move().forced())
    }
}

impl Loggable for StragglerLeft {
    fn entry(&self, names: &Names) -> Event {
        names.deed("straggled", Rule::FallingBack, self.0, "had no rating to spare, and left a straggler")
    }
}
