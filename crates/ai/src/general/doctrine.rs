//! What a game leaves in each of a battle's worlds, so that the computer can be called on without knowing the game.

use std::sync::{Arc, LazyLock, OnceLock};

use adelante_engine::SideId;
use bevy_ecs::prelude::{Resource, World};

use super::{General, Opponent, Settings};
use crate::judgement::{Judgement, Position};
use crate::position::{self, GamesReading};
use crate::rng::AiRng;
use crate::tactics::{Tactics, add_reader, read_rules};

#[derive(Resource)]
pub struct Doctrine {
    judgement: &'static LazyLock<Arc<Judgement>>,
    first_guess: OnceLock<Arc<Judgement>>,
    new_general: fn(SideId, Settings) -> Box<dyn Opponent>,
    position: fn(&World, SideId) -> Position,
}

/// Lets the computer play a game in this world.
pub fn register<T: Tactics>(world: &mut World, judgement: &'static LazyLock<Arc<Judgement>>) {
    add_reader::<T>(world);
    let first_guess = Default::default();
    world.insert_resource(Doctrine { judgement, first_guess, new_general: new_general::<T>, position: position::<T> });
}

impl Doctrine {
    /// `None` under rules that have no tactics.
    pub fn of(world: &World) -> Option<&Self> {
        world.get_resource()
    }

    pub(super) fn of_a_game(world: &World) -> &Self {
        world.resource()
    }

    /// The one that is built in.
    pub fn judgement(&self) -> Arc<Judgement> {
        Arc::clone(self.judgement)
    }

    pub(super) fn first_guess(&self) -> Arc<Judgement> {
        self.first_guess.get_or_init(|| Arc::new(self.judgement.first_guess())).clone()
    }

    pub fn opponent(&self, side: SideId, settings: Settings) -> Box<dyn Opponent> {
        (self.new_general)(side, settings)
    }

    /// A side's chance of winning, from all that this world knows.
    pub fn chance_of_winning(&self, world: &World, side: SideId) -> f64 {
        self.judgement.forecast.chance(&(self.position)(world, side))
    }
}

fn new_general<T: Tactics>(side: SideId, settings: Settings) -> Box<dyn Opponent> {
    let mut general = General::<T>::new(settings.skill, AiRng::new(settings.seed, side), settings.judgement);
    general.lessons_so_far = settings.is_learning.then(Vec::new);
    Box::new(general)
}

pub(super) fn position<T: Tactics>(world: &World, side: SideId) -> Position {
    read_rules::<T, _>(world, |shared, rules| {
        let game = GamesReading {
            scale: T::scale(rules),
            size_up: &|unit| T::size_up(rules, &shared.table, unit),
            endurance: SideId::BOTH.map(|side| T::endurance(rules, &shared.table, side)),
        };
        position::read(shared, &game, side)
    })
}

/// A side's chance of winning from the state in a world. `None` under rules that the computer cannot judge.
pub fn chance_of_winning(world: &World, side: SideId) -> Option<f64> {
    Some(Doctrine::of(world)?.chance_of_winning(world, side))
}
