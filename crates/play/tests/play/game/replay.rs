use adelante_play::Direction;
use adelante_toy::{counting_computer, lobby};

use super::*;

const BLUE: Viewer = Viewer::Side(SideId::First);
const RED: Viewer = Viewer::Side(SideId::Second);

fn reviewing(mut game: Game) -> Game {
    game.begin_review(&lobby().library).unwrap();
    game
}

fn after_fuses(count: usize) -> Game {
    let mut game = hot_seat_at_second_go();
    (0..count).for_each(|_| {
        light_fuse_in_private(&mut game);
        game.end_privacy();
    });
    give(&mut game, "pass");
    game
}

#[test]
fn the_log_follows_a_replay_both_ways_and_the_battle_is_untouched() {
    let mut game = solo();
    give(&mut game, "wait");
    let save = game.save();
    let view = game.view().clone();
    let edition = game.edition();
    let mut game = reviewing(game);
    assert!(game.decision().is_none() && game.undoable().is_err());
    for (direction, lengths) in [(Direction::Back, [2, 1, 0]), (Direction::Forward, [1, 2, 3])] {
        game.play(Some(direction)).unwrap();
        for length in lengths {
            game.play_next().unwrap();
            assert_eq!(texts(game.log()), ["pass", "pass", "wait"][..length]);
        }
        assert_eq!(game.review().unwrap().playing(), None);
    }
    game.seek(1).unwrap();
    game.end_review();
    assert_eq!((game.save(), game.view(), game.edition(), game.log().len()), (save, &view, edition, 3));
}

#[test]
fn an_unfinished_battle_is_never_seen_through_a_humans_enemy() {
    let mut game = reviewing(solo());
    assert_eq!(game.eyes_on_offer(), [BLUE, Viewer::Public]);
    assert!(game.look_through(RED).is_err() && game.look_through(Viewer::Umpire).is_err() && !shows_secrets(&game));
    game.appoint(SideId::First, Computer(counting_computer()));
    assert_eq!(game.eyes_on_offer(), [BLUE, Viewer::Public]);
    assert_eq!(after_fuses(0).eyes_on_offer(), [Viewer::Public]);
    let watched = adelante_toy::game([Computer(counting_computer()), Computer(counting_computer())]);
    assert_eq!(watched.eyes_on_offer(), [BLUE, RED, Viewer::Public]);
}

#[test]
fn the_timeline_does_not_count_secret_orders() {
    let [plain, mined] = [0, 2].map(|fuses| {
        let mut game = reviewing(after_fuses(fuses));
        let places = 0..=game.review().unwrap().last_place();
        Vec::from_iter(places.map(|place| game.seek(place).map(|()| (game.view().clone(), game.log().to_vec()))))
    });
    assert_eq!((plain.len(), &plain), (5, &mined));
}

#[test]
fn a_finished_battle_is_seen_through_anyones_eyes() {
    let mut game = after_fuses(1);
    give(&mut game, "quit");
    let mut game = reviewing(game);
    assert!(game.log().is_empty() && game.view().outcome.is_none());
    game.seek(4).unwrap();
    for (eyes, last) in [(Viewer::Umpire, "fuse"), (BLUE, "pass"), (RED, "fuse")] {
        game.look_through(eyes).unwrap();
        assert_eq!(texts(game.log()).last(), Some(&last));
    }
    assert!(game.branch().is_err(), "two players cannot play on");
}

#[test]
fn playing_on_from_a_moment_is_a_new_battle_with_the_history_so_far() {
    let mut game = solo();
    ["wait", "peek", "quit"].into_iter().for_each(|action| give(&mut game, action));
    let mut game = reviewing(game);
    game.seek(usize::MAX).unwrap();
    assert!(game.branch().is_err(), "there is no playing on from the end");
    game.seek(3).unwrap();
    let mut branch = Game::new(&lobby(), game.branch().unwrap()).unwrap();
    assert_eq!((texts(branch.log()), branch.view().viewer), (vec!["pass", "pass", "wait"], BLUE));
    assert!(branch.tag != game.tag && game.is_over());
    give(&mut branch, "pass");
    assert!(branch.awaits_computer());
}
