//! Taking a battle back, and overruling a roll.

use adelante_engine::{DiceEntry, Fell, Viewer};

use super::{ONE_OF_EACH, at_turn};
use crate::library;

#[test]
fn the_table_goes_back_to_how_it_stood_and_the_log_says_so() {
    let library = library();
    for id in ONE_OF_EACH {
        let earlier = at_turn(&library, id, 2);
        let mut battle = at_turn(&library, id, 4);
        let whole = battle.record().clone();
        assert_eq!(whole.umpires_acts(), 0);

        battle.take_back(earlier.history().len() - 1, 7.into()).unwrap();
        assert!(battle.view(Viewer::Umpire) == earlier.view(Viewer::Umpire), "{id}");
        let said = &battle.events(Viewer::Public).next_back().unwrap().text;
        assert!(said.starts_with("Umpire: the battle is taken back to here from") && said.ends_with(" 4."), "{said}");
        assert_eq!(battle.record().umpires_acts(), 1);

        battle.undo().unwrap();
        assert!(*battle.record() == whole, "{id}");
    }
}

#[test]
fn a_roll_can_be_set_and_those_before_it_stand() {
    let library = library();
    for id in ONE_OF_EACH {
        let mut battle = at_turn(&library, id, 4);
        let past = battle.recent_rolls().into_iter().find(|past| matches!(past.call.fell, Fell::Dice(_))).unwrap();
        let Fell::Dice(old) = past.call.fell.clone() else { unreachable!() };
        let rolls_before: Vec<_> = battle.events(Viewer::Umpire).flat_map(|event| event.rolls.clone()).collect();
        let faces = vec![old.face() % old.sides + 1; old.faces.len()];

        battle.overrule(&past, 7.into()).unwrap();
        battle.enter_dice(DiceEntry::Faces(faces.clone())).unwrap();
        assert!(battle.dice_wait().is_none(), "{id}: only that roll is asked for");
        let rolls: Vec<_> = battle.events(Viewer::Umpire).flat_map(|event| &event.rolls).collect();
        let first_change = rolls.iter().zip(&rolls_before).position(|(now, then)| now.values().ne(then.values()));
        assert_eq!(rolls[first_change.unwrap()].values().collect::<Vec<_>>(), faces, "{id}");
        assert!(battle.events(Viewer::Public).any(|event| event.text.starts_with("Umpire: this is overruled")));
        assert!(!battle.record().has_real_dice());
    }
}
