//! Writing the table as it stands as a new scenario.

mod terrain;

use std::collections::BTreeMap;

use adelante_geometry::{Heading, Point};

use crate::scenario::{Compass, Part, UnitSpec};
use crate::{Amendments, Clock, Library, Problem, Replay, Scenario, Terrain, Viewer, words};

/// How often its problems are mended before giving up.
const MAX_ROUNDS: u32 = 300;
/// After so many shifts a unit that marched on does so again. A column that winds along a road has no straight place.
const MAX_SHIFTS_OF_A_COLUMN: u32 = 18;
/// The ways that a unit with no room is shifted, in degrees from its facing. Each time round it goes an inch further.
const SHIFTS: [f64; 6] = [180.0, 135.0, 225.0, 90.0, 270.0, 0.0];

impl Library {
    /// A scenario that begins with the table after a step, as far as a viewer knows it and a scenario can say it.
    pub fn scenario_at(&self, replay: &mut Replay, step: usize, viewer: Viewer) -> Result<Scenario, String> {
        let table = replay.table_for(step, viewer)?;
        let world = &table.world;
        let turn = world.resource::<Clock>().turn.max(1);
        let amendments = world.get_resource::<Amendments>().cloned().unwrap_or_default();
        let word = table.runner.scene(world).turn_word.0;

        let mut scenario = Scenario::clone(&table.scenario);
        scenario.title = format!("{}, from {word} {turn}", words::printable(&scenario.title, words::NAME_SHOWN));
        scenario.turns = amendments.last_turn.unwrap_or(scenario.turns) + 1 - turn;
        scenario.lessons.clear();
        scenario.traced_map = None;
        scenario.house_rules.extend(amendments.house_rules.into_iter().map(|rule| (rule.path, rule.value)));
        scenario.terrain = terrain::entries(&table.scenario, world.resource::<Terrain>());
        table.runner.write_armies(world, &mut scenario);
        self.mended(scenario)
    }

    /// Drops whatever the battle has overtaken, and says so in the briefing. Units at blows are set a little apart.
    fn mended(&self, mut scenario: Scenario) -> Result<Scenario, String> {
        let first_draft = scenario.clone();
        let mut left_out = Vec::new();
        let mut shifts: BTreeMap<String, u32> = BTreeMap::new();
        for _ in 0..MAX_ROUNDS {
            let problems = self.problems(&scenario);
            if problems.is_empty() {
                if !left_out.is_empty() {
                    scenario.briefing += &format!("\n\nLeft out of this position: {}.", words::listed(left_out));
                }
                return Ok(scenario);
            }
            // Dropping anything renumbers the rest, so that is done one at a time.
            if let Some(problem) = problems.iter().find(|problem| misplaced_unit(&mut scenario, problem).is_none()) {
                left_out.extend(drop_part(&mut scenario, problem).ok_or_else(|| problem.to_string())?);
                continue;
            }
            for problem in &problems {
                let Some(unit) = misplaced_unit(&mut scenario, problem) else { continue };
                let (_, side, stood) = first_draft.unit_named(&unit.name)?;
                let tried = shifts.entry(unit.name.clone()).or_default();
                if *tried >= MAX_SHIFTS_OF_A_COLUMN && first_draft.side(side).enters_by.is_some() {
                    *unit = UnitSpec { at: None, facing: None, formation: None, fixed: false, ..unit.clone() };
                    left_out.push(format!("the place of {}, which marches on again", unit.name));
                } else {
                    unit.at = stood.at.map(|at| shifted(at, stood.facing, *tried));
                    *tried += 1;
                }
            }
        }
        Err(self.problems(&scenario).first().map_or("it cannot be set out".into(), Problem::to_string))
    }
}

fn misplaced_unit<'a>(scenario: &'a mut Scenario, problem: &Problem) -> Option<&'a mut UnitSpec> {
    let Part::Unit { side, unit } = problem.place.part else { return None };
    let unit = &mut scenario.sides[side].units[unit];
    (problem.place.key.as_deref() == Some("at") && unit.at.is_some()).then_some(unit)
}

fn shifted(at: Point, facing: Option<Compass>, tried: u32) -> Point {
    let way = facing.map_or(Heading::EAST, Compass::heading).turned(SHIFTS[tried as usize % SHIFTS.len()]);
    let inches = 1 + tried / SHIFTS.len() as u32;
    adelante_geometry::rounded(at + way.vector() * f64::from(inches))
}

/// Returns what a player would miss, if anything, or `None` if the problem cannot be mended this way.
fn drop_part(scenario: &mut Scenario, problem: &Problem) -> Option<Option<String>> {
    let key = problem.place.key.as_deref().unwrap_or_default();
    match problem.place.part {
        Part::Goal(place) => _ = scenario.victory.as_mut()?.goals.remove(place),
        Part::Result(place) => _ = scenario.victory.as_mut()?.results.remove(place),
        Part::Victory => match problem.place.item.filter(|_| key == "capture") {
            Some(prize) => {
                return Some(Some(format!("the capture of {}", scenario.victory.as_mut()?.capture.remove(prize))));
            }
            None => scenario.victory = None,
        },
        Part::Terrain(entry) => _ = scenario.terrain[entry].task_mut()?.take()?,
        Part::Unit { side, unit } => {
            let units = &mut scenario.sides[side].units;
            if mend_unit(&mut units[unit], key).is_some() {
                return Some(None);
            }
            units.remove(unit);
        }
        Part::Command { side, command } => {
            let side = &mut scenario.sides[side];
            let name = side.commands.remove(command).name;
            side.units.iter_mut().for_each(|unit| _ = unit.command.take_if(|own| *own == name));
        }
        Part::Battle | Part::Side(_) | Part::OwnRow(..) | Part::HouseRule(_) => return None,
    }
    Some(Some(problem.about.clone()))
}

/// Leaves a key to its default, if the unit can do without it.
fn mend_unit(unit: &mut UnitSpec, key: &str) -> Option<()> {
    match key {
        "formation" => _ = unit.formation.take()?,
        "weapon" => _ = unit.weapon.take()?,
        "waits" => _ = unit.waits.take()?,
        "tows" => _ = unit.tows.take()?,
        "escapes_by" => _ = unit.escapes_by.take()?,
        "stays_in" => _ = unit.stays_in.pop()?,
        _ => return None,
    }
    Some(())
}
