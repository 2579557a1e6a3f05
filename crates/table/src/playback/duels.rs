//! A round of duels: the men step out in pairs, and each pair is settled in turn.

use adelante_art::{Action, Activity, Manoeuvre};
use adelante_engine::{Duel, UnitId, UnitView};
use adelante_geometry::{Heading, Path, Pose, min_by_score};

use super::script::Script;
use super::timeline::Cue;
use super::unit_events::is_machine;

/// In seconds: stepping out, from one pair's first blow to the next's, and the most that those add up to.
const PAIRING_OFF: f64 = 0.6;
const STAGGER: f64 = 0.35;
const LONGEST_ROUND: f64 = 2.5;

impl Script<'_> {
    /// The attacker is first. Returns when the blows begin.
    pub fn fight_duels(&mut self, units: [UnitId; 2], duels: &[Duel]) -> f64 {
        let set_out = self.take_time(PAIRING_OFF);
        let first_blow = self.timeline.ready;
        for (side, id) in units.into_iter().enumerate() {
            let Some((was, pose)) = self.units.get(&id).and_then(|unit| Some((unit, unit.pose()?))) else { continue };
            let is = paired_off(was, side, duels);
            let way = Manoeuvre::new(Path::new(pose.at, [pose.at]), was, &is, &[]);
            self.go(id, way, &is, set_out..first_blow);
        }
        let stagger = STAGGER.min(LONGEST_ROUND / duels.len() as f64) / self.rate;
        for (number, duel) in duels.iter().enumerate() {
            let start = first_blow + stagger * number as f64;
            let action = Action::Clash(vec![duel.at[0].midpoint(duel.at[1])]);
            let settled = start + action.impact() / self.rate;
            let doers = units.map(|unit| (unit, Activity::Fighting)).into();
            self.timeline.cues.push(Cue { start, rate: self.rate, action, doers });
            if duel.is_fatal {
                let loser = usize::from(duel.attacker_won);
                self.fell(units[loser], 1, &[duel.at[loser]], settled);
                self.fallen_in_duels.push(duel.at[loser]);
            }
            self.timeline.ready = settled + stagger;
        }
        first_blow
    }
}

/// The nearest free man takes each place, and faces his opponent. A gun or a vehicle stays where it is.
fn paired_off(unit: &UnitView, side: usize, duels: &[Duel]) -> UnitView {
    let mut unit = unit.clone();
    let mut free: Vec<usize> =
        (0..unit.figures.len()).filter(|index| !is_machine(unit.figures[*index].model)).collect();
    for duel in duels {
        let [place, opponent] = [duel.at[side], duel.at[1 - side]];
        let nearest = min_by_score(0..free.len(), |index| unit.figures[free[*index]].base.at().distance(place));
        let Some(man) = nearest.map(|index| free.swap_remove(index)) else { break };
        let base = &mut unit.figures[man].base;
        base.pose = Pose::new(place, Heading::between(place, opponent).unwrap_or(base.pose.facing));
    }
    unit
}
