//! Forming and leaving a massed formation, and lone leaders joining a unit.

use adelante_engine::{FieldKind, Presence, Subject};

use crate::table::*;

const CAPTAIN_AND_SERGEANT: &[&str] = &["CD2(+1)", "CD1(+0)"];
const COLONEL: &str = "West colonel";

fn front() -> TestUnit {
    foot(WEST, 10, (0, 0))
}

/// Close behind the front company.
fn second() -> TestUnit {
    foot(WEST_2, 10, (-2, 0))
}

fn pair() -> Plan {
    plan([front(), second()].map(|unit| unit.led(CAPTAIN_AND_SERGEANT)))
}

fn mass() -> TestOrder {
    order(WEST, Action::Mass).on(WEST_2)
}

fn full_strength(table: &Table) -> u32 {
    table.view().scene.units.iter().map(|unit| unit.full_strength).sum()
}

fn battalion() -> TestUnit {
    let companies = unit(WEST, "foot", (0, 0)).companies(&["West A", "West B"], &["CD2(+1)", "CD1(+0)", "CD1(+0)"]);
    companies.led(&["CD3(+1)", "CD2(+0)", "CD1(+0)"])
}

#[test]
fn a_massed_unit_pools_two_leaders_from_each_company_and_two_of_its_own() {
    assert_eq!(plan([battalion()]).commanding().command_dice(WEST), (3 + 3 + 5, 1 + 1 + 1));
}

#[test]
fn a_company_leaves_the_mass_for_a_point_and_takes_its_dice() {
    let mut table = plan([battalion()]).start();
    assert!(!table.allows(go(WEST, (3, 0)).formed(Formation::Skirmish)));
    table.tell(WEST, Action::Detach);
    assert_eq!((table.points(WEST), table.figures("West A")), (3, 13));
    table.end_turn();
    // One company is no mass, so only its best two leaders roll.
    assert_eq!([WEST, "West A"].map(|name| table.command_dice(name)), [(5, 2), (3, 1)]);
}

#[test]
fn a_company_that_leaves_the_mass_does_not_get_its_first_volley_back() {
    let mut table = plan([battalion(), foot(EAST, 9, (20, 0))]).start();
    table.give(fire(WEST, EAST));
    table.tell(WEST, Action::Detach);
    assert_eq!([Marker::Unloaded, Marker::FirstVolley].map(|marker| table.is("West A", marker)), [true, false]);
}

#[test]
fn a_lone_leader_who_joins_a_unit_adds_his_dice() {
    let mut table = plan([foot(WEST, 4, (0, 0)), unit(WEST_2, "leader", (-1.5, 0)).led(&["CD2(+1)"])]).start();
    table.give(order(WEST_2, Action::Join).on(WEST));
    table.end_turn();
    assert_eq!((table.command_dice(WEST), table.figures(WEST)), ((2, 5), 6));
}

#[test]
fn two_units_mass_for_a_point_and_pool_their_dice() {
    let mut table = pair().start();
    let ghosts = table.preview(&mass()).unwrap().ghosts().count();
    table.give(mass());
    assert_eq!((table.points(WEST), table.places(WEST).len(), ghosts), (1, 24, 24));
    assert_eq!(table.unit(WEST_2).presence, Presence::Left);
    table.end_turn();
    assert_eq!(table.command_dice(WEST), (3 + 3, 1 + 1));
    table.command();
    assert!(table.allows(go(WEST, (3, 0)).formed(Formation::Column)));
    assert!(!table.allows(go(WEST, (3, 0)).formed(Formation::Open)));
}

#[test]
fn a_leader_who_joins_a_mass_is_its_senior_for_as_long_as_it_is_one() {
    let mut table = pair().and(unit(COLONEL, "leader", (1.5, 0)).led(&["CD2(+1)"])).start();
    let began_with = full_strength(&table);
    table.give(mass());
    table.give(order(COLONEL, Action::Join).on(WEST));
    table.end_turn();
    assert_eq!(table.command_dice(WEST), (3 + 3 + 2, 1 + 1 + 1));
    table.command();
    table.tell(WEST, Action::Detach);
    table.end_turn();
    assert_eq!([WEST, WEST_2].map(|name| table.command_dice(name)), [(2 + 2, 1 + 1), (3, 1)]);
    assert_eq!(full_strength(&table), began_with);
}

#[test]
fn a_unit_that_leaves_a_mass_is_itself_again_with_its_corporal() {
    let mut table = plan([front(), second(), marksmen(EAST, (-30, 0)).facing(0)]).start();
    let units = table.view().scene.units.len();
    for _ in 0..2 {
        table.give(mass());
        table.tell(WEST, Action::Detach);
        assert_eq!([WEST, WEST_2].map(|name| table.places(name).len()), [11, 11]);
    }
    assert_eq!(table.view().scene.units.len(), units);
    table.next_turn();
    table.give(go(WEST_2, (-10, 0)));
    table.shoot_then(EAST, WEST_2, 1, &[LEADER]);
    assert!(table.is(WEST_2, Marker::Leaderless));
    table.end_turn();
    assert!(!table.is(WEST_2, Marker::Leaderless));
}

#[test]
fn only_like_units_that_stand_together_in_good_order_can_mass() {
    let cases = [
        ("alike", front(), second(), true),
        ("colours to form on", front().being("colours"), second(), true),
        ("a loose company", front(), second().formed("open"), true),
        ("far apart", front(), foot(WEST_2, 10, (-4, 0)), false),
        ("a loose host", foot(WEST, 4, (0, 0)).formed("open"), foot(WEST_2, 4, (-1, 0)), false),
        ("colours falling in", front(), second().being("colours"), false),
        ("weapons", front(), second().armed("rifle"), false),
        ("classes", front(), second().class("elite"), false),
        ("marksmen", front(), second().being("superior-marksmen"), false),
        ("arms", front(), horse(WEST_2, 4, (-2.5, 0)).armed("musket"), false),
        ("prone", front(), second().being("prone"), false),
        ("a hundred", foot(WEST, 49, (0, 0)), foot(WEST_2, 49, (-2, 0)), true),
        ("more", foot(WEST, 50, (0, 0)), foot(WEST_2, 49, (-2, 0)), false),
    ];
    for (case, host, other, is_allowed) in cases {
        assert_eq!(plan([host, other]).start().allows(mass()), is_allowed, "{case}");
    }
    let mut table = plan([front(), second(), marksmen(EAST, (20, 0))]).start();
    table.shoot(EAST, WEST, 3);
    assert!(!table.allows(mass()));
    table.tell(WEST, Action::Steady);
    assert!(table.allows(mass()));
}

#[test]
fn nobody_falls_in_through_a_tall_wall() {
    for (kind, is_allowed) in [("Short", true), ("Tall", false)] {
        for (beyond, order) in [
            (foot(WEST_2, 4, (-0.7, 0)), mass()),
            (unit(WEST_2, "leader", (-0.7, 0)), order(WEST_2, Action::Join).on(WEST)),
        ] {
            let mut table = plan([foot(WEST, 4, (0.7, 0)).facing(180), beyond]).wall_at(kind, 0).start();
            assert_eq!(table.allows(order), is_allowed, "{kind}");
        }
    }
}

#[test]
fn a_mass_has_fired_and_marched_as_much_as_either_company() {
    let mut table = plan([front(), second(), foot(EAST, 9, (20, 0))]).start();
    table.give(fire(WEST, EAST));
    table.give(order(WEST_2, Action::Mass).on(WEST));
    assert_eq!([Marker::Unloaded, Marker::FirstVolley].map(|marker| table.is(WEST_2, marker)), [true, false]);

    let mut table = plan([front(), foot(WEST_2, 10, (-38.5, 0)).red(9)]).start();
    table.give(go(WEST_2, (-2.5, 0)));
    assert!(table.allows(go(WEST, (3, 0))));
    table.give(mass());
    assert!(!table.allows(go(WEST, (3, 0))));
}

#[test]
fn a_mass_measures_both_companies_losses_against_their_joint_rating() {
    for (hits, state) in [(2, None), (3, Some(Marker::Disordered))] {
        let mut table = plan([front(), second(), marksmen(EAST, (20, 0))]).start();
        table.shoot(EAST, WEST, 2);
        table.give(order(WEST_2, Action::Mass).on(WEST));
        table.tell(EAST, Action::Reload);
        table.shoot(EAST, WEST_2, hits);
        assert_eq!(table.state(WEST_2), state);
    }
}

#[test]
fn a_mass_is_set_up_only_in_line_column_or_square() {
    let table = plan([battalion(), foot(WEST_2, 10, (0, 30))]).deployable_by_both().commanding();
    let decision = table.view().decision.unwrap();
    let formations = |name: &str| {
        let choice = decision.choices_of(Subject::Unit(table.unit(name).id)).next().unwrap();
        choice.fields.iter().find_map(|field| match &field.kind {
            FieldKind::Option { options, .. } => Some(options.len()),
            _ => None,
        })
    };
    assert_eq!([WEST, WEST_2].map(formations), [Some(3), Some(5)]);
}

#[test]
fn leaders_join_a_unit_only_up_to_the_120_figures_that_a_scenario_could_give_it() {
    for (staff, has_room) in [(19, true), (20, false)] {
        let full = foot(WEST, 100, (0, 0)).led(&vec!["CD0(+1)"; staff]);
        let mut table = plan([full, unit(WEST_2, "leader", (1.2, 0))]).start();
        assert_eq!(table.allows(order(WEST_2, Action::Join).on(WEST)), has_room, "with {staff} leaders");
    }
}

#[test]
fn the_sheet_spells_out_the_rating_of_each_leader_whose_dice_count() {
    let mass = unit(WEST, "foot", (0, 0)).companies(&["A", "B"], &["CD1(+0)"]).led(&["CD2(+1)"]);
    let sheet = plan([mass]).start().unit(WEST).sheet;
    let rows = sheet.iter().filter(|line| line.rule == Some(Rule::Leaders.key()));
    let rows: Vec<(&str, &str)> = rows.map(|line| (&*line.label, &*line.value)).collect();
    let leaders = [("Officer, CD2(+1)", "2 white, 1 red"), ("Officer × 2, CD1(+0)", "1 white, 0 red each")];
    assert_eq!(rows, [leaders[0], leaders[1], ("Rating, for morale", "5")]);
}
