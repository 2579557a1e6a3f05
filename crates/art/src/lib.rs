//! A view of a battle as vector shapes and labels, for any renderer to draw.
//!
//! This crate is internal to Adelante and has no stable API. It knows no rule set, no scenario and
//! no renderer. Shapes are in inches with y north; text is data, sized in pixels.
//!
//! The layers are separate so that a renderer can keep each until its input changes. From the bottom:
//!
//! | Layer | Changes with |
//! |---|---|
//! | [`table`] | `Ground::features` |
//! | [`walls`] | `Ground::walls` and `Ground::breaches` |
//! | [`under_troops`] | the view |
//! | [`can_act`], [`selection`], [`target`] | the unit and the zoom |
//! | [`Miniature::drawing`], at each figure's pose | nothing: equal keys draw alike |
//! | [`over_troops`] | the view |
//! | [`marks`], [`happening`], [`march`], [`volley`], [`tracers`] | their input and the zoom |
//! | [`Action::drawing`] | the moment and the zoom |
//! | [`labels`], then [`tags`] | their input and the zoom |

mod action;
mod clip;
mod contour;
mod diagram;
mod drawing;
mod figures;
mod highlight;
mod label;
mod manoeuvre;
mod overlay;
mod paint;
mod pen;
mod pieces;
mod regions;
mod scatter;
mod shapes;
mod terrain;

pub use action::Action;
pub use diagram::{march, tracers, volley};
pub use drawing::{Cap, Drawing, Paint, Shape};
pub use figures::Miniature;
pub use highlight::{can_act, ring_round, selection, target};
pub use label::{
    Cut, Face, Fonts, Label, Measure, TextStyle, labels, labels_after, room_beside, room_of, tags, unit_labels,
};
pub use manoeuvre::{Manoeuvre, carried};
pub use overlay::{happening, marks, zone};
pub use paint::Rgba;
pub use pieces::{over_troops, signs, token, under_troops};
pub use regions::{dead_ground, reach};
pub use terrain::{table, table_bounds, walls};
