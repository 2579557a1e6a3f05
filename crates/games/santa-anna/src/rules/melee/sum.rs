//! The sum behind a melee: the front rank and the leaders' ratings, times every multiplier.

use adelante_geometry::Aspect;
use adelante_tabletop::ranks::slots::ranks_with;
use strum::VariantArray;

use super::Clash;
use crate::charts::{Edge, Factor, Fraction, Melee, Shelter};
use crate::rules::fire::cover::shelter;
use crate::rules::pool::{Pool, Source};
use crate::rules::prelude::*;

/// Ratings are added before anything is multiplied.
pub fn pool(chart: &Melee, fighters: usize, ratings: usize, edges: &[Edge]) -> Pool {
    let has = |edge| edges.contains(&edge);
    let is_excluded = |edge| match edge {
        Edge::HorseCharging => has(Edge::HorseOnFoot),
        Edge::Disordered => has(Edge::Fleeing),
        Edge::AgainstHalfCover => has(Edge::AgainstFullCover),
        _ => false,
    };
    let applying = Edge::VARIANTS.iter().copied().filter(|edge| has(*edge) && !is_excluded(*edge));
    Pool {
        source: Source::Melee { fighters, ratings },
        base: Fraction::whole(fighters + ratings),
        factors: applying.map(|edge| Factor::charted(&chart.multipliers, edge)).collect(),
    }
}

/// The chances that the first pool wins, ties and loses.
pub fn odds(first: &Pool, second: &Pool) -> [f64; 3] {
    let theirs = second.chances();
    let mut wins = 0.0;
    let mut ties = 0.0;
    let mut they_have_fewer = 0.0;
    for (sixes, chance) in first.chances().into_iter().enumerate() {
        let they_have_as_many = theirs.get(sixes).copied().unwrap_or(0.0);
        wins += chance * they_have_fewer;
        ties += chance * they_have_as_many;
        they_have_fewer += they_have_as_many;
    }
    [wins, ties, f64::max(1.0 - wins - ties, 0.0)]
}

/// Answers what dice each side of a melee has.
#[derive(SystemParam)]
pub struct MeleeDice<'w, 's> {
    charts: Res<'w, Charts>,
    profiles: Profiles<'w, 's>,
    leaders: Leaders<'w, 's>,
    nerves: Nerves<'w, 's>,
    turns: Record<'w, 's, ThisTurn>,
    unloaded: Marked<'w, 's, Unloaded>,
}

impl MeleeDice<'_, '_> {
    /// The charger's pool and the defender's, with the charger in contact.
    pub fn pools(&self, table: &Table, clash: Clash, charger: &Body) -> [Pool; 2] {
        let defender = table.unit(clash.defender);
        [
            self.pool_of(table, charger, defender, self.chargers_edges(table, clash, charger, defender)),
            self.pool_of(table, defender, charger, defenders_edges(table, clash, charger, defender)),
        ]
    }

    fn chargers_edges(&self, table: &Table, clash: Clash, charger: &Body, defender: &Body) -> Vec<Edge> {
        let cover =
            if clash.is_by_ladder { Shelter::Full } else { shelter(table, &self.charts, defender, charger.centre()) };
        let is_riding_down = charger.arm == Arm::Horse && self.profiles.is_formed(charger) && clash.is_straight_ahead;
        those_that_hold([
            (is_riding_down, Edge::HorseCharging),
            (is_riding_down && defender.arm == Arm::Foot && !is_square(defender), Edge::HorseOnFoot),
            (is_high(table, defender.centre()) && !is_high(table, clash.from), Edge::Uphill),
            (cover == Shelter::Half, Edge::AgainstHalfCover),
            (cover >= Shelter::Full, Edge::AgainstFullCover),
        ])
    }

    /// `edges` are those that it has for being the charger, or the defender.
    fn pool_of(&self, table: &Table, unit: &Body, enemy: &Body, mut edges: Vec<Edge>) -> Pool {
        let nerve = self.nerves.of(unit);
        edges.extend(those_that_hold([
            (is_square(unit) && enemy.arm == Arm::Horse, Edge::Square),
            (self.profiles.has(unit, Trait::Handicapped), Edge::Handicapped),
            (nerve >= Nerve::Disordered, Edge::Disordered),
            (unit.arm != Arm::Horse && enemy.arm == Arm::Horse, Edge::AgainstRiders),
            (self.turns.of(unit).has_lost_leader, Edge::LeaderHit),
            (self.unloaded.includes(unit) && unit.arm == Arm::Foot, Edge::Unloaded),
            (nerve >= Nerve::Broken, Edge::Fleeing),
        ]));
        let ratings = self.leaders.of(unit).iter().map(|leader| leader.officer.rating.dice()).sum();
        pool(&self.charts.melee, self.fighters(table, unit), ratings, &edges)
    }

    /// The men in a unit's first rank: one face of a square or a house, and all of a gun's crew.
    fn fighters(&self, table: &Table, unit: &Body) -> usize {
        if unit.house.is_some() {
            return rank_and_file(unit).count().min(self.charts.fire.figures_a_face.into());
        }
        let front = rank_and_file(unit).map(|man| man.rank).min();
        let first_rank = rank_and_file(unit).filter(|man| Some(man.rank) == front).count();
        match unit.formation {
            Formation::Square => first_rank.min(unit.men.len().saturating_sub(1).isqrt() + 1),
            // Spreading thin brings no more men to the point of contact.
            Formation::Open | Formation::Skirmish => {
                first_rank.min(ranks_with(&table.rules, unit, unit.formation, None).files)
            }
            _ => first_rank,
        }
    }
}

fn defenders_edges(table: &Table, clash: Clash, charger: &Body, defender: &Body) -> Vec<Edge> {
    let has_flanks = !is_square(defender) && defender.house.is_none();
    let aspect = defender.pose.map(|pose| Pose::new(defender.centre(), pose.facing).aspect_from(clash.from));
    those_that_hold([
        (is_high(table, charger.centre()) && !is_high(table, defender.centre()), Edge::Uphill),
        (has_flanks && aspect.is_some_and(|aspect| aspect != Aspect::Front), Edge::Flanked),
    ])
}

fn is_square(unit: &Body) -> bool {
    unit.formation == Formation::Square && unit.house.is_none()
}

fn is_high(table: &Table, point: Point) -> bool {
    [TerrainKind::Hill, TerrainKind::Dune].into_iter().any(|kind| table.ground.find(kind, point).is_some())
}
