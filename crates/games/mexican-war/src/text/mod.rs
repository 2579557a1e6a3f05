//! All of these rules' words: previews, the log, refusals, prompts and sheets. Nothing reads them back.

mod casualties;
pub mod combat;
mod command;
pub mod decision;
pub mod fire;
pub mod idle;
pub mod marks;
mod morale;
pub mod movement;
pub mod sheets;

/// What nearly every file here needs.
mod prelude {
    pub(super) use adelante_tabletop::text::prelude::*;

    pub(super) use crate::charts::Charts;
    pub(super) use crate::keys::Rule;
    pub(super) use crate::profile::Profiles;
}
