//! Roundshot's path: the ranks that it meets, and the formed units of either side that stand behind its target.

use adelante_engine::{Sightlines, chance};
use adelante_geometry::Bounds;

use super::multipliers::{crew_factor, firers_facts, targets_facts};
use super::sum::{With, pool, roundshot_rolls};
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::*;
use crate::tabletop::hand::hits_scored;

/// Two men who are both grazed are one rank, unless this many radii lie between them along the ball's path.
const RADII_BETWEEN_RANKS: f64 = 1.3;

/// The men that a ball meets on a line: one to a rank, nearest first.
pub fn ranks_met(bases: &[Base], line: Segment) -> Vec<Base> {
    let mut met: Vec<Base> = bases.iter().filter(|base| base.gap_to_segment(line) <= 0.0).copied().collect();
    met.sort_by(|a, b| a.at().distance(line.from).total_cmp(&b.at().distance(line.from)));
    let ahead = |base: &Base| (base.at() - line.from).dot(line.heading().vector());
    met.dedup_by(|next, kept| ahead(next) - ahead(kept) < kept.size.radius() * RADII_BETWEEN_RANKS);
    met
}

/// A unit that a ball goes on into.
pub struct UnitBehind {
    pub unit: UnitId,
    pub ranks: Vec<Base>,
    pub pool: Pool,
    pub rolls: usize,
}

/// The formed units in a ball's path once it has flown the line `aimed`, nearest first.
pub fn units_behind(table: &Table, gun: &Troop, target: &Troop, aimed: Segment) -> Vec<UnitBehind> {
    let chart = &table.charts.fire;
    let mut behind = Vec::new();
    // A ball that strikes a house stays in it.
    let Some(weapon) = gun.weapon().filter(|_| target.house.is_none()) else { return behind };
    let onward = Segment::new(aimed.to, aimed.to + aimed.heading().vector() * chart.roundshot_carries);
    let ground = Sightlines::new(&table.ground, Bounds::around(onward));
    for troop in table.troops.iter() {
        if troop.id == gun.id || troop.id == target.id || !troop.is_present() || !troop.is_formed() {
            continue;
        }
        let bases: Vec<Base> = troop.rank_and_file().filter_map(|man| man.base).collect();
        let mut ranks = ranks_met(&bases, onward);
        let is_walled_off = |base: &Base| table.ground.tall_wall_across(Segment::new(onward.from, base.at())).is_some();
        ranks.retain(|base| !is_walled_off(base) && ground.blocker(onward.from, base.at()).is_none());
        let Some(first) = ranks.first() else { continue };
        let range = gun.piece.and_then(|piece| piece.base).map_or(aimed.length(), |piece| piece.gap_to(first));
        let mut facts = firers_facts(table, gun);
        facts.extend(targets_facts(table, gun, troop, false));
        facts.push(With::Roundshot);
        let mut pool = pool(chart, weapon, [range], &facts);
        pool.factors.extend(crew_factor(table, gun));
        behind.push(UnitBehind { unit: troop.id, pool, rolls: roundshot_rolls(chart, ranks.len()), ranks });
    }
    let distance = |unit: &UnitBehind| unit.ranks[0].at().distance(aimed.from);
    behind.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    behind
}

impl UnitBehind {
    /// "3 ranks of Rifles".
    fn phrase(&self, table: &Table) -> String {
        format!("{} of {}", counted(self.ranks.len(), "rank"), table.troop(self.unit).name)
    }

    /// Adds its dice to the preview of a shot by `side`, with a warning if it is a friend.
    pub fn explain(&self, table: &Table, side: SideId, preview: &mut Preview) {
        let dice = format!("{} {}", counted(self.rolls, "roll"), self.pool.result());
        preview.line(format!("On through {}", self.phrase(table)), dice, Rule::Roundshot.key());
        let troop = table.troop(self.unit);
        if troop.side == side {
            let any_hit = chance::at_least(&self.pool.chances_over(self.rolls), 1);
            preview.risks.push(Odds::new(format!("The ball hits your own {}", troop.name), any_hit));
        }
    }

    /// Rolls for it, tells of that, and returns the hits.
    pub fn roll(&self, table: &Table, hand: &mut Hand, side: SideId) -> usize {
        let mut hits = 0;
        let mut rolls = Vec::new();
        for _ in 0..self.rolls {
            let (sixes, roll) = self.pool.roll(hand);
            hits += sixes;
            rolls.push(roll);
        }
        let text = format!("The ball went on through {}: {}.", self.phrase(table), hits_scored(hits));
        hand.tell(Rule::Roundshot.says(text).by(side).rolling(rolls));
        hits
    }
}
