//! Every roll and loss is in the log.

use adelante_engine::{Happening, LossCause, Viewer};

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
        fight_and_count_dice(&mut table.battle, faces);
        for troops in table.view().scene.units {
            let mut lost = 0;
            for event in table.battle.events(Viewer::Public) {
                if let Happening::Lost { unit, figures, .. } = event.happening
                    && unit == troops.id
                {
                    assert!(event.side == Some(troops.side) && event.actor == Some(troops.id), "{event}");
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

#[track_caller]
fn assert_parties(table: &Table, kind: &str, actor: &str, target: &str) {
    let event = table.event(kind).unwrap_or_else(|| panic!("nothing was {kind}{}", table.log()));
    assert_eq!([event.actor, event.target], [actor, target].map(|name| Some(table.unit(name).id)));
}

fn causes_of_loss(table: &Table) -> Vec<LossCause> {
    let mut causes = Vec::new();
    for event in &table.events {
        if let Happening::Lost { cause, .. } = event.happening {
            causes.push(cause);
        }
    }
    causes
}

#[test]
fn a_charge_a_combat_and_a_capture_each_name_both_units() {
    let field = plan([foot(US, (0, 0)), gun(MEX, (5, 0))]);
    assert_parties(field.start().roll(&[6]).give(charge(US, MEX)), "failed-to-charge", US, MEX);

    let mut table = field.start();
    assert_parties(table.give(charge(US, MEX)), "charged", US, MEX);
    assert!(matches!(table.event("charged").unwrap().happening, Happening::Moved { is_forced: false, .. }));
    table.roll(&[6, 1]).end_turn();
    assert_parties(&table, "melee", US, MEX);
    assert_parties(&table, "captured", MEX, US);
}

#[test]
fn a_shot_names_its_target_and_the_retreat_that_follows_is_forced() {
    let mut table = plan([foot(US, (0, 0)), foot(MEX, (6, 0))]).start();
    table.roll(&[6, 1, 1, 1, 6]).shoot(fire(US, MEX));
    assert_parties(&table, "fired", US, MEX);
    assert_eq!(table.event("fired").unwrap().in_brief(), "US 1 fired at Mex 1: 1 hit.");
    assert_eq!(causes_of_loss(&table), [LossCause::Fire]);
    assert!(matches!(table.event("fell-back").unwrap().happening, Happening::Moved { is_forced: true, .. }));
}

#[test]
fn a_lost_pair_is_put_down_to_melee_and_a_straggler_to_flight() {
    let mut table = plan([stand(US, (0, 0)), stand(MEX, (5, 0))]).start();
    assert_eq!(causes_of_loss(table.give(charge(US, MEX)).roll(&[6, 1]).end_turn()), [LossCause::Melee]);

    let mut table = plan([foot(US, (0, 0)), foot(MEX, (5, 0)).rolling(1)]).start();
    assert_eq!(causes_of_loss(table.roll(&[1, 6]).give(charge(US, MEX))), [LossCause::Flight]);
}
