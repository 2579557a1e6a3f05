//! How the chance of winning moved through a finished battle, and the orders on which it turned.

use std::sync::Arc;

use adelante_engine::{Event, Happening, Library, Record, SideId, Step};
use bevy_ecs::prelude::World;

use super::Game;
use crate::lobby::Lobby;

/// A longer battle is judged only every few steps.
const MAX_MOMENTS: usize = 600;
const MAX_TURNING_POINTS: usize = 3;
/// A smaller change in the chance turned nothing.
const MIN_SWING: f64 = 0.04;

#[derive(Default)]
pub struct Fortunes {
    /// In order, from the end of set-up. There are none if the computer cannot judge these rules.
    pub moments: Vec<Moment>,
    /// In order.
    pub turning_points: Vec<TurningPoint>,
}

#[derive(Clone, Copy)]
pub struct Moment {
    pub step: usize,
    pub turn: u32,
    /// The first side's.
    pub chance: f64,
}

pub struct TurningPoint {
    pub before: Moment,
    pub after: Moment,
    /// The most telling thing that happened between them.
    pub text: String,
}

impl TurningPoint {
    pub fn gainer(&self) -> SideId {
        if self.after.chance > self.before.chance { SideId::First } else { SideId::Second }
    }

    pub fn swing(&self) -> f64 {
        (self.after.chance - self.before.chance).abs()
    }
}

/// All that it takes to work them out somewhere else.
pub struct FortuneTeller {
    library: Arc<Library>,
    record: Record,
    chance_of_winning: fn(&World, SideId) -> Option<f64>,
}

impl Game {
    /// They are judged with every secret known, so there is none until the battle is over.
    pub fn fortune_teller(&self, lobby: &Lobby) -> Option<FortuneTeller> {
        let Lobby { library, chance_of_winning, .. } = lobby;
        let teller = || FortuneTeller {
            library: library.clone(),
            record: self.record().clone(),
            chance_of_winning: *chance_of_winning,
        };
        self.is_over().then(teller)
    }
}

impl FortuneTeller {
    /// It may take seconds.
    pub fn tell(self) -> Fortunes {
        let moments = self.moments().unwrap_or_default();
        let steps = self.record.steps();
        let mut turning_points = Vec::new();
        for (&before, &after) in moments.iter().zip(moments.iter().skip(1)) {
            let text = most_telling(&steps[before.step + 1..=after.step]);
            turning_points.extend(text.map(|text| TurningPoint { before, after, text }));
        }
        turning_points.retain(|point| point.swing() >= MIN_SWING);
        turning_points.sort_by(|one, other| other.swing().total_cmp(&one.swing()));
        turning_points.truncate(MAX_TURNING_POINTS);
        turning_points.sort_by_key(|point| point.after.step);
        Fortunes { moments, turning_points }
    }

    fn moments(&self) -> Option<Vec<Moment>> {
        let steps = self.record.steps();
        let first = steps.iter().position(|step| step.turn > 0)?;
        let last = steps.len() - 1;
        let mut replay = self.library.replay(self.record.clone()).ok()?;
        let mut moments = Vec::new();
        for step in (first..last).step_by((last - first).div_ceil(MAX_MOMENTS).max(1)) {
            let chance = (self.chance_of_winning)(replay.world(step).ok()?, SideId::First)?;
            moments.push(Moment { step, turn: steps[step].turn, chance });
        }
        let chance = self.record.outcome()?.score_for(SideId::First);
        moments.push(Moment { step: last, turn: steps[last].turn, chance });
        Some(moments)
    }
}

/// Of equals, the first. `None` if only time passed, or fire missed.
fn most_telling(steps: &[Step]) -> Option<String> {
    let events = || steps.iter().flat_map(|step| &step.events);
    let has_losses = events().any(|event| matches!(event.happening, Happening::Lost { .. }));
    let rank = |event: &Event| match event.happening {
        Happening::PlaceTaken { .. } | Happening::Scored => Some(0),
        Happening::Clashed { .. } | Happening::Blast { .. } => Some(1),
        Happening::Moved { is_forced: true, .. } => Some(2),
        Happening::Fired { .. } if has_losses => Some(3),
        Happening::Lost { .. } => Some(4),
        Happening::Moved { .. } => Some(5),
        _ => None,
    };
    let (_, event) = events().filter_map(|event| Some((rank(event)?, event))).min_by_key(|(rank, _)| *rank)?;
    Some(event.brief.as_ref().unwrap_or(&event.text).clone())
}
