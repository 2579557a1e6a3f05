//! What the four rule sets share: walls, placing a unit, and retreats.

mod game;
mod placing;
mod retreats;
mod walls;
