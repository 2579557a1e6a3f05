//! Storming a fort, surrender and last stands.

use adelante_engine::Presence;

use super::*;
use crate::melee::{charging, check, fought, holding, rabble, reached};
use crate::table::*;

/// A closed fort 16″ square, whose east wall is just in front of the middle of the table.
fn fort(kind: &str, units: impl IntoIterator<Item = TestUnit>) -> Plan {
    plan(units).wall(kind, &[(0.6, -8.0), (0.6, 8.0), (-15.4, 8.0), (-15.4, -8.0), (0.6, -8.0)])
}

#[test]
fn stormers_take_one_off_and_the_garrison_adds_two_or_one_if_irregular() {
    for kind in ["Palisade", "Rampart", "StoneRampart"] {
        for (class, edge) in CLASSES.into_iter().zip([-3, -3, -2]) {
            check(fort(kind, [holding(class, "line"), rabble()]), edge, false);
        }
    }
    check(fort("Rampart", [holding(FRENCH, "line"), charging("foot", REGULAR, "column")]), -3, true);
}

#[test]
fn gunners_in_a_fort_add_two() {
    check(fort("Rampart", [unit(WEST, "smoothbore", (-0.6, 0)).class(REGULAR), rabble()]), -3, false);
}

#[test]
fn only_foot_storms_only_a_forts_wall_and_only_where_it_is_manned() {
    for (kind, garrison_at, troops, may) in [
        ("Rampart", 0, "foot", true),
        ("Rampart", 0, "horse", false),
        ("Tall", 0, "foot", false),
        ("Rampart", -3, "foot", false),
    ] {
        let units = [foot(WEST, 3, (garrison_at, 0)).class(FRENCH), charging(troops, REGULAR, "line")];
        assert_eq!(fort(kind, units).start().allows(charge(EAST, WEST)), may, "{troops} at a {kind} wall");
    }
}

#[test]
fn the_winners_cross_the_wall_and_beaten_stormers_stay_outside() {
    let stormed =
        |duels: &[u8]| fought(reached(fort("Rampart", [holding(IRREGULAR, "line"), rabble()]).start()), duels);
    let table = stormed(&[6, 3, 6, 3, 6, 1]);
    assert!(table.places(EAST).iter().all(|at| at.x < 0.6), "{}", table.log());
    assert!(table.is(WEST, Marker::Routed) && table.men(WEST) == 2);

    let table = stormed(&[]);
    assert!(table.is(EAST, Marker::Routed) && table.places(EAST).iter().all(|at| at.x > 0.6));
}

#[test]
fn men_at_a_forts_corner_do_not_spread_through_its_wall() {
    let mut table = fort("Rampart", [foot(EAST, 20, (5, 5)).class(FRENCH)]).start();
    let to_the_corner = adelante_engine::Value::Path {
        waypoints: vec![(1.2, 6.5).point()],
        facing: Some(adelante_geometry::Heading::from_degrees(140.0)),
    };
    table.roll(&[6, 6]).give(order(EAST, Action::Move).value(to_the_corner));
    assert!(table.places(EAST).iter().all(|at| at.x > 0.6 || at.y > 8.0), "{:?}", table.places(EAST));
}

#[test]
fn a_gun_is_not_captured_through_a_forts_wall() {
    let gun = unit(EAST, "smoothbore", (-0.56, 0)).men(1).class(REGULAR).facing(0);
    let mut table = fort("Rampart", [foot(WEST, 5, (5, 0)).class(FRENCH).facing(180), gun]).start();
    table.shoot(WEST, EAST, &[Rank::Five]);
    table.next_turn();
    let to_the_wall = adelante_engine::Value::Path {
        waypoints: vec![Point::new(1.15, 0.0)],
        facing: Some(adelante_geometry::Heading::WEST),
    };
    table.roll(&[6, 6]).give(order(WEST, Action::Move).value(to_the_wall));
    assert!(table.gap(WEST, EAST) < 0.5);
    table.next_turn();
    assert_eq!(table.unit(EAST).side, SideId::Second);
}

#[test]
fn men_who_break_before_a_charge_with_nowhere_to_run_surrender() {
    for class in [REGULAR, "regular"] {
        let cornered = plan([holding(class, "line"), rabble()]).patch("Pond", (-9, -9), (-0.8, 9));
        let cornered = cornered.patch("Pond", (-9, 1.6), (0.4, 9)).patch("Pond", (-9, -9), (0.4, -1.6));
        let mut table = reached(cornered.wall("Rampart", &[(0.6, -9.0), (0.6, 9.0)]).start());
        table.roll(&[1, 6]).rest(6).end_turn();
        assert_eq!(table.unit(WEST).presence, Presence::Lost, "{}", table.log());
    }
}

fn cornered() -> Plan {
    plan([unit(WEST, "artillery", (0, 0)).class(REGULAR), foot(EAST, 5, (15, 0)).class(FRENCH)]).last_stand()
}

#[test]
fn in_a_last_stand_a_routed_unit_stays_where_it_is_until_it_rallies() {
    let mut table = cornered().start();
    table.shoot(WEST, EAST, &[Rank::Five; 3]);
    table.roll(&[6, 6]).end_turn();
    assert!(table.is(EAST, Marker::Routed));
    table.assert_at(EAST, (15, 0));
    table.roll(&[5]).end_turn();
    assert!(!table.is(EAST, Marker::Routed));
}

#[test]
fn in_a_last_stand_men_who_would_run_from_a_charge_surrender() {
    let mut table = cornered().and(foot(WEST_2, 10, (15, 8)).facing(270)).start();
    table.shoot(WEST, EAST, &[Rank::Ace]);
    table.end_turn();
    table.rest(6).give(charge(WEST_2, EAST));
    table.roll(&[1, 5]).end_turn();
    assert_eq!((table.unit(EAST).presence, table.told(Rule::Surrender).len()), (Presence::Lost, 1));
}

#[test]
fn a_last_stand_is_lost_with_its_last_man_whoever_holds_the_ground() {
    let mut table = cornered().reserves(0).house((30, 30)).objectives(&["House"], &[]).start();
    table.fire_phase();
    table.rest(1).give(fire(WEST, EAST));
    while table.battle.outcome().is_none() && table.battle.turn() == 1 {
        table.end_turn();
    }
    assert_eq!(table.battle.outcome().unwrap().winner, Some(SideId::First));
}

#[test]
fn stormers_whose_enemy_is_shot_from_the_wall_go_over_it() {
    let units = [foot(WEST, 1, (0, 0)).class(REGULAR), rabble(), foot(EAST_2, 10, (4, 9)).facing(245)];
    let mut table = reached(fort("Rampart", units).start());
    table.shoot(EAST_2, WEST, &[Rank::Five]);
    table.end_turn();
    assert!(table.places(EAST).iter().all(|at| at.x < 0.6), "{}", table.log());
}

#[test]
fn men_at_a_forts_outer_foot_hold_no_wall_to_be_stormed() {
    let units = [foot(WEST, 5, (-5, 0)).class(FRENCH), foot(EAST, 5, (1.2, 0)).class(REGULAR)];
    assert!(!fort("Rampart", units).start().allows(charge(WEST, EAST)));
}
