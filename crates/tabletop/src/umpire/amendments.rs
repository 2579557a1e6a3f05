//! Keeping a world's charts and its last turn in line with the umpire's amendments.

use adelante_engine::scenario::with_house_rule;
use adelante_engine::{Amendments, HouseRule};
use bevy_ecs::prelude::*;

use crate::charts::ChartSet;
use crate::sight::shot_cache::ShotCache;
use crate::table::{ScenarioFacts, TableRules};

type Rechart = dyn Fn(&mut World, &[HouseRule]) -> Result<(), String> + Send + Sync;

/// The amendments are saved state, and the charts are not: each world works its own out from them.
pub(crate) struct ChartAmender {
    scenarios_last_turn: u32,
    rechart: Box<Rechart>,
    applied: Vec<HouseRule>,
}

impl ChartAmender {
    /// `charts` are those that the battle began under.
    pub fn new<C: ChartSet>(charts: C, table_rules: fn(&C) -> TableRules, scenarios_last_turn: u32) -> Self {
        let rechart = move |world: &mut World, rules: &[HouseRule]| {
            let mut amended = charts.clone();
            for rule in rules {
                amended = with_house_rule(&amended, &rule.path, &rule.value)?;
            }
            let amended = amended.checked()?;
            world.insert_resource(table_rules(&amended));
            world.insert_resource(amended);
            world.insert_resource(ShotCache::default());
            Ok(())
        };
        Self { scenarios_last_turn, rechart: Box::new(rechart), applied: Vec::new() }
    }

    pub fn follow(&mut self, world: &mut World) -> Result<(), String> {
        let amendments = world.get_resource::<Amendments>();
        let last_turn = amendments.and_then(|amendments| amendments.last_turn).unwrap_or(self.scenarios_last_turn);
        let rules = amendments.map_or(Vec::new(), |amendments| amendments.house_rules.clone());
        world.resource_mut::<ScenarioFacts>().last_turn = last_turn;
        if rules != self.applied {
            (self.rechart)(world, &rules)?;
            self.applied = rules;
        }
        Ok(())
    }
}
