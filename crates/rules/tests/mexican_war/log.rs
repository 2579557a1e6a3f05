//! Every roll and loss is in the log.

#[path = "../common/whole_battle.rs"]
mod whole_battle;

use adelante_engine::{Happening, Viewer};

use crate::table::*;

#[test]
fn every_die_is_logged_and_every_loss_is_put_to_the_unit_that_bore_it() {
    let us =
        [foot(US, (0, 0)), gun(US_2, (0, 8)), unit("US 3", "cavalry", (0, -8)), unit("US 4", "brigadier", (-3, 0))];
    let mexico =
        [foot(MEX, (6, 0)), gun(MEX_2, (7, -8)), unit("Mex 3", "lancers", (9, 8)), unit("Mex 4", "brigadier", (9, 0))];
    let field = plan(us.into_iter().chain(mexico));
    for faces in [&[1, 6, 2, 5, 3, 4, 6][..], &[2, 2, 6, 1, 5], &[1, 1, 4, 6, 3, 2, 5, 1, 6, 6, 2]] {
        let mut table = field.start();
        whole_battle::fight_and_count_dice(&mut table.battle, faces);
        for troops in table.view().scene.units {
            let mut lost = 0;
            for event in table.battle.events(Viewer::Public) {
                if let Happening::Lost { unit, figures, .. } = event.happening
                    && unit == troops.id
                {
                    assert!(event.side == Some(troops.side) && event.text.starts_with(&troops.name), "{event}");
                    lost += figures;
                }
            }
            assert_eq!(troops.strength + lost, troops.full_strength, "{}", troops.name);
        }
    }
}

#[test]
fn the_log_counts_the_gunners_who_are_lost_with_a_captured_gun() {
    let mut table = plan([foot(US, (0, 0)), gun(MEX, (5, 0))]).start();
    table.give(charge(US, MEX)).roll(&[6, 1]).end_turn();
    assert!(table.log().contains("Mex 1 was captured by US 1: 4 men lost."), "{}", table.log());
}
