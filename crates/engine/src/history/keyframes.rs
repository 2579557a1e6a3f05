//! Whole states kept at intervals, so that finding any moment of a battle takes only the steps since the last of them.

use super::Step;
use crate::state::{Change, Facts};

/// The keyframes of one history, made as they are first passed.
///
/// One is kept once the changes since the last outweigh the state, so they never take more room than the history.
#[derive(Default)]
pub struct Keyframes(Vec<Keyframe>);

struct Keyframe {
    steps_taken: usize,
    state: Facts,
}

impl Keyframes {
    /// The state once all of these steps had been taken. They are the first steps of the history.
    pub fn state_after(&mut self, steps: &[Step]) -> Facts {
        let usable = self.0.partition_point(|keyframe| keyframe.steps_taken <= steps.len());
        let is_extending = usable == self.0.len();
        let (start, mut state) = match self.0[..usable].last() {
            Some(keyframe) => (keyframe.steps_taken, keyframe.state.clone()),
            None => (0, Facts::default()),
        };
        let mut changed = 0;
        for (place, step) in steps.iter().enumerate().skip(start) {
            step.changes.iter().for_each(|change| state.apply(change));
            changed += step.changes.iter().map(Change::size).sum::<usize>();
            if is_extending && changed > state.size() {
                self.0.push(Keyframe { steps_taken: place + 1, state: state.clone() });
                changed = 0;
            }
        }
        state
    }

    /// Forgets what came after so many steps, which have been undone.
    pub fn truncate(&mut self, steps_kept: usize) {
        self.0.retain(|keyframe| keyframe.steps_taken <= steps_kept);
    }
}
