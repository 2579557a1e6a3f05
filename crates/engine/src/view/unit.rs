//! One unit as it is shown: its figures, its sheet and its markers.

use adelante_geometry::{Base, Pose};

use crate::{Dress, FeatureId, Key, Line, Mark, MarkerView, Model, SideId, UnitId, Wall};

/// Whether a unit is in the battle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Presence {
    /// Waiting to enter the table here.
    Waiting(Pose),
    /// On the table. Its moves are measured for this point.
    OnTable(Pose),
    /// Marched or driven off the table on purpose, or delivered.
    Left,
    /// Wiped out or fled.
    Lost,
}

/// One unit.
#[derive(Clone, Debug, PartialEq)]
pub struct UnitView {
    /// Its id.
    pub id: UnitId,
    /// Who commands it now.
    pub side: SideId,
    /// Its name.
    pub name: String,
    /// Its uniform.
    pub dress: Dress,
    /// The miniature that best stands for it: its gun or vehicle if it has one.
    pub model: Model,
    /// Whether it is in the battle.
    pub presence: Presence,
    /// Whether the enemy does not know of it. It is then in no view but its own side's and the umpire's.
    pub is_hidden: bool,
    /// Men still in the fight.
    pub strength: u32,
    /// Men that it began with.
    pub full_strength: u32,
    /// Its miniatures on the table.
    pub figures: Vec<FigureView>,
    /// The house that it occupies. Only there may bases overlap.
    pub inside: Option<FeatureId>,
    /// Whether nobody can see through it.
    pub blocks_sight: bool,
    /// The lengths of wall that it mans, and so has the cover of and sees across.
    pub manned_walls: Vec<Wall>,
    /// What it is, in a line: "Veteran foot · line · rifles, 24″".
    pub summary: String,
    /// Its values, a row each.
    pub sheet: Vec<Line>,
    /// The markers on it.
    pub markers: Vec<MarkerView>,
    /// What to draw when it is selected, such as its field of fire.
    pub marks: Vec<Mark>,
    /// Why it cannot act in this phase, if it cannot.
    pub why_idle: Option<String>,
}

impl UnitView {
    /// Where it is, if it is on the table.
    pub fn pose(&self) -> Option<Pose> {
        match self.presence {
            Presence::OnTable(pose) => Some(pose),
            _ => None,
        }
    }

    /// The men that it has left: none, if it has fled.
    pub fn men(&self) -> u32 {
        if self.presence == Presence::Lost { 0 } else { self.strength }
    }

    /// Whether it is wagons, mules or captives, which are no part of an army's strength.
    pub fn is_baggage(&self) -> bool {
        matches!(self.model, Model::Wagon | Model::Mule | Model::Captive)
    }

    /// Whether it bears a marker.
    pub fn has(&self, marker: &Key) -> bool {
        self.markers.iter().any(|other| other.key == *marker)
    }
}

/// One miniature on the table.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FigureView {
    /// Its base.
    pub base: Base,
    /// What it looks like.
    pub model: Model,
    /// Whether it leads its unit.
    pub is_leader: bool,
    /// Whether it carries its unit's flag, under rules that take no account of that.
    pub has_flag: bool,
    /// Whether it is lying down.
    pub is_prone: bool,
    /// Whether it carries something to throw instead of a gun.
    pub has_bomb: bool,
    /// Whether it is a burnt-out gun or vehicle.
    pub is_wreck: bool,
}
