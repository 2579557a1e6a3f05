//! Cards and command response.

use std::fmt;

use adelante_engine::Roll;

use super::prelude::*;
use crate::charts::D10;
use crate::rules::command::{CardDrawn, StaysPutOn};

/// "under Taylor".
pub fn led_by(officer: Option<UnitId>, names: &Names) -> String {
    officer.map_or("with no officer".into(), |officer| format!("under {}", names.unit(officer)))
}

/// "stays put on 8–10".
impl fmt::Display for StaysPutOn<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lowest = self.0.iter().copied().min().unwrap_or(D10);
        let has_gaps = (lowest..=D10).any(|face| self.lets_it_move(face));
        let faces = if has_gaps { listed(self.0.iter().map(u8::to_string)) } else { span(lowest, D10) };
        write!(f, "stays put on {faces}")
    }
}

impl Loggable for CardDrawn<'_> {
    fn entry(&self, names: &Names) -> Event {
        let Self { brigade, responses } = self;
        let mut moving = Vec::new();
        let mut staying = Vec::new();
        let mut rolls = Vec::new();
        for response in responses {
            let name = &names.unit(response.unit).name;
            if response.may_move() {
                moving.push(name)
            } else {
                staying.push(name)
            }
            if let Some(roll) = &response.roll {
                rolls.push(Roll { label: format!("{name}, {}", led_by(response.officer, names)), ..roll.clone() });
            }
        }
        let result = match (moving.is_empty(), staying.is_empty()) {
            (true, true) => "no unit was free to move".into(),
            (false, true) => format!("{} may move", listed(moving)),
            (true, false) => format!("{} stayed put", listed(staying)),
            (false, false) => format!("{} may move, but {} stayed put", listed(moving), listed(staying)),
        };
        let event = Event::new("card-drawn", Rule::Response, format!("The card of {}: {result}.", brigade.name));
        // An event has room for one actor, so the first unit stands for its brigade.
        let actor = responses.first().map(|response| response.unit).or(brigade.members.first().copied());
        Event { actor, ..event }.by(brigade.side).rolling(rolls).drawing([(brigade.card, brigade.name.clone())])
    }
}
