//! What shelters a figure from an attack. What that is worth is each rule set's business.

use adelante_engine::{Ground, Sightlines, TerrainKind, Viewpoint, Wall, WallKind};
use adelante_geometry::{Base, Bounds, Point, Segment};

use super::target::Target;
use crate::manning::is_sheltered_by;
use crate::table::Table;
use crate::terrain::going::{Surface, surface_at};

/// What shelters one figure from one direction.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cover {
    None,
    /// In a riverbed, but shot at along it.
    Enfiladed,
    /// Rough ground, or the crops or camp that count as it.
    Rough(TerrainKind),
    Wood,
    Wall(WallKind),
    /// Inside an enclosure, and out of the attacker's sight behind its wall, or anywhere behind a fort's barricade.
    Hidden(WallKind),
    /// A levelled house.
    Rubble,
    Riverbed,
    House,
}

impl Cover {
    /// The kind of wall that it counts as.
    pub fn wall(self) -> Option<WallKind> {
        match self {
            Self::Wall(kind) | Self::Hidden(kind) => Some(kind),
            Self::Rubble => Some(WallKind::Short),
            Self::Riverbed => Some(WallKind::Works),
            _ => None,
        }
    }

    pub fn shelters(self) -> bool {
        !matches!(self, Self::None | Self::Enfiladed)
    }

    pub fn conceals(self) -> bool {
        matches!(self, Self::House | Self::Wood) || self.wall().is_some_and(WallKind::is_tall)
    }

    fn of(table: &Table, manned: &[Wall], enfilade_arc: f64, body: &Base, from: Point) -> Self {
        let ground = &table.ground;
        let line = Segment::new(from, body.at());
        let walls = manned.iter().filter(|wall| is_sheltered_by(ground, wall, body, table.rules.behind_wall));
        let crossed = walls.filter(|wall| wall.line.crossing(line).is_some()).map(|wall| wall.kind).max();
        let is_in = |kind| ground.features.iter().any(|f| f.kind == kind && f.outline.contains(body.at()));
        match (crossed, surface_at(ground, body.at())) {
            (Some(kind), _) => Self::Wall(kind),
            _ if let Some(wall) = wall_that_hides(ground, body, from) => Self::Hidden(wall.kind),
            (_, Surface::Riverbed(_)) => {
                let course = ground.find(TerrainKind::Riverbed, body.at()).and_then(|bed| bed.line());
                let along = course.map(|course| course.nearest(body.at()).facing.or_reversed_towards(line.heading()));
                let is_enfilade = along.is_some_and(|along| along.is_within(enfilade_arc, line.heading()));
                if is_enfilade { Self::Enfiladed } else { Self::Riverbed }
            }
            _ if is_in(TerrainKind::House) => Self::Rubble,
            _ if is_in(TerrainKind::Wood) => Self::Wood,
            _ if is_in(TerrainKind::Ford) => Self::None,
            _ if is_in(TerrainKind::Crops) => Self::Rough(TerrainKind::Crops),
            (_, Surface::Bad) if is_in(TerrainKind::Camp) => Self::Rough(TerrainKind::Camp),
            (_, Surface::Bad) if !is_in(TerrainKind::Marsh) || is_in(TerrainKind::Rough) => {
                Self::Rough(TerrainKind::Rough)
            }
            _ => Self::None,
        }
    }
}

/// Fire through a gate or a breach at a few of a garrison does not find the rest in the open. Nor does fire over a barricade.
fn wall_that_hides(ground: &Ground, figure: &Base, from: Point) -> Option<Wall> {
    let line = Segment::new(from, figure.at());
    let leads_in = |wall: &&Wall| ground.is_outside(wall, from) && !ground.is_outside(wall, figure.at());
    let wall = ground.walls_across(line).filter(leads_in).max_by_key(|wall| wall.kind.is_tall())?;
    if !wall.kind.is_tall() {
        return ground.is_in_fort(figure.at()).then_some(*wall);
    }
    let sight = Sightlines::new(ground, Bounds::around(line));
    sight.blocker_among(Viewpoint::man_at(from), Viewpoint::new(*figure, &[]), std::iter::empty()).and(Some(*wall))
}

/// Each figure's cover against an attack from one point. A riverbed is enfiladed from within `enfilade_arc` of its line.
pub fn covers(table: &Table, target: &Target, from: Point, enfilade_arc: f64) -> Vec<Cover> {
    if target.house.is_some() {
        return vec![Cover::House];
    }
    target.bodies.iter().map(|body| Cover::of(table, &target.manned, enfilade_arc, body, from)).collect()
}

/// The best that at least half of a unit's figures have, a tie favouring them. Higher `worth` is better.
pub fn majority<C, W: Ord>(mut covers: Vec<C>, worth: impl Fn(&C) -> W) -> Option<C> {
    covers.sort_by_key(|cover| std::cmp::Reverse(worth(cover)));
    let middle = covers.len().saturating_sub(1) / 2;
    covers.into_iter().nth(middle)
}
