//! What the scenario fixes for the whole battle, with its names turned into places and ids.

use std::collections::BTreeMap;

use adelante_engine::scenario::resolve_area;
use adelante_engine::{FeatureId, Ground, Scenario, SideId, UnitId, words};
use adelante_geometry::{Heading, Outline, Path, Pose};
use bevy_ecs::prelude::*;

#[derive(Resource)]
pub struct ScenarioFacts {
    sides: [SideFacts; 2],
    /// The names of the brigades or other commands, across both sides.
    pub commands: Vec<String>,
    pub last_turn: u32,
    /// How many the scenario has. More may be formed in play.
    pub units: usize,
    /// Where the scenario puts each unit that it gives a place.
    pub starts: BTreeMap<UnitId, Pose>,
    pub goal: Option<Goal>,
}

/// One side's part of the scenario.
pub struct SideFacts {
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

impl Goal {
    fn of(scenario: &Scenario, ground: &Ground) -> Result<Option<Self>, String> {
        let Some(victory) = &scenario.victory else { return Ok(None) };
        let mut goal =
            Self { attacker: scenario.side_named(&victory.attacker)?, places: Vec::new(), prizes: Vec::new() };
        for name in &victory.hold {
            goal.places.push(ground.named(name)?.id);
        }
        for name in &victory.capture {
            let (prize, ..) = scenario.unit_named(name)?;
            goal.prizes.push(prize);
        }
        Ok(Some(goal))
    }
}

impl ScenarioFacts {
    pub fn new(scenario: &Scenario, ground: &Ground, known: Vocabulary) -> Result<Self, String> {
        let [first, second] = SideId::BOTH.map(|side| {
            let facts = SideFacts::new(scenario, side, ground, known);
            facts.map_err(|problem| format!("side \"{}\": {problem}", scenario.side(side).id))
        });
        let mut starts = BTreeMap::new();
        for (id, side, spec) in scenario.units() {
            let facing = spec.facing.map_or(scenario.side(side).home.heading().reversed(), |facing| facing.heading());
            starts.extend(spec.at.map(|at| (id, Pose::new(at, facing))));
        }
        Ok(Self {
            starts,
            sides: [first?, second?],
            commands: scenario.sides.iter().flat_map(|side| &side.commands).map(|it| it.name.clone()).collect(),
            last_turn: scenario.turns,
            units: scenario.units().count(),
            goal: Goal::of(scenario, ground)?,
        })
    }

    pub fn side(&self, side: SideId) -> &SideFacts {
        &self.sides[side.index()]
    }
}

/// The special rules and areas that a rule set knows by name.
#[derive(Clone, Copy)]
pub struct Vocabulary {
    pub specials: &'static [&'static str],
    pub areas: &'static [&'static str],
}

impl SideFacts {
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
