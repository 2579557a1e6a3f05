//! One thing that happened in a battle, with all that came of it.

use adelante_engine::{FeatureId, SideId, UnitId};

#[derive(Clone, Debug)]
pub struct Incident {
    /// The event that settled it, counted from the start of its stretch.
    pub at: usize,
    /// All the events that it is told from.
    pub events: Vec<usize>,
    /// The side that it was good for.
    pub gainer: Option<SideId>,
    pub(crate) deed: Deed,
    pub(crate) tolls: Vec<Toll>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Deed {
    /// All the fire at one unit, by these.
    Fire(Vec<UnitId>),
    Blast(Explosive),
    Melee {
        attacker: UnitId,
        defender: UnitId,
        result: MeleeResult,
    },
    /// What befell a unit that nobody had just attacked.
    Mishap,
    Captured {
        by: UnitId,
        prize: UnitId,
    },
    /// The last of the times that a place changed hands.
    PlaceTaken {
        side: SideId,
        place: FeatureId,
        times: usize,
    },
    Arrived(Vec<UnitId>),
    Revealed(Vec<UnitId>),
    Rallied(Vec<UnitId>),
    Left {
        unit: UnitId,
        is_prize: bool,
    },
    /// Those of a side who closed on the enemy, the foremost first, and the place that they came to.
    Advance {
        side: SideId,
        units: Vec<UnitId>,
        place: Option<FeatureId>,
    },
    /// The command, by its place among them, that lost most of its strength.
    WornDown {
        command: usize,
        had: u32,
        has: u32,
    },
    /// An event that is told in its own words, with its weight.
    Quoted(f64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Explosive {
    Mine,
    Bomb,
    Shell(Option<UnitId>),
    Vehicle(UnitId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MeleeResult {
    /// They have not come to blows.
    Unfought,
    FellShort,
    Balked,
    GaveWay,
    Drawn,
    WonBy(UnitId),
}

/// What one unit suffered in one incident.
#[derive(Clone, Copy, Debug)]
pub struct Toll {
    pub unit: UnitId,
    pub lost: u32,
    /// The men that it had before, unless it has merged, split or had men back meanwhile.
    pub had: Option<u32>,
    pub fate: Option<Fate>,
}

/// The least grave first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fate {
    Shaken,
    FellBack,
    Damaged,
    Broke,
    Fled,
    Surrendered,
    WipedOut,
    Wrecked,
}

impl Toll {
    pub fn share(&self) -> f64 {
        self.had.map_or(0.0, |had| f64::from(self.lost) / f64::from(had.max(1)))
    }

    pub fn weight(&self) -> f64 {
        let of_fate = match self.fate {
            None => 0.0,
            Some(Fate::Shaken) => 0.4,
            Some(Fate::FellBack | Fate::Damaged) => 1.3,
            Some(Fate::Broke) => 2.5,
            Some(Fate::Fled | Fate::Surrendered | Fate::WipedOut) => 3.2,
            Some(Fate::Wrecked) => 4.5,
        };
        f64::from(self.lost) / 4.0 + 2.0 * self.share() + of_fate
    }
}

impl Incident {
    pub(crate) fn new(at: usize, deed: Deed, gainer: Option<SideId>) -> Self {
        Self { at, events: vec![at], gainer, deed, tolls: Vec::new() }
    }

    /// About 1 for a scratch, 5 for a heavy blow and 10 for one that decides a battle.
    pub fn weight(&self) -> f64 {
        let tolls: f64 = self.tolls.iter().map(Toll::weight).sum();
        let own = match &self.deed {
            Deed::Fire(_) | Deed::Blast(Explosive::Shell(_)) => tolls.min(1.0),
            Deed::Blast(_) => 4.0,
            Deed::Melee { result: MeleeResult::Unfought | MeleeResult::FellShort | MeleeResult::Drawn, .. } => 1.5,
            Deed::Melee { result: MeleeResult::Balked, .. } => 2.5,
            Deed::Melee { .. } => 3.5,
            Deed::Mishap => 0.0,
            Deed::Captured { .. } => 4.5,
            Deed::PlaceTaken { .. } => 7.0,
            Deed::Arrived(units) | Deed::Revealed(units) => 3.0 + 0.3 * units.len().min(5) as f64,
            Deed::Rallied(units) => 0.8 * units.len().min(3) as f64,
            Deed::Left { is_prize, .. } => 3.0 + 2.5 * f64::from(*is_prize),
            Deed::Advance { units, .. } => 1.5 + 0.25 * units.len().min(6) as f64,
            Deed::WornDown { had, has, .. } => 2.0 + 4.0 * f64::from(had - has) / f64::from(*had),
            Deed::Quoted(weight) => *weight,
        };
        own + tolls
    }

    /// Whether it happened at one place and time, and so can be pictured.
    pub fn is_a_scene(&self) -> bool {
        !matches!(self.deed, Deed::Advance { .. } | Deed::WornDown { .. } | Deed::Rallied(_))
    }

    /// The units that fought hand to hand in it.
    pub fn melee(&self) -> Option<[UnitId; 2]> {
        if let Deed::Melee { attacker, defender, .. } = self.deed { Some([attacker, defender]) } else { None }
    }

    /// The worst that any unit suffered.
    pub(crate) fn worst_toll(&self) -> Option<&Toll> {
        adelante_geometry::min_by_score(&self.tolls, |toll| -toll.weight())
    }
}
