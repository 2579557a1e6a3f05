//! Every roll and loss is in the log.

use crate::dice::brigades;
use crate::table::*;

#[test]
fn every_die_is_logged_and_a_brigade_is_never_said_to_lose_more_than_it_had() {
    const LEVEL: u32 = 9;
    let field = brigades().levels(LEVEL, LEVEL).turns(6).house_rule("pools.efficiency", "0");
    for faces in [&[3, 9, 100, 7, 20][..], &[8, 1, 30, 6, 95, 2, 10]] {
        let mut table = field.start(&[]);
        fight_and_count_dice(&mut table.battle, faces);
        for brigade in ["West", "East"] {
            let mut lost = 0;
            for event in table.history_under(Rule::Assessment) {
                if let Some(rest) = event.text.strip_prefix(&format!("{brigade} lost ")) {
                    lost += rest.split(' ').next().unwrap().parse::<u32>().unwrap();
                }
            }
            assert_eq!(table.level(brigade) + lost, LEVEL, "{brigade}");
        }
    }
}
