//! What is on the table: the battle in hand as far as it has been played out, or else a scenario that is only set out.

use adelante_art::Style;
use adelante_engine::{UnitId, UnitView, View};
use adelante_play::{Game, PrivacyScreen};
use adelante_ui::preferences::Preferences;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use crate::playback::Playback;

/// A table with no battle being fought on it.
#[derive(Resource)]
pub struct StaticScene {
    pub view: View,
    /// Differs whenever the view does, and from every battle's.
    pub revision: u64,
}

/// Only for systems that run if [`anything_is_shown`].
#[derive(SystemParam)]
pub struct ShownTable<'w> {
    game: Option<Res<'w, Game>>,
    static_scene: Option<Res<'w, StaticScene>>,
    pub playback: Res<'w, Playback>,
    pub preferences: Res<'w, Preferences>,
}

impl ShownTable<'_> {
    pub fn view(&self) -> &View {
        self.shown().0
    }

    pub fn revision(&self) -> u64 {
        self.shown().1
    }

    pub fn style(&self) -> Style {
        self.preferences.style()
    }

    /// A unit as it is seen, unless it is on the march or the table is showing the past.
    pub fn standing(&self, unit: UnitId) -> Option<&UnitView> {
        let is_still = self.playback.past().is_none() && self.playback.timeline().figures_of(unit).is_none();
        self.view().unit(unit).filter(|_| is_still)
    }

    fn shown(&self) -> (&View, u64) {
        let battle = self.game.as_ref().map(|game| self.playback.table().unwrap_or((game.view(), game.revision())));
        let static_scene = || self.static_scene.as_ref().map(|scene| (&scene.view, scene.revision));
        battle.or_else(static_scene).expect("the system runs only while something is shown")
    }
}

pub fn anything_is_shown(game: Option<Res<Game>>, static_scene: Option<Res<StaticScene>>) -> bool {
    game.is_none() && static_scene.is_some() || table_is_shown(game)
}

pub fn table_is_shown(game: Option<Res<Game>>) -> bool {
    game.is_some_and(|game| !matches!(game.privacy_screen(), PrivacyScreen::HandingOver(..)))
}
