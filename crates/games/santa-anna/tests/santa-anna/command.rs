//! Command dice, what modifies them, corporals, and whose go it is.

use crate::table::*;

const CAPTAIN_AND_SERGEANT: &[&str] = &["CD2(+1)", "CD1(+0)"];

/// In open order, so that it has no bonus.
fn company() -> TestUnit {
    foot(WEST, 10, (0, 0)).formed("open").led(CAPTAIN_AND_SERGEANT)
}

/// Checks the west unit's points with its leaders at a post, when no white die shows a six.
#[track_caller]
fn check(plan: Plan, post: Option<Action>, points: usize) {
    let mut table = plan.commanding();
    post.into_iter().for_each(|post| table.tell(WEST, post));
    table.command();
    assert_eq!(table.points(WEST), points, "{}", table.log());
}

#[test]
fn each_white_six_and_each_red_die_is_a_point() {
    for (faces, points) in [([1, 2, 3], 1), ([5, 4, 6], 2), ([6, 5, 6], 3), ([6, 6, 6], 4)] {
        let mut table = plan([company()]).commanding();
        table.roll(&faces).command();
        assert_eq!((table.points(WEST), table.rolled), (points, 3));
    }
}

#[test]
fn a_captain_and_a_sergeant_roll_four_dice_or_eight_in_front_or_two_behind() {
    let mut table = plan([company()]).commanding();
    assert_eq!(table.command_dice(WEST), (3, 1));
    for (post, dice) in
        [(Action::LeadFromFront, (6, 2)), (Action::LeadFromRear, (1, 1)), (Action::LeadFromRanks, (3, 1))]
    {
        table.tell(WEST, post);
        assert_eq!(table.command_dice(WEST), dice);
    }
}

#[test]
fn a_captain_and_a_sergeant_average_a_point_and_a_half() {
    let mut table = plan([company()]).commanding();
    table.tell(WEST, Action::LeadFromFront);
    let shown = table.preview(&order(WEST, Action::LeadFromRanks)).unwrap().distribution.unwrap();
    for (points, times) in [0, 125, 75, 15, 1].into_iter().enumerate() {
        assert_chance(shown.chances[points], times, 216);
    }
    assert_chance(shown.mean(), 3, 2);
}

#[test]
fn only_the_best_two_leaders_roll() {
    let table = plan([company().led(&["CD1(+0)", "CD3(+0)", "CD1(+0)", "CD1(+1)"])]).commanding();
    assert_eq!(table.command_dice(WEST), (4, 1));
}

#[test]
fn a_leader_behind_keeps_at_least_one_die_and_his_post_from_turn_to_turn() {
    for (rating, dice) in [("CD1(+0)", (1, 0)), ("CD2(+1)", (0, 1)), ("CD0(+5)", (0, 2))] {
        let mut table = plan([company().led(&[rating])]).commanding();
        table.tell(WEST, Action::LeadFromRear);
        table.end_turn();
        assert_eq!(table.command_dice(WEST), dice);
    }
}

#[test]
fn close_order_and_the_colours_add_a_point_each() {
    for (formation, points) in [("line", 5), ("column", 5), ("square", 5), ("open", 4), ("skirmish", 4)] {
        let unit = foot(WEST, 10, (0, 0)).formed(formation);
        check(plan([unit.clone()]), None, points);
        check(plan([unit.being("colours")]), None, points + 1);
    }
}

#[test]
fn a_building_a_secure_fort_or_colours_in_front_double_the_points_once() {
    let open = || foot(WEST, 6, (0, 0)).formed("open");
    check(plan([open()]).house((0, 0)), None, 8);
    check(plan([open()]).area("fort", (0, 0)), None, 8);
    check(plan([open()]).area("fort", (0, 0)).house((0, 0)), None, 8);
    check(plan([open(), foot(EAST, 1, (5, 0))]).area("fort", (0, 0)), None, 4);
    check(plan([open()]), Some(Action::LeadFromFront), 8);
    check(plan([open().being("colours")]), Some(Action::LeadFromFront), (8 + 1) * 2);
}

#[test]
fn a_burning_building_quarters_the_points_rounding_down() {
    check(plan([foot(WEST, 6, (0, 0)).red(7)]).house((0, 0)).area("burning", (0, 0)), None, 7 * 2 / 4);
}

#[test]
fn a_leaderless_unit_rolls_one_white_die_and_keeps_its_bonuses() {
    // One for its colours, and one for close order.
    for (face, points) in [(5, 2), (6, 3)] {
        let mut table = plan([foot(WEST, 10, (0, 0)).led(&[]).being("colours"), foot(EAST, 5, (20, 0))]).commanding();
        table.roll(&[face]).command();
        assert_eq!(table.points(WEST), points);
    }
}

#[test]
fn the_death_of_a_top_leader_costs_a_point_at_once_and_a_wound_does_not() {
    let cases = [
        (&["CD0(+4)", "CD0(+2)"][..], 1, 6),
        (&["CD0(+4)", "CD0(+2)"], 3, 7),
        (&["CD0(+4)", "CD0(+2)", "CD0(+1)"], 1, 7),
    ];
    for (leaders, fate, points) in cases {
        let mut table = plan([marksmen(WEST, (-20, 0)), foot(EAST, 10, (0, 0)).led(leaders)]).start();
        table.shoot_then(WEST, EAST, 1, &[LEADER, fate]);
        assert_eq!(table.points(EAST), points, "{}", table.log());
    }
}

#[test]
fn only_the_first_hit_from_a_gun_costs_a_point() {
    let mut table = plan([gun(WEST, "12lb", (-20, 0)), foot(EAST, 10, (0, 0))]).start();
    for (hits, points) in [(0, 5), (1, 4), (1, 5)] {
        table.shoot(WEST, EAST, hits);
        assert_eq!(table.points(EAST), points);
        table.tell(WEST, Action::Reload);
        table.next_turn();
    }
}

#[test]
fn a_corporal_takes_over_and_earns_a_red_die_only_with_a_six_on_his_first_roll() {
    for (first, red) in [(6, 1), (5, 0)] {
        let mut table = plan([marksmen(WEST, (-20, 0)), foot(EAST, 20, (0, 0))]).start();
        table.shoot_then(WEST, EAST, 1, &[LEADER]);
        assert!(table.is(EAST, Marker::Leaderless));
        table.end_turn();
        assert!(!table.is(EAST, Marker::Leaderless));
        assert_eq!(table.command_dice(EAST), (1, 0));
        for face in [first, 6] {
            table.roll(&[face]).command();
            table.end_turn();
            assert_eq!(table.command_dice(EAST), (1, red));
        }
    }
}

#[test]
fn regulars_have_a_corporal_for_every_twenty_men_and_irregulars_have_none() {
    let company = |men| foot(EAST, men, (0, 0)).led(CAPTAIN_AND_SERGEANT);
    for (unit, corporals) in [(company(10), 1), (company(39), 1), (company(40), 2), (company(40).being("irregular"), 0)]
    {
        let mut table = plan([marksmen(WEST, (-20, 0)), unit]).start();
        table.shoot_then(WEST, EAST, 2, &[LEADER, 1, LEADER, 1]);
        table.end_turn();
        assert_eq!(table.unit(EAST).figures.iter().filter(|figure| figure.is_leader).count(), corporals);
    }
}

#[test]
fn the_side_with_more_points_starts_and_a_die_breaks_a_tie() {
    let cases =
        [(5, &[][..], SideId::First), (3, &[], SideId::Second), (4, &[1], SideId::First), (4, &[6], SideId::Second)];
    for (red, faces, side) in cases {
        let mut table = plan([foot(WEST, 5, (-9, 0)).red(red), foot(EAST, 5, (9, 0))]).commanding();
        table.roll(faces).command();
        assert_eq!(table.view().waiting_on, Some(side));
    }
}

#[test]
fn a_unit_keeps_the_go_until_it_fires_and_points_are_not_saved() {
    let mut table = plan([foot(WEST, 5, (-9, 0)), foot(EAST, 5, (9, 0))]).start();
    table.give(go(WEST, (-6, 0)));
    assert_eq!(table.view().waiting_on, Some(SideId::First));
    table.give(fire(WEST, EAST));
    assert_eq!((table.view().waiting_on, table.points(WEST)), (Some(SideId::Second), 3));
    table.next_turn();
    assert_eq!(table.points(WEST), 5);
}
