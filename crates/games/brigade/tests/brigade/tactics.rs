//! Small positions with one sensible answer, which the computer must find.

use adelante_brigade::Action;
use adelante_engine::{Keyed, SideId, Subject, Value};
use adelante_tabletop::actions::ActionKey;
use adelante_testing::{Level, Puzzle, read};

use crate::table::RULES;

#[test]
fn its_bid_does_not_depend_on_the_bid_made_before_it() {
    let answers = [1, 25, 50].map(|points| {
        let Puzzle { mut battle, mut players } =
            Puzzle::new(&*RULES, &read("scenarios/kerrville.ron"), [Level::Normal; 2], 3);
        while let Some(seat) = battle.seat().filter(|seat| !seat.question().is_private) {
            let order = players[seat.side().index()].choose(&seat);
            battle.submit(order).unwrap();
        }
        battle.submit(Action::Bid.order(Subject::Side, vec![Value::Number(points)])).unwrap();
        let seat = battle.seat().unwrap();
        assert!(seat.decision().choices.iter().any(|choice| choice.action == Action::Bid.key()));
        let player = &mut players[seat.side().index()];
        (player.choose(&seat), player.memory())
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
}

#[test]
fn it_takes_the_town_from_an_idle_defender() {
    for seed in 0..3 {
        let Puzzle { mut battle, mut players } =
            Puzzle::new(&*RULES, &read("scenarios/kerrville.ron"), [Level::Normal, Level::Idle], seed);
        assert_eq!(battle.play_out(&mut players).unwrap().winner, Some(SideId::First), "seed {seed}");
    }
}

#[test]
fn it_bids_combat_points_in_a_hard_fight() {
    let Puzzle { mut battle, mut players } =
        Puzzle::new(&*RULES, &read("scenarios/kerrville.ron"), [Level::Normal; 2], 0);
    battle.play_out(&mut players).unwrap();
    let mut orders = battle.history().iter().filter_map(|step| step.order.as_ref());
    assert!(orders.any(|(_, order)| order.action == Action::Bid.key()));
}

/// Blue attacks a town at the east of a small table. Each unit is a name, a brigade of that name, a level and a place.
fn field(
    turns: u32,
    blue: &[(&str, u32, (u32, u32))],
    red: &[(&str, u32, (u32, u32))],
    levels: [Level; 2],
    seed: u64,
) -> Puzzle {
    let army = |units: &[(&str, u32, (u32, u32))]| {
        let commands: String =
            units.iter().map(|(name, level, _)| format!("(name: {name:?}, rating: {level}),")).collect();
        let units: String = (units.iter())
            .map(|(name, _, at)| format!("(name: {name:?}, troops: \"infantry\", command: {name:?}, at: {at:?}),"))
            .collect();
        format!("commands: [{commands}], units: [{units}]")
    };
    let scenario = format!(
        r##"Scenario(format: 1, title: "Puzzle", rules: "brigade", turns: {turns}, table: (60, 40),
            terrain: [Village(name: "Town", shape: Rect(from: (44, 14), to: (56, 26)))],
            sides: [(id: "blue", name: "Blue", colour: "#0000ff", home: West, {}), (id: "red", name: "Red", colour: "#ff0000", home: East, {})],
            victory: (attacker: "blue", hold: ["Town"]))"##,
        army(blue),
        army(red)
    );
    Puzzle::new(&*RULES, &scenario, levels, seed)
}

fn points_spent(puzzle: &Puzzle, side: SideId, action: Action) -> Vec<(u32, u32)> {
    let orders = puzzle.battle.history().iter().filter_map(|step| Some((step.turn, step.order.as_ref()?)));
    let own = orders.filter(|(_, (by, order))| *by == side && order.action == action.key());
    own.map(|(turn, (_, order))| (turn, order.number(0).unwrap())).collect()
}

#[test]
fn a_regiment_walks_into_an_empty_town() {
    for seed in 0..4 {
        let mut puzzle =
            field(8, &[("Foot", 40, (30, 20))], &[("Far off", 40, (4, 36))], [Level::Normal, Level::Idle], seed);
        puzzle.play_until(|_| false);
        assert_eq!(puzzle.battle.outcome().unwrap().winner, Some(SideId::First), "seed {seed}");
    }
}

#[test]
fn a_garrison_stays_in_its_town_however_tempting_the_enemy() {
    for seed in 0..4 {
        let mut puzzle =
            field(4, &[("Weak", 12, (38, 20))], &[("Garrison", 45, (47, 20))], [Level::Idle, Level::Normal], seed);
        puzzle.play_until(|_| false);
        assert!(puzzle.has_done("Garrison", Action::Fire), "seed {seed}");
        assert!(
            !puzzle.has_done("Garrison", Action::Move) && !puzzle.has_done("Garrison", Action::Charge),
            "seed {seed}"
        );
    }
}

#[test]
fn of_two_targets_it_fires_at_the_brigade_that_is_nearly_spent_and_a_beginner_at_the_nearer() {
    for (level, expected) in [(Level::Normal, "Spent"), (Level::Easy, "Fresh")] {
        let attackers = [("Fresh", 45, (37, 15)), ("Spent", 6, (33, 25))];
        let mut puzzle = field(6, &attackers, &[("Garrison", 40, (47, 20))], [Level::Idle, level], 1);
        puzzle.play_until(|puzzle| puzzle.has_done("Garrison", Action::Fire));
        let (_, shot) = puzzle.battle.history().last().unwrap().order.clone().unwrap();
        assert_eq!(shot.unit(), Ok(puzzle.unit(expected).id), "{level:?}");
    }
}

#[test]
fn hard_keeps_its_combat_points_for_the_last_bound_and_a_beginner_does_not() {
    let stormers = [("Left", 45, (36, 13)), ("Centre", 45, (36, 20)), ("Right", 45, (36, 27))];
    let bids = |level| {
        let games = (0..8).map(|seed| field(4, &stormers, &[("Garrison", 45, (47, 20))], [Level::Easy, level], seed));
        let fought = games.flat_map(|mut puzzle| {
            puzzle.play_until(|_| false);
            points_spent(&puzzle, SideId::Second, Action::Bid)
        });
        fought.map(|(turn, _)| turn).collect::<Vec<_>>()
    };
    assert!(!bids(Level::Hard).is_empty() && bids(Level::Hard).iter().all(|turn| *turn == 4));
    assert!(bids(Level::Easy).iter().any(|turn| *turn < 4));
}
