//! Battles that take turns on one world, and forget their histories meanwhile, go just as they would on their own.

use adelante_ai::Level;
use adelante_engine::{Battle, Keyed, Order, Subject, UmpireAct, Value};
use rayon::prelude::*;

use crate::{library, players, start};

const LEVELS: [[Level; 2]; 3] = [[Level::Normal, Level::Random], [Level::Random, Level::Rush], [Level::Rush; 2]];

fn umpires(act: UmpireAct, values: Vec<Value>) -> Order {
    Order { action: act.key(), subject: Subject::Side, values }
}

#[test]
fn three_games_of_every_scenario_share_a_world_and_each_has_the_record_that_it_has_alone() {
    let library = library();
    library.scenarios.par_iter().for_each(|built_in| {
        let id = built_in.id.as_str();
        let alone = [0, 1, 2].map(|seed| {
            let mut battle = start(&library, id, seed as u64);
            // One has other charts and another last turn, which must not outstay it.
            if seed == 1 {
                let rule = ["common.spot_in_the_open", "3"].map(|text| Value::Text(text.into()));
                battle.submit(umpires(UmpireAct::SetHouseRule, rule.into())).unwrap();
                battle.submit(umpires(UmpireAct::SetLastTurn, vec![Value::Number(3)])).unwrap();
            }
            battle.play_out(&mut players(&battle, LEVELS[seed], 1)).unwrap();
            battle
        });

        let mut parked = Vec::from_iter((0..3).map(|seed| start(&library, id, seed).park().0));
        let mut world = parked[0].new_world(library.rule_set(&built_in.scenario.rules).unwrap()).unwrap();
        let mut are_over = [false; 3];
        for round in 0.. {
            // Now and then one has two goes running, and finds the world as it left it.
            let game = round * 3 / 4 % 3;
            let mut battle: Battle = parked.remove(game).resume_on(world);
            if let Some((_, order)) =
                alone[game].history().get(battle.history().len()).and_then(|step| step.order.clone())
            {
                battle.submit(order.clone()).unwrap_or_else(|refusal| panic!("{id}: {refusal}"));
                if round % 11 == 0 {
                    battle.recall_history(alone[game].record().clone()).unwrap();
                    if battle.undo().is_ok() {
                        battle.submit(order).unwrap();
                    }
                }
                let step = battle.history().len() - 1;
                let [shared, own] = [&battle, &alone[game]].map(|battle| &battle.history()[step]);
                let mut own = own.clone();
                own.reason = None;
                assert!(*shared == own, "{id}, game {game}, step {step}");
            }
            are_over[game] = battle.outcome().is_some();
            let (mut battle, vacant) = battle.park();
            battle.forget_history();
            parked.insert(game, battle);
            world = vacant;
            if are_over == [true; 3] {
                break;
            }
        }
        let other = library.scenarios.iter().find(|other| other.id != id).unwrap();
        assert!(parked[0].fits(&world) && !start(&library, &other.id, 0).park().0.fits(&world));
    });
}
