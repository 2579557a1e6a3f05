//! A mission that the player is giving to some units, before its place is picked on the table.

use adelante_engine::{Mark, Mission, Tone, UnitId, View};
use adelante_geometry::{Path, Point};

use crate::target::Target;

/// The kinds of mission.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MissionKind {
    Take,
    Hold,
    Flank,
    Screen,
    Escort,
    Reserve,
}

impl MissionKind {
    pub const ALL: [Self; 6] = [Self::Take, Self::Hold, Self::Flank, Self::Screen, Self::Escort, Self::Reserve];

    pub fn of(mission: Mission) -> Self {
        match mission {
            Mission::Take(_) => Self::Take,
            Mission::Hold(_) => Self::Hold,
            Mission::Flank(_) => Self::Flank,
            Mission::Screen(_) => Self::Screen,
            Mission::Escort(_) => Self::Escort,
            Mission::Reserve(_) => Self::Reserve,
        }
    }

    pub fn name(self) -> &'static str {
        ["Take", "Hold", "Flank", "Screen", "Escort", "Reserve"][self as usize]
    }

    /// What to click, which also says what the mission is.
    pub fn asks_for(self) -> &'static str {
        match self {
            Self::Take => "the ground to attack",
            Self::Hold => "the ground to go to and defend",
            Self::Flank => "the ground to attack from one side",
            Self::Screen => "the ground to cover with fire",
            Self::Escort => "the friend to keep beside",
            Self::Reserve => "where to wait, out of the fight",
        }
    }
}

pub struct Briefing {
    pub units: Vec<UnitId>,
    /// Absent while the kinds are on show.
    pub mission_kind: Option<MissionKind>,
}

impl Briefing {
    /// The mission that a click here would give.
    pub fn mission_at(&self, view: &View, target: Target) -> Option<Mission> {
        let at = adelante_geometry::rounded(target.at.clamp(Point::ZERO, view.ground.size));
        let side_of = |unit: UnitId| view.unit(unit).map(|unit| unit.side);
        let is_friend = |other: &UnitId| {
            !self.units.contains(other) && side_of(*other) == self.units.first().and_then(|own| side_of(*own))
        };
        Some(match self.mission_kind? {
            MissionKind::Take => Mission::Take(at),
            MissionKind::Hold => Mission::Hold(at),
            MissionKind::Flank => Mission::Flank(at),
            MissionKind::Screen => Mission::Screen(at),
            MissionKind::Escort => Mission::Escort(target.unit.filter(is_friend)?),
            MissionKind::Reserve => Mission::Reserve(at),
        })
    }
}

/// An arrow from a unit to what its mission is about.
pub fn mission_marks(view: &View, unit: UnitId, mission: Mission) -> Vec<Mark> {
    let place = |unit| view.unit(unit).and_then(|unit| unit.pose()).map(|pose| pose.at);
    let to = match mission {
        Mission::Take(at) | Mission::Hold(at) | Mission::Flank(at) | Mission::Screen(at) | Mission::Reserve(at) => {
            Some(at)
        }
        Mission::Escort(friend) => place(friend),
    };
    let arrow = place(unit).zip(to).map(|(from, to)| Mark::Route(Path::new(from, [to]), Tone::Beyond));
    arrow.into_iter().chain(to.map(|to| Mark::Tag(to, MissionKind::of(mission).name().into()))).collect()
}
