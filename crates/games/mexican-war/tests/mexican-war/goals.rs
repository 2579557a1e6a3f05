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
    assert_eq!(table.view().scene.objectives[0].holder, None);
    table.give(go(US, (6.5, 0))).end_turn();
    assert_eq!(standing(&table), GoalStanding::Won, "{}", table.log());
    assert!(table.view().scene.tokens.is_empty());
    assert_eq!(table.view().scene.objectives[0].holder, Some(SideId::First));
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

#[test]
fn beating_an_army_is_no_use_once_every_result_is_out_of_reach() {
    let field = plan([stand(US, (0, 0)), stand(MEX, (6, 0)), foot("US line", (6, -6)).facing(90)]);
    let goal = format!(r#"(side: "West", to: Exit(by: "east edge", units: ["{US}"]))"#);
    let victory = format!(r#"(goals: [{goal}], results: [(side: "West", points: 1)], otherwise: "East")"#);
    let field = field.and(foot("Mex line", (0, 6)).facing(270)).house_rule("mexican.beaten_at_percent", "1");
    let mut table = field.key("victory", victory).start();

    // The stand that was to leave is shot down in the volley that beats Mexico.
    table.give(fire("US line", MEX)).roll(&[6; 8]).shoot(fire("Mex line", US));
    assert!(table.is_lost(US) && table.is_lost(MEX), "{}", table.log());
    let outcome = table.battle.outcome().unwrap();
    assert_eq!(outcome.winner, Some(SideId::Second), "{}", outcome.reason);
}
