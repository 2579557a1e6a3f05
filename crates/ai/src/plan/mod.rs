//! The general's plan: a posture for every unit, chosen each turn, and the bodies that those make.
//!
//! It is made from the objectives, the ground and the armies, and never from a scenario's name or coordinates.

mod bodies;
mod garrison;
mod objectives;
mod postures;

use std::collections::BTreeMap;

use adelante_engine::{Mission, UnitId};
use adelante_geometry::Point;
use serde::{Deserialize, Serialize};

use crate::appraisal::{Appraisal, Station};
use crate::personality::{Job, Personality};

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    #[serde(rename = "temper")]
    pub personality: Personality,
    #[serde(default)]
    duties: BTreeMap<UnitId, Assignment>,
    /// What each unit weighed as the turn began, and as the one before did, to tell who is being worn down.
    #[serde(default)]
    weights: [BTreeMap<UnitId, f64>; 2],
    #[serde(default)]
    situation: Option<Situation>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Assignment {
    mission: Mission,
    station: Station,
    /// Where its objective was.
    objective: Point,
    /// The enemy that it is striking at, who may move.
    quarry: Option<UnitId>,
    objective_index: Option<usize>,
}

/// What a plan depends on. While this stays the same, so does the plan.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Situation {
    turn: u32,
    is_set_up: bool,
    /// Whether it holds each place.
    holds: Vec<bool>,
    /// The units that have been sent for, and those that have yet to be given a posture.
    errands: Vec<UnitId>,
    newcomers: usize,
}

impl Plan {
    pub fn new(personality: Personality) -> Self {
        Self { personality, duties: BTreeMap::new(), weights: Default::default(), situation: None }
    }

    fn situation(&self, field: &Appraisal) -> Situation {
        let mut errands: Vec<UnitId> = field.aims.errands.iter().map(|errand| errand.unit).collect();
        errands.sort();
        Situation {
            turn: field.turn(),
            is_set_up: field.question.is_set_up,
            holds: field.places().map(|(_, is_ours)| is_ours).collect(),
            errands,
            newcomers: field.army().filter(|force| !self.duties.contains_key(&force.unit.id)).count(),
        }
    }

    /// Whether it has yet to be made for this turn.
    pub fn is_out_of_date(&self, turn: u32) -> bool {
        self.situation.as_ref().is_none_or(|situation| situation.turn != turn)
    }

    /// Whether the two would have the army do the same.
    pub fn is_like(&self, other: &Self) -> bool {
        self.duties == other.duties && self.personality.boldness == other.personality.boldness
    }

    /// Those that the most weight has been given come first.
    pub fn chief_jobs(&self) -> Vec<Job> {
        let mut jobs: Vec<(Job, f64)> = Vec::new();
        for (unit, assignment) in &self.duties {
            let job = Job { posture: assignment.station.posture, objective: assignment.objective_index };
            let weight = self.weights[0].get(unit).copied().unwrap_or(0.0);
            match jobs.iter_mut().find(|(other, _)| *other == job) {
                Some((_, total)) => *total += weight,
                None => jobs.push((job, weight)),
            }
        }
        jobs.sort_by(|(_, one), (_, other)| other.total_cmp(one));
        jobs.into_iter().map(|(job, _)| job).collect()
    }

    /// Gives each unit its mission, which is chosen anew if the situation has changed.
    pub fn review(&mut self, field: &mut Appraisal) {
        if self.situation.as_ref() != Some(&self.situation(field)) {
            if self.is_out_of_date(field.turn()) {
                self.weights.swap(0, 1);
                self.weights[0] = field.army().map(|force| (force.unit.id, force.weight)).collect();
            }
            let choices = postures::choose(field, &self.duties, &self.weights[1]);
            self.duties = bodies::draw_up(field, &choices);
            self.situation = Some(self.situation(field));
        }
        for assignment in self.duties.values_mut() {
            if let Some(quarry) = assignment.quarry.and_then(|quarry| field.enemy(quarry))
                && let Mission::Take(at) = &mut assignment.mission
            {
                *at = quarry.at;
            }
        }
        field.assign(|unit| self.duties.get(&unit).map(|it| (it.mission, Some(it.station))));
    }
}
