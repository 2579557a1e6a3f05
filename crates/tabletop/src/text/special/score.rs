//! Goals as they are scored, and how a scored battle was won.

use adelante_engine::scenario::Deed;
use adelante_engine::words::counted;
use adelante_engine::{Event, Gist, Happening, SideId};

use crate::goals::{AbandonedGun, AbandonedGunTaken, FinalScore, GoalScored};
use crate::special::SpecialRule;
use crate::table::Goal;
use crate::wording::{Loggable, Names, Worded};

impl Loggable for GoalScored {
    fn entry(&self, names: &Names) -> Event {
        let Some(goal) = names.goal(self.0) else { return Event::new("scored", SpecialRule::ScoredGoals, "") };
        let points = counted(goal.points as usize, "point");
        let text = format!("{} {}, which scores {points}.", names.side(goal.side), Deed::all_done(&[&goal.deed]));
        Event::new("scored", SpecialRule::ScoredGoals, text).by(goal.side).showing(Happening::Scored)
    }
}

impl Loggable for AbandonedGun {
    fn entry(&self, names: &Names) -> Event {
        names.deed("abandoned", SpecialRule::ScoredGoals, self.gun, "left its gun on the field, for the taking")
    }
}

impl Loggable for AbandonedGunTaken {
    fn entry(&self, names: &Names) -> Event {
        let deed = format!("took the abandoned gun of {}", names.unit(self.gun).name);
        names.deed("captured", SpecialRule::ScoredGoals, self.by, deed).with_target(self.gun).meaning(Gist::Captured)
    }
}

/// A side's goals that count, and those that do not.
struct Record<'a> {
    done: Vec<&'a Goal>,
    not_done: Vec<&'a Goal>,
}

impl FinalScore {
    fn record_of<'a>(&self, side: SideId, names: &'a Names) -> Record<'a> {
        let mut record = Record { done: Vec::new(), not_done: Vec::new() };
        for (place, standing) in self.standings.iter().enumerate() {
            if let Some(goal) = names.goal(place).filter(|goal| goal.side == side) {
                if standing.counts() { record.done.push(goal) } else { record.not_done.push(goal) }
            }
        }
        record
    }
}

impl Worded for FinalScore {
    fn words(&self, names: &Names) -> String {
        let first = self.winner.unwrap_or(SideId::First);
        let mut sentences = Vec::new();
        sentences.extend(self.time_up.map(|time_up| format!("{time_up}.")));
        sentences.extend(self.sudden_end.iter().map(|reason| reason.words(names)));
        let winner_did_nothing = self.record_of(first, names).done.is_empty();
        for side in [first, first.enemy()] {
            let Record { done, not_done } = self.record_of(side, names);
            let name = names.side(side);
            if !done.is_empty() {
                let points = counted(done.iter().map(|goal| goal.points as usize).sum(), "point");
                sentences.push(format!("{name} {}, for {points}.", Deed::all_done(&deeds(&done))));
            }
            // A side that wins by stopping the other is best told by what the other failed in.
            if winner_did_nothing && !self.is_graded_by_the_field && Some(side) != self.winner && !not_done.is_empty() {
                sentences.push(format!("{name} did not {}.", Deed::none_done(&deeds(&not_done))));
            }
        }
        if self.is_graded_by_the_field {
            sentences
                .push(format!("{} has the field, and is credited with all that it could still do.", names.side(first)));
        }
        if sentences.is_empty() { "Neither side scored.".into() } else { sentences.join(" ") }
    }
}

fn deeds<'a>(goals: &[&'a Goal]) -> Vec<&'a Deed> {
    goals.iter().map(|goal| &goal.deed).collect()
}
