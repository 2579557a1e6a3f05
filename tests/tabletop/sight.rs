//! Fire from and at high ground, and across a town.

use crate::game::*;

#[test]
fn nobody_fires_over_friends_who_are_right_beside_him_or_his_target() {
    let hill = "Hill(shape: Rect(from: (15, 19.5), to: (45, 30)))";
    for rules in [Rules::Sword, Rules::SantaAnna] {
        for (y, is_clear) in [(9.5, false), (14.0, true), (18.2, false)] {
            let few = |name: &str, y: u32| format!(r#"(name: "{name}", troops: "foot", figures: 3, at: (30, {y}))"#);
            let blue = [few("Firers", 7), rules.foot("Friends", &format!("at: (30, {y})"))];
            let game = rules.game(hill, &blue, &[few("Target", 20)]);
            assert_eq!(game.can_hit("Firers", "Target"), is_clear, "{rules:?}, friends at {y}");
        }
    }
}

#[test]
fn nobody_fires_across_a_town_that_has_a_garrison() {
    let rules = Rules::Brigade;
    let town = r#"Village(name: "Town", shape: Rect(from: (10, 12), to: (40, 16)))"#;
    for (garrison_at, is_clear) in [("(14, 14)", false), ("(14, 30)", true)] {
        let red = [rules.foot("Target", "at: (30, 18)"), rules.foot("Garrison", &format!("at: {garrison_at}"))];
        let game = rules.game(town, &[rules.foot("Firers", "at: (30, 10)")], &red);
        assert_eq!(game.can_hit("Firers", "Target"), is_clear, "{garrison_at}");
    }
}

#[test]
fn a_town_beside_a_fort_is_not_seen_through_the_forts_wall() {
    let rules = Rules::Brigade;
    let terrain = r#"Village(name: "Town", shape: Rect(from: (24, 20), to: (36, 28))),
        Wall(kind: Rampart, through: [(20, 20), (40, 20), (40, 8), (20, 8), (20, 20)])"#;
    let game =
        rules.game(terrain, &[rules.foot("In the yard", "at: (30, 15)")], &[rules.foot("Garrison", "at: (30, 24)")]);
    assert!(!game.can_hit("In the yard", "Garrison") && !game.can_hit("Garrison", "In the yard"));
}
