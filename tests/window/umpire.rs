//! The umpire's hand, and real dice.

use super::desktop::Desktop;
use super::probe::{Battle, Wanted};
use super::{after, drag, next_decision, pass_all};

fn first_volley_with(option: &str) -> Desktop {
    let mut desktop = Desktop::new();
    desktop.prefer(r#"{"speed": "instant", "animation": "off", "shows_lessons": false}"#);
    desktop.open(&["play", "first-volley", option, "--player", "mexico=idle"], 1.0);
    desktop
}

fn type_and_enter(desktop: &mut Desktop, typed: &str) {
    desktop.xdotool(&["type", typed]);
    desktop.xdotool(&["key", "Return"]);
}

fn next_question(desktop: &mut Desktop) -> Battle {
    desktop.wait_until("dice or a decision", |battle| battle.dice.is_some() || battle.deciding.is_some())
}

#[test]
#[ignore = "needs a desktop"]
fn a_seven_is_refused_and_typed_faces_are_taken() {
    let mut desktop = first_volley_with("--real-dice");
    let mut battle = next_question(&mut desktop);
    while battle.dice.is_none() {
        pass_all(&mut desktop, &battle);
        battle = next_question(&mut desktop);
    }

    type_and_enter(&mut desktop, "7");
    let refused = desktop.wait_until("the refusal", |battle| battle.refusal.is_some());
    assert_eq!((refused.refusal.as_deref(), refused.revision), (Some("A D6 has no 7."), battle.revision));
    desktop.xdotool(&["key", "Escape"]);

    let log = battle.log;
    while let Some(wanted) = &battle.dice {
        match wanted {
            Wanted::Dice { count } => type_and_enter(&mut desktop, &"5".repeat(*count)),
            Wanted::Card { cards } => panic!("no card is drawn under these rules: {cards:?}"),
        }
        after(&mut desktop, &battle);
        battle = next_question(&mut desktop);
    }
    assert!(battle.log > log);
}

#[test]
#[ignore = "needs a desktop"]
fn the_umpire_drags_an_enemy_across_the_table_and_play_goes_on() {
    let mut desktop = first_volley_with("--umpire");
    let before = next_decision(&mut desktop);
    assert!(drag(&mut desktop, before.unit("Fusileros"), before.pixel([25.0, 26.0])));
    let moved = after(&mut desktop, &before);
    let [x, _] = moved.unit("Fusileros").inches.unwrap();
    assert!(x < 30.0 && moved.last_order[0].starts_with("Umpire: Fusileros"), "{:?}", moved.last_order);

    desktop.xdotool(&["key", "u"]);
    let lowered = desktop.wait_until("the hand to be lowered", |battle| !battle.unit("Fusileros").can_drag);
    assert_eq!(lowered.unit("Fusileros").inches, moved.unit("Fusileros").inches);
}
