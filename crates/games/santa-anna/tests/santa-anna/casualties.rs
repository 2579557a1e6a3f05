//! Whom a hit strikes, and what becomes of him.

use adelante_engine::Presence;

use crate::table::*;

fn facing_marksmen(target: TestUnit) -> Plan {
    plan([marksmen(WEST, (-20, 0)), target])
}

/// Checks the east unit's sheet: killed, wounded, missing and captured.
#[track_caller]
fn check(table: &Table, tally: &str) {
    let line = table.unit(EAST).sheet.into_iter().find(|line| line.rule == Some(Rule::Casualties.key()));
    assert_eq!(line.map_or("0 / 0 / 0 / 0".into(), |line| line.value), tally, "{}", table.log());
}

#[test]
fn a_die_tells_the_killed_from_the_wounded_and_the_missing() {
    let mut table = facing_marksmen(foot(EAST, 19, (0, 0))).start();
    table.shoot_then(WEST, EAST, 6, &[1, 1, 1, 2, 1, 3, 1, 4, 1, 5, 1, 6]);
    check(&table, "2 / 3 / 1 / 0");
    assert_eq!(table.figures(EAST), 14);
}

#[test]
fn in_melee_a_six_is_a_prisoner() {
    let mut table = plan([foot(WEST, 4, (-5, 0)), foot(EAST, 4, (0, 0))]).start();
    table.roll(&sixes(1, 16)).roll(&[1, 6]).fight(charge(WEST, EAST));
    check(&table, "0 / 0 / 0 / 1");
}

#[test]
fn horses_count_towards_a_break_but_not_towards_a_rout() {
    let cases = [(&[3, 1][..], Marker::Broken, "0 / 0 / 0 / 0"), (&[4, 1, 1], Marker::Routed, "8 / 0 / 0 / 0")];
    for (each_hit, state, tally) in cases {
        let mut table = facing_marksmen(horse(EAST, 19, (0, 0)).class("poor")).start();
        table.shoot_then(WEST, EAST, 8, &each_hit.repeat(8));
        assert_eq!((table.state(EAST), table.figures(EAST)), (Some(state), 12));
        check(&table, tally);
    }
}

#[test]
fn hits_on_a_guns_team_shake_the_crew_without_thinning_it() {
    let mut table = facing_marksmen(gun(EAST, "6lb", (0, 0)).being("limbered")).start();
    table.shoot_then(WEST, EAST, 3, &[1, 2, 3]);
    assert_eq!((table.state(EAST), table.figures(EAST)), (Some(Marker::Disordered), 5));
}

#[test]
fn a_leader_in_front_takes_a_hit_on_a_six_and_one_behind_is_hit_last() {
    let cases = [
        (Action::LeadFromFront, &[6, 1][..], true),
        (Action::LeadFromFront, &[5, 1], false),
        (Action::LeadFromRear, &[LEADER], false),
    ];
    for (post, faces, is_hit) in cases {
        let mut table = facing_marksmen(foot(EAST, 9, (0, 0))).commanding();
        table.tell(EAST, post);
        table.command();
        table.shoot_then(WEST, EAST, 1, faces);
        assert_eq!(table.is(EAST, Marker::Leaderless), is_hit);
    }
}

#[test]
fn hits_beyond_the_last_figure_are_wasted() {
    let mut table = facing_marksmen(foot(EAST, 2, (0, 0))).start();
    table.shoot(WEST, EAST, 9);
    assert_eq!((table.unit(EAST).presence, table.rolled), (Presence::Lost, 40 + 3 * 2));
}

#[test]
fn the_lot_that_takes_a_leader_is_in_the_log() {
    let mut table = facing_marksmen(foot(EAST, 9, (0, 0))).commanding();
    table.tell(EAST, Action::LeadFromFront);
    table.command();
    // Neither hit shows a six for the leader in front. The lots are 3 of 10 figures, and then the last of 9.
    table.shoot_then(WEST, EAST, 2, &[5, 3, 1, 5, 9, 1]);
    let rolls = table.events.iter().flat_map(|event| &event.rolls);
    let lots = rolls.filter(|roll| roll.label.starts_with("Lot")).map(|roll| (roll.sides, roll.faces.clone()));
    assert_eq!(lots.collect::<Vec<_>>(), [(10, vec![(3, false)]), (9, vec![(9, true)])]);
}
