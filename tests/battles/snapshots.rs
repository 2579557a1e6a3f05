//! A snapshot holds the whole state, and playing ahead on one is playing by the real rules.

use adelante_ai::Level;
use adelante_engine::components::Token;
use adelante_engine::{Battle, Dice, Library, Lookahead, Order, SideId, Snapshot, Viewer};
use rayon::prelude::*;

use crate::random_play::check_table;
use crate::saves::step;
use crate::{library, players, start};

const LEVELS: [[Level; 2]; 2] = [[Level::Normal, Level::Random], [Level::Random, Level::Normal]];
const STEPS_TO_A_SNAPSHOT: usize = 17;

/// A whole battle, and a viewer's snapshot before each of its orders and after the last.
fn fought(library: &Library, id: &str, seed: u64, viewer: impl Fn(&Battle) -> Viewer) -> (Battle, Vec<Snapshot>) {
    let mut battle = start(library, id, seed);
    let mut players = players(&battle, LEVELS[seed as usize % 2], seed);
    let mut snapshots = vec![battle.snapshot(viewer(&battle))];
    while step(&mut battle, &mut players) {
        snapshots.push(battle.snapshot(viewer(&battle)));
    }
    (battle, snapshots)
}

fn orders(battle: &Battle) -> Vec<Order> {
    battle.history().iter().filter_map(|step| Some(step.order.clone()?.1)).collect()
}

fn for_each_battle(test: impl Fn(&Library, &str, u64) + Sync) {
    let library = library();
    let battles: Vec<_> = library.scenarios.iter().flat_map(|it| [(&it.id, 0), (&it.id, 1)]).collect();
    battles.into_par_iter().for_each(|(id, seed)| test(&library, id, seed));
}

#[test]
fn from_the_umpires_snapshot_the_same_orders_give_the_same_states() {
    for_each_battle(|library, id, seed| {
        let (battle, snapshots) = fought(library, id, seed, |_| Viewer::Umpire);
        let orders = orders(&battle);
        let mut lookahead = library.lookahead(battle.record()).unwrap();
        // Backwards, so that each restore must bring back the fallen and take away what came later.
        for first in (0..orders.len()).step_by(STEPS_TO_A_SNAPSHOT).rev() {
            lookahead.restore(&snapshots[first], 0);
            assert!(lookahead.snapshot(Viewer::Umpire) == snapshots[first], "{id}, seed {seed}, before order {first}");
            for (number, order) in orders.iter().enumerate().skip(first).take(STEPS_TO_A_SNAPSHOT) {
                lookahead.submit(order).unwrap_or_else(|why| panic!("{id}, seed {seed}, order {number}: {why}"));
                assert!(
                    lookahead.snapshot(Viewer::Umpire) == snapshots[number + 1],
                    "{id}, seed {seed}, order {number}"
                );
            }
        }
        lookahead.restore(&snapshots[orders.len()], 0);
        assert_eq!((lookahead.outcome(), lookahead.waiting_on()), (battle.outcome(), None));
    });
}

#[test]
fn on_its_own_snapshot_a_side_has_the_same_choices_and_can_play_to_the_end() {
    for_each_battle(|library, id, seed| {
        let waiting = |battle: &Battle| Viewer::Side(battle.waiting_on().unwrap_or(SideId::First));
        let (battle, snapshots) = fought(library, id, seed, waiting);
        let mut again = start(library, id, seed);
        let mut lookahead = library.lookahead(battle.record()).unwrap();
        for (number, order) in orders(&battle).into_iter().enumerate() {
            if number < STEPS_TO_A_SNAPSHOT || number.is_multiple_of(STEPS_TO_A_SNAPSHOT) {
                let snapshot = &snapshots[number];
                lookahead.restore(snapshot, number as u64);
                assert!(lookahead.snapshot(snapshot.viewer()) == *snapshot, "{id}, seed {seed}: a guess is showing");
                assert_eq!(lookahead.decision().as_ref(), again.decision(), "{id}, seed {seed}, order {number}");
                lookahead.submit(&order).unwrap_or_else(|why| panic!("{id}, seed {seed}, order {number}: {why}"));
                if number.is_multiple_of(STEPS_TO_A_SNAPSHOT * 5) {
                    pass_to_the_end(&mut lookahead);
                }
                assert_eq!(check_table(&lookahead.view(Viewer::Umpire)), Ok(()), "{id}, seed {seed}, order {number}");
            }
            again.submit(order).unwrap();
        }
    });
}

#[test]
fn a_seats_world_holds_all_that_its_side_may_know_and_no_more_through_play_and_undo() {
    for_each_battle(|library, id, seed| {
        let mut battle = start(library, id, seed);
        let mut players = players(&battle, LEVELS[seed as usize % 2], seed);
        while step(&mut battle, &mut players) {
            check_seat(&battle, id);
            if battle.history().len().is_multiple_of(STEPS_TO_A_SNAPSHOT) && battle.undo().is_ok() {
                check_seat(&battle, id);
                battle.redo().unwrap();
            }
        }
    });
}

fn check_seat(battle: &Battle, id: &str) {
    let Some(seat) = battle.seat() else { return };
    let viewer = Viewer::Side(seat.side());
    let world = seat.world();
    assert!(seat.snapshot() == battle.snapshot(viewer), "{id}, step {}", battle.history().len());
    assert!(!world.contains_resource::<Dice>());
    assert!(world.try_query::<&Token>().unwrap().iter(world).all(|token| viewer.knows(token.id.audience)));
}

fn pass_to_the_end(lookahead: &mut Lookahead) {
    while let Some(decision) = lookahead.decision() {
        lookahead.submit(&decision.pass().unwrap()).unwrap();
    }
    assert!(lookahead.outcome().is_some());
}

#[test]
fn a_sides_snapshot_has_no_dice_to_come() {
    let library = library();
    let [one, other] = [1, 2].map(|seed| start(&library, "alamo", seed));
    assert!(one.snapshot(Viewer::Umpire) != other.snapshot(Viewer::Umpire));
    let snapshot = one.snapshot(Viewer::Side(SideId::First));
    assert!(snapshot == other.snapshot(Viewer::Side(SideId::First)));

    let mut lookahead = library.lookahead(one.record()).unwrap();
    let [first, same_seed, other_seed] = [7, 7, 8].map(|seed| {
        lookahead.restore(&snapshot, seed);
        pass_to_the_end(&mut lookahead);
        lookahead.snapshot(Viewer::Umpire)
    });
    assert!(first == same_seed && first != other_seed);
}
