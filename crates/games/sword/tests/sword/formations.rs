//! Fitting formations to the ground.

use adelante_engine::TerrainKind;
use adelante_geometry::Heading;

use crate::table::*;

#[test]
fn bases_are_of_the_usual_sizes() {
    for (troops, width, depth) in
        [("foot", 0.75, 0.75), ("horse", 0.75, 1.5), ("field-gun", 1.5, 2.0), ("truck", 1.5, 3.0)]
    {
        let size = plan([unit(WEST, troops, (0, 0))]).start().bases(WEST)[0].size;
        assert_eq!((size.width, size.depth), (width, depth), "{troops}");
    }
}

#[test]
fn a_column_bends_along_a_road() {
    for frame in Frame::all() {
        let mut table = plan_in(frame, [foot(WEST, 20, (-10, 0)).formed("column")])
            .band(
                "Road",
                2.5,
                &[(-25.0, 0.0), (-10.0, 0.0), (-4.0, 0.0), (-1.0, 1.0), (0.0, 4.0), (0.0, 10.0), (0.0, 25.0)],
            )
            .start();
        table.roll(&[3, 3, 3, 3]).give(go(WEST, (0, 20)));
        let view = table.view();
        let bases = table.bases(WEST);
        let road = &view.ground.named("Road").unwrap().outline;
        assert!(bases.iter().all(|base| road.distance_to_point(base.at()) < 1.5), "{:?}", table.places(WEST));
        assert!(bases[0].pose.facing.degrees_from(bases[19].pose.facing) > 20.0, "the tail is still in the bend");
    }
}

#[test]
fn a_line_mans_a_wall_that_it_stops_at() {
    for frame in Frame::all() {
        // The wall is aslant to the march, so a straight line would not do.
        let units = [foot(WEST, 12, (-8, 0)), foot(EAST, 3, (20, 0))];
        let mut table = plan_in(frame, units).wall("Short", &[(-1, -3), (1, 3)]).start();
        table.roll(&[6, 6]).give(go(WEST, (-1, 0)));
        let wall = table.view().ground.walls[0];
        for base in table.bases(WEST) {
            assert!((0.0..=1.0).contains(&wall.gap_to(&base)), "{:?}", table.places(WEST));
            assert_inches(base.pose.facing.degrees_from(wall.line.heading()), 90);
        }
        assert!(table.places(WEST).iter().all(|at| at.x < at.y / 3.0), "nobody is beyond the wall");
    }
}

#[test]
fn a_line_follows_the_bend_of_a_riverbed() {
    let mut table = plan([foot(WEST, 20, (-2, 0)), foot(EAST, 3, (20, 0))])
        .band("Riverbed", 3.0, &[(-9, -12), (-2, -4), (0, 0), (-2, 4), (-9, 12)])
        .start();
    table.roll(&[6, 6]).give(go(WEST, (0, 0)));
    let ground = table.view().ground;
    for base in table.bases(WEST) {
        assert!(ground.find(TerrainKind::Riverbed, base.at()).is_some(), "{:?}", table.places(WEST));
        assert!(base.pose.facing.is_within(60.0, Heading::EAST));
    }
}

#[test]
fn a_house_holds_one_unit_of_any_size() {
    let mut table = plan([foot(WEST, 40, (-6, 0)), foot(WEST_2, 3, (0, 14))]).house((0, 0)).start();
    table.roll(&[6, 6]).give(go(WEST, (0, 0)));
    assert!(table.unit(WEST).inside.is_some());
    assert_eq!(table.places(WEST).iter().filter(|at| at.abs().max_element() < 2.0).count(), 40);
    assert!(!table.allows(go(WEST_2, (0, 0))));
}

#[test]
fn a_unit_that_rolls_short_of_a_house_stays_outside() {
    let mut table = plan([foot(WEST, 6, (-10, 0))]).house((0, 0)).start();
    table.roll(&[2, 2]).give(go(WEST, (0, 0)));
    table.assert_at(WEST, (-6, 0));
    assert_eq!(table.unit(WEST).inside, None);
}

#[test]
fn a_garrison_leaves_by_the_side_that_it_is_sent_to() {
    let mut table = plan([foot(WEST, 12, (0, 0))]).house((0, 0)).start();
    table.roll(&[3, 3]).give(go(WEST, (0, -20)));
    assert_eq!(table.unit(WEST).inside, None);
    assert!((-9.0..-7.0).contains(&table.at(WEST).y), "{}", table.at(WEST));
}

#[test]
fn only_men_on_foot_enter_a_house() {
    for (troops, enters) in [("foot", true), ("machine-gun", true), ("horse", false), ("truck", false)] {
        let mut table = plan([unit(WEST, troops, (-6, 0))]).house((0, 0)).start();
        assert_eq!(table.allows(go(WEST, (0, 0))), enters, "{troops}");
    }
}
