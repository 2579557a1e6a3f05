//! Rates, formations, limbering and dismounting.

use adelante_engine::Model;

use crate::table::*;

fn limbered(name: &str, weapon: &str) -> TestUnit {
    gun(name, (0, 0)).armed(weapon).limbered()
}

#[test]
fn each_kind_of_troops_has_its_move_and_rough_ground_halves_it() {
    let rates = [
        (foot(US, (0, 0)), 6.0),
        (foot(US, (0, 0)).formed("column"), 9.0),
        (foot(US, (0, 0)).formed("square"), 2.0),
        (unit(US, "cavalry", (0, 0)), 12.0),
        (limbered(US, "heavy-gun"), 9.0),
        (limbered(US, "field-gun"), 9.0),
        (limbered(US, "horse-gun"), 12.0),
        (gun(US, (0, 0)), 2.0),
    ];
    for (unit, rate) in rates {
        let plan = plan([unit]);
        assert_inches(plan.start().give(go(US, (40, 0))).went(US), rate);
        for kind in ["Rough", "Wood"] {
            assert_inches(
                plan.clone().patch(kind, (-9, -9), (50, 9)).start().give(go(US, (8, 0))).went(US),
                rate / 2.0,
            );
        }
    }
}

#[test]
fn a_change_of_formation_takes_half_the_move_and_a_unit_moves_once() {
    for (formation, distance) in [(Formation::Column, 4.5), (Formation::Square, 1.0)] {
        let mut table = plan([foot(US, (0, 0))]).start();
        assert_inches(table.give(go(US, (40, 0)).formed(formation)).went(US), distance);
        assert!(table.unit(US).summary.contains(formation.phrase()) && !table.allows(go(US, (40, 0))));
    }
}

#[test]
fn only_infantry_forms_square_and_never_in_a_village() {
    let square = |to| go(US, to).formed(Formation::Square);
    assert!(!plan([unit(US, "cavalry", (0, 0))]).start().allows(square((0, 0))));
    assert!(plan([foot(US, (0, 0))]).patch("Village", (3, -9), (9, 9)).start().allows(square((0, 0))));
    assert!(!plan([foot(US, (0, 0))]).patch("Village", (-9, -9), (9, 9)).start().allows(square((0, 0))));
}

#[test]
fn a_move_stops_an_inch_from_the_enemy() {
    let mut table = plan([stand(US, (0, 0)), stand(MEX, (5, 0))]).start();
    let gap = 5.0 - table.give(go(US, (5, 0))).at(US).x - 2.0 * FOOT;
    assert!((0.999..1.3).contains(&gap), "{gap}");
}

#[test]
fn limbering_takes_half_a_move_and_a_limbered_gun_is_silent() {
    let mut table = plan([gun(US, (0, 0)), foot(MEX, (20, 0))]).start();
    assert_eq!(table.give(order(US, Action::Limber)).unit(US).model, Model::Limber);
    assert_inches(table.give(go(US, (15, 0))).went(US), 4.5);
    assert!(!table.allows(fire(US, MEX)));
}

#[test]
fn a_gun_unlimbers_after_up_to_half_a_move() {
    for (distance, can) in around(4.5) {
        let mut table = plan([limbered(US, "field-gun")]).start();
        assert_eq!(table.give(go(US, (distance, 0))).allows(order(US, Action::Unlimber)), can, "{distance}");
    }
}

#[test]
fn us_guns_move_and_fire_and_mexican_guns_do_one_or_the_other() {
    for (name, enemy, x, does_both) in [(US, MEX, 20.0, true), (MEX, US, -20.0, false)] {
        let in_action = gun(name, (0, 0));
        let hitched = limbered(name, "field-gun");
        let deeds =
            [(&in_action, go(name, (x, 0))), (&in_action, go(name, (0, 0))), (&hitched, order(name, Action::Unlimber))];
        for (battery, deed) in deeds {
            let mut table = plan([battery.clone(), foot(enemy, (x, 0))]).start();
            assert_eq!(table.preview(&deed).unwrap().risks.is_empty(), does_both);
            assert_eq!(table.give(deed.clone()).allows(fire(name, enemy)), does_both, "{deed:?}");
            assert!(table.allows(fire(name, enemy)), "it fires in the next turn if not in this");
        }
    }
}

#[test]
fn cavalry_that_shoots_dismounts_and_then_moves_as_foot() {
    assert!(!plan([unit(US, "cavalry", (0, 0))]).start().allows(order(US, Action::Dismount)));
    let mut table = plan([unit(US, "mounted-rifles", (0, 0))]).start();
    assert_eq!(table.give(order(US, Action::Dismount)).unit(US).figures[0].model, Model::FootStand(2));
    assert_inches(table.give(go(US, (40, 0))).went(US), 3);
    assert_eq!(table.end_turn().give(order(US, Action::Mount)).unit(US).figures[0].model, Model::HorseStand(2));
    assert_inches(table.give(go(US, (40, 0))).went(US), 6);
}

#[test]
fn a_brigade_advances_together_at_its_slowest_pace_and_leaves_its_guns_in_action() {
    // The second line ends exactly where the first began, so the first must go before it.
    let units =
        [foot(US_2, (-6, 0)), foot(US, (0, 0)), unit("US officer", "brigadier", (-3, 6)), gun("US gun", (0, 12))];
    let mut table = plan(units.map(TestUnit::brigaded)).start();
    let shown = table.preview(&us_order(Action::Advance)).unwrap().ghosts().copied().collect::<Vec<_>>();
    table.give(us_order(Action::Advance));
    for (name, distance) in [(US, 6), (US_2, 6), ("US officer", 6), ("US gun", 0)] {
        assert_inches(table.went(name), distance);
        assert!(distance == 0 || table.unit(name).figures.iter().all(|figure| shown.contains(&figure.base)));
    }
}

#[test]
fn a_column_that_a_mountain_pass_keeps_from_deploying_moves_as_a_column() {
    for formation in [Formation::Line, Formation::Square] {
        // Its move would end clear of the pass, with only its head out, or well inside.
        for mouth in [0.9, 2.9, 20.0] {
            let plan = plan([foot(US, (0, 0)).formed("column")]).patch("Mountains", (-20, -20), (mouth, 20));
            let mut table = plan.band("Road", 2.0, &[(-30, 0), (60, 0)]).start();
            let deploy = go(US, (40, 0)).formed(formation);
            let is_charged = table.preview(&deploy).unwrap().lines.iter().any(|line| line.label.starts_with("Forming"));
            let has_deployed = !table.give(deploy).unit(US).summary.contains("column");
            let told = &table.event("moved").unwrap().text;
            assert_eq!(is_charged, has_deployed, "{told}");
            assert_eq!(told == "US 1 moved 9″.", !has_deployed, "{told}");
            assert!(mouth < 20.0 || !has_deployed, "{told}");
        }
    }
}
