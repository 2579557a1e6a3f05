//! A garrison is wherever the walls of its house are.

use crate::game::*;

/// A barn 20″ long, with its south wall on y = 18.
const BARN: &str = r#"House(name: "the barn", at: (30, 22), size: (20, 8))"#;

#[test]
fn a_charge_reaches_a_garrison_whichever_corner_its_last_men_are_drawn_in() {
    for (rules, sign_of_a_fight) in [(Rules::Sword, "closed with Garrison"), (Rules::SantaAnna, "tied")] {
        for x in [21, 39] {
            let garrison = r#"(name: "Garrison", troops: "foot", figures: 2, at: (30, 22))"#;
            let mut game = rules.game(BARN, &[rules.foot("Foot", &format!("at: ({x}, 14)"))], &[garrison.into()]);
            let charge = game.attack("Foot", "charge", "Garrison");
            game.roll(&[], 2).give(charge);
            game.roll(&[], 2);
            while game.battle.turn() == 1 && !game.log().contains(sign_of_a_fight) {
                game.pass();
            }
            assert!(game.log().contains(sign_of_a_fight), "{rules:?}, at {x}:{}", game.log());
        }
    }
}

#[test]
fn only_a_charge_comes_within_an_inch_of_a_house_that_the_enemy_holds() {
    for rules in [Rules::Sword, Rules::SantaAnna, Rules::MexicanWar] {
        let mut game =
            rules.game(BARN, &[rules.foot("Foot", "at: (24, 14)")], &[rules.foot("Garrison", "at: (30, 22)")]);
        game.roll(&[], 4).move_to("Foot", (24.0, 17.5), Some(Heading::NORTH));
        assert!(
            game.bases("Foot").iter().all(|base| base.at().y + base.size.radius() < 17.01),
            "{rules:?}: {:?}",
            game.places("Foot")
        );
    }
}
