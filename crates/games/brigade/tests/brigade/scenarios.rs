//! Kerrville's printed forces, and what a scenario may not say.

use std::sync::Arc;

use adelante_engine::{Battle, Model, Scenario, SideId, Subject, Value, Viewer};
use adelante_geometry::{Heading, Pose};

use adelante_tabletop::actions::ActionKey;

use crate::table::*;

fn kerrville() -> Battle {
    Battle::new(&*RULES, Arc::new(Scenario::parse(&read("scenarios/kerrville.ron")).unwrap()), 0).unwrap()
}

fn problem(scenario: Scenario) -> String {
    Battle::new(&*RULES, Arc::new(scenario), 0).err().expect("it should be refused").to_string()
}

#[test]
fn each_side_at_kerrville_has_11_regiments_44_stands_3_batteries_and_three_pools_of_50() {
    let view = kerrville().view(Viewer::Umpire);
    for side in SideId::BOTH {
        let commands = view.scene.commands.iter().filter(|command| command.side == side);
        let (brigades, division): (Vec<_>, Vec<_>) = commands.partition(|command| command.gauge.is_some());
        let brigades = brigades.iter().map(|brigade| {
            let count = |model| brigade.units.iter().filter(|id| view.unit(**id).unwrap().model == model).count();
            ([Model::Foot, Model::FieldGun, Model::Rider].map(count), brigade.gauge.unwrap().full)
        });
        let mut brigades: Vec<_> = brigades.collect();
        brigades.sort();
        assert_eq!(brigades, [([0, 0, 2], 40), ([3, 1, 0], 30), ([3, 1, 0], 40), ([3, 1, 0], 45)]);
        let figures = view.scene.units.iter().filter(|unit| unit.side == side).flat_map(|unit| &unit.figures);
        assert_eq!(figures.filter(|figure| figure.model.stand().is_some()).count(), 44);
        assert_eq!(Vec::from_iter(division[0].sheet.iter().map(|row| row.value.as_str())), ["50"; 3]);
    }
    let town = &view.scene.objectives[0];
    assert_eq!(
        (town.name.as_str(), view.scenario.side(town.holder.unwrap()).id.as_str()),
        ("Kerrville", "confederacy")
    );
}

#[test]
fn stacking_holds_in_a_scenario_and_during_set_up() {
    let crowded = plan([foot(WEST, (-20, 0)), foot(EAST, (2, 0)), foot(EAST_2, (6, 0))]).town(0.0);
    assert!(problem(crowded.scenario()).contains("one regiment and one battery"));
    assert!(problem(duel(8.0).house((0, 0)).scenario()).contains("houses"));

    let mut battle = kerrville();
    while battle.seat().unwrap().side() == SideId::First {
        battle.submit(battle.seat().unwrap().pass()).unwrap();
    }
    let (id, ..) = battle.scenario().unit_named("4th Texas").unwrap();
    let place = |x, y| {
        let values = vec![
            Value::Placement(Pose::new(Point::new(x, y), Heading::SOUTH)),
            Value::Option("line".to_owned().into()),
            Value::Frontage(None),
        ];
        battle.preview(&Action::Deploy.order(Subject::Unit(id), values))
    };
    assert!(place(46.0, 41.0).unwrap_err().0.contains("one regiment") && place(35.0, 38.0).is_ok());
}

#[test]
fn keys_that_these_rules_ignore_are_refused_by_name() {
    let keys = [
        r#"class: "elite""#,
        r#"traits: ["colours"]"#,
        "leaders: []",
        r#"companies: [(name: "A", figures: 2)]"#,
        "figures: 9",
        "rating: 2",
    ];
    for key in keys {
        let (key, value) = key.split_once(':').unwrap();
        let problem = problem(duel(8.0).and(foot(WEST_2, (0, 20)).with_ron(key, value)).scenario());
        assert!(problem.contains(WEST_2) && problem.contains(key), "{problem}");
    }
    let changed = |change: fn(&mut Scenario)| {
        let mut scenario = duel(8.0).and(foot(WEST_2, (0, 20))).town(30.0).scenario();
        change(&mut scenario);
        problem(scenario)
    };
    assert!(changed(|it| it.sides[0].units[0].command = None).contains("`command`"));
    assert!(changed(|it| it.sides[0].replacements = 5).contains("`replacements`"));
    assert!(changed(|it| _ = it.sides[0].units.pop()).contains("no units"));
    assert!(changed(|it| it.sides[0].commands[0].rating = Some(0)).contains("efficiency level"));
    assert!(changed(|it| it.victory.as_mut().unwrap().capture.push(EAST.into())).contains("`capture`"));
}

#[test]
fn a_house_rule_that_would_break_the_game_is_refused() {
    let rules = [
        ("assessment.0.big", "[1, 0]"),
        ("assessment.2.up_to", "9"),
        ("movement.distance", "0"),
        ("pools.combat", "4000000000"),
        ("bases.men_on_foot", "0"),
    ];
    for (path, value) in rules {
        assert!(
            problem(duel(8.0).house_rule(path, value).scenario()).contains(path.split('.').next().unwrap()),
            "{path}"
        );
    }
}

#[test]
fn no_whole_number_in_the_charts_stalls_a_battle_at_0_or_255() {
    let paths = "dice.spare dice.moves_up_to dice.defensive dice.movers_that_fire fire.hit_chance fire.cover fire.losses.above.big \
        morale.base morale.failure.big melee.flank melee.loser.big pools.efficiency pools.morale assessment.1.big.0";
    for (path, value) in paths.split_whitespace().flat_map(|path| [(path, "0"), (path, "255")]) {
        let plan = duel(8.0).and(foot(WEST_2, (0, 7))).turns(3).house_rule(path, value);
        let mut battle = Battle::new(&*RULES, Arc::new(plan.scenario()), 1).unwrap();
        while let Some(seat) = battle.seat() {
            // Every shot, charge and point that is on offer.
            let orders = seat.decision().choices.iter().filter_map(|choice| {
                let values = choice.fields.iter().map(|field| match &field.kind {
                    adelante_engine::FieldKind::Unit(units) => Some(Value::Unit(units[0])),
                    other => other.usual(),
                });
                Some(choice.order(values.collect::<Option<_>>()?))
            });
            let order = orders.into_iter().find(|order| seat.preview(order).is_ok()).unwrap();
            battle.submit(order).unwrap();
        }
        assert!(battle.turn() <= 3, "{path}");
    }
}
