//! How a target lies to a shot: its cover, its flanks and its depth.

use adelante_engine::{Sightlines, Viewpoint};
use adelante_geometry::Outline;

use super::sum::With;
use crate::santa_anna::charts::Shelter;
use crate::santa_anna::prelude::*;
use crate::tabletop::cover::{Cover, covers, majority};
use crate::tabletop::manning::{manned_walls, walls_manned_from};
use crate::tabletop::quarry::Quarry;

/// How far out the enfilade wedges are drawn, unless the firer is further.
const WEDGE_LENGTH: Inches = 14.0;

fn worth(table: &Table, cover: Cover) -> Shelter {
    match cover {
        Cover::Wall(kind) | Cover::Hidden(kind) => table.charts.wall(kind).cover,
        Cover::House => Shelter::Full,
        Cover::Wood | Cover::Rubble | Cover::Riverbed => Shelter::Half,
        Cover::None | Cover::Enfiladed | Cover::Rough => Shelter::Open,
    }
}

/// The cover that at least half of a quarry's figures have against an attack from one point.
pub fn cover_of(table: &Table, quarry: &Quarry, from: Point) -> Cover {
    let all = covers(table, quarry, from, table.charts.fire.enfilade_wedge / 2.0);
    majority(all, |cover| worth(table, *cover)).unwrap_or(Cover::None)
}

/// What the cover of a unit's men would be worth on some bases.
pub fn shelter_of(table: &Table, troop: &Troop, bodies: Vec<Base>, from: Point) -> Shelter {
    let manned = walls_manned_from(table, troop, &bodies);
    worth(table, cover_of(table, &Quarry { bodies, manned, ..Quarry::spots(from, []) }, from))
}

/// What a unit's cover is worth.
pub fn shelter(table: &Table, troop: &Troop, from: Point) -> Shelter {
    Quarry::standing(table, troop).map_or(Shelter::Open, |quarry| worth(table, cover_of(table, &quarry, from)))
}

impl Shelter {
    pub fn multiplier(self) -> Option<With> {
        match self {
            Self::Open => None,
            Self::Half => Some(With::HalfCover),
            Self::Full => Some(With::FullCover),
            Self::Loopholed => Some(With::Loopholed),
        }
    }
}

/// The two ends of a unit's ranks, each looking out along them. Squares, mobs, guns and garrisons have no flanks.
fn flanks(target: &Troop) -> Option<[Pose; 2]> {
    let has_ranks =
        matches!(target.formation, Formation::Line | Formation::Column | Formation::Open | Formation::Skirmish);
    let pose = target.pose.filter(|_| has_ranks && target.house.is_none())?;
    let places = || target.rank_and_file().filter_map(|man| man.base).map(|base| base.at());
    let middle = adelante_geometry::centroid(places())?;
    let end = |out: Heading| {
        let furthest = places().map(|at| (at - middle).dot(out.vector())).fold(0.0, f64::max);
        Pose::new(middle + out.vector() * furthest, out)
    };
    Some([pose.facing.left(), pose.facing.right()].map(end))
}

/// Whether a firer stands in the arc off either end of a target's ranks.
pub fn is_enfiladed(table: &Table, target: &Troop, from: Point) -> bool {
    flanks(target)
        .into_iter()
        .flatten()
        .any(|flank| flank.has_in_arc(table.charts.fire.enfilade_wedge / 2.0, from, 0.0))
}

/// The enfilade arcs, to draw. They reach as far out as the firer.
pub fn wedges(table: &Table, target: &Troop, from: Point) -> Vec<Mark> {
    let nearer = flanks(target).and_then(|flanks| min_by_score(flanks, |flank| flank.at.distance(from)));
    let arc = table.charts.fire.enfilade_wedge;
    let wedge = |flank: Pose| {
        let is_used = flank.has_in_arc(arc / 2.0, from, 0.0);
        let length = if is_used { (flank.at.distance(from) + 3.0).max(WEDGE_LENGTH) } else { WEDGE_LENGTH };
        let edge = |turn: f64| flank.at + flank.facing.turned(turn * arc / 2.0).vector() * length;
        let text = if is_used { format!("In the {arc}° enfilade arc") } else { "Enfilade arc, not in use".into() };
        let tag = (is_used || nearer == Some(flank)).then(|| Mark::Tag(flank.offset(length / 2.0, 0.0), text));
        [Mark::Area(Outline::from(vec![flank.at, edge(-1.0), edge(0.0), edge(1.0)]), Tone::Guide)]
            .into_iter()
            .chain(tag)
    };
    flanks(target).into_iter().flatten().flat_map(wedge).collect()
}

/// How many ranks deep a formed unit still stands.
pub fn depth(target: &Troop) -> usize {
    let mut ranks: Vec<u8> = target.rank_and_file().filter(|_| target.is_formed()).map(|man| man.rank).collect();
    ranks.sort_unstable();
    ranks.dedup();
    ranks.len()
}

/// The line through a formed target on which a ball meets most of its men, and those men: one to a rank.
/// It goes only as far as the gun can see.
pub fn ranks_in_line(table: &Table, gun: &Troop, target: &Troop, muzzle: Point) -> Option<(Segment, Vec<Base>)> {
    let bases: Vec<Base> = target.rank_and_file().filter(|_| target.is_formed()).filter_map(|man| man.base).collect();
    let piece = gun.piece?.base?;
    let [guns_walls, targets_walls] = [gun, target].map(|unit| manned_walls(table, unit));
    let sight = Sightlines::new(&table.ground, table.between(gun, target));
    let is_seen = |man: Base| {
        let ends = [Viewpoint::new(piece, &guns_walls), Viewpoint::new(man, &targets_walls)];
        sight.blocker_among(ends[0], ends[1], std::iter::empty()).is_none()
    };
    let through = |aim: &Base| {
        let line = Segment::new(muzzle, aim.at() + Segment::new(muzzle, aim.at()).heading().vector() * 100.0);
        let on_line = |man: &Base| Base { pose: Pose { at: line.nearest(man.at()), ..man.pose }, ..*man };
        let mut met = super::roundshot::ranks_met(&bases, line);
        met.retain(|man| is_seen(*man) && is_seen(on_line(man)));
        (Segment::new(muzzle, on_line(met.last().unwrap_or(aim)).at()), met)
    };
    min_by_score(bases.iter().filter(|man| is_seen(**man)).map(through), |(_, met)| -(met.len() as f64))
}
