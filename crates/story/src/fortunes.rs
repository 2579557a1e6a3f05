//! How the chance of winning moved through a battle, and the turns on which it turned.

use adelante_engine::{SideId, Viewer};
use adelante_geometry::min_by_score;
use bevy_ecs::prelude::World;
use serde::{Deserialize, Serialize};

use crate::chronicle::Chronicle;
use crate::incident::Incident;
use crate::narrator::Narrator;
use crate::stretch::Stretch;

/// A side's chance of winning from the state in a world. `None` under rules that the computer cannot judge.
pub type Judge = fn(&World, SideId) -> Option<f64>;

/// A longer battle is judged only every few steps.
const MAX_MOMENTS: usize = 400;
const MIN_TURNING_POINTS: usize = 3;
const MAX_TURNING_POINTS: usize = 6;
/// A turn's claim is the change in the chance, and this much for each unit of its main incident's weight.
const CLAIM_OF_WEIGHT: f64 = 0.01;
/// Beyond the fewest, a turn needs this claim.
const MIN_CLAIM: f64 = 0.14;
/// A smaller change in the chance favours nobody.
const MIN_SWING: f64 = 0.03;

#[derive(Default)]
pub struct Fortunes {
    /// In order, from the end of set-up. There are none if the chance cannot be judged.
    pub moments: Vec<Moment>,
    /// In order.
    pub turning_points: Vec<TurningPoint>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Moment {
    pub step: usize,
    pub turn: u32,
    /// The first side's.
    pub chance: f64,
}

/// The first side's chance as a turn began and as it ended.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Swing {
    pub before: f64,
    pub after: f64,
}

pub struct TurningPoint {
    pub turn: usize,
    /// Absent if the chance is not known, or hardly moved.
    pub swing: Option<Swing>,
    /// What did most to bring it about, among the incidents of its turn.
    pub incident: Incident,
    pub headline: String,
    /// The step of the history that settled that incident.
    pub step: usize,
}

impl Swing {
    pub fn gainer(self) -> SideId {
        if self.after > self.before { SideId::First } else { SideId::Second }
    }

    /// The gainer's chance: "from 41% to 63%".
    pub fn in_words(self) -> String {
        let [before, after] =
            [self.before, self.after].map(|it| 100.0 * if self.gainer() == SideId::First { it } else { 1.0 - it });
        format!("{before:.0}% to {after:.0}%")
    }

    fn size(self) -> f64 {
        (self.after - self.before).abs()
    }
}

impl TurningPoint {
    fn claim(&self) -> f64 {
        self.swing.map_or(0.0, Swing::size) + CLAIM_OF_WEIGHT * self.incident.weight()
    }
}

impl Fortunes {
    /// The chance rests on every secret. For anyone but the umpire of a finished battle, turns go by weight alone.
    pub fn of(chronicle: &Chronicle, judge: Judge) -> Self {
        let moments = moments(chronicle, judge).unwrap_or_default();
        let chance_after = |turn: usize| {
            let step = chronicle.step_of(chronicle.turns[turn].events.end);
            let is_last = turn + 1 == chronicle.turns.len();
            moments.last().and_then(|last| if is_last { Some(last.chance) } else { chance_at(chronicle, judge, step) })
        };
        let chances: Vec<Option<f64>> = (0..chronicle.turns.len()).map(chance_after).collect();
        let point = |turn: usize| {
            let swing = chances[turn - 1].zip(chances[turn]).map(|(before, after)| Swing { before, after });
            turning_point(chronicle, turn, swing.filter(|swing| swing.size() >= MIN_SWING))
        };
        let mut turning_points: Vec<TurningPoint> = (1..chronicle.turns.len()).filter_map(point).collect();
        turning_points.sort_by(|one, other| other.claim().total_cmp(&one.claim()));
        let worthy = turning_points.iter().filter(|point| point.claim() >= MIN_CLAIM).count();
        turning_points.truncate(worthy.clamp(MIN_TURNING_POINTS, MAX_TURNING_POINTS));
        turning_points.sort_by_key(|point| point.turn);
        let mut used = std::collections::HashSet::new();
        for point in turning_points.iter_mut().filter(|point| !used.insert(point.headline.clone())) {
            let stretch = Stretch::of_turns(chronicle, point.turn..point.turn + 1);
            point.headline = Narrator::another_headline(&stretch, &point.incident);
        }
        Self { moments, turning_points }
    }
}

fn chance_at(chronicle: &Chronicle, judge: Judge, step: usize) -> Option<f64> {
    chronicle.ask_world(step, |world| judge(world, SideId::First))
}

fn moments(chronicle: &Chronicle, judge: Judge) -> Option<Vec<Moment>> {
    let outcome = chronicle.last.outcome.as_ref().filter(|_| chronicle.last.viewer == Viewer::Umpire)?;
    let starts: Vec<usize> = chronicle.turns[1..].iter().map(|turn| chronicle.step_of(turn.events.start)).collect();
    let first = *starts.first()?;
    let last = chronicle.step_of(usize::MAX);
    let moment = |step, chance| Moment { step, turn: starts.partition_point(|start| *start <= step) as u32, chance };
    let mut moments = Vec::new();
    for step in (first..last).step_by((last - first).div_ceil(MAX_MOMENTS).max(1)) {
        moments.push(moment(step, chance_at(chronicle, judge, step)?));
    }
    moments.push(moment(last, outcome.score_for(SideId::First)));
    Some(moments)
}

fn turning_point(chronicle: &Chronicle, turn: usize, swing: Option<Swing>) -> Option<TurningPoint> {
    let stretch = Stretch::of_turns(chronicle, turn..turn + 1);
    let mut incidents = stretch.incidents();
    incidents.retain(Incident::is_a_scene);
    let explains = |incident: &Incident| swing.is_none_or(|swing| incident.gainer != Some(swing.gainer().enemy()));
    // A side may gain by the clock alone, and then nothing that happened is the reason.
    let swing = swing.filter(|_| incidents.iter().any(explains));
    incidents.retain(|incident| swing.is_none() || explains(incident));
    let incident = min_by_score(incidents, |incident| -incident.weight())?;
    let step = chronicle.step_of(chronicle.turns[turn].events.start + incident.at);
    Some(TurningPoint { turn, swing, headline: Narrator::headline(&stretch, &incident), incident, step })
}
