//! Cards, officers and command response.

use std::sync::Arc;

use adelante_engine::{Battle, Scenario, Viewer};

use crate::table::*;

/// The faces of a D10 on which a unit with this officer just behind it stays put.
fn stays_put_on(side: &str, rank: Option<&str>) -> Vec<u8> {
    let name = format!("{side} 1");
    let officer = rank.map(|rank| unit(&format!("{side} officer"), rank, (0, 5)));
    let plan = plan(officer.into_iter().chain([stand(&name, (0, 0))]));
    let stays = |face: &u8| {
        let table = plan.start_rolling(&[*face]);
        assert_ne!(table.is(&name, Marker::StaysPut), table.has_choice(&name));
        table.is(&name, Marker::StaysPut)
    };
    (1..=10).rev().filter(stays).collect()
}

#[test]
fn command_response_is_as_printed() {
    let chart: [(Option<&str>, &[u8], &[u8]); 4] = [
        (Some("commanding-general"), &[], &[10]),
        (Some("division-general"), &[10], &[10, 9]),
        (Some("brigadier"), &[10, 9], &[10, 9, 8]),
        (None, &[10, 9, 8], &[10, 9, 8, 7, 6]),
    ];
    for (rank, us, mexican) in chart {
        assert_eq!([stays_put_on("US", rank), stays_put_on("Mex", rank)], [us, mexican], "{rank:?}");
    }
}

#[test]
fn a_units_sheet_gives_its_chance_of_moving() {
    let cases = [
        (US, Some("division-general"), "90%"),
        (US, Some("brigadier"), "80%"),
        (US, None, "70%"),
        (MEX, Some("commanding-general"), "90%"),
        (MEX, Some("division-general"), "80%"),
        (MEX, None, "50%"),
    ];
    for (name, rank, chance) in cases {
        let officer = rank.map(|rank| unit(&format!("{name} officer"), rank, (0, 5)));
        let sheet = plan(officer.into_iter().chain([stand(name, (0, 0))])).start().unit(name).sheet;
        assert_eq!(sheet.iter().find(|line| line.rule == Some(Rule::Response.key())).unwrap().value, chance);
    }
}

#[test]
fn an_officer_reaches_six_inches_from_base_to_base() {
    for (frame, (gap, is_led)) in Frame::all().flat_map(|frame| around(6).map(|case| (frame, case))) {
        let units = [stand(US, (0, 0)), unit("US officer", "brigadier", (-FOOT - gap - HORSE, 0))];
        assert_eq!(plan_in(frame, units).start_rolling(&[8]).has_choice(US), is_led, "{gap} in {frame:?}");
    }
}

#[test]
fn the_most_senior_officer_in_reach_counts_and_a_commanding_general_needs_no_die() {
    let officers = [unit("US junior", "brigadier", (-2, 0)), unit("US senior", "commanding-general", (-6, 0))];
    let table = plan(officers).and(stand(US, (0, 0))).start_rolling(&[10]);
    assert!(table.has_choice(US) && table.rolls(Rule::Response).is_empty());
}

#[test]
fn each_unit_of_a_brigade_rolls_and_one_that_fails_may_still_fire() {
    let units = [stand(US, (0, 0)).brigaded(), stand(US_2, (0, 20)).brigaded(), stand(MEX, (6, 0))];
    let mut table = plan(units).start_rolling(&[8, 7]);
    assert_eq!([US, US_2, MEX].map(|name| table.has_choice(name)), [false, true, false]);
    assert!(table.unit(US).why_idle.unwrap().contains("stays put"));
    assert!(table.allows(fire(US, MEX)));
}

#[test]
fn a_general_moves_once_on_any_card_and_a_brigadier_only_on_his_own() {
    let officers =
        [unit("US general", "division-general", (-9, 0)), unit("US brigadier", "brigadier", (-9, 20)).brigaded()];
    let mut table = plan(officers).and(stand(US, (0, 40)).brigaded()).and(stand(US_2, (0, 60))).start_rolling(&[10]);
    assert!(table.has_choice("US brigadier") && !table.has_choice(US), "he needs no roll");
    assert!(table.allows(go(US_2, (1, 60))));
    assert!(table.has_choice("US general") && !table.has_choice("US brigadier"));
    assert_inches(table.give(go("US general", (30, 0))).went("US general"), 12);
    assert!(!table.allows(go("US general", (30, 0))));
}

#[test]
fn every_brigade_is_drawn_once_a_turn_and_either_side_may_come_first() {
    let scenario = Arc::new(Scenario::parse(&plan([stand(US, (0, 0)), stand(MEX, (40, 0))]).text()).unwrap());
    let mut red_first = 0;
    for seed in 0..100 {
        let mut battle = Battle::new(&*RULES, scenario.clone(), seed).unwrap();
        while battle.turn() < 2 {
            battle.submit(battle.seat().unwrap().pass()).unwrap();
        }
        let drawn: Vec<_> = battle.events(Viewer::Public).flat_map(|event| event.cards.clone()).take(6).collect();
        assert_eq!(drawn.iter().map(|(_, name)| name).collect::<std::collections::BTreeSet<_>>().len(), 6);
        red_first += u32::from(drawn[0].0.is_red());
    }
    // Three standard deviations either side of 50.
    assert!((35..=65).contains(&red_first), "{red_first}");
}

#[test]
fn a_side_that_could_only_pass_is_not_asked() {
    let mut table = plan([stand(US, (0, 0)), stand(MEX, (40, 0))]).start_rolling(&[10; 6]);
    assert_eq!(table.battle.turn(), 2, "nobody could move or fire in turn 1");
    assert!(!table.give(go(US, (3, 0))).has_choice(US) && table.has_choice(MEX), "the next card came unasked");
}
