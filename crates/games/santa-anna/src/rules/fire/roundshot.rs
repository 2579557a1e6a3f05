//! Roundshot's path: the ranks that it meets, and the formed units of either side that stand behind its target.

use adelante_engine::{Sightlines, Viewpoint, chance};
use adelante_geometry::Bounds;
use adelante_tabletop::manning::manned_walls;

use super::Gunnery;
use super::sum::roundshot_rolls;
use crate::charts::{Multiplier, Weapon};
use crate::rules::pool::Pool;
use crate::rules::prelude::*;

/// Two men who are both grazed are one rank, unless this many radii lie between them along the ball's path.
const RADII_BETWEEN_RANKS: f64 = 1.3;
/// Further than any unit is deep.
const RIGHT_THROUGH: Inches = 100.0;

/// A ball's line through its target, and the men that it meets: one to a rank.
#[derive(Clone)]
pub struct Ball {
    pub line: Segment,
    pub ranks: Vec<Base>,
}

/// A unit that a ball goes on into.
#[derive(Clone)]
pub struct UnitBehind {
    pub unit: UnitId,
    pub ranks: Vec<Base>,
    pub pool: Pool,
    pub rolls: usize,
}

impl UnitBehind {
    pub fn chance_of_a_hit(&self) -> f64 {
        chance::at_least(&self.pool.chances_over(self.rolls), 1)
    }
}

/// The line through a formed target on which a ball meets most of its men. It goes only as far as the gun can see.
pub fn best_line(table: &Table, profiles: &Profiles, gun: &Body, target: &Body, muzzle: Point) -> Option<Ball> {
    if !profiles.is_formed(target) {
        return None;
    }
    let bases: Vec<Base> = rank_and_file(target).filter_map(|man| man.base).collect();
    let piece = gun.piece?.base?;
    let guns_walls = manned_walls(table, gun);
    let targets_walls = manned_walls(table, target);
    let sight = Sightlines::new(&table.ground, table.between(gun, target));
    let is_seen = |man: Base| {
        sight
            .blocker_among(Viewpoint::new(piece, &guns_walls), Viewpoint::new(man, &targets_walls), std::iter::empty())
            .is_none()
    };
    let aimed_at = |aim: &Base| {
        let line = Segment::new(muzzle, aim.at() + Segment::new(muzzle, aim.at()).heading().vector() * RIGHT_THROUGH);
        let on_line = |man: &Base| Base { pose: Pose { at: line.nearest(man.at()), ..man.pose }, ..*man };
        let mut ranks = ranks_met(&bases, line);
        ranks.retain(|man| is_seen(*man) && is_seen(on_line(man)));
        Ball { line: Segment::new(muzzle, on_line(ranks.last().unwrap_or(aim)).at()), ranks }
    };
    min_by_score(bases.iter().filter(|man| is_seen(**man)).map(aimed_at), |ball| -(ball.ranks.len() as f64))
}

/// The formed units in a ball's path once it has flown the line `aimed`, nearest first.
pub fn units_behind(
    table: &Table,
    gunnery: &Gunnery,
    gun: &Body,
    weapon: &Weapon,
    target: &Body,
    aimed: Segment,
) -> Vec<UnitBehind> {
    // A ball that strikes a house stays in it.
    if target.house.is_some() {
        return Vec::new();
    }
    let chart = &gunnery.charts.fire;
    let onward = Segment::new(aimed.to, aimed.to + aimed.heading().vector() * chart.roundshot_carries);
    let sight = Sightlines::new(&table.ground, Bounds::around(onward));
    let is_reached = |base: &Base| {
        table.ground.tall_wall_across(Segment::new(onward.from, base.at())).is_none()
            && sight.blocker(onward.from, base.at()).is_none()
    };

    let mut behind = Vec::new();
    for unit in table.near(Bounds::around(onward).grown(BOX_SLACK)) {
        if unit.id == gun.id || unit.id == target.id || !unit.is_present() || !gunnery.profiles.is_formed(unit) {
            continue;
        }
        let bases: Vec<Base> = rank_and_file(unit).filter_map(|man| man.base).collect();
        let mut ranks = ranks_met(&bases, onward);
        ranks.retain(is_reached);
        let Some(first) = ranks.first() else { continue };
        let range = gun.piece.and_then(|piece| piece.base).map_or(aimed.length(), |piece| piece.gap_to(first));
        let mut multipliers = gunnery.targets_multipliers(table, gun, unit, false);
        multipliers.push(Multiplier::Roundshot);
        let pool = gunnery.pool(table, gun, weapon, &[range], &multipliers);
        behind.push(UnitBehind { unit: unit.id, pool, rolls: roundshot_rolls(chart, ranks.len()), ranks });
    }
    let distance = |unit: &UnitBehind| unit.ranks[0].at().distance(aimed.from);
    behind.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    behind
}

/// The men that a ball meets on a line: one to a rank, nearest first.
fn ranks_met(bases: &[Base], line: Segment) -> Vec<Base> {
    let mut met: Vec<Base> = bases.iter().filter(|base| base.gap_to_segment(line) <= 0.0).copied().collect();
    met.sort_by(|a, b| a.at().distance(line.from).total_cmp(&b.at().distance(line.from)));
    let ahead = |base: &Base| (base.at() - line.from).dot(line.heading().vector());
    met.dedup_by(|next, kept| ahead(next) - ahead(kept) < kept.size.radius() * RADII_BETWEEN_RANKS);
    met
}
