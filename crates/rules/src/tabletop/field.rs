//! What the scenario fixes for the whole battle, with its names turned into places and ids.

use std::collections::BTreeMap;
use std::sync::Arc;

use adelante_engine::scenario::resolve_area;
use adelante_engine::{FeatureId, Ground, Scenario, UnitId, words};
use adelante_geometry::Outline;

use super::prelude::*;

#[derive(Resource, Clone)]
pub struct Field {
    sides: Arc<[Camp; 2]>,
    pub last_turn: u32,
    /// How many the scenario has. More may be formed in play.
    pub units: usize,
    /// Where the scenario puts each unit that it gives a place.
    pub starts: Arc<BTreeMap<UnitId, Pose>>,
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
    pub areas: BTreeMap<String, Outline>,
    /// The units that the scenario leaves the umpire to place at the start.
    pub unplaced: Vec<UnitId>,
    specials: Vec<String>,
}

/// What the attacker must take.
pub struct Goal {
    pub attacker: SideId,
    pub places: Vec<FeatureId>,
    pub prizes: Vec<UnitId>,
}

impl Field {
    pub fn new(scenario: &Scenario, ground: &Ground, known: Vocabulary) -> Result<Self, String> {
        let [first, second] = SideId::BOTH.map(|side| {
            let camp = Camp::new(scenario, side, ground, known);
            camp.map_err(|problem| format!("side \"{}\": {problem}", scenario.side(side).id))
        });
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
        let mut starts = BTreeMap::new();
        for (id, side, spec) in scenario.units() {
            let facing = spec.facing.map_or(scenario.side(side).home.heading().reversed(), |facing| facing.heading());
            starts.extend(spec.at.map(|at| (id, Pose::new(at, facing))));
        }
        Ok(Self {
            starts: Arc::new(starts),
            sides: Arc::new([first?, second?]),
            last_turn: scenario.turns,
            units: scenario.units().count(),
            goal: goal.transpose()?,
        })
    }

    pub fn side(&self, side: SideId) -> &Camp {
        &self.sides[side.index()]
    }
}

/// The special rules and areas that a rule set knows by name.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    pub specials: &'static [&'static str],
    pub areas: &'static [&'static str],
}

impl Camp {
    fn new(scenario: &Scenario, side: SideId, ground: &Ground, known: Vocabulary) -> Result<Self, String> {
        let spec = scenario.side(side);
        let unplaced =
            scenario.units().filter(|(_, of, unit)| *of == side && unit.at.is_none() && unit.arrives.is_none());
        if let Some(special) = spec.special.iter().find(|special| !known.specials.contains(&special.as_str())) {
            return Err(words::unknown("special rule", special, known.specials));
        }
        if let Some(area) = spec.areas.keys().find(|area| !known.areas.contains(&area.as_str())) {
            return Err(words::unknown("area", area, known.areas));
        }
        let areas = spec.areas.iter().map(|(name, parts)| Ok((name.clone(), resolve_area(parts, ground)?)));
        let road = spec.enters_by.as_ref().map(|name| ground.named(name)).transpose()?;
        Ok(Self {
            name: spec.name.clone(),
            home: spec.home.heading(),
            entry: road.and_then(|road| road.line().cloned()),
            zone: (!spec.zone.is_empty()).then(|| resolve_area(&spec.zone, ground)).transpose()?,
            areas: areas.collect::<Result<_, String>>()?,
            unplaced: unplaced.map(|(id, ..)| id).collect(),
            specials: spec.special.clone(),
        })
    }

    pub fn has_special(&self, name: &str) -> bool {
        self.specials.iter().any(|special| special == name)
    }
}
