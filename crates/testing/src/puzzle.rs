//! A small position with one sensible answer, which the computer must find.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Battle, Key, Player, RuleSet, Scenario, SideId, Subject, UnitView, Viewer};

/// A battle and its two computer players.
pub struct Puzzle {
    pub battle: Battle,
    pub players: [Box<dyn Player>; 2],
}

impl Puzzle {
    /// From the text of a scenario file.
    pub fn new(rules: &dyn RuleSet, scenario: &str, levels: [Level; 2], seed: u64) -> Self {
        let scenario = Arc::new(Scenario::parse(scenario).unwrap_or_else(|error| panic!("{error}")));
        let battle = Battle::new(rules, scenario, seed).unwrap_or_else(|error| panic!("{error}"));
        let players = SideId::BOTH.map(|side| levels[side.index()].player(&battle, side, seed));
        Self { battle, players }
    }

    /// Plays on until something is so, or the battle is over.
    pub fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while let Some(seat) = self.battle.seat().filter(|_| !is_done(self)) {
            let side = seat.side();
            let player = &mut self.players[side.index()];
            let order = player.choose(&seat);
            self.battle.submit_from(side, order, player.reason()).unwrap();
        }
    }

    pub fn unit(&self, name: &str) -> UnitView {
        self.battle.view(Viewer::Umpire).scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    /// Whether a unit has been given an order of some kind.
    pub fn has_done(&self, name: &str, action: impl Into<Key>) -> bool {
        let subject = Subject::Unit(self.unit(name).id);
        let action = action.into();
        let mut orders = self.battle.history().iter().filter_map(|step| step.order.as_ref());
        orders.any(|(_, order)| order.subject == subject && order.action == action)
    }
}
