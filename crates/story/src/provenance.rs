//! Whether a battle was fought by the rules and the program's dice alone.

use adelante_engine::Record;

/// A sentence or two, which every account of a battle carries.
pub fn provenance(record: &Record) -> String {
    let umpire = match record.umpires_acts() {
        0 => "The umpire's hand was never used.".into(),
        1 => "The umpire's hand was used once.".into(),
        acts => format!("The umpire's hand was used {acts} times."),
    };
    if record.has_real_dice() { umpire + " The players threw real dice." } else { umpire }
}
