//! The words and drawings for all that the games share.

pub mod battle;
pub mod fire;
pub mod marks;
pub mod movement;
pub mod odds;
pub mod prelude;
mod refusals;
pub mod set_up;
pub(crate) mod special;
pub(crate) mod umpire;
