//! What the program hands to the window, and why the window may fail to open.

use std::sync::Arc;

use adelante_art::Fonts;
use adelante_engine::{Library, Player, Save, SaveError, Scenario, ScenarioError, Seed, SideId};
use bevy::prelude::*;

use crate::preferences::Preferences;

/// What a save calls someone at the window.
pub(crate) const HUMAN: &str = "human";

/// Everything that the window needs.
#[derive(Resource)]
pub struct Launch {
    /// The rule sets, and the scenarios for the picker.
    pub library: Arc<Library>,
    /// The bundled fonts.
    pub fonts: Fonts,
    /// The window's icon, as a PNG file.
    pub icon: &'static [u8],
    /// Each rule set's id, with its manual in Markdown.
    pub rule_books: Vec<(String, &'static str)>,
    /// The computer players on offer, in the order that they are listed.
    pub computers: Vec<Computer>,
    /// The place among them of the usual opponent, which also sets up for a player who asks.
    pub usual: usize,
    /// A battle to start at once, in place of the picker.
    pub start: Option<Start>,
    /// Something that went wrong before the window opened, for the picker to show.
    pub trouble: Option<String>,
}

impl Launch {
    /// Whom a new battle is fought against: the last one played, or else the usual opponent.
    pub(crate) fn opponent(&self, preferences: &Preferences) -> Commander {
        preferences.opponent.as_ref().map_or_else(|| self.usual_opponent(), |who| self.commander(who))
    }

    pub(crate) fn usual_opponent(&self) -> Commander {
        self.computers.get(self.usual).cloned().map_or(Commander::Human, Commander::Computer)
    }

    /// Whoever a save names. The usual opponent stands in for a computer player that this program lacks.
    pub(crate) fn commander(&self, who: &str) -> Commander {
        match self.computers.iter().find(|computer| computer.id == who) {
            Some(computer) => Commander::Computer(computer.clone()),
            None if who == HUMAN => Commander::Human,
            None => self.usual_opponent(),
        }
    }
}

/// Makes a computer player for one side of one battle, from the battle's seed.
pub type Factory = Arc<dyn Fn(&Scenario, SideId, u64) -> Box<dyn Player> + Send + Sync>;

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
    pub(crate) fn is_human(&self) -> bool {
        matches!(self, Self::Human)
    }

    pub(crate) fn who(&self) -> &str {
        match self {
            Self::Human => HUMAN,
            Self::Computer(computer) => &computer.id,
        }
    }
}

/// A battle to fight.
pub struct Start {
    /// Where it begins.
    pub opening: Opening,
    /// Who commands each side. A computer takes up a saved memory only if one of its own kind left it.
    pub commanders: [Commander; 2],
}

/// Where a battle begins.
pub enum Opening {
    /// At the start of a scenario.
    Scenario {
        /// The scenario.
        scenario: Arc<Scenario>,
        /// The seed of its dice; a fresh one if absent.
        seed: Option<Seed>,
    },
    /// Where a save left off.
    Save(Box<Save>),
}

/// Why the window did not open, or did not close cleanly.
#[derive(Debug, thiserror::Error)]
pub enum LaunchError {
    /// No display is named.
    #[error("cannot open a window: there is no display (neither DISPLAY nor WAYLAND_DISPLAY is set)")]
    NoDisplay,
    /// The display that is named does not answer.
    #[error("cannot open a window: the display \"{0}\" does not answer")]
    DeadDisplay(String),
    /// A library that is loaded at run time is not installed.
    #[error("cannot open a window: the system library {0} is missing")]
    MissingLibrary(String),
    /// Nothing can draw.
    #[error(
        "cannot open a window: no graphics driver was found \
         (on Linux, install a Vulkan driver, such as the package mesa-vulkan-drivers)"
    )]
    NoAdapter,
    /// `ADELANTE_RENDERER` is set to something else.
    #[error("ADELANTE_RENDERER must be hardware or software, and is \"{0}\"")]
    UnknownRenderer(String),
    /// The graphics driver failed while the window was open.
    #[error("{0}")]
    Graphics(String),
    /// The window system failed in some other way.
    #[error("the window failed: {0}")]
    Failed(String),
    /// The battle to start at once cannot be set out.
    #[error(transparent)]
    Scenario(#[from] ScenarioError),
    /// The save to open at once cannot be taken up.
    #[error(transparent)]
    Save(#[from] SaveError),
}
