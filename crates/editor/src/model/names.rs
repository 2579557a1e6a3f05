//! What the editor calls things.

use adelante_engine::scenario::Compass;
use adelante_engine::words;

pub const COMPASS: [(Compass, &str); 4] =
    [(Compass::North, "North"), (Compass::East, "East"), (Compass::South, "South"), (Compass::West, "West")];
/// The points between those. A facing or a bank may be one, and a home edge may not.
pub const DIAGONALS: [(Compass, &str); 4] = [
    (Compass::NorthEast, "North-east"),
    (Compass::SouthEast, "South-east"),
    (Compass::SouthWest, "South-west"),
    (Compass::NorthWest, "North-west"),
];

/// A file's word as a player would say it: "Mounted rifles" for `mounted-rifles`.
pub fn spoken(word: &str) -> String {
    words::capitalised(&word.replace(['-', '_'], " "))
}
