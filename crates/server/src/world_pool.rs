//! The few worlds that all of a server's battles are fought on, one order at a time.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use adelante_engine::{Battle, Library, ParkedBattle, VacantWorld};

/// Up to this many battles each have their own. Beyond it, those with the same scenario share.
const MAX_WORLDS: usize = 40;

pub struct WorldPool {
    pub library: Arc<Library>,
    /// The one that has been vacant longest is first.
    vacant: Mutex<VecDeque<VacantWorld>>,
}

impl WorldPool {
    pub fn new(library: Arc<Library>) -> Self {
        Self { library, vacant: Mutex::default() }
    }

    pub fn resume(&self, battle: ParkedBattle) -> Battle {
        let world = self.take_for(&battle).unwrap_or_else(|| {
            let rules = self.library.rule_set(&battle.scenario().rules);
            rules.and_then(|rules| battle.new_world(rules)).expect("the battle has been on such a world before")
        });
        battle.resume_on(world)
    }

    pub fn park(&self, battle: Battle) -> ParkedBattle {
        let (battle, world) = battle.park();
        let mut vacant = self.vacant();
        vacant.push_back(world);
        let surplus = if vacant.len() > MAX_WORLDS { vacant.pop_front() } else { None };
        // Nobody need wait while that is freed.
        drop(vacant);
        drop(surplus);
        battle
    }

    fn take_for(&self, battle: &ParkedBattle) -> Option<VacantWorld> {
        let mut vacant = self.vacant();
        let own = vacant.iter().position(|world| battle.was_last_on(world));
        let place = own.or_else(|| vacant.iter().position(|world| battle.fits(world)))?;
        vacant.remove(place)
    }

    fn vacant(&self) -> MutexGuard<'_, VecDeque<VacantWorld>> {
        self.vacant.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
