//! All of these rules' words: previews, the log, refusals, prompts and sheets. Nothing reads them back.

mod casualties;
pub mod command;
pub mod decision;
pub mod drill;
pub mod fire;
mod lanes;
pub mod melee;
mod morale;
pub mod movement;
pub mod pool;
pub mod rally;
pub mod sheets;
pub mod volley;
mod withdrawal;

use adelante_engine::words::counted;
use adelante_engine::{Event, Preview, UnitId};
use adelante_tabletop::wording::Names;

use crate::components::Points;
use crate::keys::Rule;

/// What nearly every file here needs.
mod prelude {
    pub(super) use adelante_tabletop::text::prelude::*;
    pub(super) use bevy_ecs::system::SystemParam;

    pub(super) use super::{about, explain_cost, points};
    pub(super) use crate::charts::Charts;
    pub(super) use crate::components::{Nerve, Points};
    pub(super) use crate::keys::Rule;
    pub(super) use crate::rules::queries::{Marked, PerUnit};
}

/// "1 point", "3 points".
fn points(count: usize) -> String {
    counted(count, "point")
}

fn explain_cost(cost: usize, held: &Points, rule: Rule, preview: &mut Preview) {
    preview.line("Costs", format!("{cost} of {}", points(held.count)), rule);
}

/// An event of one unit's, in a whole sentence.
fn about(names: &Names, kind: &'static str, rule: Rule, unit: UnitId, text: impl Into<String>) -> Event {
    Event::new(kind, rule, text).by(names.unit(unit).side).with_actor(unit)
}
