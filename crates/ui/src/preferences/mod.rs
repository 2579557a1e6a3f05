//! What the player has chosen about the window, which outlasts any battle.

mod scale;
mod storage;

use std::collections::BTreeSet;

use adelante_art::Style;
use adelante_platform::{Folders, Notices};
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use serde::{Deserialize, Serialize};

use crate::frame::Pass;
pub use scale::{MIN_WINDOW, Scale, window_size};

/// It needs the [`Folders`].
pub fn plugin(app: &mut App) {
    let world = app.init_resource::<Notices>().world();
    let preferences = storage::load(&world.resource::<Folders>().preferences, world.resource());
    app.insert_resource(preferences.speed).insert_resource(storage::Stored(preferences.clone()));
    app.insert_resource(preferences);
    app.add_systems(EguiPrimaryContextPass, scale::scale_by_keys.in_set(Pass::Begin));
    let systems = (note_speed, scale::apply_scale, storage::store_changes).chain();
    app.add_systems(EguiPrimaryContextPass, systems.in_set(Pass::End));
}

fn note_speed(speed: Res<Speed>, preferences: ResMut<Preferences>) {
    preferences.map_unchanged(|preferences| &mut preferences.speed).set_if_neq(*speed);
}

#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub animation: Animation,

    /// Whether the table is drawn as a plan, from straight above.
    pub shows_plan: bool,

    /// Whether every unit is named, and not only the one that is pointed at or selected.
    pub shows_names: bool,

    /// Whether a selected unit shows where it can go, and a dragged one who could fire on it.
    pub shows_reach: bool,

    /// Whether the camera goes to action that is off screen.
    pub follows_action: bool,

    /// Whether a decision with only one possible answer is taken for the player.
    pub skips_forced: bool,
    pub shows_lessons: bool,
    pub scale: Scale,
    /// What the [`Speed`] was last set to.
    pub speed: Speed,
    /// The last one played, as a save names them.
    pub opponent: Option<String>,
    /// The title of the last battle begun from the picker.
    pub last_battle: Option<String>,
    pub lessons_read: LessonsRead,
}

/// The lessons read in the latest battle that had any, so that taking it up again does not repeat them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LessonsRead {
    /// Its tag.
    battle: u32,
    places: BTreeSet<usize>,
}

impl LessonsRead {
    pub fn has(&self, battle: u32, place: usize) -> bool {
        self.battle == battle && self.places.contains(&place)
    }

    pub fn add(&mut self, battle: u32, place: usize) {
        if std::mem::replace(&mut self.battle, battle) != battle {
            self.places.clear();
        }
        self.places.insert(place);
    }
}

impl Preferences {
    pub fn style(&self) -> Style {
        if self.shows_plan { Style::Plan } else { Style::Modelled }
    }
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            animation: Animation::Normal,
            shows_plan: false,
            shows_names: false,
            shows_reach: true,
            follows_action: true,
            skips_forced: true,
            shows_lessons: true,
            scale: default(),
            speed: default(),
            opponent: None,
            last_battle: None,
            lessons_read: default(),
        }
    }
}

/// How fast events play out on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Animation {
    Off,
    Slow,
    Normal,
    Fast,
}

/// How fast the computer plays.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    Slow,
    #[default]
    Steady,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Self; 4] = [Self::Slow, Self::Steady, Self::Fast, Self::Instant];

    pub fn name(self) -> &'static str {
        ["Slow", "Steady", "Fast", "Instant"][self as usize]
    }
}
