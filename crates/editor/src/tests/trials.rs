//! The play-test and the balance check.

use adelante_play::{Opening, Start};

use super::*;
use crate::checks::{Balance, Tally};

fn run_out(balance: &Balance) -> Tally {
    while balance.is_running() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    balance.tally()
}

#[test]
fn a_play_test_begins_in_one_click_unless_there_are_problems() {
    let mut rig = Rig::blank("sword");
    rig.press("Play-test");
    assert!(rig.exit.is_none() && rig.notices().contains("to mend"));

    let mut rig = Rig::skirmish();
    rig.press("Play-test");
    let Some(Exit::PlayTest(Start { opening: Opening::Scenario { scenario, .. }, commanders, .. })) = rig.exit.take()
    else {
        panic!("no battle");
    };
    assert_eq!((&*scenario, commanders.map(|it| it.is_human())), (rig.scenario(), [true, false]));
}

#[test]
fn the_defender_wins_every_game_in_which_nobody_moves() {
    let rig = Rig::open(in_repository("tests/scenarios/ford.ron"));
    let scenario = Scenario { turns: 2, ..rig.scenario().clone() };
    let players = [adelante_toy::counting_computer(), adelante_toy::counting_computer()];
    let balance = Balance::start(&LIBRARY, scenario, players, 3);
    let Tally { games, wins, turns, endings, trouble } = run_out(&balance);
    assert_eq!((games, wins, turns, trouble), (3, [0, 3], 6, None));
    assert_eq!(Vec::from_iter(endings.into_values()), [[0, 1, 2].into()]);
}

#[test]
fn a_computer_that_breaks_the_rules_stops_the_check_and_is_reported() {
    let rig = Rig::skirmish();
    let players = [adelante_toy::computer("cheat"), adelante_toy::computer("cheat")];
    let balance = Balance::start(&LIBRARY, rig.scenario().clone(), players, 3);
    assert!(run_out(&balance).trouble.is_some_and(|trouble| trouble.contains("refused")));
}

#[test]
fn a_check_shows_its_progress_and_can_be_cancelled() {
    let mut rig = Rig::open("buena-vista");
    rig.press_all(&["Balance…", "Games: 400", "Fight them"]);
    assert!(rig.editor.trials.progress().is_some_and(|(_, all)| all == 400));
    rig.press("Cancel");
    assert!(rig.editor.trials.progress().is_none() && rig.find("Fight them").is_some());
}
