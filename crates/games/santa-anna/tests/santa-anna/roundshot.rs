//! Roundshot that carries on into the ranks behind its target.

use crate::table::*;

/// A 12-pounder's first ball from an average crew.
const ROUNDSHOT: usize = 12;

fn one_rank(name: &str, x: f64) -> TestUnit {
    foot(name, 1, (x, 0)).led(&[])
}

fn in_front_of(frame: Frame, behind: TestUnit) -> Plan {
    plan_in(frame, [gun(WEST, "12lb", (-30, 0)), one_rank(EAST, 0.0), behind])
}

fn roundshot() -> TestOrder {
    order(WEST, Action::Roundshot).on(EAST)
}

#[track_caller]
fn check_rolls(plan: Plan, rolls: usize) {
    let mut table = plan.start();
    table.give(roundshot());
    assert_eq!(table.rolled, ROUNDSHOT * rolls, "{}", table.log());
}

#[test]
fn the_ball_rolls_for_formed_ranks_within_twelve_inches_behind_its_target() {
    for frame in Frame::all() {
        let column = |men, at: (i32, i32)| foot(EAST_2, men, at).led(&[]).formed("column");
        check_rolls(in_front_of(frame, column(12, (4, 0))), 2);
        check_rolls(in_front_of(frame, column(15, (4, 0))), 3);
        check_rolls(in_front_of(frame, column(12, (4, 4))), 1);
        check_rolls(in_front_of(frame, one_rank(EAST_2, 11.5)), 2);
        check_rolls(in_front_of(frame, one_rank(EAST_2, 13.0)), 1);
    }
}

#[test]
fn the_ball_passes_skirmishers_and_stops_at_a_house() {
    check_rolls(in_front_of(Frame::PLAIN, one_rank(EAST_2, 8.0).formed("skirmish")), 1);
    check_rolls(in_front_of(Frame::PLAIN, one_rank(EAST_2, 8.0)).house((4, 0)), 1);
}

#[test]
fn the_ball_fells_a_friend_and_the_preview_warns_of_it() {
    let friend = one_rank(WEST_2, 8.0).facing(180);
    let mut table = in_front_of(Frame::PLAIN, friend).start();
    let no_sixes = (0..ROUNDSHOT).fold(1.0, |chance, _| chance * 5.0 / 6.0);
    let risks = table.preview(&roundshot()).unwrap().risks;
    assert!(risks.iter().any(|risk| (risk.chance - (1.0 - no_sixes)).abs() < 1e-9), "{risks:?}");
    table.roll(&[1; ROUNDSHOT]).roll(&[6]).give(roundshot());
    assert_eq!([WEST_2, EAST].map(|name| table.figures(name)), [0, 1]);
}
