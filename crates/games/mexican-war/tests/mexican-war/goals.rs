//! Scored goals, where these rules have a way of their own.

use adelante_engine::{GoalStanding, Outcome, SideId, TokenKind};

use crate::table::*;

fn standing(table: &Table) -> GoalStanding {
    table.view().scene.score.unwrap().goals[0].standing
}

#[test]
fn a_gun_whose_crew_is_shot_down_lies_there_until_the_enemy_reaches_it() {
    let field = plan([foot(US, (0, 0)), gun(MEX, (8, 0))]);
    let field = field.key("victory", format!(r#"(goals: [(side: "West", to: Capture("{MEX}"))])"#));
    let mut table = field.start();
    table.roll(&[6; 4]).shoot(fire(US, MEX));
    assert!(table.is_lost(MEX), "{}", table.log());
    assert_eq!(table.view().scene.tokens[0].kind, TokenKind::AbandonedGun);

    table.give(go(US, (3, 0))).end_turn();
    assert_eq!(standing(&table), GoalStanding::Open);
    table.give(go(US, (6.5, 0))).end_turn();
    assert_eq!(standing(&table), GoalStanding::Won, "{}", table.log());
    assert!(table.view().scene.tokens.is_empty());
}

/// Mexico is beaten by the loss of one unit in the first turn. Nobody is near the hill or the wood.
fn result_of_beating_mexico(goals: &str, results: &str) -> Outcome {
    let field = plan([foot(US, (0, 0)), stand(MEX, (6, 0))]).patch("Hill", (30, 30), (40, 40));
    let field = field.patch("Wood", (-40, -40), (-30, -30)).house_rule("mexican.beaten_at_percent", "1");
    let victory = format!(r#"(goals: [{goals}], results: [{results}], otherwise: "East")"#);
    field.key("victory", victory).start().roll(&[6; 4]).shoot(fire(US, MEX)).battle.outcome().unwrap().clone()
}

#[test]
fn beating_an_army_earns_the_best_result_that_is_still_open() {
    let goals = r#"(side: "West", to: Hold("Hill")), (side: "West", to: Hold("Wood"))"#;
    let results = r#"(side: "West", points: 2, name: "Decisive"), (side: "West", points: 1, name: "Marginal")"#;
    let outcome = result_of_beating_mexico(goals, results);
    assert_eq!((outcome.winner, outcome.grade.as_str()), (Some(SideId::First), "Decisive"));
    assert!(outcome.reason.contains("has the field"), "{}", outcome.reason);
}
