//! The `sword` rule set, driven through orders with scripted dice.
//!
//! Expected values come from the printed rules and the manual, never from the program's output.

mod table;

mod agua_nada;
mod armour;
mod bridges;
mod capture;
mod charges;
mod cover;
mod damage;
mod fire;
mod formations;
mod human_bomb;
mod indirect_fire;
mod log;
mod melee;
mod mexico;
mod mines;
mod molotovs;
mod morale;
mod movement;
mod moving_targets;
mod odds;
mod remnants;
mod running;
mod secrets;
mod sequence;
mod set_up;
mod shelling;
mod sight;
mod tactics;
mod terrain;
mod towing;
mod vehicles;
mod victory;
