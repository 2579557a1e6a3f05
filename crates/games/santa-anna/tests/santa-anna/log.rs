//! What events say in their fields, for those who do not read their words.

use adelante_engine::{Event, Happening, LossCause};

use crate::table::*;

#[track_caller]
fn last<'a>(table: &'a Table, kind: &str) -> &'a Event {
    table.history_of(kind).pop().unwrap_or_else(|| panic!("nothing was {kind}:{}", table.log()))
}

#[track_caller]
fn check_parties(table: &Table, kind: &str, actor: &str, target: &str) {
    let event = last(table, kind);
    assert_eq!([event.actor, event.target], [actor, target].map(|name| Some(table.unit(name).id)));
}

fn is_forced(event: &Event) -> bool {
    matches!(event.happening, Happening::Moved { is_forced: true, .. })
}

#[test]
fn a_volley_names_its_target_and_a_withdrawal_is_a_forced_move_with_its_drawing() {
    let open = plan([marksmen(WEST, (-10, 0)), foot(EAST, 15, (0, 0))]);
    for (plan, kind) in [(open.clone(), "withdrew"), (open.wall_at("Short", 6), "withdrew-into-cover")] {
        let mut table = plan.start();
        table.shoot(WEST, EAST, 5);
        check_parties(&table, "fired", WEST, EAST);
        assert!(matches!(last(&table, "casualties").happening, Happening::Lost { cause: LossCause::Fire, .. }));
        assert_eq!(last(&table, "wavering").in_brief(), "East 1: wavering.");
        assert!(is_forced(last(&table, kind)) && !last(&table, kind).marks.is_empty());
    }
}

#[test]
fn a_charge_its_melee_and_the_capture_that_follows_name_both_units() {
    let mut table = plan([foot(WEST, 15, (-6, 0)), gun(EAST, "6lb", (0, 0))]).start();
    table.roll(&[6]).fight(charge(WEST, EAST));
    for kind in ["charged", "melee", "captured"] {
        check_parties(&table, kind, WEST, EAST);
    }
    assert!(!is_forced(last(&table, "charged")));
    assert!(matches!(last(&table, "casualties").happening, Happening::Lost { cause: LossCause::Melee, .. }));
    assert!(matches!(last(&table, "abandoned-gun").happening, Happening::Lost { cause: LossCause::Flight, .. }));
}
