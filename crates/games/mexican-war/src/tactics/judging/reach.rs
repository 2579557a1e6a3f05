//! Whether one unit could shoot at another or charge it, from spots where neither may be yet.

use adelante_geometry::Bounds;

use crate::rules::combat::charge::{can_charge, is_horse_at_house};
use crate::rules::fire::Row;
use crate::tactics::prelude::*;

/// The degrees that the width of a target adds to a stand's arc.
const TARGET_WIDTH: f64 = 5.0;
/// From the middles of two stands to their edges.
const BASES: Inches = 0.9;
/// A gun's base is deeper than a stand's.
const GUN_BASE: Inches = 0.3;
/// About how far the ends of two fronts can be nearer than their middles.
const WINGS: Inches = 4.5;
/// A unit's middle may be this much out of range of another's, and still some stand has a shot.
pub const SHOT_MARGIN: Inches = BASES + WINGS;
/// The same for a charge.
pub const CHARGE_MARGIN: Inches = 4.0;
/// A line of fire that passes this near the middle of other stands is masked.
const MASKED_WITHIN: Inches = 0.7;
/// What the bases save a charge over rough ground.
const BASES_IN_THE_ROUGH: Inches = 1.3;

impl Placed<'_> {
    /// A shot from where it stands.
    pub fn shot_at(&self, target: &Placed) -> Option<ExpectedFire> {
        if !self.is_roughly_in_range(target, 0.0) {
            return None;
        }
        let arc = self.survey.rules.charts.fire.arc + TARGET_WIDTH;
        let masks = std::cell::LazyCell::new(|| self.masks(target));
        self.shot_along(target, 0.0, |line| {
            (self.post.formation == Formation::Square || self.post.facing.is_within(arc, line.heading()))
                && masks.iter().all(|mask| mask.distance_to(line) > MASKED_WITHIN)
        })
    }

    /// A shot after it has turned, and come `step` nearer.
    pub fn shot_after(&self, step: Inches, target: &Placed) -> Option<ExpectedFire> {
        if !self.is_roughly_in_range(target, step) {
            return None;
        }
        self.shot_along(target, step, |_| true)
    }

    fn is_roughly_in_range(&self, target: &Placed, step: Inches) -> bool {
        self.troop.range > 0.0
            && !target.troop.is_officer()
            && self.post.at.distance(target.post.at) <= self.troop.range + step + SHOT_MARGIN
    }

    /// The fronts of the units that might be in the way.
    fn masks(&self, target: &Placed) -> Vec<Segment> {
        let axis = Segment::new(self.post.at, target.post.at);
        let is_overhead = self.post.is_high || target.post.is_high;
        let mut masks = Vec::new();
        for other in self.survey.in_area(Bounds::around(axis).grown(WINGS)) {
            let is_third_party = other.id != self.troop.id && other.id != target.troop.id;
            if is_third_party && (other.post.is_high || !is_overhead) && axis.distance_to_point(other.post.at) < WINGS {
                masks.push(other.post.front);
            }
        }
        masks
    }

    fn shot_along(&self, target: &Placed, step: Inches, is_clear: impl Fn(Segment) -> bool) -> Option<ExpectedFire> {
        let survey = self.survey;
        let front = target.post.front;
        let slack = BASES + step;
        let abreast = self.stands_abreast();
        let mut stands = 0;
        for stand in 0..abreast {
            let muzzle = self.post.front.at(if abreast > 1 { f64::from(stand) / f64::from(abreast - 1) } else { 0.5 });
            let lines = [front.nearest(muzzle), front.from, front.to].map(|mark| Segment::new(muzzle, mark));
            if lines.into_iter().any(|line| line.length() <= self.troop.range + slack && is_clear(line)) {
                stands += 1;
            }
        }
        if stands == 0 || !survey.field.has_sight(self.post.at, target.post.at) {
            return None;
        }
        let range = front.distance_to_point(self.post.at) - slack - GUN_BASE;
        let row = Row::of(survey.body(target.troop), survey.country.is_covered(&target.post, self.post.at));
        Some(self.fire(range, stands, row))
    }

    /// What a charge is worth to it, allowing for its test to go in, if it is within a move of the target.
    pub fn charge_at(&self, target: &Placed, stake: f64) -> Option<f64> {
        let survey = self.survey;
        let from = self.post.at;
        let pace = self.troop.pace;
        if from.distance(target.post.at) > pace + CHARGE_MARGIN {
            return None;
        }
        let unit = survey.body(self.troop);
        let contact = target.post.front.nearest(from);
        if !can_charge(unit, survey.rules.profiles.of(unit), self.post.formation)
            || is_horse_at_house(unit, survey.body(target.troop))
            || from.distance(contact) - BASES > pace
            || survey.country.effort(from, contact) - BASES_IN_THE_ROUGH > pace
        {
            return None;
        }
        Some(self.passes() * self.lone_clash(target, stake))
    }
}
