//! Molotovs.

use adelante_engine::TokenKind;

use crate::table::*;

/// Five east men face west from the middle of the table. The middle one has a Molotov.
fn armed(plan: Plan) -> Table {
    let mut table = plan.and(foot(EAST, 5, (0, 0))).defended().start();
    table.deal(EAST, &clubs(&[Rank::Jack]));
    table.give(defender(Action::GiveMolotov).on(EAST));
    table.give(defender(Action::Ready));
    table
}

fn with_a_car_at(gap: f64) -> Table {
    let mut table = armed(plan([unit(WEST, "armoured-car", (-0.375 - gap - 1.5, 0)), foot(WEST_2, 5, (-15, 6))]));
    table.fire_phase();
    table
}

fn throw_at(target: &'static str) -> TestOrder {
    order(EAST, Action::ThrowAtVehicle).on(target)
}

#[test]
fn it_is_thrown_eight_inches() {
    for (range, reaches) in [(7.99, true), (8.0, true), (8.01, false)] {
        assert_eq!(with_a_car_at(range).allows(throw_at(WEST)), reaches, "{range}");
        let mut table = armed(plan([]).road());
        table.fire_phase();
        assert_eq!(table.allows(order(EAST, Action::ThrowAtRoad).at((-0.375 - range, 0))), reaches, "{range}");
    }
}

#[test]
fn it_is_good_only_against_vehicles_and_roads() {
    let units = [unit(WEST, "truck", (-6, 0)), foot(WEST_2, 3, (-4, 4)), unit(WEST_3, "field-gun", (-4, -4))];
    let mut table = armed(plan(units).road());
    table.fire_phase();
    assert_eq!([WEST, WEST_2, WEST_3].map(|target| table.allows(throw_at(target))), [true, false, false]);
    assert!(!table.allows(order(EAST, Action::ThrowAtRoad).at((4, 4))));
}

#[test]
fn a_vehicle_is_destroyed_at_once_on_one_in_a_turn_on_two_to_four_and_else_in_two() {
    for (face, turn_ends) in (1..=6).zip([0, 2, 2, 2, 3, 3]) {
        let mut table = with_a_car_at(5.0);
        assert_chance(table.chance(throw_at(WEST)), 1, 6);
        table.roll(&[face]).give(throw_at(WEST));
        // The turn of the throw ends first, and then the car has its full turn or two.
        for _ in 0..turn_ends {
            assert!(!table.is(WEST, Marker::Wrecked), "rolling {face}");
            table.end_turn();
        }
        assert_eq!((table.is(WEST, Marker::Wrecked), table.men(WEST)), (true, 0), "rolling {face}");
    }
}

#[test]
fn a_burning_vehicle_still_moves_and_fires() {
    let mut table = with_a_car_at(5.0);
    table.roll(&[2]).give(throw_at(WEST));
    table.end_turn();
    assert!(table.offers(WEST, Action::Move));
    table.fire_phase();
    assert!(table.allows(fire(WEST, EAST)));
}

#[test]
fn the_crew_of_a_burning_vehicle_may_bail_out() {
    let mut table = with_a_car_at(5.0);
    table.roll(&[2]).give(throw_at(WEST));
    table.end_turn();
    table.give(order(WEST, Action::BailOut));
    table.end_turn();
    assert!(table.is(WEST, Marker::Wrecked));
    assert_eq!(table.bases("West 1 crew").len(), 3);
}

#[test]
fn a_road_is_closed_for_a_die_of_turns() {
    for turns in [1, 6] {
        let mut table =
            armed(plan([unit(WEST, "truck", (-15, 0))]).road().patch("Mountains", (-30, 1.25), (-2, 50)).patch(
                "Mountains",
                (-14, -50),
                (-2, -1.25),
            ));
        table.fire_phase();
        table.roll(&[turns]).give(order(EAST, Action::ThrowAtRoad).at((-8, 0)));
        for _ in 0..turns {
            table.end_turn();
            assert_eq!(table.tokens(TokenKind::Fire).len(), 1);
            assert!(!table.allows(go(WEST, (-4, 0))));
        }
        table.end_turn();
        assert!(table.tokens(TokenKind::Fire).is_empty() && table.allows(go(WEST, (-4, 0))));
    }
}

#[test]
fn the_carrier_does_not_fire_until_he_has_thrown_his_one_bottle() {
    let plan = || plan([unit(WEST, "truck", (0, -6)), foot(WEST_2, 12, (-15, 0))]);
    let mut table = armed(plan());
    table.fire_phase();
    table.check_volley(fire(EAST, WEST_2), 3, 6);

    let mut table = armed(plan());
    table.fire_phase();
    table.roll(&[6]).give(throw_at(WEST));
    table.end_turn();
    table.fire_phase();
    assert!(!table.allows(throw_at(WEST)));
    table.check_volley(fire(EAST, WEST_2), 4, 6);
}

#[test]
fn the_carrier_fights_no_duel() {
    let mut table = armed(plan([unit(WEST, "horse", (-6, 0))]));
    table.rest(6).give(charge(WEST, EAST));
    table.roll(&[1, 1]).rest(6).end_turn();
    assert_eq!(table.told(Rule::Duels)[0].rolls[0].faces.len(), 4);
}

#[test]
fn the_bottle_is_lost_with_its_carrier() {
    let mut table = armed(plan([unit(WEST, "machine-gun", (-15, 3)), unit(WEST_2, "truck", (0, -6))]));
    table.shoot(WEST, EAST, &[Rank::Five; 4]);
    assert_eq!(table.men(EAST), 1);
    assert!(!table.is(EAST, Marker::Molotov) && !table.allows(throw_at(WEST_2)));
}

#[test]
fn a_bottle_lost_with_its_carrier_is_in_the_log() {
    for (hits, entries) in [(1, 0), (4, 1)] {
        let mut table = armed(plan([unit(WEST, "machine-gun", (-15, 3))]));
        table.shoot(WEST, EAST, &vec![Rank::Five; hits]);
        assert_eq!(table.told(Rule::Molotovs).len(), entries, "{}", table.log());
    }
}

#[test]
fn a_bottle_that_nobody_was_given_is_logged_as_lost_for_its_owner_alone() {
    let mut table = plan([foot(EAST, 5, (0, 0))]).defended().start();
    table.deal(EAST, &clubs(&[Rank::Jack]));
    table.give(defender(Action::Ready));
    let told = table.events.iter().find(|event| event.kind.as_str() == "stock-lost");
    assert!(told.is_some_and(|event| event.text.contains("1 Molotov")));
    assert_eq!(told.map(|event| event.audience), Some(adelante_engine::Audience::Only(SideId::Second)));
}

#[test]
fn a_truck_that_burns_out_off_the_table_cannot_be_chased() {
    let units =
        [unit(WEST, "truck", (0, -6)).facing(270).with("escapes_by", "Road"), unit(EAST_2, "armoured-car", (9, -30))];
    let mut table =
        armed(plan(units).band("Road", 2.5, &[(0, -3), (0, -50)]).house_rule("troops.truck.drive.road", "48"));
    table.fire_phase();
    table.roll(&[2]).give(throw_at(WEST));
    table.end_turn();
    table.give(order(WEST, Action::Leave));
    table.end_turn();
    assert!(table.is(WEST, Marker::Wrecked));
    assert!(!table.offers(EAST_2, Action::Leave));
}
