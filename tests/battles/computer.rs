//! What each computer player is meant to do.

use adelante_ai::Level;
use adelante_engine::{Battle, Gesture, Happening, Keyed, Presence, SideId, Viewer};
use adelante_sword::Action;

use crate::{library, players, start};

fn fought(levels: [Level; 2], seed: u64) -> Battle {
    let mut battle = start(&library(), "agua-nada", seed);
    let mut players = players(&battle, levels, seed);
    battle.play_out(&mut players).unwrap();
    battle
}

fn has_given(battle: &Battle, side: SideId, action: Action) -> bool {
    battle
        .history()
        .iter()
        .filter_map(|step| step.order.as_ref())
        .any(|(by, order)| *by == side && order.action == action.key())
}

#[test]
fn the_attacker_takes_the_objectives_from_an_idle_defender_in_time() {
    for seed in 0..3 {
        assert_eq!(
            fought([Level::Normal, Level::Idle], seed).outcome().unwrap().winner,
            Some(SideId::First),
            "seed {seed}"
        );
    }
}

#[test]
fn the_defender_digs_in_gets_the_truck_away_and_beats_a_headlong_rush() {
    let battle = fought([Level::Rush, Level::Normal], 0);
    assert_eq!(battle.outcome().unwrap().winner, Some(SideId::Second));
    assert!(has_given(&battle, SideId::Second, Action::Deploy));
    let view = battle.view(Viewer::Umpire);
    assert!(!view.ground.walls.is_empty());
    assert_eq!(view.scene.units.iter().find(|unit| unit.name == "Brass truck").unwrap().presence, Presence::Left);
}

#[test]
fn idle_armies_never_stir_and_the_battle_ends_after_ten_still_turns() {
    let battle = fought([Level::Idle; 2], 0);
    assert_eq!((battle.turn(), battle.outcome().unwrap().winner), (10, Some(SideId::Second)));
    assert!(!battle.events(Viewer::Umpire).any(|event| matches!(event.happening, Happening::Moved { .. })));
}

#[test]
fn random_passes_about_one_time_in_ten_when_it_has_anything_else_to_do() {
    let battle = start(&library(), "agua-nada", 0);
    let (seat, [_, mut germany]) = (battle.seat().unwrap(), players(&battle, [Level::Random; 2], 0));
    let is_pass = |order| seat.decision().choice_for(&order).unwrap().gesture == Gesture::Pass;
    let passes = (0..2000).filter(|_| is_pass(germany.choose(&seat))).count();
    // Three standard deviations either side of 200.
    assert!((160..=240).contains(&passes), "{passes}");
}

#[test]
fn different_seeds_give_different_battles() {
    assert!(fought([Level::Rush; 2], 1).history() != fought([Level::Rush; 2], 2).history());
}
