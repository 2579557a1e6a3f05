//! How near two units are for coming to grips. A garrison is at the walls of its house, wherever its figures are drawn.

use adelante_engine::{Feature, Ground};
use adelante_geometry::{Base, Inches, Segment, within};

use super::Body;
use crate::terrain::doors::is_walled_off;

impl Body {
    /// Whether it is within `limit` of another unit, whatever lies between them.
    pub fn is_near(&self, ground: &Ground, limit: Inches, other: &Self) -> bool {
        let is_near_house = |unit: &Self, house: &Feature| unit.bases().any(|base| is_beside(house, limit, &base));
        match [self.house, other.house].map(|house| house.map(|house| ground.feature(house))) {
            [None, None] => self.is_within(limit, other),
            [None, Some(house)] => is_near_house(self, house),
            [Some(house), None] => is_near_house(other, house),
            [Some(own), Some(theirs)] => {
                own.outline.edges().any(|face| within(theirs.outline.distance_to(face), limit))
            }
        }
    }

    /// The same, with no tall wall between.
    pub fn touches(&self, ground: &Ground, limit: Inches, other: &Self) -> bool {
        let touches_house = |unit: &Self, house: &Feature| {
            unit.bases().any(|base| is_beside(house, limit, &base) && !is_walled_off(ground, house, base.at()))
        };
        let is_touching = |mine: Base, theirs: Base| {
            within(mine.gap_to(&theirs), limit)
                && ground.tall_wall_across(Segment::new(mine.at(), theirs.at())).is_none()
        };
        match (self.house, other.house) {
            (None, Some(house)) => touches_house(self, ground.feature(house)),
            (Some(house), None) => touches_house(other, ground.feature(house)),
            (Some(_), Some(_)) => self.is_near(ground, limit, other),
            (None, None) => {
                self.is_within(limit, other)
                    && self.bases().any(|mine| other.bases().any(|theirs| is_touching(mine, theirs)))
            }
        }
    }
}

fn is_beside(house: &Feature, limit: Inches, base: &Base) -> bool {
    within(house.outline.gap_to(base), limit)
}
