//! Puzzles under the `brigade` rules.

use adelante_ai::Level;
use adelante_engine::{SideId, Subject, Value};
use adelante_rules::brigade::Action;

use crate::{Puzzle, read};

#[test]
fn its_bid_does_not_depend_on_the_bid_made_before_it() {
    let answers = [1, 25, 50].map(|points| {
        let Puzzle { mut battle, mut players } = Puzzle::new(&read("scenarios/kerrville.ron"), [Level::Normal; 2], 3);
        while let Some(seat) = battle.seat().filter(|seat| !seat.decision.is_private) {
            let order = players[seat.decision.side.index()].choose(&seat);
            battle.submit(order).unwrap();
        }
        battle.submit(Action::Bid.order(Subject::Side, vec![Value::Number(points)])).unwrap();
        let seat = battle.seat().unwrap();
        assert!(seat.decision.choices.iter().any(|choice| choice.action == Action::Bid.key()));
        let player = &mut players[seat.decision.side.index()];
        (
            player.choose(&seat),
            player.memory(),
            seat.imagine(1).unwrap().view(adelante_engine::Viewer::Umpire).scene.notes,
        )
    });
    assert!(answers.iter().all(|answer| *answer == answers[0]), "{answers:?}");
}

#[test]
fn it_takes_the_town_from_an_idle_defender_and_spends_points_to_do_it() {
    for seed in 0..3 {
        let Puzzle { mut battle, mut players } =
            Puzzle::new(&read("scenarios/kerrville.ron"), [Level::Normal, Level::Idle], seed);
        assert_eq!(battle.play_out(&mut players).unwrap().winner, Some(SideId::First), "seed {seed}");
        let mut orders = battle.history().iter().filter_map(|step| step.order.as_ref());
        assert!(orders.any(|(_, order)| order.action == Action::Bid.key()), "seed {seed}");
    }
}
