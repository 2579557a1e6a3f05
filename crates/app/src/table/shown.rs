//! What is on the table: the battle in hand, or else a scenario that is only set out.

use adelante_engine::View;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::frame::table_is_shown;
use crate::game::Game;

/// A table with no battle being fought on it.
#[derive(Resource)]
pub struct Exhibit {
    pub view: View,
    /// Differs whenever the view does, and from every battle's.
    pub revision: u64,
}

/// Only for systems that run if [`anything_is_shown`].
#[derive(SystemParam)]
pub struct OnShow<'w> {
    game: Option<Res<'w, Game>>,
    exhibit: Option<Res<'w, Exhibit>>,
}

impl OnShow<'_> {
    pub fn view(&self) -> &View {
        self.shown().0
    }

    pub fn revision(&self) -> u64 {
        self.shown().1
    }

    fn shown(&self) -> (&View, u64) {
        let battle = self.game.as_ref().map(|game| (game.view(), game.revision()));
        let exhibit = || self.exhibit.as_ref().map(|exhibit| (&exhibit.view, exhibit.revision));
        battle.or_else(exhibit).expect("the system runs only while something is shown")
    }
}

pub fn anything_is_shown(game: Option<Res<Game>>, exhibit: Option<Res<Exhibit>>) -> bool {
    game.is_none() && exhibit.is_some() || table_is_shown(game)
}
