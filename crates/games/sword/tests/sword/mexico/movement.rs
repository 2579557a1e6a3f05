//! Movement dice, guns moved by hand, squares and dismounting.

use adelante_engine::Model;
use adelante_sword::Haul;

use super::*;
use crate::movement::mean_move;
use crate::table::*;

fn alone(troops: &str, class: &str) -> Plan {
    plan([unit(WEST, troops, (0, 0)).class(class)])
}

fn rough(plan: Plan) -> Table {
    plan.patch("Rough", (-35, -35), (35, 35)).start()
}

fn haul(to: impl Spot, haul: Haul) -> TestOrder {
    go(WEST, to).option(haul.key())
}

#[test]
fn foot_and_horse_roll_by_formation_and_a_road_adds_a_die() {
    use Formation::*;
    let horse = [(Column, 4), (Skirmish, 4), (Line, 5)];
    let rows =
        [("foot", &[(Column, 3), (Skirmish, 3), (Line, 2), (Square, 2)][..]), ("horse", &horse), ("lancers", &horse)];
    for (class, (troops, row)) in CLASSES.into_iter().flat_map(|class| rows.map(|row| (class, row))) {
        for &(formation, dice) in row {
            for (plan, dice) in [(alone(troops, class), dice), (alone(troops, class).road(), dice + 1)] {
                let mut table = plan.start();
                let faces = &[6, 1, 4, 2, 5, 3][..dice];
                table.roll(faces).give(go(WEST, (40, 0)).formed(formation));
                table.assert_at(WEST, (faces.iter().sum::<u8>(), 0));
            }
        }
    }
}

#[test]
fn a_column_and_a_line_go_as_far_as_three_dice_and_two() {
    let mut table = alone("foot", FRENCH).start();
    assert_chance(table.chance(go(WEST, (12, 0)).formed(Formation::Column)), 3, 8);
    assert_chance(mean_move(&mut table, Formation::Column), 21, 2);
    assert_chance(table.chance(go(WEST, (8, 0)).formed(Formation::Line)), 5, 12);
    assert_chance(mean_move(&mut table, Formation::Line), 7, 1);
}

#[test]
fn in_bad_terrain_irregulars_lose_their_lowest_die_and_regulars_their_highest() {
    for (class, inches, mean) in [(IRREGULAR, 10, 203), (REGULAR, 6, 133), (FRENCH, 6, 133)] {
        let mut table = rough(alone("foot", class));
        assert_chance(mean_move(&mut table, Formation::Skirmish), mean, 24);
        table.roll(&[2, 4, 6]).give(go(WEST, (20, 0)).formed(Formation::Skirmish));
        table.assert_at(WEST, (inches, 0));
    }
}

#[test]
fn horse_in_line_charges_on_six_dice_and_sheds_nobody() {
    let mut table = plan([unit(WEST, "lancers", (0, 0)).men(1).class(REGULAR), foot(EAST, 1, (25.125, 0))]).start();
    assert_chance(table.chance(charge(WEST, EAST)), 4345, 15552);
    table.roll(&[4; 6]).give(charge(WEST, EAST));
    assert!(table.is(WEST, Marker::Charging));
}

#[test]
fn a_column_charges_on_four_dice_and_rolls_a_fifth_for_stragglers() {
    let mut table = plan([foot(WEST, 9, (0, 0)).class(FRENCH).formed("column"), foot(EAST, 1, (12.75, 0))]).start();
    assert_chance(table.chance(charge(WEST, EAST)), 493, 648);
    table.roll(&[3, 3, 3, 3, 5]).give(charge(WEST, EAST));
    let stragglers = table.history_of("charged")[0].rolls.last().unwrap();
    assert_eq!((stragglers.face(), stragglers.needed.as_str()), (5, "5 will miss the melee"));
}

#[test]
fn a_gun_rolls_two_dice_and_fires_or_three_and_does_not_with_one_more_on_a_road() {
    for troops in ["artillery", "smoothbore", "mountain-gun"] {
        for (pace, dice, fires) in [(Haul::MoveAndFire, 2, true), (Haul::MoveOnly, 3, false)] {
            let open = alone(troops, FRENCH).and(foot(EAST, 6, (30, 0)));
            for (plan, dice) in [(open.clone(), dice), (open.road(), dice + 1)] {
                let mut table = plan.start();
                let faces = &[6, 1, 4, 2][..dice];
                table.roll(faces).give(haul((25, 0), pace));
                table.assert_at(WEST, (faces.iter().sum::<u8>(), 0));
                table.fire_phase();
                assert_eq!(table.allows(fire(WEST, EAST)), fires);
                table.next_turn();
                table.fire_phase();
                assert!(table.allows(fire(WEST, EAST)));
            }
        }
    }
}

#[test]
fn a_gun_that_rolls_first_has_declared_its_pace_however_little_it_then_moves() {
    let mut table = alone("artillery", FRENCH).and(foot(EAST, 6, (20, 0))).start();
    table.roll(&[1, 1, 1]).give(order(WEST, Action::RollFirst).option(Haul::MoveOnly.key()));
    table.give(order(WEST, Action::Hold));
    table.fire_phase();
    assert!(!table.allows(fire(WEST, EAST)));
}

#[test]
fn in_bad_terrain_a_mountain_gun_loses_its_lowest_die_and_other_guns_their_highest() {
    for (troops, class, inches, mean) in [
        ("artillery", FRENCH, 2, 91),
        ("smoothbore", REGULAR, 2, 91),
        ("artillery", IRREGULAR, 2, 91),
        ("mountain-gun", FRENCH, 5, 161),
    ] {
        let mut table = rough(alone(troops, class));
        assert_chance((1..=7).map(|inches| table.chance(haul((inches, 0), Haul::MoveAndFire))).sum(), mean, 36);
        table.roll(&[2, 5]).give(haul((20, 0), Haul::MoveAndFire));
        table.assert_at(WEST, (inches, 0));
    }
}

#[test]
fn a_gun_may_pivot_without_dice_and_never_charges() {
    let mut table = alone("artillery", FRENCH).and(foot(EAST, 6, (0, 9))).start();
    assert!(!table.offers(WEST, Action::Charge));
    table.give(order(WEST, Action::Pivot).towards((0, 9)));
    table.fire_phase();
    assert!(table.allows(fire(WEST, EAST)));
}

#[test]
fn the_gunners_of_irregulars_test_as_regulars() {
    for (face, stands) in [(5, true), (6, false)] {
        let mut table = alone("smoothbore", IRREGULAR).and(foot(EAST, 6, (8, 0))).start();
        table.rest(6).give(charge(EAST, WEST));
        table.roll(&[1, face]).by_chance().end_turn();
        assert_eq!(!table.told(Rule::Duels).is_empty(), stands);
    }
}

#[test]
fn only_eight_or_more_foot_form_square_and_nobody_charges_in_one() {
    for (troops, class, men, may) in [
        ("foot", IRREGULAR, 8, true),
        ("foot", FRENCH, 7, false),
        ("horse", FRENCH, 12, false),
        ("foot", "veteran", 20, false),
    ] {
        let mut table = plan([unit(WEST, troops, (0, 0)).class(class).men(men), foot(EAST, 4, (8, 0))]).start();
        assert_eq!(table.allows(go(WEST, (0, 0)).formed(Formation::Square)), may, "{men} {class} {troops}");
        assert!(table.allows(charge(WEST, EAST)) && !table.allows(charge(WEST, EAST).formed(Formation::Square)));
    }
}

#[test]
fn dismounted_horse_fires_every_carbine_moves_as_foot_and_can_mount_again() {
    let mut table = plan([unit(WEST, "lancers", (0, 0)).men(5).class(REGULAR), foot(EAST, 20, (15, 0))]).start();
    let are_all = |table: &Table, model| table.unit(WEST).figures.iter().all(|figure| figure.model == model);
    assert!(are_all(&table, Model::Lancer) && !table.offers(WEST, Action::Mount));
    table.give(order(WEST, Action::Dismount));
    assert!(are_all(&table, Model::Foot) && !table.offers(WEST, Action::Move));
    table.fire_phase();
    table.check_volley(fire(WEST, EAST), 4, 5);

    table.next_turn();
    table.roll(&[3, 4]).give(go(WEST, (-20, 0)));
    table.assert_at(WEST, (-7, 0));
    table.next_turn();
    table.give(order(WEST, Action::Mount));
    assert!(are_all(&table, Model::Lancer) && !table.is(WEST, Marker::Dismounted));
}

#[test]
fn dismounted_men_may_enter_a_house_and_cannot_mount_there() {
    let mut table = alone("horse", FRENCH).house((6, 0)).start();
    assert!(!table.allows(go(WEST, (6, 0))));
    table.give(order(WEST, Action::Dismount));
    table.next_turn();
    table.roll(&[6, 6]).give(go(WEST, (6, 0)));
    table.next_turn();
    assert!(table.unit(WEST).inside.is_some() && !table.offers(WEST, Action::Mount));
}

#[test]
fn agua_nadas_horse_stays_in_the_saddle_and_its_guns_need_a_vehicle() {
    assert!(!alone("horse", "veteran").start().offers(WEST, Action::Dismount));
    assert!(!alone("field-gun", "regular").start().offers(WEST, Action::Move));
}
