//! What the scenario fixes for the whole battle, with its names turned into places and ids.

use std::sync::Arc;

use adelante_engine::scenario::{SideSpec, resolve_area};
use adelante_engine::{FeatureId, Ground, Scenario, UnitId, words};
use adelante_geometry::Outline;

use super::prelude::*;

/// The special rule that gives a side its walls, mines and other set-up cards.
const DEFENCE_CARDS: &str = "defence-cards";
/// The area where it may lay mines; its set-up zone if there is none.
const MINES: &str = "mines";

#[derive(Resource, Clone)]
pub struct Field {
    sides: Arc<[Camp; 2]>,
    pub last_turn: u32,
    pub goal: Option<Arc<Goal>>,
}

/// One side's part of the scenario.
pub struct Camp {
    pub name: String,
    /// Towards its own edge.
    pub home: Heading,
    /// The road that it marches on by, from the edge inwards.
    pub entry: Option<Path>,
    pub zone: Option<Outline>,
    pub minefield: Option<Outline>,
    pub draws_defence_cards: bool,
}

/// What the attacker must take.
pub struct Goal {
    pub attacker: SideId,
    pub places: Vec<FeatureId>,
    pub prizes: Vec<UnitId>,
}

impl Field {
    pub fn new(scenario: &Scenario, ground: &Ground) -> Result<Self, String> {
        let [first, second] = SideId::BOTH
            .map(|side| scenario.side(side))
            .map(|spec| Camp::new(spec, ground).map_err(|problem| format!("side \"{}\": {problem}", spec.id)));
        let goal = scenario.victory.as_ref().map(|victory| {
            Ok::<_, String>(Arc::new(Goal {
                attacker: scenario.side_named(&victory.attacker)?,
                places: victory.hold.iter().map(|name| ground.named(name).map(|f| f.id)).collect::<Result<_, _>>()?,
                prizes: victory
                    .capture
                    .iter()
                    .map(|n| scenario.unit_named(n).map(|u| u.0))
                    .collect::<Result<_, _>>()?,
            }))
        });
        Ok(Self { sides: Arc::new([first?, second?]), last_turn: scenario.turns, goal: goal.transpose()? })
    }

    pub fn side(&self, side: SideId) -> &Camp {
        &self.sides[side.index()]
    }
}

impl Camp {
    fn new(spec: &SideSpec, ground: &Ground) -> Result<Self, String> {
        if let Some(special) = spec.special.iter().find(|special| *special != DEFENCE_CARDS) {
            return Err(words::unknown("special rule", special, [DEFENCE_CARDS]));
        }
        if let Some(area) = spec.areas.keys().find(|area| *area != MINES) {
            return Err(words::unknown("area", area, [MINES]));
        }
        let draws_defence_cards = !spec.special.is_empty();
        if draws_defence_cards && spec.zone.is_empty() {
            return Err(format!("\"{DEFENCE_CARDS}\" needs a zone to build in"));
        }
        let zone = (!spec.zone.is_empty()).then(|| resolve_area(&spec.zone, ground)).transpose()?;
        let minefield = spec.areas.get(MINES).map(|areas| resolve_area(areas, ground)).transpose()?;
        let road = spec.enters_by.as_ref().map(|name| ground.named(name)).transpose()?;
        Ok(Self {
            name: spec.name.clone(),
            home: spec.home.heading(),
            entry: road.and_then(|road| road.line().cloned()),
            minefield: minefield.or_else(|| zone.clone()),
            zone,
            draws_defence_cards,
        })
    }
}
