//! Measurements against figures worked out by hand, and properties that hold however the table is turned.

use adelante_geometry::formation::{Ranks, fill_room, fit};
use adelante_geometry::{
    Aspect, Barrier, Base, BaseSize, Bounds, Heading, Indexed, Network, Outline, Path, Point, Pose, Segment,
    widest_way_out, within,
};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const FOOT: BaseSize = BaseSize { width: 0.75, depth: 0.75 };
const HORSE: BaseSize = BaseSize { width: 0.75, depth: 1.5 };

fn point(x: f64, y: f64) -> Point {
    Point::new(x, y)
}

fn east(x: f64, y: f64) -> Pose {
    Pose::new(point(x, y), Heading::EAST)
}

fn check_close(measured: f64, expected: f64) {
    assert!((measured - expected).abs() < 1e-6, "{measured} is not {expected}");
}

#[test]
fn gaps_run_from_edge_to_edge() {
    let horse = Base::new(east(0.0, 0.0), HORSE);
    check_close(Base::new(east(0.0, 0.0), FOOT).gap_to(&Base::new(east(3.0, 4.0), FOOT)), 4.25);
    check_close(horse.gap_to_point(point(2.0, 0.0)), 1.25);
    check_close(horse.gap_to_point(point(0.0, 2.0)), 1.625);
}

#[test]
fn touching_bases_do_not_overlap_and_coincident_ones_give_no_nan() {
    let base = Base::new(east(1.0, 1.0), FOOT);
    assert!(!base.overlaps(&Base::new(east(1.75, 1.0), FOOT)));
    assert!(base.overlaps(&Base::new(east(1.74, 1.0), FOOT)));
    assert_eq!(base.gap_to(&base), 0.0);
    assert!(base.pose.has_in_arc(30.0, base.at(), 0.0));
    assert_eq!(base.pose.aspect_from(base.at()), Aspect::Front);
}

#[test]
fn limits_are_inclusive_at_every_rotation() {
    assert!(within(24.0, 24.0) && !within(24.01, 24.0));
    for turn in (0..360).step_by(7).map(f64::from) {
        let pose = Pose::new(point(5.0, 5.0), Heading::from_degrees(turn));
        let at = |degrees: f64| pose.at + pose.facing.turned(degrees).vector() * 10.0;
        for side in [1.0, -1.0] {
            assert!(pose.has_in_arc(30.0, at(30.0 * side), 0.0) && !pose.has_in_arc(30.0, at(30.1 * side), 0.0));
            let aspects = [45.0, 45.1, 135.0, 135.1].map(|degrees| pose.aspect_from(at(degrees * side)));
            assert_eq!(aspects, [Aspect::Front, Aspect::Flank, Aspect::Flank, Aspect::Rear]);
        }
    }
}

#[test]
fn a_circle_cuts_its_chord_out_of_a_line() {
    let (inside, rest) = Segment::new(point(0.0, 0.0), point(12.0, 0.0)).cut_by_circle(point(6.0, 3.0), 5.0).unwrap();
    check_close(inside.length(), 8.0);
    assert_eq!(rest.iter().map(|part| part.length()).collect::<Vec<_>>(), [2.0, 2.0]);
    assert_eq!(Segment::new(point(0.0, 0.0), point(12.0, 0.0)).cut_by_circle(point(6.0, 6.0), 5.0), None);
}

#[test]
fn a_smoothed_line_still_passes_through_its_points() {
    let corners = [point(0.0, 0.0), point(10.0, 5.0), point(20.0, 0.0)];
    let curve = Path::new(corners[0], corners).smoothed(1.0);
    assert!(curve.points().len() > 20);
    corners.iter().for_each(|corner| check_close(curve.nearest(*corner).at.distance(*corner), 0.0));
}

#[test]
fn a_column_follows_its_trail_round_a_corner() {
    let trail = Path::new(point(0.0, 0.0), [point(10.0, 0.0), point(10.0, 3.0)]);
    let slots = Ranks { figures: 8, files: 1, size: FOOT, spacing: 0.25 }.along_trail(&trail);
    assert_eq!(slots[0].base.pose, Pose::new(point(10.0, 3.0), Heading::NORTH));
    assert_eq!(slots[7].base.pose, east(6.0, 0.0));
}

#[test]
fn a_room_takes_any_number_and_crowds_them_only_when_it_must() {
    let room = Outline::rectangle(east(5.0, 5.0), 3.0, 3.0);
    for figures in [1, 16, 40] {
        let slots = fill_room(east(5.0, 5.0), 3.0, 3.0, figures, FOOT);
        assert_eq!(slots.iter().filter(|slot| room.contains(slot.base.at())).count(), figures);
        let crowded = slots.iter().enumerate().any(|(i, a)| slots[..i].iter().any(|b| a.base.overlaps(&b.base)));
        assert_eq!(crowded, figures > 16);
    }
}

#[test]
fn a_route_goes_round_an_obstacle_and_pays_for_slow_ground() {
    let block = Outline::rectangle(east(4.0, 0.0), 1.0, 5.0);
    let trip = Segment::new(point(0.0, 0.0), point(8.0, 0.0));
    let route = |through: Option<f64>, turns: Vec<Point>| {
        let price =
            |leg: Segment| if block.meets(leg) { through.map(|toll| leg.length() + toll) } else { Some(leg.length()) };
        Network::new(turns, Vec::new()).route(trip, || &[], price, |_| true).map(|path| path.length())
    };
    let turns = vec![point(4.0, 3.0), point(4.0, -9.0)];
    assert_eq!(route(None, turns.clone()), Some(10.0));
    assert_eq!(route(Some(2.5), turns.clone()), Some(10.0));
    assert_eq!(route(Some(1.5), turns), Some(8.0));
    assert_eq!(route(None, Vec::new()), None);
}

fn any_base() -> impl Strategy<Value = Base> {
    (0.0..12.0, 0.0..12.0, 0.0..360.0, 0.5..2.0, 0.5..3.0).prop_map(|(x, y, degrees, width, depth)| {
        Base::new(Pose::new(point(x, y), Heading::from_degrees(degrees)), BaseSize { width, depth })
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1891), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_gap_is_the_same_from_either_end_turned_or_mirrored(a in any_base(), b in any_base(), turn in 0.0..360.0) {
        let moved = |base: Base| {
            let change = |p: Point| Heading::from_degrees(turn).vector().rotate(point(-p.x, p.y));
            Base::new(Pose::new(change(base.at()), Heading::along(change(base.pose.facing.vector())).unwrap()), base.size)
        };
        check_close(a.gap_to(&b), b.gap_to(&a));
        check_close(a.gap_to(&b), moved(a).gap_to(&moved(b)));
    }

    #[test]
    fn a_disc_is_in_an_arc_just_when_its_nearest_edge_is(
        half_angle in 0.0..180.0_f64, bearing in -180.0..180.0_f64, distance in 1.0..40.0_f64, share in 0.0..0.99_f64,
    ) {
        let nearest_edge = bearing.abs() - share.asin().to_degrees();
        let centre = Heading::from_degrees(bearing).vector() * distance;
        let is_in = east(0.0, 0.0).has_in_arc(half_angle, centre, distance * share);
        prop_assert!(is_in == (nearest_edge <= half_angle) || (nearest_edge - half_angle).abs() < 0.02);
    }

    #[test]
    fn an_index_gives_every_box_that_meets_an_area_in_order(
        corners in prop::collection::vec((-9.0..99.0, -9.0..99.0, 0.0..20.0), 1..150),
    ) {
        let boxes: Vec<Bounds> = corners.iter().map(|&(x, y, half)| Bounds::of([point(x, y)]).grown(half)).collect();
        let area = boxes[0];
        let mut indexed = Indexed::from(boxes[1..].to_vec());
        for added in [area, Bounds::of([point(f64::NAN, f64::INFINITY)]), Bounds::of([point(200.0, 200.0)])] {
            let found: Vec<&Bounds> = indexed.near(area).collect();
            let expected: Vec<&Bounds> = indexed.iter().filter(|it| it.meets(area)).collect();
            prop_assert_eq!(found, expected);
            indexed.push(added);
        }
    }

    #[test]
    fn fitted_bases_overlap_neither_each_other_nor_what_was_there(
        others in prop::collection::vec(any_base(), 0..3), front in any_base(), figures in 1..14_usize,
    ) {
        let wanted = Ranks { figures, files: 5, size: HORSE, spacing: 0.05 }.block(front.pose);
        let slots = fit(&wanted, 1.2, |base| others.iter().all(|other| !other.overlaps(base)));
        prop_assert!(slots.is_ok() || !others.is_empty());
        for (index, slot) in slots.iter().flatten().enumerate() {
            let mut rest = slots.iter().flatten().take(index).map(|slot| &slot.base).chain(&others);
            prop_assert!(rest.all(|other| !other.overlaps(&slot.base)));
            prop_assert!(within(slot.base.at().distance(wanted[index].base.at()), 1.2));
        }
    }
}

#[test]
fn the_way_out_of_a_ring_is_its_widest_gap_and_an_open_side_is_no_ring() {
    let wall = |from: (f64, f64), to: (f64, f64)| Barrier {
        line: Segment::new(from.into(), to.into()),
        radius: 0.5,
        is_terrain: false,
    };
    // A yard with a 5" gate to the east and a 2" one to the west.
    let yard = [
        wall((-9.0, 9.0), (9.0, 9.0)),
        wall((-9.0, -9.0), (9.0, -9.0)),
        wall((9.0, 9.0), (9.0, 3.0)),
        wall((9.0, -9.0), (9.0, -3.0)),
        wall((-9.0, 9.0), (-9.0, 1.5)),
        wall((-9.0, -9.0), (-9.0, -1.5)),
    ];
    let gate = widest_way_out(Point::ZERO, &yard).unwrap();
    check_close(gate.length(), 5.0);
    check_close(gate.middle().x, 9.0);
    assert_eq!(widest_way_out(point(20.0, 0.0), &yard), None);
    assert_eq!(widest_way_out(Point::ZERO, &yard[2..4]), None);
}

/// The way across open ground with a turn every 8″, past some walls.
fn route_past(walls: &[Segment], extra_turns: &[Point], trip: Segment) -> Option<Path> {
    let turns = (0..400).map(|n| point(f64::from(n % 20) * 8.0, f64::from(n / 20) * 8.0));
    let is_clear = |leg: Segment| walls.iter().all(|wall| wall.crossing(leg).is_none());
    Network::new(Vec::new(), turns.collect()).route(trip, || extra_turns, |leg| Some(leg.length()), is_clear)
}

#[test]
fn a_goal_that_is_walled_in_is_given_up_and_one_with_a_gate_is_found() {
    let trip = Segment::new(point(0.5, 30.0), point(30.0, 30.0));
    let mut walls: Vec<Segment> = Outline::rectangle(east(30.0, 30.0), 3.0, 3.0).edges().collect();
    assert_eq!(route_past(&walls, &[], trip), None);
    walls.retain(|wall| wall.middle().x < 31.0);
    assert!(route_past(&walls, &[], trip).is_some_and(|path| path.points().iter().any(|at| at.x > 31.5)));
}

#[test]
fn a_search_for_a_goal_that_is_walled_in_keeps_away_from_the_far_side_of_the_table() {
    let turns = (0..400).map(|n| point(f64::from(n % 20) * 8.0, f64::from(n / 20) * 8.0));
    let yard = Outline::rectangle(east(30.0, 30.0), 14.0, 14.0);
    let is_clear = |leg: Segment| {
        assert!(leg.to.max_element() < 100.0, "it tried {leg:?}");
        yard.edges().all(|wall| wall.crossing(leg).is_none())
    };
    let trip = Segment::new(point(0.5, 30.0), point(30.0, 30.0));
    assert_eq!(Network::new(Vec::new(), turns.collect()).route(trip, || &[], |leg| Some(leg.length()), is_clear), None);
}

#[test]
fn a_yard_is_entered_by_a_gate_that_is_far_round_the_back() {
    let mut walls: Vec<Segment> = Outline::rectangle(east(124.0, 76.0), 32.0, 16.0).edges().collect();
    walls.retain(|wall| wall.middle().x < 139.0);
    let path = route_past(&walls, &[], Segment::new(point(1.0, 76.0), point(110.0, 76.0))).unwrap();
    assert!(path.points().iter().any(|at| at.x > 140.0));
}

#[test]
fn a_long_way_round_a_wall_is_two_straight_legs() {
    let wall = Segment::new(point(61.0, -1.0), point(61.0, 25.9));
    let corner = point(61.0, 26.0);
    let path = route_past(&[wall], &[corner], Segment::new(point(1.0, 1.0), point(121.0, 1.0))).unwrap();
    assert_eq!(path.points(), [point(1.0, 1.0), corner, point(121.0, 1.0)]);
    check_close(path.length(), 130.0);
}
