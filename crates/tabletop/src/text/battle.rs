//! Turns, phases, objectives and results. Every manual has the three sections that these cite.

use adelante_engine::Event;
use adelante_engine::words::{capitalised, counted, listed};
use adelante_engine::{FeatureId, Happening, Key, Outcome, SideId};

use crate::goals::{BattleEnded, Ending, PlaceTaken, TimeUp};
use crate::sequence::{PhaseBegan, TurnBegan};
use crate::wording::{Loggable, Names, Worded};

const SEQUENCE: Key = Key::new("sequence-of-play");
const OBJECTIVES: Key = Key::new("objectives");
const VICTORY: Key = Key::new("victory");

/// The log's heading for a phase.
pub fn phase_heading(place: usize, heading: impl Into<String>) -> Event {
    Event { phase: Some(place), ..Event::new("phase-began", SEQUENCE, heading).showing(Happening::PhaseBegan) }
}

impl Loggable for TurnBegan {
    fn entry(&self, _: &Names) -> Event {
        let heading = format!("{} {}", capitalised(self.word.0), self.turn);
        Event::new("turn-began", SEQUENCE, heading).showing(Happening::TurnBegan)
    }
}

impl Loggable for PhaseBegan {
    fn entry(&self, _: &Names) -> Event {
        phase_heading(self.place, self.name)
    }
}

impl Loggable for PlaceTaken {
    fn entry(&self, names: &Names) -> Event {
        let text = format!("{} took control of {}.", names.side(self.side), names.feature(self.place));
        Event::new("place-taken", OBJECTIVES, text).by(self.side).showing(Happening::PlaceTaken { place: self.place })
    }
}

impl Loggable for BattleEnded<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Outcome { winner, grade, reason } = self.0;
        let text = match winner {
            Some(side) => format!("{grade} for {}. {reason}", names.side(*side)),
            None => format!("{grade}. {reason}"),
        };
        Event::new("ended", VICTORY, text).showing(Happening::Ended)
    }
}

impl Worded for Ending {
    fn words(&self, names: &Names) -> String {
        match self {
            Self::BothWipedOut => "Neither side has anybody left in the field.".into(),
            Self::WipedOut(side) => format!("{} has nobody left in the field.", names.side(*side)),
            Self::Stalemate(time_up) => format!("{time_up}, and both sides are still in the field."),
            Self::PlacesTaken { side, places, prizes } if prizes.is_empty() => {
                format!("{}.", holding(names, *side, places))
            }
            Self::PlacesTaken { side, places, prizes } => {
                let prizes = listed(prizes.iter().map(|prize| &names.unit(*prize).name));
                format!("{}, and has captured {prizes}.", holding(names, *side, places))
            }
            Self::PlacesHeld { side, places, time_up } => format!("{time_up}, and {}.", holding(names, *side, places)),
        }
    }
}

fn holding(names: &Names, side: SideId, places: &[FeatureId]) -> String {
    format!("{} holds {}", names.side(side), listed(places.iter().map(|place| names.feature(*place))))
}

impl std::fmt::Display for TimeUp {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match *self {
            Self::LastTurn { word, turn } => write!(f, "{} {turn} is over", capitalised(word.0)),
            Self::Standstill { word, turns } => write!(f, "Nothing has stirred for {}", counted(turns.into(), word.0)),
        }
    }
}
