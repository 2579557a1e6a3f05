//! All of these rules' words: previews, the log, refusals, prompts and sheets. Nothing reads them back.

pub mod assessment;
pub mod decision;
mod dice;
pub mod fire;
pub mod melee;
pub mod morale;
pub mod movement;
pub mod sheets;

use adelante_tabletop::wording::Names;

use crate::components::BrigadeId;

/// What nearly every file here needs.
mod prelude {
    pub(super) use adelante_tabletop::text::prelude::*;

    pub(super) use super::brigade_name;
    pub(super) use crate::charts::{Charts, Losses};
    pub(super) use crate::keys::Rule;
    pub(super) use crate::rules::brigades::Brigades;
    pub(super) use crate::rules::pools::Pools;
    pub(super) use crate::rules::sequence::{Phase, Stage};
}

pub const PHASES: [&str; 5] = ["Action", "Defensive fire", "Exhaustion fire", "Melee", "Assessment"];

pub fn brigade_name<'a>(names: &'a Names, brigade: BrigadeId) -> &'a str {
    names.command(brigade.0 as usize)
}
