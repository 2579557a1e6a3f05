//! Where a house is seen out of, and shot at.

use adelante_geometry::{Inches, Point, Pose};

use crate::Feature;

/// How far outside a house its loopholes are taken to be, so that the house does not screen them.
const SILL: Inches = 0.01;
const MARKS_TO_A_FACE: usize = 3;

impl Feature {
    /// Evenly spaced loopholes along every face, each looking outwards.
    pub fn loopholes(&self, to_a_face: usize) -> impl Iterator<Item = Pose> + '_ {
        self.outline.edges().flat_map(move |face| {
            let loophole = move |index: usize| face.at((index as f64 + 0.5) / to_a_face as f64);
            (0..to_a_face).map(move |index| Pose::new(loophole(index), face.heading().right()).shifted(SILL, 0.0))
        })
    }

    /// The spots that range and sight are measured to, for it or its garrison.
    pub fn marks(&self) -> impl Iterator<Item = Point> + '_ {
        self.loopholes(MARKS_TO_A_FACE).map(|pose| pose.at)
    }
}
