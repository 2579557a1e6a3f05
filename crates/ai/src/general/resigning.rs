//! When to offer to resign. The forecast raises the question, and playing the battle out settles it.

use adelante_engine::Seat;
use serde::{Deserialize, Serialize};

use super::General;
use super::trial::Trial;
use crate::judgement::{ArmyFeature, Position};
use crate::tactics::Tactics;

/// The chance of winning under which a battle looks lost: as a rule, and when no goal can be reached in time.
const HOPELESS: f64 = 0.04;
const HOPELESS_WHEN_TOO_LATE: f64 = 0.2;
/// Goals that are less in reach than this cannot be reached.
const OUT_OF_REACH: f64 = 0.02;
/// An army with more than this share of the weight on the table always fights on.
const STRONG_ENOUGH: f64 = 0.4;
/// It plays the battle out so many times, or for so many orders if that comes first.
const TRIALS: usize = 24;
const MAX_ORDERS: usize = 2000;

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub enum Hope {
    #[default]
    Alive,
    /// The battle has looked lost for one turn.
    Fading,
    /// And for longer, but it has yet to make sure.
    Faint,
    Lost,
}

impl Hope {
    pub fn a_turn_on(self, position: &Position, chance: f64) -> Self {
        match self {
            _ if !looks_lost(position, chance) => Self::Alive,
            Self::Alive => Self::Fading,
            Self::Fading | Self::Faint => Self::Faint,
            Self::Lost => Self::Lost,
        }
    }
}

fn looks_lost(position: &Position, chance: f64) -> bool {
    let goals =
        [ArmyFeature::PlaceInReach, ArmyFeature::QuarryInReach, ArmyFeature::JourneyInTime, ArmyFeature::Points];
    let in_reach: f64 = goals.into_iter().map(|feature| position.own(feature)).sum();
    let must_score = position.own(ArmyFeature::HasGoals) > 0.0 && position.own(ArmyFeature::Leading) == 0.0;
    let least = if must_score && in_reach < OUT_OF_REACH { HOPELESS_WHEN_TOO_LATE } else { HOPELESS };
    chance < least && position.own(ArmyFeature::Strength) < STRONG_ENOUGH
}

/// The forecast is sometimes far out, so one trial that is not lost is reason to fight on.
pub fn put_to_the_test<T: Tactics>(general: &General<T>, seat: &Seat) -> Hope {
    let Some(mut table) = seat.lookahead() else { return Hope::Alive };
    let snapshot = seat.snapshot();
    // A copy, so that being asked changes none of its later choices.
    let mut rng = general.rng.clone();
    let mut orders = 0;
    for _ in 0..TRIALS {
        let trial = Trial { snapshot: &snapshot, side: seat.side(), last_turn: u32::MAX, seed: rng.word() };
        let played = trial.play(general, &general.plan, &mut table);
        if played.chance_of_winning > HOPELESS {
            return Hope::Alive;
        }
        orders += played.orders;
        if orders > MAX_ORDERS {
            break;
        }
    }
    Hope::Lost
}
