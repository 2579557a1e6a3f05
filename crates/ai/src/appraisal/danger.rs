//! Judging a spot by eye: who can see it, and how much fire it would give and take.

use adelante_engine::TerrainKind;
use adelante_geometry::{Inches, Point, Segment};

use super::{Appraisal, Force, Role};

/// What is left of a volley's effect against troops in cover.
const COVERED: f64 = 0.4;
/// How near a unit's middle is to a wall that it stands behind.
const BEHIND_A_WALL: Inches = 1.8;
/// Enough to put a point clearly outside a house.
const OUTSIDE: Inches = 0.1;
/// Ranges are judged between middles, so the doubt is given to the enemy.
const RANGE_MARGIN: Inches = 1.0;

impl Appraisal<'_> {
    pub fn is_in(&self, kind: TerrainKind, point: Point) -> bool {
        self.ground.find(kind, point).is_some()
    }

    /// Whether two spots can exchange fire, a house being seen and fired from at its nearest wall.
    pub fn has_sight(&self, a: Point, b: Point) -> bool {
        let outside = |at: Point, towards: Point| match self.ground.find(TerrainKind::House, at) {
            Some(house) => house.outline.nearest_on_edge(towards).move_towards(towards, OUTSIDE),
            None => at,
        };
        self.sight.blocker(outside(a, b), outside(b, a)).is_none()
    }

    /// How much of a volley from `from` would tell on troops at `at`.
    pub fn exposure(&self, at: Point, from: Point) -> f64 {
        if self.is_dug_in(at) || self.is_walled(at, from) { COVERED } else { 1.0 }
    }

    fn is_dug_in(&self, at: Point) -> bool {
        self.is_in(TerrainKind::House, at)
            || self.is_in(TerrainKind::Wood, at)
            || self.is_in(TerrainKind::Riverbed, at) && !self.is_in(TerrainKind::Road, at)
    }

    fn is_walled(&self, at: Point, from: Point) -> bool {
        let mut walls = self.ground.walls_across(Segment::new(from, at));
        walls.any(|wall| wall.line.distance_to_point(at) < BEHIND_A_WALL && !self.ground.is_outside(wall, at))
    }

    /// The hits a turn that the enemy could put on a spot, were it his only target.
    pub fn threat(&self, at: Point) -> f64 {
        let mut hits = 0.0;
        for enemy in &self.enemies {
            if is_within(enemy.range + RANGE_MARGIN, enemy.at, at) && self.has_sight(enemy.at, at) {
                hits += enemy.firepower * self.exposure(at, enemy.at);
            }
        }
        hits
    }

    /// The hits a turn that a unit could make from a spot.
    pub fn opportunity(&self, force: &Force, at: Point) -> f64 {
        let mut best: f64 = 0.0;
        for enemy in &self.enemies {
            if best >= force.firepower {
                break;
            }
            if is_within(force.range - RANGE_MARGIN, enemy.at, at) && self.has_sight(at, enemy.at) {
                best = best.max(force.firepower * self.exposure(enemy.at, at));
            }
        }
        best
    }

    /// How far the enemy's foot near a spot can shoot.
    pub fn enemy_reach(&self, at: Point) -> Inches {
        let near = self.enemies.iter().filter(|enemy| enemy.role == Role::Foot && is_within(enemy.range, enemy.at, at));
        near.map(|enemy| enemy.range).fold(self.stride, f64::max)
    }

    pub fn enemy_weight_within(&self, reach: Inches, at: Point) -> f64 {
        steady_weight_within(&self.enemies, reach, at)
    }

    pub fn own_weight_within(&self, reach: Inches, at: Point) -> f64 {
        steady_weight_within(&self.friends, reach, at)
    }
}

fn steady_weight_within(army: &[Force], reach: Inches, at: Point) -> f64 {
    army.iter().filter(|force| force.is_steady && is_within(reach, force.at, at)).map(|force| force.weight).sum()
}

fn is_within(reach: Inches, a: Point, b: Point) -> bool {
    reach >= 0.0 && a.distance_squared(b) <= reach * reach
}
