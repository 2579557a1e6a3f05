use super::*;

fn why_not(game: &Game) -> String {
    game.undoable().unwrap_err().0
}

#[test]
fn own_orders_are_undone_and_redone_as_far_back_as_the_computers_last() {
    let mut game = solo();
    let before = game.save();
    (0..2).for_each(|_| give(&mut game, "wait"));
    let after = game.save();
    (0..2).for_each(|_| _ = game.undo().unwrap());
    assert_eq!((game.save(), texts(game.log())), (before, vec!["pass", "pass"]));
    assert!(game.undo().unwrap_err().0.contains("computer"));
    (0..2).for_each(|_| game.redo().unwrap());
    assert_eq!((game.save(), texts(game.last_order())), (after, vec!["wait"]));
    assert!(game.redo().is_err());
}

#[test]
fn an_order_that_showed_something_or_gave_the_computer_its_go_stands() {
    let mut game = solo();
    give(&mut game, "peek");
    assert_eq!(why_not(&game), "Something has been revealed.");
    give(&mut game, "pass");
    assert!(why_not(&game).contains("computer"));
}

#[test]
fn a_private_decision_can_be_undone_only_until_the_screen_is_shared_again() {
    let mut game = game([Human, Human]);
    game.hand_over();
    give(&mut game, "pass");
    game.undo().unwrap();
    assert_eq!((game.view().viewer, game.log().len()), (Viewer::Side(SideId::Second), 0));
    (0..2).for_each(|_| give(&mut game, "pass"));
    assert!(game.undo().is_err() && game.view().viewer == Viewer::Public);
}

#[test]
fn a_player_alone_with_the_screen_cannot_undo_the_others_order() {
    let mut game = hot_seat_at_second_go();
    assert!(game.undoable().is_ok());
    game.ask_for_privacy();
    game.hand_over();
    assert_eq!(why_not(&game), "That order was Blue’s.");
}

#[test]
fn the_buttons_do_not_tell_what_was_done_in_private() {
    let seen_after = |action: fn(&mut Game)| {
        let mut game = hot_seat_at_second_go();
        action(&mut game);
        game.end_privacy();
        (game.undoable(), game.redoable(), game.news().to_vec())
    };
    let bluff = seen_after(|game| {
        game.ask_for_privacy();
        game.hand_over();
    });
    assert_eq!(seen_after(light_fuse_in_private), bluff);
    let second_thoughts = seen_after(|game| {
        light_fuse_in_private(game);
        game.undo().unwrap();
    });
    assert_eq!(second_thoughts, bluff);
}
