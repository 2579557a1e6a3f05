//! What holds for the computer opponent at every level, under every rule set.

use std::collections::BTreeSet;

use adelante_ai::Level;
use adelante_engine::{Audience, Battle, Library, Subject};
use rayon::prelude::*;

use crate::{library, players, start};

fn fought(library: &Library, id: &str, levels: [Level; 2], seed: u64) -> Battle {
    let mut battle = start(library, id, seed);
    battle.play_out(&mut players(&battle, levels, seed)).unwrap();
    battle
}

#[test]
fn every_order_has_a_short_reason_and_one_that_tells_of_a_plan_is_kept_back() {
    let library = library();
    library.scenarios.par_iter().for_each(|built_in| {
        let battle = fought(&library, &built_in.id, [Level::Normal, Level::Easy], 1);
        for step in battle.history().iter().skip(1) {
            let ((side, order), reason) = (step.order.as_ref().unwrap(), step.reason.as_ref().unwrap());
            assert!(reason.text.ends_with('.') && reason.text.chars().count() < 160, "{}", reason.text);
            let tells_plan =
                [" to attack ", " to turn the flank", " in reserve"].iter().any(|words| reason.text.contains(words));
            let is_secret = tells_plan || matches!(order.subject, Subject::Token(_));
            assert!(!is_secret || reason.audience == Audience::Only(*side), "{}: {}", built_in.id, reason.text);
        }
    });
}

#[test]
fn hard_plays_the_same_game_from_the_same_seed() {
    let library = library();
    let games: Vec<Battle> =
        (0..2).into_par_iter().map(|_| fought(&library, "ford", [Level::Hard, Level::Normal], 3)).collect();
    assert!(games[0].record() == games[1].record());
}

#[test]
fn its_plan_changes_with_the_seed() {
    let battle = start(&library(), "agua-nada", 0);
    let missions = (0..12).map(|seed| {
        let seat = battle.seat().unwrap();
        let player = &mut players(&battle, [Level::Normal; 2], seed)[seat.side().index()];
        player.choose(&seat);
        player.memory()["plan"]["duties"].to_string()
    });
    assert!(missions.collect::<BTreeSet<_>>().len() > 2);
}

#[test]
fn with_only_one_place_to_take_its_opening_still_changes_with_the_seed() {
    let openings = (0..6).map(|seed| {
        let mut battle = start(&library(), "san-jacinto", 0);
        let mut players = players(&battle, [Level::Normal, Level::Idle], seed);
        let mut orders = String::new();
        while let Some(seat) = battle.seat().filter(|_| battle.turn() < 2) {
            let order = players[seat.side().index()].choose(&seat);
            orders += &format!("{order:?}");
            battle.submit(order).unwrap();
        }
        orders
    });
    assert!(openings.collect::<BTreeSet<_>>().len() > 2);
}
