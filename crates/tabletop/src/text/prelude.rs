//! What nearly every file of a game's `text` needs.

pub use adelante_engine::words::{capitalised, counted, inches, listed, percent, signed, span};
pub use adelante_engine::{Choice, Event, Gist, Happening, Keyed, Line, Mark, Odds, Preview, SideId, Tone, UnitId};
pub use bevy_ecs::prelude::{In, InMut, InRef, Query, Res};

pub use crate::table::{Body, Table};
pub use crate::wording::{Loggable, Names, Worded};
