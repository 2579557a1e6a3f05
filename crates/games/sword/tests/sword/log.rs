//! What the log's events say as data.

use adelante_engine::{Happening, LossCause};

use crate::table::*;

#[test]
fn a_volley_names_its_firer_and_its_target_and_has_a_brief_without_the_working() {
    let mut table = plan([foot(WEST, 5, (0, 0)), foot(EAST, 5, (10, 0))]).start();
    table.shoot(WEST, EAST, &[Rank::Five]);
    let volley = table.history_of("fired")[0];
    assert_eq!(Vec::from_iter(volley.units()), [table.unit(WEST).id, table.unit(EAST).id]);
    assert_eq!(volley.in_brief(), "West 1 fired at East 1: 1 hit.");
    assert!(matches!(table.history_of("lost-men")[0].happening, Happening::Lost { cause: LossCause::Fire, .. }));
}

#[test]
fn a_charge_is_a_chosen_move_at_a_target_and_the_losers_flight_is_forced() {
    let mut table = plan([foot(WEST, 9, (0, 0)), foot(EAST, 5, (5, 0))]).start();
    table.rest(3).give(charge(WEST, EAST));
    let charge = table.history_of("charged")[0];
    assert_eq!(charge.target, Some(table.unit(EAST).id));
    assert!(matches!(charge.happening, Happening::Moved { is_forced: false, .. }));

    table.roll(&[1, 6]).next_turn();
    assert!(table.did(EAST, "would-not-stand"), "{}", table.log());
    assert!(matches!(table.history_of("ran")[0].happening, Happening::Moved { is_forced: true, .. }));
}
