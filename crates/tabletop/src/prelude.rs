//! What nearly every file of a game's rules needs.

pub use adelante_engine::{
    Choice, FeatureId, FieldKind, Gesture, Hope, Keyed, Modifier, Numbered, Order, Purpose, RegisterSaved, Roll,
    SideId, Subject, TerrainKind, Throw, Thrower, UnitId,
};
pub use adelante_geometry::{Base, Heading, Inches, Path, Point, Pose, Segment, min_by_score, within};
pub use bevy_ecs::prelude::*;
pub use bevy_ecs::query::QueryData;
pub use bevy_ecs::system::SystemParam;
pub use serde::{Deserialize, Serialize};

pub use crate::actions::ActionKey;
pub use crate::commands::RuleCommands;
pub use crate::components::{Arm, Formation, Gone};
pub use crate::table::{Body, Man, Table};
pub use crate::wording::Objection;
