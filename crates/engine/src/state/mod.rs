//! A battle's whole state: what belongs to it, what each order changed, and putting a world back as it was.
//!
//! A rule set registers each component and resource that a battle depends on. Their names and fields are the
//! save format, so renaming one needs a migration, and a new field needs `#[serde(default)]`.

mod audit;
pub mod components;
mod dirty_set;
mod facts;
mod follow;
mod kinds;
mod markers;
mod numbering;
mod registry;
mod restore;
mod secrecy;
mod snapshot;

mod validate;

pub(crate) use audit::{audit, require_present_resources, validate_change};
use bevy_ecs::prelude::*;
use components::{Figure, FigurePosition, Leader, Piece, Position, Token, Unit};
use dirty_set::DirtySet;
pub use dirty_set::on_unit_changed;
pub(crate) use facts::{Change, Facts};
pub(crate) use follow::{catch_up, follow};
pub use kinds::GroundRestored;
pub(crate) use kinds::features_added;
use kinds::{GROUND, GroundKind, Membership};
pub use markers::Markers;
use markers::ShownMarkers;
pub use numbering::Numbered;
use numbering::{LastNumber, NumberIndex};
use registry::Registry;
pub use registry::{RegisterSaved, SavedComponent, SavedResource};
pub(crate) use restore::{despawn_all, discard_changes, restore, swap_recorded, take_changes};
pub(crate) use secrecy::ChangeFilter;
pub use snapshot::Snapshot;

pub use validate::IdBounds;

use crate::{Amendments, Clock, Dice, Outcome, Viewer};

/// Readies a new world, and registers what the engine itself puts there.
pub(crate) fn plugin(world: &mut World) {
    world.init_resource::<Registry>();
    world.init_resource::<ShownMarkers>();
    world.init_resource::<LastNumber>();
    world.init_resource::<NumberIndex>();
    world.init_resource::<DirtySet>();
    world.register_component::<Numbered>();
    dirty_set::watch_membership(world);

    world.register_saved_resource::<LastNumber>(LastNumber::SAVED_AS);
    world.register_saved_resource::<Clock>("clock");
    world.register_saved_resource::<Outcome>(Outcome::SAVED_AS);
    world.register_saved_resource::<Amendments>(Amendments::SAVED_AS);
    let dice = world.register_saved_resource::<Dice>(Dice::SAVED_AS);
    dice.seen_by(|dice, viewer| (viewer == Viewer::Umpire).then(|| dice.clone()));

    // Saves know each by its name here, whatever its type is called.
    world.register_saved::<Token>("token").audience(|token| token.id.audience);
    world.register_saved::<Unit>("unit");
    world.register_saved::<Position>("position");
    world.register_saved::<Figure>("figure");
    world.register_saved::<FigurePosition>("standing");
    world.register_saved::<Leader>("leader");
    world.register_saved::<Piece>("piece");

    let membership = Membership::new(world);
    let ground = GroundKind::new(world);
    let mut registry = world.resource_mut::<Registry>();
    registry.add("member-of", membership);
    registry.add(GROUND, ground);
}
