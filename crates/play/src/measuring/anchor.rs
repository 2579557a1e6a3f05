//! What a tool is laid on, and the shortest line between two such things.

use adelante_engine::{TerrainKind, UnitId, View, Viewpoint, Wall};
use adelante_geometry::{Base, Inches, Point, Segment, min_by_score};

use crate::target::Target;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Anchor {
    Unit(UnitId),
    Spot(Point),
}

/// The places that something sees from.
pub struct Eyes {
    bases: Vec<Base>,
    /// The walls that it mans, if it is a unit. At a bare spot, a man on foot is supposed.
    manned: Option<Vec<Wall>>,
}

impl Eyes {
    pub fn viewpoints(&self) -> impl Iterator<Item = Viewpoint<'_>> {
        self.bases.iter().map(|base| match &self.manned {
            Some(walls) => Viewpoint::new(*base, walls),
            None => Viewpoint::man_at(base.at()),
        })
    }
}

impl Anchor {
    /// The unit at a spot if it `snaps` and one is within `slack`, and otherwise the spot.
    pub fn at(view: &View, spot: Point, slack: Inches, snaps: bool) -> Self {
        let is_on_table = |unit: &UnitId| view.unit(*unit).is_some_and(|unit| !unit.figures.is_empty());
        let unit = Target::find(view, spot, slack).unit.filter(|unit| snaps && is_on_table(unit));
        unit.map_or(Self::Spot(spot.clamp(Point::ZERO, view.ground.size)), Self::Unit)
    }

    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(unit) = self { Some(unit) } else { None }
    }

    /// What is measured to. A garrison is reached at the walls of its house.
    pub fn bases(self, view: &View) -> Vec<Base> {
        match (self, self.unit().and_then(|id| view.unit(id))) {
            (Self::Spot(at), _) => vec![Base::spot(at)],
            (_, Some(unit)) => match unit.inside {
                Some(house) => view.ground.feature(house).marks().map(Base::spot).collect(),
                None => unit.figures.iter().map(|figure| figure.base).collect(),
            },
            (_, None) => Vec::new(),
        }
    }

    /// Where it sees from, and is seen. A house is looked out of from its walls.
    pub fn eyes(self, view: &View) -> Eyes {
        let house = if let Self::Spot(at) = self { view.ground.find(TerrainKind::House, at) } else { None };
        Eyes {
            bases: house.map_or_else(|| self.bases(view), |house| house.marks().map(Base::spot).collect()),
            manned: self.unit().and_then(|id| view.unit(id)).map(|unit| unit.manned_walls.clone()),
        }
    }

    /// From nearest edge to nearest edge.
    pub fn line_to(self, other: Self, view: &View) -> Option<Segment> {
        let own = self.bases(view);
        let theirs = other.bases(view);
        let pairs = own.iter().flat_map(|from| theirs.iter().map(move |to| (from, to)));
        min_by_score(pairs, |(from, to)| from.gap_to(to)).map(|(from, to)| from.line_to(to))
    }
}
