//! The Sword in Mexico. Its morale rows are tested beside Agua Nada's, which borrows them.

mod fire;
mod forts;
mod house_rules;
mod melee;
mod movement;
mod odds;
mod reserves;

const FRENCH: &str = "french";
const REGULAR: &str = "mexican-regular";
const IRREGULAR: &str = "mexican-irregular";
const CLASSES: [&str; 3] = [FRENCH, REGULAR, IRREGULAR];
