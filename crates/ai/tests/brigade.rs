//! The `normal` player of the `brigade` rules.

use std::sync::Arc;

use adelante_ai::Level;
use adelante_engine::{Battle, Player, Scenario, SideId, Subject, Value};
use adelante_rules::brigade::{Action, Brigade};

fn start(scenario: &str, levels: [Level; 2], seed: u64) -> (Battle, [Box<dyn Player>; 2]) {
    let read = |path: &str| std::fs::read_to_string(format!("{}/../../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let rules = Brigade::new(&read("assets/charts/brigade.ron")).unwrap();
    let scenario = Arc::new(Scenario::parse(&read(scenario)).unwrap());
    let players = SideId::BOTH.map(|side| levels[side.index()].player(&scenario, side, seed));
    (Battle::new(&rules, scenario, seed).unwrap(), players)
}

#[test]
fn its_bid_does_not_depend_on_the_bid_made_before_it() {
    let answers = [1, 25, 50].map(|points| {
        let (mut battle, mut players) = start("scenarios/kerrville.ron", [Level::Normal; 2], 3);
        while let Some(seat) = battle.seat().filter(|seat| !seat.decision.is_private) {
            let order = players[seat.decision.side.index()].choose(&seat);
            battle.submit(order).unwrap();
        }
        battle.submit(Action::Bid.order(Subject::Side, vec![Value::Number(points)])).unwrap();
        let seat = battle.seat().unwrap();
        assert!(seat.decision.choices.iter().any(|choice| choice.action == Action::Bid.key()));
        let player = &mut players[seat.decision.side.index()];
        (player.choose(&seat), player.memory())
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
}

#[test]
fn it_takes_the_town_from_an_idle_defender_and_spends_points_to_do_it() {
    for seed in 0..3 {
        let (mut battle, mut players) = start("scenarios/kerrville.ron", [Level::Normal, Level::Idle], seed);
        assert_eq!(battle.play_out(&mut players).unwrap().winner, Some(SideId::First), "seed {seed}");
        let mut orders = battle.history().iter().filter_map(|step| step.order.as_ref());
        assert!(orders.any(|(_, order)| order.action == Action::Bid.key()), "seed {seed}");
    }
}
