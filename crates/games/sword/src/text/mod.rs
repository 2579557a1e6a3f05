//! All of these rules' words: previews, the log, refusals, prompts and sheets. Nothing reads them back.

pub mod charges;
pub mod decision;
pub mod explosives;
pub mod fire;
mod losses;
pub mod manoeuvres;
pub mod melee;
pub mod moves;
pub mod notes;
pub mod set_up;
pub mod sheets;
pub mod shelling;
pub mod turns;
pub mod vehicles;

/// What nearly every file here needs.
mod prelude {
    pub(super) use adelante_tabletop::components::{Arm, Formation};
    pub(super) use adelante_tabletop::text::prelude::*;

    pub(super) use crate::charts::{Charts, D6};
    pub(super) use crate::keys::Rule;
    pub(super) use crate::rules::troop::{Profiles, Troop};
}
