//! What the four rule sets share: walls, houses, placing a unit, and retreats.

mod game;
mod houses;
mod placing;
mod retreats;
mod sight;
mod walls;
