//! Fortification points, breaches and ladders.

use crate::table::*;

/// Its first roundshot is 72 dice, and each later one 36.
fn siege_gun() -> TestUnit {
    gun(WEST, "18lb", (-20, 0)).being("superior-marksmen")
}

#[track_caller]
fn batter(table: &mut Table, y: i32, hits: usize) {
    table.roll(&vec![6; hits]).give(order(WEST, Action::Batter).at((0, y)));
    table.tell(WEST, Action::Reload);
}

/// Checks the length of wall that is down.
#[track_caller]
fn check(table: &Table, inches: i32) {
    assert_inches(table.view().ground.breaches.iter().map(|wall| wall.line.length()).sum(), inches);
}

fn is_inside(table: &Table, name: &str) -> bool {
    table.places(name).iter().all(|at| at.x > 0.0)
}

#[test]
fn a_section_falls_when_the_sixes_add_up_to_its_points() {
    for frame in Frame::all() {
        for (kind, points) in [("Barricade", 4), ("Palisade", 4), ("Rampart", 10), ("StoneRampart", 20)] {
            let mut table = plan_in(frame, [siege_gun()]).wall_at(kind, 0).start();
            batter(&mut table, 0, points - 1);
            check(&table, 0);
            table.next_turn();
            batter(&mut table, 1, 1);
            check(&table, 3);
        }
    }
}

#[test]
fn walls_are_battered_with_roundshot_dice() {
    plan([siege_gun()]).wall_at("Rampart", 0).start().check_shot(order(WEST, Action::Batter).at((0, 0)), 72);
    assert!(
        !plan([marksmen(WEST, (-20, 0))]).wall_at("Rampart", 0).start().allows(order(WEST, Action::Batter).at((0, 0)))
    );
}

#[test]
fn each_section_keeps_its_own_count() {
    let mut table = plan([siege_gun()]).wall_at("Rampart", 0).start();
    batter(&mut table, 1, 9);
    batter(&mut table, 2, 9);
    check(&table, 0);
}

#[test]
fn a_column_gets_through_a_fort_wall_only_by_a_breach() {
    for frame in Frame::all() {
        for (hits, gets_in) in [(9, false), (10, true)] {
            let column = foot(WEST_2, 11, (-16, 6)).formed("column");
            let mut table = plan_in(frame, [siege_gun(), column]).wall_at("Rampart", 0).start();
            batter(&mut table, 0, hits);
            table.give(go(WEST_2, (10, 0)));
            assert_eq!(is_inside(&table, WEST_2), gets_in, "{}", table.log());
        }
    }
}

#[test]
fn scaling_a_wall_takes_ladders_two_points_and_nobody_on_it() {
    for frame in Frame::all() {
        let party = || foot(WEST, 9, (-0.7, 0));
        let at_wall = |unit: TestUnit| plan_in(frame, [unit]).wall_at("Rampart", 0);
        let hindered = [
            at_wall(party()),
            at_wall(party().being("ladders").formed("open").red(1)),
            at_wall(party().being("ladders")).and(foot(EAST, 4, (0.7, 0))),
        ];
        assert!(hindered.iter().all(|plan| !plan.start().allows(order(WEST, Action::Scale))));
        let mut table = at_wall(party().being("ladders")).start();
        table.tell(WEST, Action::Scale);
        assert!(is_inside(&table, WEST) && table.points(WEST) == 3, "{}", table.log());
    }
}

#[test]
fn a_ladder_party_fights_from_the_foot_of_the_wall_against_full_cover() {
    for frame in Frame::all() {
        let assault = |party: TestUnit| plan_in(frame, [party, foot(EAST, 4, (0.7, 0))]).wall_at("Rampart", 0).start();
        assert!(!assault(foot(WEST, 15, (-6, 0))).allows(charge(WEST, EAST)));
        let mut table = assault(foot(WEST, 4, (-6, 0)).being("ladders"));
        table.fight(charge(WEST, EAST));
        assert_eq!(table.melee_rolls()[0].faces.len(), (4 + 4) / 4);
        assert!(table.places(WEST).iter().all(|at| at.x < 0.0), "{}", table.log());
    }
}
