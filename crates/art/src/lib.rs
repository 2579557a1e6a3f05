//! A view of a battle as shapes, sprites and labels, for any renderer to draw.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set, no scenario and
//! no renderer. Shapes are in inches with y north; text is data, sized in pixels.
//!
//! The layers are separate so that a renderer can keep each until its input changes. From the bottom:
//!
//! | Layer | Changes with |
//! |---|---|
//! | [`Landscape`] | the outlines of the terrain |
//! | [`Arrangement::lying`] | the [`Scenery`] and the view |
//! | [`under_troops`] | the view |
//! | [`can_act`], [`selection`], [`target`] | the unit and the zoom |
//! | [`trays`] | the view |
//! | [`Arrangement::standing`] | the [`Scenery`] and the [`troops`]. Equal sprites draw alike |
//! | [`over_troops`] | the view |
//! | [`marks`], [`happening`], [`march`], [`volley`] | their input and the zoom |
//! | [`Action::drawing`] | the moment and the zoom |
//! | [`labels`], then [`tags`] | their input and the zoom |

mod action;
mod clip;
mod clouds;
mod diagram;
mod drawing;
mod figures;
mod highlight;
mod label;
mod landscape;
mod manoeuvre;
mod overlay;
mod paint;
mod palette;
mod pen;
mod pieces;
mod plot;
mod regions;
mod scatter;
mod scenery;
mod shapes;
mod solid;
mod sprites;
mod style;
mod trays;

pub use action::{Action, dust};
pub use diagram::{march, volley};
pub use drawing::{Cap, Drawing, Paint, Shape};
pub use figures::{Activity, Figure, Miniature, Uniform, figures, portrait};
pub use highlight::{can_act, ring_round, selection, target};
pub use label::{
    Face, Fonts, Label, Labelling, Measure, Naming, TextStyle, Words, labels, labels_after, name_tag, room_beside,
    room_of, tags, unit_labels,
};
pub use landscape::{Landscape, outlines, table_bounds};
pub use manoeuvre::{Manoeuvre, carried};
pub use overlay::{happening, marks, zone};
pub use paint::Rgba;
pub use pieces::{over_troops, signs, token, under_troops};
pub use regions::{dead_ground, reach};
pub use scenery::{Prop, Scenery};
pub use sprites::{Arrangement, Placed, Sprite, troops, unit_seen_at};
pub use style::Style;
pub use trays::{tray, trays};
