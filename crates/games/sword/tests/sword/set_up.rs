//! Defence cards, building and the order of march.

use adelante_engine::{Value, WallKind};

use crate::table::{Rank::*, *};

const BUILD: [(Action, WallKind); 3] = [
    (Action::BuildShortWall, WallKind::Short),
    (Action::BuildTallWall, WallKind::Tall),
    (Action::BuildWorks, WallKind::Works),
];

fn one_unit() -> Plan {
    plan([foot(EAST, 12, (30, 20))]).defended()
}

/// Gives an order as often as it is allowed, and counts.
fn use_up(table: &mut Table, test_order: impl Fn(i32) -> TestOrder) -> usize {
    let mut count = 0;
    while count < 20 && table.allows(test_order(count)) {
        table.give(test_order(count));
        count += 1;
    }
    count as usize
}

/// Places everything, and counts short walls, tall walls, works, large mines, small mines and Molotovs.
fn placed(table: &mut Table) -> [usize; 6] {
    let walls = [0, 1, 2].map(|row| use_up(table, |nth| defender(BUILD[row].0).placed((nth, row as i32 * 8), 180)));
    let mines =
        [Action::LayLargeMine, Action::LaySmallMine].map(|lay| use_up(table, |nth| defender(lay).at((nth, -9))));
    let molotovs = use_up(table, |_| defender(Action::GiveMolotov).on(EAST));
    [walls[0], walls[1], walls[2], mines[0], mines[1], molotovs]
}

#[test]
fn each_card_below_an_ace_gives_the_same_thing_in_every_suit() {
    for card in Card::all().filter(|card| card.rank != Ace) {
        let gift = match card.rank {
            Two | Three | Four => 0,
            Five | Six | Seven => 1,
            Eight | Nine | Ten => 2,
            King => 3,
            Queen => 4,
            _ => 5,
        };
        let mut table = one_unit().start();
        let mut expected = [0, 2, 0, 0, 0, 0];
        expected[gift] += 1;
        table.deal(EAST, &[card]);
        assert_eq!(placed(&mut table), expected, "{card}");
    }
}

#[test]
fn every_length_of_wall_is_six_inches() {
    let mut table = one_unit().start();
    table.deal(EAST, &clubs(&[Two, Ten]));
    placed(&mut table);
    let walls = &table.view().ground.walls;
    assert_eq!(walls.iter().map(|wall| wall.kind).collect::<Vec<_>>(), [0, 1, 1, 2].map(|row| BUILD[row].1));
    walls.iter().for_each(|wall| assert_inches(wall.line.length(), 6));
}

#[test]
fn a_unit_draws_a_die_of_cards_and_one_more_for_giving_up_both_its_walls() {
    for face in 1..=6 {
        for (action, tall_walls, extra) in [(Action::KeepWalls, 2, 0), (Action::TradeWalls, 0, 1)] {
            let mut table = one_unit().start();
            table.roll(&[face]).give(order(EAST, action));
            assert_eq!(placed(&mut table), [usize::from(face) + extra, tall_walls, 0, 0, 0, 0]);
        }
    }
}

fn four_units(class: &str) -> Table {
    let names = [EAST, EAST_2, EAST_3, "East 4"];
    plan((0..4).map(|row| foot(names[row], 5, (30, row as i32 * 8)).class(class)))
        .entered_by_a_pass()
        .defended()
        .start()
}

fn dealt(class: &str, aces: &[Suit]) -> Table {
    let mut table = four_units(class);
    table.deal(EAST, &aces.iter().copied().map(ace_of).collect::<Vec<_>>());
    [EAST_2, EAST_3, "East 4"].into_iter().for_each(|unit| table.deal(unit, &clubs(&[Two])));
    table
}

#[test]
fn the_aces_give_three_two_or_one_promotion_or_the_human_bomb() {
    for (suit, promotions) in [(Suit::Hearts, 3), (Suit::Clubs, 2), (Suit::Diamonds, 1), (Suit::Spades, 0)] {
        let mut table = dealt("green", &[suit]);
        let names = [EAST, EAST_2, EAST_3, "East 4"];
        assert_eq!(use_up(&mut table, |nth| defender(Action::Promote).on(names[nth as usize % 4])), promotions);
        assert_eq!(table.allows(defender(Action::WatchBomb)), suit == Suit::Spades);
    }
}

#[test]
fn a_unit_rises_one_class_for_each_card_and_no_higher_than_veteran() {
    use Suit::*;
    let cases = [
        ("green", &[Hearts][..], 1, "Regular"),
        ("regular", &[Hearts], 1, "Veteran"),
        ("green", &[Hearts, Clubs, Diamonds], 2, "Veteran"),
        ("veteran", &[Hearts], 0, "Veteran"),
    ];
    for (class, aces, steps, becomes) in cases {
        let mut table = dealt(class, aces);
        assert_eq!(use_up(&mut table, |_| defender(Action::Promote).on(EAST)), steps);
        assert!(table.unit(EAST).summary.starts_with(becomes), "{}", table.unit(EAST).summary);
    }
}

#[test]
fn a_promoted_unit_shoots_as_its_new_class() {
    let mut table = plan([foot(WEST, 12, (0, 0)), foot(EAST, 5, (15, 0)).class("green")]).defended().start();
    table.deal(EAST, &[ace_of(Suit::Diamonds)]);
    table.give(defender(Action::Promote).on(EAST));
    table.give(defender(Action::Ready));
    table.fire_phase();
    table.check_volley(fire(EAST, WEST), 4, 6);
}

#[test]
fn all_units_draw_from_one_deck_without_replacement() {
    let mut table = four_units("green");
    let mut cards = Vec::new();
    for unit in [EAST, EAST_2, EAST_3, "East 4"] {
        table.roll(&[6]).by_chance().give(order(unit, Action::TradeWalls));
        cards.extend(table.told(Rule::DefenceCards)[0].cards.iter().map(|(card, _)| *card));
    }
    assert_eq!((cards.len(), Card::all().filter(|card| cards.contains(card)).count()), (28, 28));
}

#[test]
fn walls_are_not_built_on_roads_bridges_or_mountains() {
    let mut table = one_unit().entered_by_a_pass().block("Bridge", (0, 20), (6, 3)).start();
    table.deal(EAST, &clubs(&[Two]));
    for (at, is_allowed) in [((0.0, 4.3), true), ((0.0, 4.2), false), ((0.0, 20.0), false), ((-44.0, 20.0), false)] {
        assert_eq!(table.allows(defender(Action::BuildTallWall).placed(at, 180)), is_allowed, "{at:?}");
    }
}

#[test]
fn a_wall_or_a_mine_taken_back_can_be_placed_again() {
    let mut table = one_unit().start();
    table.deal(EAST, &clubs(&[Two, King]));
    placed(&mut table);
    table.give(defender(Action::TakeBack).at((0, 0)));
    table.give(defender(Action::TakeBack).at((0, -9)));
    assert_eq!(placed(&mut table), [1, 0, 0, 1, 0, 0]);
}

#[test]
fn units_enter_one_by_one_in_the_order_chosen() {
    let names = [WEST, WEST_2, WEST_3];
    let mut table = plan(names.map(|name| unplaced(name, "foot").men(6))).entered_by_a_pass().start();
    let march = [WEST_3, WEST, WEST_2];
    let ids = march.map(|name| table.unit(name).id);
    table.give(by(Actor::Side(SideId::First), Action::OrderOfMarch).value(Value::Units(ids.into())));
    for (next, x) in march.into_iter().zip([-30, -35, -40]) {
        assert_eq!(names.map(|name| table.offers(name, Action::Move)), names.map(|name| name == next));
        table.roll(&[6; 4]).give(go(next, (x, 0)));
        table.assert_at(next, (x, 0));
    }
}
