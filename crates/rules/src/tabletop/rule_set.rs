//! What every rule set says of itself to the engine.

/// Declares a rule set from its module's `charts::Charts`, `catalogue::catalogue`, `referee::new` and `odds::tables`.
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
            use adelante_engine::{Referee, RuleSet, Scenario, ScenarioError};
            use bevy_ecs::prelude::World;
            use serde_json::Value;
            use $crate::tabletop::charts::Charted;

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

                fn referee(
                    &self,
                    scenario: &Scenario,
                    charts: &Value,
                    world: &mut World,
                ) -> Result<Box<dyn Referee>, String> {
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
