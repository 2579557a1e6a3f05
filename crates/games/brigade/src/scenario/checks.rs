//! What these rules object to in a scenario.

use adelante_engine::scenario::{Part, Problems, SideSpec, UnitSpec};
use adelante_engine::{Problem, Scenario};

use adelante_tabletop::deploy::muster::starting_formation;
use adelante_tabletop::scenario_checks::{ScenarioChecks, ScenarioKeys, names, row};
use adelante_tabletop::table::Vocabulary;

use crate::charts::{Charts, MAX_FIGURES, MAX_POINTS};
use crate::rules::muster::FORMATIONS;

impl ScenarioChecks for Charts {
    const KEYS: ScenarioKeys = ScenarioKeys {
        vocabulary: Vocabulary { specials: &[], areas: &[] },
        unit_keys: &[],
        has_reserves: false,
        has_commands: true,
        has_capture: false,
        passes_walls: false,
    };

    fn check_side(&self, scenario: &Scenario, side: usize, found: &mut Problems) {
        let army = &scenario.sides[side];
        for (command, spec) in army.commands.iter().enumerate() {
            found.about(Part::Command { side, command });
            if !army.units.iter().any(|unit| unit.command.as_ref() == Some(&spec.name)) {
                found.add(Problem::new("it has no units").suggest("a unit joins it by naming it as its `command`"));
            }
            if spec.rating.is_some_and(|level| !(1..=MAX_POINTS).contains(&level)) {
                let text = format!("its rating is its efficiency level, which must be from 1 to {MAX_POINTS}");
                found.add(Problem::with("rating", text));
            }
        }
    }

    fn check_unit(&self, unit: &UnitSpec, _: &SideSpec, found: &mut Problems) -> usize {
        if unit.command.is_none() {
            let problem = Problem::with("command", "it needs a `command`, which is its brigade");
            found.add(problem.suggest("name one of its side's `commands`"));
        }
        if unit.figures.is_some_and(|figures| !(1..=MAX_FIGURES).contains(&figures)) {
            let text = format!("its figures are stands or gunners, and must be from 1 to {MAX_FIGURES}");
            found.add(Problem::with("figures", text));
        }
        let Some((_, kind)) = found.take(row("troops", &self.troops, &unit.troops)) else { return 0 };
        found.take(starting_formation(unit, kind.arm, FORMATIONS));
        unit.figures.unwrap_or(kind.figures.into()) as usize
    }

    fn names_for(&self, key: &str) -> Vec<&str> {
        if key == "troops" { names(&self.troops) } else { Vec::new() }
    }
}
