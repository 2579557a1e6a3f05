//! Combat points are bid in secret, and spent whoever wins.

use adelante_engine::SideId::{First, Second};
use adelante_engine::Viewer;

use crate::table::*;

fn bidding(plan: Plan) -> Table {
    let mut table = plan.start(&[]);
    table.give(charge(WEST, EAST)).give(done());
    table
}

#[test]
fn nothing_that_the_second_bidder_can_see_depends_on_the_first_bid() {
    let [mut nothing, some, all] = [0, 7, 50].map(|points| {
        let mut table = bidding(duel(8.0));
        assert!(table.battle.decision().unwrap().is_private);
        assert!(table.battle.view(Viewer::Public).decision.is_none());
        table.give(bid(points));
        table
    });
    for mut other in [some, all] {
        assert!(nothing.battle.view(Viewer::Side(First)) != other.battle.view(Viewer::Side(First)));
        for viewer in [Viewer::Side(Second), Viewer::Public] {
            assert!(nothing.battle.view(viewer) == other.battle.view(viewer));
            assert!(nothing.battle.events(viewer).eq(other.battle.events(viewer)));
        }
        assert!((0..=51).all(|points| nothing.preview(&bid(points)) == other.preview(&bid(points))));
        assert_eq!(other.pools(First), [50; 3]);
    }
}

#[test]
fn both_bids_are_shown_and_spent_whoever_wins() {
    let mut table = bidding(duel(8.0));
    table.give(bid(12)).roll(&[10, 90]).give(bid(5));
    assert_eq!((table.pools(First)[2], table.pools(Second)[2]), (38, 45));
    table.assert_melee(EAST, [62, 135]);
    let shown = table.battle.events(Viewer::Public).find(|event| event.kind.as_str() == "melee").unwrap().to_string();
    assert!(shown.contains("+12 combat points") && shown.contains("+5 combat points"), "{shown}");
}

#[test]
fn a_pool_runs_dry_and_its_side_is_then_not_asked() {
    let field = duel(8.0).and(foot(WEST_2, (-12, 20))).and(foot(EAST_2, (0, 20)));
    let mut table = bidding(field.house_rule("fire.exhaustion_range", "10"));
    assert!(!table.allows(bid(51)));
    table.give(bid(50)).give(bid(0)).give(go(EAST_2, (-3, 20))).next_half_bound();
    table.give(charge(WEST_2, EAST_2)).until(Second, Action::Bid);
    assert_eq!((table.pools(First)[2], table.history_under(Rule::Bids).len()), (0, 2));
    assert!(!table.battle.decision().unwrap().is_private);

    let table = bidding(duel(8.0).house_rule("pools.combat", "0"));
    table.assert_melee(EAST, [41, 41]);
}

#[test]
fn a_bids_preview_counts_its_own_points() {
    let mut table = bidding(duel(8.0));
    assert_eq!(table.chance(bid(0)), 0.495);
    assert_near(table.chance(bid(10)), 1.0 - 90.0 * 91.0 / 2.0 / 1e4);
}
