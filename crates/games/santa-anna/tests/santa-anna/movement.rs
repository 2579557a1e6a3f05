//! Rates and caps, formations, and the going.

use crate::table::*;

const START: (i32, i32) = (-40, 0);

/// Sends the west unit as far east as its points will take it.
#[track_caller]
fn check(unit: TestUnit, points: usize, inches: impl Into<f64>) {
    let mut table = plan([unit]).start();
    assert_eq!(table.points(WEST), points);
    table.give(go(WEST, (60, 0)));
    assert_inches(table.went(WEST), inches);
}

/// A gun whose crew, with its leader, is so many figures.
fn crewed(weapon: &str, figures: u32, points: u32) -> TestUnit {
    gun(WEST, weapon, START).men(figures - 1).red(points)
}

#[test]
fn foot_and_horse_make_one_move_a_point_up_to_their_caps() {
    let cases = [
        ("foot", false, [(1, 6), (5, 30), (7, 36)]),
        ("foot", true, [(1, 6), (6, 36), (7, 36)]),
        ("horse", false, [(1, 12), (4, 48), (7, 72)]),
        ("horse", true, [(1, 24), (3, 72), (4, 72)]),
    ];
    for (troops, is_irregular, moves) in cases {
        for (points, inches) in moves {
            let unit = unit(WEST, troops, START).men(4).formed("open").red(points);
            check(if is_irregular { unit.being("irregular") } else { unit }, points as usize, inches);
        }
    }
}

#[test]
fn the_cap_counts_every_move_of_the_turn_and_lifts_with_the_next() {
    let mut table = plan([foot(WEST, 4, START).red(9)]).start();
    table.give(go(WEST, (-10, 0)));
    table.give(go(WEST, (20, 0)));
    assert_inches(table.went(WEST), 6);
    assert!(table.points(WEST) > 0 && !table.allows(go(WEST, (20, 0))));
    table.next_turn();
    assert!(table.allows(go(WEST, (20, 0))));
}

#[test]
fn a_move_costs_a_point_for_each_six_inches_begun() {
    for frame in Frame::all() {
        for (inches, cost) in [(0.5, 1), (6.0, 1), (6.05, 2), (12.0, 2), (12.05, 3)] {
            let mut table = plan_in(frame, [foot(WEST, 4, (0, 0))]).start();
            table.give(go(WEST, (inches, 0)));
            assert_eq!(table.points(WEST), 5 - cost, "{}", table.log());
        }
    }
}

#[test]
fn limbered_guns_move_by_their_weight() {
    for (weapon, inches) in [("4lb", 12), ("6lb", 12), ("8lb", 6), ("12lb", 6), ("18lb", 3)] {
        check(crewed(weapon, 4, 1).being("limbered"), 1, inches);
    }
    check(crewed("6lb", 4, 7).being("limbered"), 7, 72);
}

#[test]
fn guns_are_manhandled_by_the_man_up_to_eight_or_twelve() {
    let cases =
        [("4lb", 3, 3.0), ("6lb", 8, 8.0), ("6lb", 9, 8.0), ("8lb", 3, 1.5), ("12lb", 12, 6.0), ("12lb", 13, 6.0)];
    for (weapon, figures, inches) in cases {
        check(crewed(weapon, figures, 1), 1, inches);
    }
    check(crewed("6lb", 8, 5), 5, 36);
}

#[test]
fn ox_drawn_improvised_and_siege_guns_go_at_half_rate_to_twelve_inches() {
    for kind in ["ox-drawn", "improvised"] {
        check(crewed("6lb", 4, 1).being(kind).being("limbered"), 1, 6);
        check(crewed("6lb", 4, 3).being(kind).being("limbered"), 3, 12);
        check(crewed("6lb", 4, 1).being(kind), 1, 2);
    }
    check(crewed("18lb", 4, 5).being("limbered"), 5, 12);
    check(crewed("18lb", 12, 1), 1, 3);
}

#[test]
fn a_gun_on_a_fixed_mount_moves_only_by_hand() {
    let fixed = crewed("12lb", 4, 1).being("fixed-mount");
    assert!(!plan([fixed.clone()]).start().allows(order(WEST, Action::Limber)));
    check(fixed, 1, 2);
}

#[test]
fn disorder_halves_a_move_and_wavering_quarters_it() {
    for (hits, inches) in [(2, 6.0), (3, 3.0), (5, 1.5)] {
        let mut table = plan([foot(WEST, 19, (0, 0)), marksmen(EAST, (20, 0))]).start();
        table.shoot(EAST, WEST, hits);
        table.give(go(WEST, (-60, 0)));
        assert_inches(table.went(WEST), inches * 5.0);
    }
}

#[test]
fn each_change_of_formation_costs_a_point() {
    let mut table = plan([foot(WEST, 11, (0, 0)).red(9)]).start();
    let shapes = [Formation::Column, Formation::Square, Formation::Open, Formation::Skirmish, Formation::Line];
    for (formation, points) in shapes.into_iter().zip((0..10).rev()) {
        table.give(go(WEST, table.at(WEST)).formed(formation));
        assert!(table.is_in(WEST, formation) && table.points(WEST) == points, "{}", table.log());
    }
    table.give(go(WEST, (6, 0)).formed(Formation::Column));
    assert_eq!(table.points(WEST), 3);
    assert!(!table.allows(go(WEST, (9, 0)).formed(Formation::Mob)));
}

#[test]
fn open_order_stands_an_inch_apart_and_skirmishers_more_than_two() {
    for (formation, spacing) in [("line", 0.0..0.1), ("open", 0.999..2.0), ("skirmish", 2.001..3.0)] {
        let places = plan([foot(WEST, 11, (0, 0)).formed(formation)]).start().places(WEST);
        let pairs =
            places.iter().enumerate().flat_map(|(index, at)| places[..index].iter().map(|other| at.distance(*other)));
        let gap = pairs.fold(f64::INFINITY, f64::min) - 2.0 * HALF_BASE;
        assert!(spacing.contains(&gap), "{formation}: {gap}″");
    }
}

#[test]
fn lying_down_dismounting_and_limbering_cost_a_point_each_way() {
    let cases = [
        (foot(WEST, 4, START).formed("open"), [Action::LieDown, Action::StandUp], Marker::Prone),
        (horse(WEST, 4, START).formed("open"), [Action::Dismount, Action::Mount], Marker::Dismounted),
        (crewed("6lb", 4, 4), [Action::Limber, Action::Unlimber], Marker::Limbered),
    ];
    for (unit, [there, back], marker) in cases {
        let mut table = plan([unit]).start();
        table.tell(WEST, there);
        assert_eq!((table.is(WEST, marker), table.points(WEST)), (true, 3));
        table.tell(WEST, back);
        assert_eq!((table.is(WEST, marker), table.points(WEST)), (false, 2));
    }
}

#[test]
fn dismounted_horse_walks_and_prone_foot_stays_put() {
    let mut table = plan([horse(WEST, 4, START).red(1), foot(WEST_2, 4, (0, 20)).being("prone")]).start();
    table.tell(WEST, Action::Dismount);
    table.give(go(WEST, (60, 0)));
    assert_inches(table.went(WEST), 6);
    assert!(!table.allows(go(WEST_2, (3, 20))));
}

#[test]
fn rough_ground_halves_a_move_and_a_low_wall_takes_a_whole_one() {
    let mut table = plan([foot(WEST, 4, (0, 0)).red(1)]).patch("Rough", (-5, -90), (30, 90)).start();
    table.give(go(WEST, (20, 0)));
    assert_inches(table.went(WEST), 6);
    let mut table = plan([foot(WEST, 4, (-3, 0))]).wall_at("Short", 0).start();
    table.give(go(WEST, (3, 0)));
    assert_eq!(table.points(WEST), 3);
}

#[test]
fn a_column_that_a_mountain_pass_keeps_from_deploying_pays_nothing_to_form() {
    let column = foot(WEST, 10, (0, 0)).formed("column").red(3);
    let plan = plan([column]).patch("Mountains", (-20, -20), (25, 20)).band("Road", 2.0, &[(-30, 0), (60, 0)]);
    let [asked, unasked] = [go(WEST, (40, 0)).formed(Formation::Line), go(WEST, (40, 0))].map(|order| {
        let mut table = plan.start();
        table.give(order);
        assert!(table.is_in(WEST, Formation::Column));
        (table.went(WEST), table.history_of("moved")[0].text.clone())
    });
    assert_eq!(asked, unasked);
}
