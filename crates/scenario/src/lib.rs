//! The scenario file: its format, its checks and the table that it describes.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set and no ECS.

#![warn(clippy::disallowed_methods)]

pub mod catalogue;
mod ground;
mod ids;
mod is_default;
mod looks;
pub mod scenario;
pub mod spelling;
pub mod words;

pub use ground::{Feature, FeatureId, Form, Ground, Material, TerrainKind, Wall, WallKind};
pub use ids::{SideId, UnitId};
pub use looks::{Building, Climate, Colour, Dress, Flag, Hat, Model};
pub use scenario::{Problem, Scenario, ScenarioError};
