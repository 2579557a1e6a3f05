//! Small positions with one sensible answer, which the computer must find.

mod brigade;
mod mexican_war;
mod missions;
mod santa_anna;
mod sword;

use std::sync::Arc;

use adelante_ai::Level;
use adelante_brigade::Brigade;
use adelante_engine::{Battle, Key, Library, Player, Scenario, SideId, Subject, UnitView, Viewer};
use adelante_rules::mexican_war::MexicanWar;
use adelante_rules::santa_anna::SantaAnna;
use adelante_rules::sword::Sword;

fn read(path: &str) -> String {
    std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// A battle and its two computer players.
struct Puzzle {
    battle: Battle,
    players: [Box<dyn Player>; 2],
}

impl Puzzle {
    /// From the text of a scenario file.
    fn new(scenario: &str, levels: [Level; 2], seed: u64) -> Self {
        let charts = |id: &str| read(&format!("assets/charts/{id}.ron"));
        let library = Library {
            rule_sets: vec![
                Box::new(Sword::new(&charts(Sword::ID)).unwrap()),
                Box::new(SantaAnna::new(&charts(SantaAnna::ID)).unwrap()),
                Box::new(MexicanWar::new(&charts(MexicanWar::ID)).unwrap()),
                Box::new(Brigade::new(&charts(Brigade::ID)).unwrap()),
            ],
            scenarios: Vec::new(),
        };
        let scenario = Arc::new(Scenario::parse(scenario).unwrap_or_else(|error| panic!("{error}")));
        let players = SideId::BOTH.map(|side| levels[side.index()].player(&scenario, side, seed));
        Self { battle: library.start(scenario, seed).unwrap_or_else(|error| panic!("{error}")), players }
    }

    /// Plays on until something is so, or the battle is over.
    fn play_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        while let Some(seat) = self.battle.seat().filter(|_| !is_done(self)) {
            let player = &mut self.players[seat.decision.side.index()];
            let order = player.choose(&seat);
            self.battle.submit_for(order, player.reason()).unwrap();
        }
    }

    fn unit(&self, name: &str) -> UnitView {
        self.battle.view(Viewer::Umpire).scene.units.into_iter().find(|unit| unit.name == name).unwrap()
    }

    /// Whether a unit has been given an order of some kind.
    fn has_done(&self, name: &str, action: impl Into<Key>) -> bool {
        let (subject, action) = (Subject::Unit(self.unit(name).id), action.into());
        let mut orders = self.battle.history().iter().filter_map(|step| step.order.as_ref());
        orders.any(|(_, order)| order.subject == subject && order.action == action)
    }
}
