//! Why a move was cut short or changed its front: in the preview before it, and in the log after.

use adelante_engine::Keyed;
use adelante_engine::words::inches;
use adelante_engine::words::mid_sentence;
use adelante_engine::{FeatureId, Key, Preview};
use adelante_geometry::Inches;

use crate::components::Formation;
use crate::movement::journey::Stop;
use crate::movement::route::SlowedBy;
use crate::placing::{Obstacle, Squeeze};
use crate::retreat::Run;
use crate::terrain::going::Surface;
use crate::wording::Names;

/// A move into a house that is shorter than this began at its door.
const AT_THE_DOOR: Inches = 0.5;

impl Formation {
    /// As it goes after "in": "in skirmish order".
    pub fn phrase(self) -> &'static str {
        match self {
            Self::Open => "open order",
            Self::Skirmish => "skirmish order",
            Self::Mob => "a mob",
            other => other.name(),
        }
    }
}

impl Obstacle {
    /// As it goes after "stopped by".
    pub fn name(self, names: &Names) -> String {
        match self {
            Self::TableEdge => "the table's edge".into(),
            Self::Troops(unit) | Self::Enemy(unit) | Self::Garrison(unit) => names.unit(unit).to_string(),
            Self::Building(building) | Self::HouseForFoot(building) => names.feature(building),
            Self::Wall(kind) => format!("the {}", kind.name()),
            Self::Fire => "the fire".into(),
            Self::Ground(Surface::Water, _) => "the pond".into(),
            Self::Ground(Surface::River, _) => "the river".into(),
            Self::Bounds => "the limit of its ground".into(),
            Self::Ambush => "the sight of hidden troops".into(),
            Self::Ground(Surface::Closed, _) => "the mountains".into(),
            Self::Ground(Surface::Riverbed(_), _) => "the riverbed".into(),
            Self::Ground(..) => "the slope".into(),
            Self::NoRoom => "want of room".into(),
        }
    }
}

fn squeeze_of(stop: &Stop) -> Option<Squeeze> {
    stop.placing.as_ref()?.squeeze
}

/// Adds a line for each thing that hindered a move.
pub fn explain_hindrances(stop: &Stop, names: &Names, rule: impl Into<Key> + Clone, preview: &mut Preview) {
    if let Some(obstacle) = stop.stopped_by {
        preview.line(format!("Stopped short by {}", obstacle.name(names)), inches(stop.distance), rule.clone());
    }
    if let Some(Squeeze { files, wanted, by }) = squeeze_of(stop) {
        let change = if files < wanted { "Narrowed" } else { "Closed up" };
        preview.line(format!("{change} by {}", by.name(names)), format!("{files} abreast"), rule);
    }
}

/// The same, to follow the account of the move: ", stopped short by the pond". Empty if nothing hindered it.
pub fn hindrances(stop: &Stop, names: &Names) -> String {
    let mut words = String::new();
    if let Some(Squeeze { files, wanted, by }) = squeeze_of(stop) {
        let change = if files < wanted { "narrowed" } else { "closed up" };
        words += &format!(", {change} to {files} abreast by {}", by.name(names));
    }
    if let Some(obstacle) = stop.stopped_by {
        words += &format!(", stopped short by {}", mid_sentence(&obstacle.name(names)));
    }
    words
}

/// To follow the account of a move. Empty if the going cost it nothing.
pub fn slowed(slowed_by: Option<SlowedBy>) -> &'static str {
    match slowed_by {
        Some(SlowedBy::Riverbed) => ", slowed by the riverbed",
        Some(SlowedBy::Slope) => ", slowed by the slope",
        None => "",
    }
}

/// A retreat's length and what it came to, to follow a verb: "12″, over the wall".
pub fn account_of_run(run: &Run) -> String {
    let over = if run.climbs { ", over the wall" } else { "" };
    let end = match (run.meets_edge, run.is_cut_short) {
        (true, _) => ", to the table's edge",
        (false, true) => ", as far as the way was open",
        (false, false) => "",
    };
    format!("{}{over}{}{end}", inches(run.path.length()), slowed(run.slowed_by))
}

/// A move into a house, to follow a unit's name.
pub fn entering(house: FeatureId, distance: Inches, names: &Names) -> String {
    if distance < AT_THE_DOOR {
        return format!("went into {}", names.feature(house));
    }
    format!("moved {} into {}", inches(distance), names.feature(house))
}
