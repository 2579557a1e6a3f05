//! Men, units and armies that are lost.

use adelante_engine::LossCause;

use super::prelude::*;
use crate::rules::casualties::{Fate, MenLost, Removed, UnitLost};
use crate::rules::victory::Beaten;

/// "1 man", "3 men".
pub fn men(count: u32) -> String {
    if count == 1 { "1 man".into() } else { format!("{count} men") }
}

impl Loggable for MenLost {
    fn entry(&self, names: &Names) -> Event {
        let Self { unit, count, left, cause, .. } = *self;
        let (kind, deed) = match left {
            _ if self.is_officer => ("officer-fell", "fell".into()),
            0 => ("wiped-out", format!("lost {}, and nobody is left", men(count))),
            _ => ("lost-men", format!("lost {}; {left} left", men(count))),
        };
        let lost = Happening::Lost { unit, figures: count, cause, at: self.at.clone(), origins: Vec::new() };
        names.deed(kind, Rule::Casualties, unit, deed).showing(lost)
    }
}

impl Loggable for UnitLost {
    fn entry(&self, names: &Names) -> Event {
        let Removed { unit, fate } = self.removed;
        let toll = format!("{} lost", men(self.men));
        let event = match fate {
            Fate::Routed => names.deed("routed", Rule::FallingBack, unit, format!("was worn out, and routed: {toll}")),
            Fate::SurrenderedTo(captor) => {
                let deed = format!("had nowhere to fall back to, and surrendered to {}: {toll}", names.unit(captor));
                names.deed("surrendered", Rule::FallingBack, unit, deed).with_target(captor)
            }
            Fate::CapturedBy(captor) => {
                let deed = format!("was captured by {}: {toll}", names.unit(captor));
                names.deed("captured", Rule::Guns, unit, deed).with_target(captor)
            }
        };
        let gist = if matches!(fate, Fate::Routed) { Gist::Fled } else { Gist::Surrendered };
        event.meaning(gist).showing(Happening::Lost {
            unit,
            figures: self.men,
            cause: LossCause::Flight,
            at: Vec::new(),
            origins: Vec::new(),
        })
    }
}

impl Worded for Beaten {
    fn words(&self, names: &Names) -> String {
        match self {
            Self::One { side, losses } => {
                format!(
                    "{} has lost {} of {}, and is beaten.",
                    names.side(*side),
                    losses.lost,
                    counted(losses.units, "unit")
                )
            }
            Self::Both => "Both armies are beaten.".into(),
        }
    }
}
