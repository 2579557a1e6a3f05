//! What a game says of itself, and the engine's [`RuleSet`] that is made from that.

use adelante_engine::catalogue::Catalogue;
use adelante_engine::odds::OddsTable;
use adelante_engine::scenario::Problems;
use adelante_engine::{Ground, Keyed, Problem, RuleRunner, RuleSet, Scenario, ScenarioError, Terrain};
use bevy_ecs::prelude::*;
use serde_json::Value;

use crate::actions::ActionKey;
use crate::catalogue::publish;
use crate::charts::ChartSet;
use crate::runner::{Runner, Systems};
use crate::scenario_checks::ScenarioChecks;
use crate::scenario_checks::{access, impossible, lessons};
use crate::sight::shot_cache::ShotCache;
use crate::special::{self, SpecialAction, SpecialMarker, SpecialRule};
use crate::table::{ScenarioFacts, TableRules};
use crate::terrain::nav_graphs;
use crate::umpire::amendments::ChartAmender;
use crate::{audit, components, deploy, goals, movement, placing, sequence, table};

pub trait Game: 'static {
    /// Its id in scenario files.
    const ID: &'static str;

    type Charts: ScenarioChecks;
    /// Everything that a side can be asked to do.
    type Action: ActionKey;
    /// The markers that a view shows on a unit.
    type Marker: Keyed;
    /// The sections of its manual.
    type Rule: Keyed;

    fn table_rules(charts: &Self::Charts) -> TableRules;

    /// Registers its state and its observers in a world that has its charts and all that the games share.
    fn systems(scenario: &Scenario, world: &mut World) -> Result<Systems, String>;

    /// What the editor offers.
    fn catalogue(charts: &Self::Charts) -> Catalogue;

    /// The rolls that `adelante odds` can work out.
    fn odds_tables(charts: &Self::Charts) -> Vec<Box<dyn OddsTable + '_>>;
}

/// A game with its printed charts.
pub struct RuleBook<G: Game> {
    charts: G::Charts,
}

impl<G: Game> RuleBook<G> {
    pub const ID: &'static str = G::ID;

    /// The game with the charts in this RON text.
    pub fn new(charts: &str) -> Result<Self, ScenarioError> {
        Ok(Self { charts: ChartSet::read(charts)? })
    }
}

impl<G: Game> RuleSet for RuleBook<G> {
    fn id(&self) -> &'static str {
        G::ID
    }

    fn catalogue(&self, scenario: Option<&Scenario>) -> Catalogue {
        publish(G::ID, &self.charts, scenario, G::catalogue)
    }

    fn charts(&self, scenario: &Scenario) -> Result<Value, String> {
        self.charts.for_scenario(scenario)
    }

    fn problems(&self, scenario: &Scenario) -> Vec<Problem> {
        let keys = lessons::Keys {
            actions: [G::Action::names(), SpecialAction::names()].concat(),
            markers: [G::Marker::names(), SpecialMarker::names()].concat(),
            rules: [G::Rule::names(), SpecialRule::names()].concat(),
        };
        [self.charts.problems(scenario), lessons::problems(scenario, &keys)].concat()
    }

    fn out_of_reach(&self, scenario: &Scenario, ground: &Ground) -> Vec<Problem> {
        let charts = self.charts.with_house_rules(scenario, &mut Problems::of(scenario));
        [access::out_of_reach(&charts, scenario, ground), impossible::problems(&charts, scenario, ground)].concat()
    }

    fn knows(&self, key: &str, name: &str) -> bool {
        self.charts.knows(key, name)
    }

    fn check_charts(&self, charts: &Value) -> Result<(), String> {
        G::Charts::from_saved(charts)?.checked().map(|_| ()).map_err(|problem| format!("charts: {problem}"))
    }

    fn runner(&self, scenario: &Scenario, charts: &Value, world: &mut World) -> Result<Box<dyn RuleRunner>, String> {
        bind::<G>(scenario, charts, world)
    }

    fn odds_tables(&self) -> Vec<Box<dyn OddsTable + '_>> {
        G::odds_tables(&self.charts)
    }
}

fn bind<G: Game>(scenario: &Scenario, charts: &Value, world: &mut World) -> Result<Box<dyn RuleRunner>, String> {
    let charts = G::Charts::from_saved(charts)?;
    let facts = ScenarioFacts::new(scenario, world.resource::<Terrain>(), G::Charts::KEYS.vocabulary)?;
    world.insert_resource(facts);
    world.insert_resource(G::table_rules(&charts));
    let amender = ChartAmender::new(charts.clone(), G::table_rules, scenario.turns);
    world.insert_resource(charts);
    add_shared_plugins(world);
    let systems = G::systems(scenario, world)?;
    Ok(Box::new(Runner::new(world, systems, amender, bind::<G>)))
}

fn add_shared_plugins(world: &mut World) {
    world.init_resource::<ShotCache>();
    components::plugin(world);
    nav_graphs::plugin(world);
    table::plugin(world);
    sequence::plugin(world);
    placing::plugin(world);
    movement::plugin(world);
    deploy::plugin(world);
    goals::plugin(world);
    special::plugin(world);
    audit::plugin(world);
}
