//! Where shaken troops go: away, into cover, to earth, to the table's edge or into captivity.

use adelante_engine::Presence;

use crate::table::*;

const WAVERS: usize = 5;
const BREAKS: usize = 8;

/// A company at the middle of the table, with marksmen 10″ to its west. If it is poor, a break routs it.
fn field(frame: Frame, class: &str) -> Plan {
    plan_in(frame, [marksmen(WEST, (-10, 0)), foot(EAST, 15, (0, 0)).class(class)])
}

#[track_caller]
fn after(plan: Plan, hits: usize) -> Table {
    let mut table = plan.start();
    table.shoot(WEST, EAST, hits);
    table
}

/// Checks that the east unit went so far, and eastwards.
#[track_caller]
fn check(table: &Table, inches: f64) {
    let path = table.path(EAST).unwrap_or_else(|| panic!("it stayed:{}", table.log()));
    assert!(
        (path.length() - inches).abs() < 0.005 && path.end().x - path.start().x > inches * 0.98,
        "{path:?}{}",
        table.log()
    );
}

#[track_caller]
fn check_prone(table: &Table) {
    assert!(table.is(EAST, Marker::Prone) && table.path(EAST).is_none(), "{}", table.log());
}

#[test]
fn disorder_moves_nobody_and_wavering_retires_twelve_inches_for_nothing() {
    for frame in Frame::all() {
        assert!(after(field(frame, "elite"), WAVERS - 1).path(EAST).is_none());
        let table = after(field(frame, "elite"), WAVERS);
        check(&table, 12.0);
        assert_eq!(table.points(EAST), 5);
    }
}

#[test]
fn a_unit_retires_from_whoever_shot_it_and_not_from_the_nearest_enemy() {
    for frame in Frame::all() {
        let units = [marksmen(WEST, (-30, 0)), foot(WEST_2, 4, (-3, 15)), foot(EAST, 15, (0, 0)).facing(135)];
        check(&after(plan_in(frame, units), WAVERS), 12.0);
    }
}

#[test]
fn wavering_again_in_the_same_turn_is_no_second_retreat() {
    let mut table = after(field(Frame::PLAIN, "elite"), WAVERS);
    table.tell(WEST, Action::Reload);
    table.shoot(WEST, EAST, 1);
    assert!(table.state(EAST) == Some(Marker::Wavering) && table.path(EAST).is_none());
}

#[test]
fn a_wavering_unit_takes_cover_within_twelve_inches_and_ignores_any_further_off() {
    for frame in Frame::all() {
        let table = after(field(frame, "elite").wall_at("Short", 6), WAVERS);
        assert!(table.went(EAST) < 9.0 && table.places(EAST).iter().all(|at| at.x > 6.0), "{}", table.log());
        assert_eq!(after(field(frame, "elite").house((2, 12)), WAVERS).unit(EAST).inside.iter().count(), 1);
        check(&after(field(frame, "elite").house((2, 16)), WAVERS), 12.0);
    }
}

#[test]
fn a_wavering_unit_goes_forward_to_cover_only_if_there_is_no_other() {
    for frame in Frame::all() {
        let units = [marksmen(WEST, (-30, 0)), foot(EAST, 15, (0, 0))];
        let plan = plan_in(frame, units).wall_at("Short", -5);
        let table = after(plan.clone(), WAVERS);
        assert!((-5.0..-3.0).contains(&table.at(EAST).x), "{}", table.log());
        let table = after(plan.wall_at("Short", 9), WAVERS);
        assert!(table.at(EAST).x > 9.0, "{}", table.log());
    }
}

#[test]
fn a_wavering_unit_goes_prone_sooner_than_leave_cover_or_near_another_enemy() {
    for frame in Frame::all() {
        check_prone(&after(field(frame, "elite").wall_at("Short", -0.7), WAVERS));
        // Every place 12″ back is nearer to one of these than it now is to anybody.
        let behind = [(WEST_2, 0.0), ("West 3", 62.0), ("West 4", -62.0)];
        let hemmed_in = behind.into_iter().fold(field(frame, "elite"), |field, (name, bearing)| {
            field.and(foot(name, 15, polar(16.0, bearing)).facing(bearing + 180.0))
        });
        check_prone(&after(hemmed_in, WAVERS));
    }
}

#[test]
fn a_broken_unit_runs_as_a_mob_until_it_is_thirty_six_inches_off_even_from_cover() {
    for frame in Frame::all() {
        for plan in [field(frame, "elite"), field(frame, "elite").wall_at("Short", -0.7)] {
            let table = after(plan, BREAKS);
            let gap = table.gap(WEST, EAST);
            assert!((35.995..37.5).contains(&gap) && table.is_in(EAST, Formation::Mob), "{gap}″{}", table.log());
        }
    }
}

#[test]
fn a_unit_broken_from_further_off_still_runs_one_move_and_then_stays() {
    let mut table = after(plan([marksmen(WEST, (-45, 0)), foot(EAST, 15, (0, 0)).class("elite")]), BREAKS);
    check(&table, 6.0);
    table.next_turn();
    table.end_turn();
    assert!(table.path(EAST).is_none());
}

#[test]
fn a_broken_unit_stops_in_dead_ground_but_never_in_any_nearer_the_enemy() {
    for frame in Frame::all() {
        let table = after(field(frame, "elite").patch("Wood", (6, -12), (16, 12)), BREAKS);
        assert!(table.went(EAST) < 20.0, "{}", table.log());
        let mut table = table;
        table.tell(WEST, Action::Reload);
        assert!(!table.allows(fire(WEST, EAST)), "in {frame:?}");

        let units = [marksmen(WEST, (-25, 0)), foot(EAST, 15, (0, 0)).class("elite")];
        let table = after(plan_in(frame, units).patch("Wood", (-14, 5), (-6, 12)), BREAKS);
        assert!(table.places(EAST).iter().all(|at| at.distance(Point::new(-25.0, 0.0)) > 24.0), "{}", table.log());
    }
}

#[test]
fn a_routed_unit_runs_the_whole_thirty_six_inches_past_any_hiding_place() {
    for frame in Frame::all() {
        let table = after(field(frame, "poor").patch("Wood", (6, -12), (16, 12)), BREAKS);
        check(&table, 36.0);
        assert!(table.is_in(EAST, Formation::Mob));
    }
}

#[test]
fn a_router_runs_again_at_the_end_of_each_later_turn_unless_a_marker_comes_off() {
    for (is_steadied, inches) in [(false, 36), (true, 0)] {
        let mut table = after(field(Frame::PLAIN, "poor"), BREAKS);
        table.end_turn();
        assert!(table.path(EAST).is_none());
        table.command();
        if is_steadied {
            table.tell(EAST, Action::Steady);
        }
        table.end_turn();
        assert_inches(table.went(EAST), inches);
    }
}

/// Eight figures inside a ring of single enemies, whose widest gap lies to the east.
fn ringed(frame: Frame, target: TestUnit, gap: f64) -> Table {
    let radius = 9.0;
    let posts = 10;
    let first = ((gap / 2.0 + HALF_BASE) / radius).asin().to_degrees();
    let post = |index: i32| {
        let bearing = first + (360.0 - 2.0 * first) * f64::from(index) / f64::from(posts);
        foot(&format!("West post {index}"), 1, polar(radius, bearing)).led(&[])
    };
    after(plan_in(frame, (0..=posts).map(post).chain([marksmen(WEST, (-5, 0)), target])), 2)
}

#[test]
fn a_router_needs_a_gap_of_six_inches_or_it_surrenders() {
    for frame in Frame::all() {
        for class in ["poor", "elite"] {
            let router = || foot(EAST, 8, (0, 0)).led(&[]).class(class);
            let table = ringed(frame, router(), 6.0);
            assert!(table.figures(EAST) == 6 && table.at(EAST).x > 30.0, "{}", table.log());
            assert!(table.log().contains("a gap of 6″"), "{}", table.log());
            let table = ringed(frame, router(), 5.98);
            assert_eq!(table.unit(EAST).presence, Presence::Lost, "{}", table.log());
        }
    }
}

#[test]
fn surrounded_desperate_routers_stay_and_surrounded_broken_men_go_prone() {
    for frame in Frame::all() {
        let table = ringed(frame, foot(EAST, 8, (0, 0)).led(&[]).class("desperate"), 5.98);
        assert_eq!((table.state(EAST), table.figures(EAST), table.went(EAST)), (Some(Marker::Routed), 6, 0.0));
        let broken = || foot(EAST, 7, (0, 0)).red(1);
        check_prone(&ringed(frame, broken(), 5.98));
        assert!(ringed(frame, broken(), 6.0).at(EAST).x > 20.0);
    }
}

#[test]
fn a_retreat_passes_through_friends() {
    for frame in Frame::all() {
        let table = after(field(frame, "elite").and(foot(EAST_2, 15, (11.5, 0))), WAVERS);
        assert!(table.at(EAST).x > table.at(EAST_2).x, "{}", table.log());
    }
}

#[test]
fn forced_moves_halt_at_an_edge_or_in_a_corner() {
    for bearing in [0.0, 45.0, 90.0, 180.0, 225.0, 270.0] {
        let out = polar(1.0, bearing);
        let at = out * (EDGE - 6.0) / out.abs().max_element();
        for (class, hits) in [("elite", WAVERS), ("elite", BREAKS), ("poor", BREAKS)] {
            let target = foot(EAST, 15, at).class(class).facing(bearing + 180.0);
            let table = after(plan([marksmen(WEST, at - out * 10.0).facing(bearing), target]), hits);
            assert_eq!(table.places(EAST).len(), 16 - hits, "on {bearing}°{}", table.log());
            assert!((table.at(EAST) - at).dot(out) > 2.0, "on {bearing}°{}", table.log());
        }
    }
}

#[test]
fn a_router_that_reaches_the_edge_leaves_a_turn_later_and_one_that_is_there_already_at_once() {
    let at_the_edge = plan([marksmen(WEST, (EDGE - 11.3, 0)), foot(EAST, 15, (EDGE - 1.3, 0)).class("poor")]);
    assert_eq!(after(at_the_edge, BREAKS).unit(EAST).presence, Presence::Lost);

    for x in [EDGE - 8.0, EDGE - 5.0] {
        let mut table = after(plan([marksmen(WEST, (x - 10.0, 0)), foot(EAST, 15, (x, 0)).class("poor")]), BREAKS);
        assert_eq!(table.figures(EAST), 8, "{}", table.log());
        table.next_turn();
        assert!(table.unit(EAST).pose().is_some());
        table.end_turn();
        assert_eq!(table.unit(EAST).presence, Presence::Lost, "{}", table.log());
    }
}

#[test]
fn a_unit_that_is_steadied_and_broken_again_in_one_turn_runs_again() {
    let units =
        [marksmen(WEST, (-45, 0)), marksmen(WEST_2, (-35, 20)).facing(-25), foot(EAST, 19, (0, 0)).class("elite")];
    let mut table = after(plan(units), BREAKS);
    table.tell(EAST, Action::Steady);
    let rallied_at = table.at(EAST);
    table.shoot(WEST_2, EAST, 1);
    assert!(table.is(EAST, Marker::Broken) && table.at(EAST).distance(rallied_at) > 5.0, "{}", table.log());
}

#[test]
fn ground_that_a_gun_sees_across_its_own_palisade_is_not_dead() {
    // The gun is at the palisade, though its middle and its crew stand well back.
    let units = [gun(WEST, "18lb", (-2.1, 0)).being("superior-marksmen"), foot(EAST, 15, (20, 0)).class("elite")];
    let table = after(plan(units).wall_at("Palisade", 0), BREAKS);
    assert!(table.gap(WEST, EAST) > 35.0 && !table.did(EAST, "withdrew-into-cover"), "{}", table.log());
}

#[test]
fn a_broken_unit_does_not_make_for_dead_ground_towards_the_enemys_edge() {
    // The marksmen are to the south, and the only wood lies to the west, where their own edge is.
    let units = [marksmen(WEST, (0, -10)).facing(90), foot(EAST, 15, (0, 0)).class("elite")];
    let table = after(plan(units).patch("Wood", (-24, -4), (-10, 8)), BREAKS);
    assert!(table.at(EAST).x > -5.0, "{}", table.log());
}
