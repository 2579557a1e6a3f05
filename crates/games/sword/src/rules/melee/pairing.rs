//! Where each pair of men stands to fight. It bears on no roll, but the fallen lie there.

use adelante_geometry::rounded;

use crate::rules::prelude::*;

/// Between one pair and the next along a row, between the two of a pair, and between rows.
const ALONG: Inches = 1.1;
const APART: Inches = 0.9;
const ROWS_APART: Inches = 2.0;
const PAIRS_TO_A_ROW: usize = 7;
/// Any more pairs than fill these share their places.
const ROWS: usize = 3;

/// The middle of a fight, facing from the charger to the defender.
#[derive(Clone, Copy)]
pub struct Front(Pose);

impl Front {
    /// Midway between the two men who are nearest each other.
    pub fn between(charger: &Body, defender: &Body) -> Self {
        let pairs =
            charger.bases().flat_map(|own| defender.bases().map(move |other| Segment::new(own.at(), other.at())));
        let centres = Segment::new(charger.centre(), defender.centre());
        let nearest = min_by_score(pairs, |gap| gap.length()).unwrap_or(centres);
        Self(Pose::new(nearest.middle(), centres.heading()))
    }

    /// The charger's place and the defender's, for a pair that is counted from the middle outwards.
    pub fn places(self, table: &Table, pair: usize) -> [Point; 2] {
        let outwards = |count: usize| count.div_ceil(2) as f64 * if count.is_multiple_of(2) { -1.0 } else { 1.0 };
        let ahead = outwards(pair / PAIRS_TO_A_ROW % ROWS) * ROWS_APART;
        let left = outwards(pair % PAIRS_TO_A_ROW) * ALONG;
        let place = |offset: Inches| rounded(self.0.offset(ahead + offset, left).clamp(Point::ZERO, table.ground.size));
        [place(-APART / 2.0), place(APART / 2.0)]
    }
}
