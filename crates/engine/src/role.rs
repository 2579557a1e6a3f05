//! What a choice is for, so that the window can give it unasked or make it by dragging. No rule reads it.

use adelante_geometry::{Inches, Segment};

use crate::Key;

/// What a choice is for.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Role {
    /// Nothing that the window need know.
    #[default]
    Other,
    /// A shot at the unit in its first field.
    Fire {
        /// Troops that fire at will keep the shot unless it has this chance of a hit.
        min_chance: f64,
    },
    /// The side's best shot with every unit. It has no fields.
    FireAll,
    /// A step towards the unit's next shot, such as reloading. It has no fields.
    Prepare,
    /// Something that a whole army may well do at once, with the label for that. It has no fields.
    ForAll(&'static str),
    /// Laying a piece of this length across the facing of its placement.
    Lay(Inches),
    /// Picking up whichever of these pieces lies at its point.
    PickUp(Vec<LaidPiece>),
}

/// A piece that can be picked up and laid again.
#[derive(Clone, Debug, PartialEq)]
pub struct LaidPiece {
    /// Where it lies.
    pub line: Segment,
    /// The side's action that lays it.
    pub laid_by: Key,
}
