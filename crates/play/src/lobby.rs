//! What battles can be started from, and who can command in them.

use std::sync::Arc;

use adelante_engine::{Battle, Library, Player, SideId};
use adelante_story::Judge;
use bevy_ecs::prelude::Resource;

/// What a save calls someone at the window.
pub const HUMAN: &str = "human";

/// The rule sets, scenarios and computer players on offer.
#[derive(Resource, Clone)]
pub struct Lobby {
    pub library: Arc<Library>,
    /// In the order that they are listed.
    pub computers: Vec<Computer>,
    /// The place among them of the usual opponent, which also sets up for a player who asks.
    pub usual: usize,
    pub chance_of_winning: Judge,
}

impl Lobby {
    /// Whom a new battle is fought against: the last one played, or else the usual opponent.
    pub fn opponent(&self, last_played: Option<&str>) -> Commander {
        last_played.map_or_else(|| self.usual_opponent(), |who| self.commander(who))
    }

    pub fn usual_opponent(&self) -> Commander {
        self.computers.get(self.usual).cloned().map_or(Commander::Human, Commander::Computer)
    }

    /// Whoever a save names. The usual opponent stands in for a computer player that this program lacks.
    pub fn commander(&self, who: &str) -> Commander {
        match self.computers.iter().find(|computer| computer.id == who) {
            Some(computer) => Commander::Computer(computer.clone()),
            None if who == HUMAN => Commander::Human,
            None => self.usual_opponent(),
        }
    }
}

/// Makes a computer player for one side of one battle, from the battle's seed.
pub type Factory = Arc<dyn Fn(&Battle, SideId, u64) -> Box<dyn Player> + Send + Sync>;

/// One kind of computer player.
#[derive(Clone)]
pub struct Computer {
    /// Its name on the command line.
    pub id: String,
    /// How it plays, in a line.
    pub label: String,
    /// Whether the window offers it. One that it does not can still come from the command line or a save.
    pub is_offered: bool,
    /// Makes one.
    pub factory: Factory,
}

/// Who commands a side.
#[derive(Clone)]
pub enum Commander {
    /// Someone at the window.
    Human,
    /// A computer player.
    Computer(Computer),
}

impl Commander {
    pub fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }

    pub fn who(&self) -> &str {
        match self {
            Self::Human => HUMAN,
            Self::Computer(computer) => &computer.id,
        }
    }
}
