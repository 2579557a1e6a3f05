//! The shapes that formations take.

pub mod frontage;
pub mod slots;
