//! What every rule set says of itself to the engine.

/// Declares a rule set from its module's `charts::Charts`, which are `Charted` and `Vetted`, and its
/// `catalogue::catalogue`, `referee::new` and `odds::tables`.
macro_rules! rule_set {
    ($name:ident, id: $id:literal) => {
        /// The rule set, with its charts.
        #[derive(Clone)]
        pub struct $name {
            charts: charts::Charts,
        }

        const _: () = {
            use std::collections::BTreeMap;

            use adelante_engine::catalogue::Catalogue;
            use adelante_engine::odds::OddsTable;
            use adelante_engine::{Ground, Problem, RuleRunner, RuleSet, Scenario, ScenarioError};
            use bevy_ecs::prelude::World;
            use serde_json::Value;
            use $crate::tabletop::charts::Charted;
            use $crate::tabletop::vetting::Vetted;

            impl $name {
                /// Its id in scenario files.
                pub const ID: &'static str = $id;

                /// The rule set with the charts in this RON text.
                pub fn new(charts: &str) -> Result<Self, ScenarioError> {
                    Ok(Self { charts: Charted::read(charts)? })
                }
            }

            impl RuleSet for $name {
                fn id(&self) -> &'static str {
                    Self::ID
                }

                fn catalogue(&self, house_rules: &BTreeMap<String, Value>) -> Catalogue {
                    $crate::tabletop::catalogue::publish(Self::ID, &self.charts, house_rules, catalogue::catalogue)
                }

                fn charts(&self, scenario: &Scenario) -> Result<Value, String> {
                    self.charts.for_scenario(scenario)
                }

                fn problems(&self, scenario: &Scenario) -> Vec<Problem> {
                    let keys = $crate::tabletop::lessons::Keys {
                        actions: Action::names(),
                        markers: Marker::names(),
                        rules: Rule::names(),
                    };
                    [self.charts.problems(scenario), $crate::tabletop::lessons::problems(scenario, &keys)].concat()
                }

                fn out_of_reach(&self, scenario: &Scenario, ground: &Ground) -> Vec<Problem> {
                    let mut reported = adelante_engine::scenario::Problems::of(scenario);
                    let charts = self.charts.with_house_rules(scenario, &mut reported);
                    $crate::tabletop::access::out_of_reach(&charts, scenario, ground)
                }

                fn knows(&self, key: &str, name: &str) -> bool {
                    self.charts.knows(key, name)
                }

                fn check_charts(&self, charts: &Value) -> Result<(), String> {
                    charts::Charts::kept(charts)?.checked().map(|_| ()).map_err(|problem| format!("charts: {problem}"))
                }

                fn runner(
                    &self,
                    scenario: &Scenario,
                    charts: &Value,
                    world: &mut World,
                ) -> Result<Box<dyn RuleRunner>, String> {
                    referee::new(Charted::kept(charts)?, scenario, world)
                }

                fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>> {
                    odds::tables(&self.charts)
                }
            }
        };
    };
}
pub(crate) use rule_set;
