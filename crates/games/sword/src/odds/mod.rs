//! The rolls that `adelante odds sword` works out, by the same sums that a battle uses.

mod armour;
mod fire;
mod melee;

use adelante_engine::odds::OddsTable;

use crate::charts::Charts;

pub fn tables(charts: &Charts) -> Vec<Box<dyn OddsTable + '_>> {
    vec![Box::new(fire::FireOdds(charts)), Box::new(melee::MeleeOdds(charts)), Box::new(armour::ArmourOdds(charts))]
}
