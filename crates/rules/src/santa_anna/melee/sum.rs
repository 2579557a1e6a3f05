//! The sum behind a melee: the front rank and the leaders' ratings, times every multiplier.

use adelante_geometry::Aspect;

use super::Clash;
use crate::keyed::keyed_enum;
use crate::santa_anna::charts::{Melee, Shelter, factor};
use crate::santa_anna::fire::shelter;
use crate::santa_anna::fraction::Fraction;
use crate::santa_anna::pool::Pool;
use crate::santa_anna::prelude::*;
use crate::tabletop::slots::ranks_with;

keyed_enum! {
    /// Something that multiplies one side's melee dice.
    pub enum Edge {
        HorseCharging = "horse-charging",
        HorseOnFoot = "horse-on-foot",
        Square = "square",
        Handicapped = "handicapped",
        Disordered = "disordered",
        Uphill = "uphill",
        AgainstRiders = "against-riders",
        AgainstHalfCover = "against-half-cover",
        LeaderHit = "leader-hit",
        Unloaded = "unloaded",
        Flanked = "flanked",
        Fleeing = "fleeing",
        AgainstFullCover = "against-full-cover",
    }
}

/// Ratings are added before anything is multiplied.
pub fn pool(chart: &Melee, fighters: usize, ratings: usize, edges: &[Edge]) -> Pool {
    let has = |edge| edges.contains(&edge);
    let is_excluded = |edge: Edge| match edge {
        Edge::HorseCharging => has(Edge::HorseOnFoot),
        Edge::Disordered => has(Edge::Fleeing),
        Edge::AgainstHalfCover => has(Edge::AgainstFullCover),
        _ => false,
    };
    let source = match ratings {
        0 => counted(fighters, "fighter"),
        _ if edges.is_empty() => format!("{} + {ratings} for leaders", counted(fighters, "fighter")),
        _ => format!("({} + {ratings} for leaders)", counted(fighters, "fighter")),
    };
    let applying = Edge::ALL.iter().filter(|edge| has(**edge) && !is_excluded(**edge));
    Pool {
        source,
        base: Fraction::whole(fighters + ratings),
        factors: applying.map(|edge| factor(&chart.multipliers, edge.name())).collect(),
    }
}

/// The chances that the first pool wins, ties and loses.
pub fn odds(first: &Pool, second: &Pool) -> [f64; 3] {
    let (mine, theirs) = (first.chances(), second.chances());
    let (mut wins, mut ties, mut below) = (0.0, 0.0, 0.0);
    for (sixes, chance) in mine.iter().enumerate() {
        let equal = theirs.get(sixes).copied().unwrap_or(0.0);
        (wins, ties, below) = (wins + chance * below, ties + chance * equal, below + equal);
    }
    [wins, ties, (1.0 - wins - ties).max(0.0)]
}

/// The men in a unit's first rank: one face of a square or a house, and all of a gun's crew.
fn fighters(table: &Table, troop: &Troop) -> usize {
    let (all, front) = (troop.rank_and_file().count(), troop.rank_and_file().map(|man| man.rank).min());
    let first_rank = troop.rank_and_file().filter(|man| Some(man.rank) == front).count();
    match troop.formation {
        _ if troop.house.is_some() => all.min(table.charts.fire.figures_a_face.into()),
        Formation::Square => first_rank.min(troop.men.len().saturating_sub(1).isqrt() + 1),
        // Spreading thin brings no more men to the point of contact.
        Formation::Open | Formation::Skirmish => {
            first_rank.min(ranks_with(table.drill, troop, troop.formation, None).files)
        }
        _ => first_rank,
    }
}

/// The charger's pool and the defender's, with the charger in contact.
pub fn pools(table: &Table, clash: Clash, charger: &Troop) -> [Pool; 2] {
    let (defender, at) = (table.troop(clash.defender), charger.centre());
    let is_high =
        |point| [TerrainKind::Hill, TerrainKind::Dune].into_iter().any(|kind| table.ground.find(kind, point).is_some());
    let cover = shelter(table, defender, at).max(if clash.is_by_ladder { Shelter::Full } else { Shelter::Open });
    let is_riding_down = charger.arm() == Arm::Horse && charger.is_formed() && clash.is_straight_ahead;
    let is_square = |troop: &Troop| troop.formation == Formation::Square && troop.house.is_none();
    let has_flanks = !is_square(defender) && defender.house.is_none();
    let chargers = [
        (is_riding_down, Edge::HorseCharging),
        (is_riding_down && defender.arm() == Arm::Foot && !is_square(defender), Edge::HorseOnFoot),
        (is_high(defender.centre()) && !is_high(clash.from), Edge::Uphill),
        (cover == Shelter::Half, Edge::AgainstHalfCover),
        (cover >= Shelter::Full, Edge::AgainstFullCover),
    ];
    let defenders = [
        (is_high(at) && !is_high(defender.centre()), Edge::Uphill),
        (
            has_flanks
                && defender.pose.is_some_and(|pose| {
                    Pose::new(defender.centre(), pose.facing).aspect_from(clash.from) != Aspect::Front
                }),
            Edge::Flanked,
        ),
    ];
    [(charger, defender, &chargers[..]), (defender, charger, &defenders[..])].map(|(troop, enemy, own)| {
        let either = [
            (is_square(troop) && enemy.arm() == Arm::Horse, Edge::Square),
            (troop.has(Trait::Handicapped), Edge::Handicapped),
            (troop.is.disordered, Edge::Disordered),
            (troop.arm() != Arm::Horse && enemy.arm() == Arm::Horse, Edge::AgainstRiders),
            (troop.this_turn.has_lost_leader, Edge::LeaderHit),
            (troop.is.unloaded && troop.arm() == Arm::Foot, Edge::Unloaded),
            (troop.is.broken, Edge::Fleeing),
        ];
        let edges: Vec<Edge> = those_that_hold(own.iter().copied().chain(either)).collect();
        let ratings = troop.officers.iter().map(|(_, officer)| officer.rating.dice()).sum();
        pool(&table.charts.melee, fighters(table, troop), ratings, &edges)
    })
}
