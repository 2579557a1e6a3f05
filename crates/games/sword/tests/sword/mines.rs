//! Hidden mines, their fuses and their blasts.

use adelante_engine::{TokenKind, Value};

use crate::table::*;

/// The east side has laid a mine of this card's size in the middle of the table, and turn 1 has begun.
fn mined(plan: Plan, card: Rank) -> Table {
    let mut table = plan.and(foot(EAST, 3, (35, 20))).defended().start();
    table.deal(EAST, &clubs(&[card]));
    let lay = if card == Rank::King { Action::LayLargeMine } else { Action::LaySmallMine };
    table.give(defender(lay).at((0, 0)).option(Trigger::Never.key()));
    table.give(defender(Action::Ready));
    table
}

fn of_the_mine(table: &Table, action: Action) -> TestOrder {
    by(Actor::Token(table.tokens(TokenKind::Mine)[0].id), action)
}

/// Sets the mine off at once, with every man in its ring rolling `face`.
fn blown(plan: Plan, card: Rank, face: u8) -> Table {
    let mut table = mined(plan, card);
    let call = of_the_mine(&table, Action::CallMine);
    table.roll(&[1]).rest(face).give(call);
    table
}

/// Checks on how many faces of a die a man dies, at each distance from the mine to his base.
fn check(card: Rank, deaths: &[(f64, usize)]) {
    for &(gap, expected) in deaths {
        let dies = |face: &u8| blown(plan([foot(WEST, 1, (gap + 0.375, 0))]), card, *face).men(WEST) == 0;
        let fatal: Vec<u8> = (1..=6).filter(dies).collect();
        assert_eq!(fatal, [1, 2, 3, 4, 5, 6][6 - expected..], "at {gap}″");
    }
}

#[test]
fn a_large_mine_kills_all_within_three_inches_and_on_five_or_six_out_to_nine() {
    check(Rank::King, &[(2.0, 6), (3.0, 6), (3.01, 2), (8.0, 2), (9.0, 2), (9.01, 0), (10.0, 0)]);
}

#[test]
fn a_small_mine_has_zones_of_half_the_size() {
    check(Rank::Queen, &[(1.5, 6), (1.51, 2), (4.5, 2), (4.51, 0)]);
}

#[test]
fn a_fuse_burns_for_no_turns_one_or_two_or_is_a_dud() {
    let fuses = [Some(0), Some(1), Some(1), Some(2), Some(2), None];
    for (face, delay) in (1..=6).zip(fuses) {
        let mut table = mined(plan([]), Rank::King);
        let call = of_the_mine(&table, Action::CallMine);
        table.roll(&[face]).give(call.clone());
        assert!(!table.allows(call), "there is one attempt");
        let mut blasts: Vec<u32> = table.blasts().iter().map(|_| 0).collect();
        for turns_later in 0..4 {
            table.end_turn();
            assert!(turns_later > 0 || table.blasts().is_empty());
            blasts.extend(table.blasts().iter().map(|_| turns_later));
        }
        assert_eq!(blasts, Vec::from_iter(delay), "rolling {face}");
    }
}

#[test]
fn calling_a_mine_shows_its_odds_and_costs_no_go() {
    let mut table = mined(plan([]), Rank::Queen);
    let call = of_the_mine(&table, Action::CallMine);
    let preview = table.preview(&call).unwrap();
    assert_chance(preview.odds.unwrap().chance, 1, 6);
    assert_chance(preview.risks[0].chance, 1, 6);
    table.roll(&[4]).give(call);
    assert!(table.told(Rule::Cards).is_empty() && table.allows(go(EAST, (30, 20))));
}

#[test]
fn a_late_blast_catches_whoever_is_there_by_then_on_either_side() {
    let mut table = mined(plan([foot(WEST, 3, (0, 0)), unit(EAST_2, "horse", (12, 0)).men(2)]), Rank::King);
    let call = of_the_mine(&table, Action::CallMine);
    table.roll(&[2]).give(call);
    table.end_turn();
    table.rest(6).give(go(WEST, (-12, 0)));
    table.rest(6).give(go(EAST_2, (0, 0)));
    table.end_turn();
    assert_eq!([table.men(WEST), table.men(EAST_2)], [3, 0]);
}

#[test]
fn a_vehicle_is_destroyed_in_the_core_and_safe_with_its_crew_outside_it() {
    for (gap, men) in [(3.0, 0), (3.01, 3)] {
        let table = blown(plan([unit(WEST, "armoured-car", (gap + 1.5, 0))]), Rank::King, 6);
        assert_eq!((table.is(WEST, Marker::Wrecked), table.men(WEST)), (men == 0, men));
    }
}

#[test]
fn the_core_destroys_guns_and_walls() {
    let table = blown(plan([unit(WEST, "field-gun", (-2, 0))]).wall("Works", &[(0, -5), (0, 5)]), Rank::King, 1);
    assert!(table.is(WEST, Marker::Wrecked));
    assert_inches(table.view().ground.walls.iter().map(|wall| wall.line.length()).sum(), 4);
}

#[test]
fn a_wall_is_no_shelter_from_a_blast() {
    let table = blown(plan([foot(WEST, 3, (5.6, 0)).facing(180)]).wall("Tall", &[(5, -3), (5, 3)]), Rank::King, 5);
    assert_eq!(table.men(WEST), 0);
}

#[test]
fn a_mine_levels_a_house_whose_middle_is_in_its_core() {
    for (x, is_levelled) in [(3.0, true), (3.01, false)] {
        let table = blown(plan([]).house((x, 0)), Rank::King, 1);
        assert_eq!(table.view().ground.named("House").unwrap().ruined, is_levelled);
    }
}

#[test]
fn a_mine_brings_down_a_bridge_only_if_its_core_covers_the_middle() {
    for kind in ["WeakBridge", "Bridge"] {
        for (middle, falls) in [(3.0, true), (3.1, false)] {
            let table = blown(plan([]).riverbed().block(kind, (0, middle), (6, 3)), Rank::King, 1);
            assert_eq!(table.view().ground.named(kind).unwrap().ruined, falls);
        }
    }
}

#[test]
fn one_mine_does_not_set_off_another_and_none_is_laid_in_the_mountains() {
    let mut table = plan([foot(EAST, 3, (35, 20))]).entered_by_a_pass().defended().start();
    table.deal(EAST, &clubs(&[Rank::King, Rank::Queen]));
    assert!(!table.allows(defender(Action::LayLargeMine).at((-40, 0))));
    table.give(defender(Action::LayLargeMine).at((0, 0)));
    table.give(defender(Action::LaySmallMine).at((1, 0)));
    table.give(defender(Action::Ready));
    let call = of_the_mine(&table, Action::CallMine);
    table.roll(&[1]).give(call);
    assert_eq!((table.blasts().len(), table.tokens(TokenKind::Mine).len()), (1, 1));
}

#[test]
fn a_standing_order_calls_the_mine_after_an_enemy_move_that_meets_its_terms() {
    use Trigger::*;
    // The order is for three figures within 5″. A line of three ends with all of them that near, or only one.
    let cases = [
        (Figures, "foot", -5.0, true),
        (Figures, "foot", -5.375, false),
        (Either, "foot", -5.0, true),
        (Vehicle, "foot", -5.0, false),
        (Never, "foot", -5.0, false),
        (Vehicle, "truck", -6.5, true),
        (Vehicle, "truck", -6.51, false),
        (Either, "truck", -6.5, true),
        (Figures, "truck", -6.5, false),
    ];
    for (trigger, troops, x, is_called) in cases {
        let mover =
            if troops == "foot" { foot(WEST, 3, (-10, 0)).formed("column") } else { unit(WEST, troops, (-10, 0)) };
        let mut table = mined(plan([mover]), Rank::King);
        let watch = of_the_mine(&table, Action::WatchMine).option(trigger.key());
        table.give(watch.value(Value::Number(3)).value(Value::Number(5)));
        table.end_turn();
        table.rest(4).give(go(WEST, (x, 0)));
        assert_eq!(table.tokens(TokenKind::LitMine).len(), usize::from(is_called), "{trigger:?}, {troops} at {x}");
    }
}

#[test]
fn a_mine_under_a_sound_bridge_brings_it_down() {
    let crossing = plan([unit(WEST, "truck", (-20, 0))]).riverbed().road().block("Bridge", (0, 0), (6, 3));
    let mut table = blown(crossing, Rank::King, 1);
    assert!(table.view().ground.named("Bridge").unwrap().ruined);
    assert!(!table.allows(go(WEST, (5, 0))));
}

#[test]
fn the_wall_that_a_mine_takes_out_is_in_the_log() {
    let table = blown(plan([]).wall("Short", &[(0, -10), (0, 10)]), Rank::King, 1);
    assert!(table.log().contains("6″ of wall came down"), "{}", table.log());
}

#[test]
fn a_new_mine_is_not_called_while_its_own_men_are_within_its_reach() {
    // A large mine reaches 9″.
    for (friends_at, is_called) in [(6, false), (15, true)] {
        let units = [foot(WEST, 12, (-14, 0)), foot(EAST, 3, (friends_at, 0))];
        let mut table = plan(units).defended().start();
        table.deal(EAST, &clubs(&[Rank::King]));
        table.give(defender(Action::LayLargeMine).at((0, 0)).option(Trigger::Either.key()));
        table.give(defender(Action::Ready));
        table.rest(4).give(go(WEST, (-5, 0)));
        assert_eq!(table.tokens(TokenKind::LitMine).len(), usize::from(is_called), "friends at {friends_at}");
    }
}
