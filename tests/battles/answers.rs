//! What the rule sets publish for a window that answers some questions by itself.

use std::collections::BTreeSet;

use adelante_ai::Level;
use adelante_engine::{Battle, Gesture};

use crate::{library, players, start};

/// Shows each position of a battle's first orders.
fn watch(id: &str, orders: usize, mut look: impl FnMut(&Battle)) {
    let mut battle = start(&library(), id, 1);
    let mut players = players(&battle, [Level::Rush; 2], 1);
    while let Some(seat) = battle.seat().filter(|_| battle.history().len() < orders) {
        look(&battle);
        let order = players[seat.side().index()].choose(&seat);
        battle.submit(order).unwrap();
    }
}

#[test]
fn the_questions_that_recur_can_be_answered_without_the_table() {
    let expected = [
        ("first-volley", &["In the command phase"][..]),
        ("resaca-de-la-palma", &["Artillery fire", "Small-arms fire"]),
        ("kerrville", &["Defensive fire", "Morale tests", "Top-ups"]),
    ];
    for (id, questions) in expected {
        let mut asked = BTreeSet::new();
        watch(id, 150, |battle| {
            let choices = &battle.decision().unwrap().choices;
            assert!(choices.iter().filter(|choice| choice.is_foremost && choice.fields.is_empty()).count() <= 1);
            for choice in choices.iter().filter(|choice| choice.answers.is_some()) {
                let values = choice.fields.iter().map(|field| field.kind.usual().unwrap()).collect();
                assert!(battle.preview(&choice.order(values)).is_ok(), "{id}: {}", choice.label);
                asked.extend(choice.answers);
            }
        });
        assert!(questions.iter().all(|question| asked.contains(question)), "{id}: {asked:?}");
    }
}

#[test]
fn a_brigades_moves_share_its_low_dice() {
    let mut moves = 0;
    watch("kerrville", 20, |battle| {
        let seat = battle.seat().unwrap();
        let commands = seat.view().scene.commands;
        for choice in
            seat.decision().choices.iter().filter(|it| it.gesture == Gesture::Drag && !seat.question().is_set_up)
        {
            let is_mover = |unit: &_| adelante_engine::Subject::Unit(*unit) == choice.subject;
            let brigade = commands.iter().find(|command| command.units.iter().any(is_mover)).unwrap();
            let low_dice = brigade.dice.iter().filter(|die| die.face <= Some(5)).count();
            assert_eq!(choice.ration.as_ref().map(|ration| ration.left), Some(low_dice));
            moves += 1;
        }
    });
    assert!(moves > 10);
}
