//! The chance of winning from a position: a logistic model, with a small hidden layer where that has proved better.

use serde::{Deserialize, Serialize};
use strum::EnumCount;

/// About one army. Each is about 0 to 1, or -1 to 1, and none names a scenario.
#[derive(Clone, Copy, EnumCount)]
pub enum ArmyFeature {
    /// Its share of both armies' weight, and the logarithm of that.
    Strength,
    LogStrength,
    /// That share, as far as there is time to use it.
    StrengthInTime,
    Units,
    Running,
    Absent,
    Guns,
    Horse,
    Leaders,
    Firepower,
    FireThatBears,
    Sheltered,
    /// How near its units are to one another.
    Cohesion,
    /// The two that its game adds.
    Endurance,
    Resources,
    /// It would win if time were up, and that again as far as the end is near.
    Leading,
    LeadingLate,
    IsSecond,
    /// It has goals to score, and so the clock against it.
    HasGoals,
    /// Its points over those that it needs: now, for good, and at the most.
    Points,
    PointsSecured,
    OutOfReach,
    /// The points that it looks like having at the end, less those that it needs. Then the same, by its sign.
    LikelyMargin,
    LikelyLead,
    /// For the places that it is to hold: how far it dominates them, the worst of them, and whether it can get there.
    PlaceDominance,
    WorstPlace,
    PlaceInReach,
    /// For troops that are to leave or arrive.
    JourneyDone,
    JourneyInTime,
    JourneyDominance,
    /// For what it is to destroy, capture or break.
    QuarryDone,
    QuarryInReach,
    QuarryDominance,
}

pub type ArmyFeatures = [f64; ArmyFeature::COUNT];

/// A battle as one side sees it, in numbers.
#[derive(Clone)]
pub struct Position {
    pub(crate) own: ArmyFeatures,
    pub(crate) enemy: ArmyFeatures,
    /// The share of the turns that have gone, and how near the end is.
    pub(crate) clock: [f64; 2],
}

/// What each hidden node reads: both armies, the clock and a 1.
const INPUTS: usize = ArmyFeature::COUNT * 2 + 3;

impl Position {
    pub(crate) fn own(&self, feature: ArmyFeature) -> f64 {
        self.own[feature as usize]
    }

    /// From its own side, and from the enemy's.
    fn inputs(&self) -> [Vec<f64>; 2] {
        [
            [&self.own[..], &self.enemy, &self.clock, &[1.0]].concat(),
            [&self.enemy[..], &self.own, &self.clock, &[1.0]].concat(),
        ]
    }
}

/// It is read from both sides and the two are subtracted, so their chances add up to 1.
#[derive(Clone, Serialize, Deserialize)]
pub struct Forecast {
    /// The first row has a weight for each of an army's features. Each other is a hidden node: its inputs' weights, and then its own.
    pub rows: Vec<Vec<f64>>,
}

impl Default for Forecast {
    /// A first guess, with no hidden layer.
    fn default() -> Self {
        let mut direct = vec![0.0; ArmyFeature::COUNT];
        direct[ArmyFeature::Strength as usize] = 2.0;
        direct[ArmyFeature::LikelyLead as usize] = 0.7;
        direct[ArmyFeature::LeadingLate as usize] = 1.0;
        Self { rows: vec![direct] }
    }
}

impl Forecast {
    /// A node's own weight begins at nothing, so this changes no forecast.
    pub fn add_hidden_node(&mut self, mut small_number: impl FnMut() -> f64) {
        self.rows.push((0..INPUTS).map(|_| small_number()).chain([0.0]).collect());
    }

    pub(super) fn check(&self) -> Result<(), String> {
        match self.rows.split_first() {
            Some((direct, nodes))
                if direct.len() == ArmyFeature::COUNT && nodes.iter().all(|node| node.len() == INPUTS + 1) =>
            {
                Ok(())
            }
            _ => Err("the forecast was learnt with other features".into()),
        }
    }

    pub fn chance(&self, position: &Position) -> f64 {
        let mut log_odds = dot(&self.rows[0], &position.own) - dot(&self.rows[0], &position.enemy);
        let [own, enemy] = position.inputs();
        for node in &self.rows[1..] {
            log_odds += node[INPUTS] * (squash(dot(node, &own)) - squash(dot(node, &enemy)));
        }
        1.0 / (1.0 + libm::exp(-log_odds))
    }

    /// Adds to `slopes`, which is shaped as `rows` is, `times` the slope of the log-odds for each weight.
    pub fn add_slopes(&self, position: &Position, times: f64, slopes: &mut [Vec<f64>]) {
        for (slope, (own, enemy)) in slopes[0].iter_mut().zip(position.own.iter().zip(&position.enemy)) {
            *slope += times * (own - enemy);
        }
        for (inputs, sign) in position.inputs().iter().zip([times, -times]) {
            for (node, slopes) in self.rows[1..].iter().zip(&mut slopes[1..]) {
                let sum = dot(node, inputs);
                slopes[INPUTS] += sign * squash(sum);
                let steepness = sign * node[INPUTS] / ((1.0 + sum.abs()) * (1.0 + sum.abs()));
                for (slope, input) in slopes.iter_mut().zip(inputs) {
                    *slope += steepness * input;
                }
            }
        }
    }
}

fn dot(weights: &[f64], values: &[f64]) -> f64 {
    weights.iter().zip(values).map(|(weight, value)| weight * value).sum()
}

/// Into -1 to 1.
fn squash(number: f64) -> f64 {
    number / (1.0 + number.abs())
}
