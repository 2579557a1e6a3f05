//! Enfilade: fire from the arc off either end of a target's ranks.

use adelante_geometry::centroid;

use crate::rules::prelude::*;

/// A target's flanks, as one firer finds them.
#[derive(Clone, Copy)]
pub struct Flanks {
    /// The two ends of its ranks, each looking out along them.
    pub ends: [Pose; 2],
    /// The whole width of the arc off each, in degrees.
    pub arc: f64,
    pub firer: Point,
}

impl Flanks {
    /// Squares, mobs, guns and garrisons have none.
    pub fn of(charts: &Charts, target: &Body, firer: &Body) -> Option<Self> {
        let has_ranks =
            matches!(target.formation, Formation::Line | Formation::Column | Formation::Open | Formation::Skirmish);
        if !has_ranks || target.house.is_some() {
            return None;
        }
        let facing = target.pose?.facing;
        let places = || rank_and_file(target).filter_map(|man| man.base).map(|base| base.at());
        let middle = centroid(places())?;
        let end = |out: Heading| {
            let furthest = places().map(|at| (at - middle).dot(out.vector())).fold(0.0, f64::max);
            Pose::new(middle + out.vector() * furthest, out)
        };
        Some(Self {
            ends: [facing.left(), facing.right()].map(end),
            arc: charts.fire.enfilade_wedge,
            firer: firer.centre(),
        })
    }

    pub fn has_firer_off(self, end: Pose) -> bool {
        end.has_in_arc(self.arc / 2.0, self.firer, 0.0)
    }

    pub fn is_enfilade(self) -> bool {
        self.ends.into_iter().any(|end| self.has_firer_off(end))
    }
}
